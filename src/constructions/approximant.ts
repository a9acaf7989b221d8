// A network within eps of a given formula: Taylor polynomials on a grid, glued together by bumps.
import { exactValue, toDouble } from "../arithmetic/exact/double.js";
import { Rational } from "../arithmetic/exact/rational.js";
import { float64 } from "../arithmetic/float64.js";
import { explicitLocalPolynomials } from "../bounds/drm/explicit-approximation.js";
import { partitionOfUnity } from "../bounds/drm/partition-of-unity.js";
import { boundQuantities, boundValues } from "../bounds/engine/evaluate.js";
import { cite } from "../core/citation.js";
import { InputError } from "../core/input-error.js";
import { optionName, phrase } from "../core/phrase.js";
import { roughFunctionsOf } from "../formula/derivative.js";
import type { Expression } from "../formula/expression.js";
import type { Blueprint, Variant } from "./blueprint.js";
import { type Partition, STEEPNESS_PARTS } from "./bumps.js";
import { gluedNetwork } from "./glued-network.js";
import { scaledGrid, searchGrid } from "./grid-search.js";
import type { Style } from "./lemmas.js";
import { derivativesUpTo, exponentsUpTo, taylorPolynomials } from "./local-polynomials.js";
import { sampledError } from "./patches.js";
import { boundValue, exact, rounded, SHOWN_DIGITS } from "./promises.js";
import { sobolevNorm } from "./sobolev-norm.js";

/** By dimension. The certificate of the largest network takes a minute or two. */
export const MOST_SUBNETWORKS = [6000, 6000, 2500];
/** The share of eps that the local polynomials aim at. */
const LOCAL_SHARE = 0.85;
/** The multiple of eps that the analytic bound on the gates may reach. */
const GATE_SHARE = Rational.of(1, 25);
/**
 * The gates' true error is far below that bound, and a certificate of the whole network sees this. So these larger
 * multiples are tried first: they allow longer difference steps, whose weights suit float64.
 */
const OPTIMISTIC_SHARES = [256, 64, 16].map((share) => Rational.of(share));
/** A whole certificate costs as the square of the size, and far more in several dimensions. */
const MOST_CERTIFIED_WHOLE = 60;
/** Below this share of the target's norm, float64 cannot measure the local error, so its rate is extrapolated. */
const FLOAT_RESOLUTION = 1e-11;

interface ApproximantJob {
  readonly style: Style;
  readonly target: Expression;
  readonly dimension: number;
  readonly smoothness: number;
  readonly eps: Rational;
}

const localBound = (variant: Variant) => explicitLocalPolynomials(variant === "paper" ? "repaired" : "sharp", "sup");

/** The least grid for which the analytic bound on the local error is eps. */
function aPrioriGrid(variant: Variant, inputs: Readonly<Record<string, string>>, eps: Rational) {
  const bound = localBound(variant);
  const { d, n, F } = bound.inputs;
  // With a_loc as an input in place of N, the bound solves for N.
  const solved = { ...bound, inputs: { d, n, F, a_loc: { meaning: "error of the local polynomials" } } };
  const given = { ...inputs, a_loc: rounded(eps, "down") };
  return boundQuantities(solved, given, { outputs: ["N"], digits: SHOWN_DIGITS }).N;
}

/** The paper's bumps sum to less than 1 near the faces; they are steepened until that costs at most eps/8. */
function partitionFor({ style, dimension: d, smoothness: n, eps }: ApproximantJob, norm: number, N: number): Partition {
  const { s0 } = boundValues(localBound(style.variant), float64, { d, n, N }, ["s0"]);
  const isExact = style.variant === "sharp";
  const cost = (s: number) => {
    const { defect, tailSlope } = boundValues(partitionOfUnity, float64, { d, N, s }, ["defect", "tailSlope"]);
    return norm * (defect + tailSlope);
  };
  let s = Math.ceil(s0 * STEEPNESS_PARTS) / STEEPNESS_PARTS;
  while (!isExact && cost(s) > toDouble(eps) / 8) s += 1 / STEEPNESS_PARTS;
  return { grid: N, steepness: exactValue(s), exact: isExact };
}

