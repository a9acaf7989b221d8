// Sobolev norms of a formula over the unit cube, from enclosures of its partial derivatives.

import { above } from "../../arithmetic/taylor/outward.js";
import { sumOf } from "../../core/arrays.js";
import { randomStream } from "../../core/random.js";
import { compileBatch } from "../../formula/batch.js";
import type { Expression } from "../../formula/expression.js";
import { type Labelled, partials } from "../../formula/partials.js";
import { isZero } from "../../formula/simplify.js";
import { coordinateNames } from "../../formula/vocabulary.js";
import { unitCube } from "../../problems/domain.js";
import { integrate, sobolInterior } from "../../problems/quadrature.js";
import { type Extent, largestOf, suprema } from "./extent.js";

export const HIGHEST_ORDER = 10;
const MOST_PARTIALS = 1000;
const QUADRATURE_POINTS = 4096;

/** The norms in W^{n,inf} and in H^n. */
export type SobolevNorms = Readonly<Record<"sup" | "H", Extent>>;

function unknownNorms(fault: string): SobolevNorms {
  return { sup: { seen: 0, fault }, H: { seen: 0, fault } };
}

function isAffordable(dimension: number, order: number): boolean {
  let partialCount = 1;
  for (let k = 1; k <= order; k++) partialCount *= (dimension + k) / k;
  return order <= HIGHEST_ORDER && partialCount <= MOST_PARTIALS;
}

/** The root of the sum of the squared L2 norms, by quadrature. */
function estimateRootSum(derivatives: readonly Labelled[], dimension: number): number {
  if (derivatives.length === 0) return 0;
  const rule = sobolInterior(unitCube(dimension), QUADRATURE_POINTS, randomStream(0, "norm points"));
  const formulas = derivatives.map(({ formula }) => formula);
  const columns = compileBatch(formulas, coordinateNames(dimension))(rule.points);
  const squares = columns.map((column) => column.map((value) => value ** 2));
  return Math.sqrt(sumOf(squares.map((column) => integrate(rule, column))));
}

/** The root of the sum of the squared bounds, rounded up. */
function boundRootSum(sizes: readonly Extent[]): number | undefined {
  let root = 0;
  for (const { bound = Infinity } of sizes) {
    root = root === 0 ? bound : above(Math.sqrt(above(above(root * root) + above(bound * bound))));
  }
  return Number.isFinite(root) ? root : undefined;
}

/** The norms of order `order` over the unit cube. A fault calls the formula `name`. */
export function normsOnCube(u: Expression, dimension: number, order: number, name: string): SobolevNorms {
  if (!isAffordable(dimension, order)) {
    return unknownNorms(`${name} is differentiated to order ${HIGHEST_ORDER} and ${MOST_PARTIALS} derivatives at most`);
  }
  const derivatives = partials(u, dimension, order).filter(({ formula }) => !isZero(formula));
  const sizes = suprema(derivatives, unitCube(dimension));
  const sup = largestOf(sizes);
  if (sup.fault) return unknownNorms(sup.fault);
  const seen = estimateRootSum(derivatives, dimension);
  if (!Number.isFinite(seen)) return unknownNorms(`the derivatives of ${name} are not finite in float64`);
  // The cube has volume 1, so each L2 norm is at most the supremum.
  return { sup, H: { seen, bound: boundRootSum(sizes) } };
}
