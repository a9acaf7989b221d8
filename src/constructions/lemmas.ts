// Lemmas 2, 4, 5 and 6 as blueprints: each inverts its catalogued bound to choose the gates' step for a given error.
import { toDouble } from "../arithmetic/exact/double.js";
import { Rational } from "../arithmetic/exact/rational.js";
import * as gateBounds from "../bounds/drm/gates.js";
import * as treeBounds from "../bounds/drm/products.js";
import type { Bound } from "../bounds/engine/definition.js";
import { boundQuantities } from "../bounds/engine/evaluate.js";
import { type Expression, literal, variable } from "../formula/expression.js";
import { raised, times } from "../formula/simplify.js";
import { coordinateNames } from "../formula/vocabulary.js";
import type { Chain } from "./algebra.js";
import type { Blueprint, Variant } from "./blueprint.js";
import type { Partition } from "./bumps.js";
import { type GateSetting, identityGate, productGate, productTree, squareGate } from "./gates.js";
import { localisedMonomials } from "./localised-monomials.js";
import {
  analyticBound,
  bestCentre,
  boundValue,
  digitsFor,
  exact,
  gateErrorFor,
  type Inputs,
  quantityOf,
  rounded,
  SHOWN_DIGITS,
} from "./promises.js";

const { ZERO, ONE } = Rational;
/** A certificate overstates the error a little, so a bound that is nearly attained needs this much room. */
export const ROOM = Rational.of(9, 10);

/** The paper leaves the centre x0 free; `sharp` chooses it, and ignores this one. */
export interface Style {
  readonly variant: Variant;
  readonly centre: Rational;
}

const centreInput = ({ variant, centre }: Style): Inputs => (variant === "paper" ? { x0: `${centre}` } : {});
const wholeValue = (bound: Bound, inputs: Inputs, name: string) => toDouble(boundValue(bound, inputs, name, "up"));

/** The gates that a bound asks for, and the weights that it promises. */
function gatesOf(style: Style, bound: Bound, inputs: Inputs, weights: string, error: Rational) {
  const largest = boundValue(bound, inputs, weights, "up");
  const digits = digitsFor(largest, error);
  const step = boundValue(bound, inputs, "h", "down");
  const sharpCentre = () => (bound === gateBounds.sharpIdentityGate ? ZERO : bestCentre(digits));
  const centre = style.variant === "paper" ? style.centre : sharpCentre();
  return {
    setting: { step, centre, digits },
    choices: { step: quantityOf(step).value, x0: quantityOf(centre).value },
    largestWeight: boundQuantities(bound, inputs, { outputs: [weights], digits: SHOWN_DIGITS })[weights],
  };
}

interface GateLemma {
  readonly target: string;
  readonly build: (setting: GateSetting) => Chain;
  readonly width: number;
  /** For each variant, its bound and the name there of the bound on the weights. */
  readonly bounds: Readonly<Record<Variant, { readonly bound: Bound; readonly weights: string }>>;
}

const gateLemmas = {
  identity: {
    target: "x1",
    build: identityGate,
    width: 1,
    bounds: {
      paper: { bound: gateBounds.monomialGates, weights: "identityWeights" },
      sharp: { bound: gateBounds.sharpIdentityGate, weights: "weights" },
    },
  },
  square: {
    target: "x1^2",
    build: squareGate,
    width: 2,
    bounds: {
      paper: { bound: gateBounds.monomialGates, weights: "squareWeights" },
      sharp: { bound: gateBounds.sharpSquareGate, weights: "weights" },
    },
  },
  product: {
    target: "x1*x2",
    build: productGate,
    width: 4,
    bounds: {
      paper: { bound: gateBounds.productGate, weights: "weights" },
      sharp: { bound: gateBounds.sharpProductGate, weights: "weights" },
    },
  },
} satisfies Record<string, GateLemma>;

/** Lemmas 2 and 4 on [-range, range], with the step whose analytic bound is eps. */
export function gateBlueprint(kind: keyof typeof gateLemmas, style: Style, range: Rational, eps: Rational): Blueprint {
  const { target, build, width, bounds }: GateLemma = gateLemmas[kind];
  const { bound, weights } = bounds[style.variant];
  const inputs = { eps: rounded(eps, "down"), B: `${range}`, ...centreInput(style) };
  const { setting, choices, largestWeight } = gatesOf(style, bound, inputs, weights, eps);
  return {
    terms: [{ coefficient: ONE, chain: build(setting) }],
    digits: setting.digits,
    target,
    interval: [range.neg(), range],
    choices,
    promised: { subnetworks: 1, width, depth: 2, largestWeight },
    bound: analyticBound(exact(inputs.eps), bound, inputs),
    finer: () => gateBlueprint(kind, style, range, eps.mul(ROOM)),
  };
}

/** Lemma 5 on the unit cube. */
export function treeBlueprint(style: Style, dimension: number, eps: Rational): Blueprint {
  const bound = style.variant === "paper" ? treeBounds.productTree : treeBounds.sharpProductTree;
  const shape = { d: `${dimension}`, ...centreInput(style) };
  const inputs = { ...shape, eps: gateErrorFor(bound, shape, eps) };
  const { setting, choices, largestWeight } = gatesOf(style, bound, inputs, "weights", eps);
  return {
    terms: [{ coefficient: ONE, chain: productTree(setting, dimension) }],
    digits: setting.digits,
    target: coordinateNames(dimension).join("*"),
    interval: [ZERO, ONE],
    choices,
    promised: {
      subnetworks: 1,
      width: wholeValue(bound, inputs, "W"),
      depth: wholeValue(bound, inputs, "L"),
      largestWeight,
    },
    bound: analyticBound(boundValue(bound, inputs, "error", "up"), bound, inputs),
    finer: () => treeBlueprint(style, dimension, eps.mul(ROOM)),
  };
}

export interface MonomialShape {
  readonly partition: Partition;
  readonly dimension: number;
  readonly degree: number;
}

/** Lemma 6's constructor, with the steps for which its analytic bound is eps. */
export function monomialsWithin(style: Style, shape: MonomialShape, eps: Rational) {
  const { partition, dimension, degree } = shape;
  const sharp = style.variant === "sharp";
  const bound = sharp ? treeBounds.sharpLocalisedMonomial : treeBounds.centredLocalisedMonomial;
  const sizes = { d: `${dimension}`, n: `${degree + 1}`, N: `${partition.grid}`, s: `${partition.steepness}` };
  const inputs = { ...sizes, eps: gateErrorFor(bound, sizes, eps), ...centreInput(style) };
  const { setting, choices, largestWeight } = gatesOf(style, bound, inputs, "B", exact(inputs.eps));
  const identityStep = sharp ? boundValue(bound, inputs, "h1", "down") : setting.step;
  return {
    build: localisedMonomials({ ...setting, ...shape, identityStep }),
    digits: setting.digits,
    choices: {
      ...choices,
      ...(degree > 0 && { identityStep: quantityOf(identityStep).value }),
      grid: partition.grid,
      steepness: toDouble(partition.steepness),
    },
    promised: { width: wholeValue(bound, inputs, "W"), depth: wholeValue(bound, inputs, "L"), largestWeight },
    bound: analyticBound(boundValue(bound, inputs, "error", "up"), bound, inputs),
  };
}

export function monomialFormula(alpha: readonly number[], base = variable): Expression {
  return coordinateNames(alpha.length)
    .map((name, axis) => raised(base(name), literal(alpha[axis])))
    .reduce(times);
}