/** Theorem 7, on a grid that is found by sampling the error instead of by bounding it. */
export function approximantBlueprint(job: ApproximantJob): Blueprint {
  const { style, target, dimension, smoothness, eps } = job;
  const rough = roughFunctionsOf(target);
  if (rough.length > 0) {
    throw new InputError(
      phrase`${optionName("target")} must have ${smoothness} bounded derivatives, but ${rough[0]} may put a kink or a jump in it.`,
    );
  }
  const order = smoothness - 1;
  const perNode = exponentsUpTo(dimension, order).length;
  const sizeAt = (grid: number) => perNode * (grid + 1) ** dimension;
  const most = MOST_SUBNETWORKS[dimension - 1];
  let finest = 1;
  while (sizeAt(finest + 1) <= most) finest++;

  const derivatives = derivativesUpTo(target, dimension, order);
  // F is kept positive even for the zero function.
  const F = rounded(exactValue(sobolevNorm(derivatives)).max(eps.div(Rational.of(1e9))), "up");
  const norm = Number(F);
  const polynomialsAt = taylorPolynomials(derivatives);
  const goal = LOCAL_SHARE * toDouble(eps);
  const measurable = Math.max(goal, FLOAT_RESOLUTION * norm);
  const errorAt = (grid: number) =>
    sampledError(target, polynomialsAt(grid), partitionFor(job, norm, grid), exactValue(measurable / 100));
  const isBelowFloat64 = measurable > goal;
  const digits = isBelowFloat64 ? Math.ceil(Math.log10(norm) - Math.log10(goal)) + 2 * SHOWN_DIGITS : undefined;

  function attempt(grid: number, share: Rational): Blueprint {
    if (grid > finest) {
      const request = optionName("eps", rounded(eps, "down"));
      const need = `needs roughly ${sizeAt(grid).toPrecision(2)} sub-networks for this target`;
      const advice = phrase`Raise ${optionName("eps")} or ${optionName("smoothness")}.`;
      throw new InputError(phrase`${request} ${need}; the limit in dimension ${dimension} is ${most}. ${advice}`);
    }
    const isOptimistic = share.compare(GATE_SHARE) > 0;
    const partition = partitionFor(job, norm, grid);
    const polynomials = polynomialsAt(grid, digits);
    const tolerance = eps.mul(Rational.of(dimension, 100));
    const glued = gluedNetwork({ style, target, polynomials, partition, gateBudget: eps.mul(share), tolerance });
    const bound = localBound(style.variant);
    const space = { d: `${dimension}`, n: `${smoothness}`, F };
    const inputs = { ...space, N: `${grid}`, s: `${partition.steepness}` };
    return {
      ...glued,
      choices: { ...glued.choices, aPrioriGrid: aPrioriGrid(style.variant, space, eps) },
      bound: {
        value: rounded(boundValue(bound, inputs, "E", "up").add(exact(glued.bound.value)), "up"),
        standing: glued.bound.standing,
        source: cite("drm", "Theorems 6 and 7"),
        entries: [{ id: bound.id, inputs }, ...glued.bound.entries],
      },
      ...(isOptimistic && { onlyForFloat64: true, encloseInParts: undefined }),
      finer(upper) {
        if (isOptimistic) return attempt(grid, OPTIMISTIC_SHARES[OPTIMISTIC_SHARES.indexOf(share) + 1] ?? GATE_SHARE);
        return attempt(scaledGrid(grid, toDouble(upper) / goal, order), share);
      },
    };
  }
  const found = searchGrid(errorAt, measurable, order, finest);
  // On the coarsest grid the error may be nothing but rounding, as it is for a polynomial.
  const grid = isBelowFloat64 && found > 1 ? scaledGrid(found, measurable / goal, order) : found;
  const canCertifyWhole = dimension === 1 && sizeAt(grid) <= MOST_CERTIFIED_WHOLE;
  return attempt(grid, canCertifyWhole ? OPTIMISTIC_SHARES[0] : GATE_SHARE);
}
