// Norms of modelled functions and of their differences, by exact quadrature and the triangle inequality.
import { type Axis, commonRefinement } from "../polynomials/axis.js";
import { type Box, sidesAlong } from "../polynomials/cells.js";
import { innerProduct, innerProductSize } from "../polynomials/inner-product.js";
import { normOf } from "../polynomials/norms.js";
import { PiecewisePolynomial } from "../polynomials/piecewise-polynomial.js";
import { lowered, raised, rootSumOfSquares, widenedNorm } from "../polynomials/rounding.js";
import { productOf } from "../polynomials/tensor.js";
import type { Model } from "./assemble.js";
import type { Enclosure } from "./modelled-function.js";

export interface Norms {
  readonly l2: Enclosure;
  /** It is taken cell by cell, which for a function in H^1 is the usual norm. */
  readonly h1: Enclosure;
}

type Approximation = Pick<Model, "polynomial" | "errors" | "excluded">;

function approximationOf(given: Model | PiecewisePolynomial): Approximation {
  return given instanceof PiecewisePolynomial ? { polynomial: given, errors: { l2: 0, h1: 0 }, excluded: [] } : given;
}

/** Two meshes may have a far larger common refinement, so it is taken in pieces of about this many nodes. */
const NODES_AT_ONCE = 500_000;

function distanceOnRules(
  first: PiecewisePolynomial,
  second: PiecewisePolynomial,
  rules: readonly Axis[],
  excluded: readonly Box[],
): Norms {
  const axis = rules.findIndex((rule) => rule.cellCount > 1);
  if (axis >= 0 && productOf(rules.map((rule) => rule.length)) > NODES_AT_ONCE) {
    const { cellCount } = rules[axis];
    const halves = [rules[axis].slice(0, cellCount >> 1), rules[axis].slice(cellCount >> 1, cellCount)].map((half) => {
      const side: Enclosure = [half.breaks[0], half.breaks[half.cellCount]];
      return distanceOnRules(first.around(axis, side), second.around(axis, side), rules.with(axis, half), excluded);
    });
    return { l2: rootSumOfSquares(halves.map((half) => half.l2)), h1: rootSumOfSquares(halves.map((half) => half.h1)) };
  }
  const distanceOf = (derivativeAxis?: number) =>
    normOf(first.valuesOn(rules, derivativeAxis).minus(second.valuesOn(rules, derivativeAxis)), rules, excluded);
  const l2 = distanceOf();
  return { l2, h1: rootSumOfSquares([l2, ...rules.map((_, along) => distanceOf(along))]) };
}

/** Inner products are tried if their tensors are this many times smaller than the grid, and have at most so many entries. */
const LEAST_SAVING = 3;
const MOST_INNER_PRODUCT_ENTRIES = 4 * NODES_AT_ONCE;
/** Their result is kept if it is no wider than this share of the models' own errors. */
const HARMLESS_SHARE = 0.02;

/** By |p - q|^2 = (p, p) + (q, q) - 2 (p, q). It cancels, so it resolves no distance below about 1e-6 of the norms. */
function distanceByInnerProducts(first: PiecewisePolynomial, second: PiecewisePolynomial): Norms {
  const distanceOf = (derivativeAxis?: number): Enclosure => {
    const mixed = innerProduct(first, second, derivativeAxis);
    const squares = innerProduct(first, first, derivativeAxis).plus(innerProduct(second, second, derivativeAxis));
    const [low, high] = squares.minus(mixed.scaled(2)).enclosureAt(0);
    return [lowered(Math.sqrt(Math.max(0, low))), raised(Math.sqrt(high))];
  };
  const l2 = distanceOf();
  return { l2, h1: rootSumOfSquares([l2, ...first.axes.map((_, along) => distanceOf(along))]) };
}

function polynomialDistance(
  first: PiecewisePolynomial,
  second: PiecewisePolynomial,
  excluded: readonly Box[],
  harmlessWidth: number,
): Norms {
  if (first.dimension !== second.dimension) throw new RangeError("Only functions on the same box have a distance.");
  const rules = first.axes.map((axis, i) => commonRefinement([axis, second.axes[i]], sidesAlong(excluded, i)));
  const nodeCount = productOf(rules.map((rule) => rule.length));
  const mostEntries = Math.min(nodeCount / LEAST_SAVING, MOST_INNER_PRODUCT_ENTRIES);
  if (excluded.length === 0 && nodeCount > NODES_AT_ONCE && innerProductSize(first, second) <= mostEntries) {
    const norms = distanceByInnerProducts(first, second);
    if ([norms.l2, norms.h1].every(([low, high]) => high - low <= harmlessWidth)) return norms;
  }
  return distanceOnRules(first, second, rules, excluded);
}

/**
 * Encloses the distance of two functions on one box, each a polynomial or the function that a model stands for. It leaves
 * out the boxes in `excluded`, and those that either model leaves out.
 */
export function distanceBetween(
  first: Model | PiecewisePolynomial,
  second: Model | PiecewisePolynomial,
  excluded: readonly Box[] = [],
): Norms {
  const a = approximationOf(first);
  const b = approximationOf(second);
  const errors = { l2: raised(a.errors.l2 + b.errors.l2), h1: raised(a.errors.h1 + b.errors.h1) };
  const harmlessWidth = HARMLESS_SHARE * (errors.h1 < Infinity ? errors.h1 : errors.l2);
  const allExcluded = [...excluded, ...a.excluded, ...b.excluded];
  const { l2, h1 } = polynomialDistance(a.polynomial, b.polynomial, allExcluded, harmlessWidth);
  return { l2: widenedNorm(l2, errors.l2), h1: widenedNorm(h1, errors.h1) };
}

/** Encloses the norms of a polynomial, or of the function that a model stands for. */
export function normsOf(given: Model | PiecewisePolynomial, excluded: readonly Box[] = []): Norms {
  return distanceBetween(given, PiecewisePolynomial.constant(approximationOf(given).polynomial.box, 0), excluded);
}
