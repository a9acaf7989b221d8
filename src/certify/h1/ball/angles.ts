// The ball and its sphere as images of boxes of angles, so that a formula is read only where the problem needs it.
// The ball is x = cos a, y = sin a cos b, z = sin a sin b cos c. The sphere has one angle less, and 1 for the last cosine.
// Neither map stretches volumes, so an L2 norm over the angles is at least that over the unit ball or sphere.
import { exactValue } from "../../../arithmetic/exact/double.js";
import { expAbove } from "../../../arithmetic/taylor/outward.js";
import { upTo } from "../../../core/arrays.js";
import { binary, call, type Expression, substitute, variable } from "../../../formula/expression.js";
import { coordinateNames, normalNames } from "../../../formula/vocabulary.js";
import type { Ball } from "../../../problems/domain.js";
import { exactLiteral } from "../exact-literal.js";
import type { AxisNodes, CellBounds, ModelledFunction } from "../models/modelled-function.js";
import type { Box } from "../polynomials/cells.js";
import { raised, UNIT_ROUNDOFF } from "../polynomials/rounding.js";
import type { BallPolynomial } from "./ball-polynomial.js";
import { ANGLE_BITS, type Slice, sliceAtAngle } from "./nested-rules.js";

export type Part = "ball" | "sphere";

/** A little over pi, so that the box of angles covers everything. */
const HALF_TURN = 3.15625;

const angleCount = (dimension: number, part: Part) => (part === "ball" ? dimension : dimension - 1);

export function boxOfAngles(dimension: number, part: Part): Box {
  const count = angleCount(dimension, part);
  return upTo(count).map((axis) => [0, part === "sphere" && axis === count - 1 ? 2 * HALF_TURN : HALF_TURN]);
}

function replacing(
  formula: Expression,
  names: readonly string[],
  formulaAlong: (axis: number) => Expression,
): Expression {
  return substitute(formula, Object.fromEntries(names.map((name, axis) => [name, formulaAlong(axis)])));
}

/** Boundary data with the normal written as (x - centre) / radius, for exactly the ball's doubles. */
export function withoutNormal(formula: Expression, { dimension, center, radius }: Ball): Expression {
  const coordinates = coordinateNames(dimension).map(variable);
  return replacing(formula, normalNames(dimension), (axis) =>
    binary("/", binary("-", coordinates[axis], exactLiteral(center[axis])), exactLiteral(radius)),
  );
}

/** The formula as one in the angles, which take the names of the first coordinates. */
export function formulaInAngles(formula: Expression, { dimension, center, radius }: Ball, part: Part): Expression {
  const angles = coordinateNames(angleCount(dimension, part)).map(variable);
  return replacing(formula, coordinateNames(dimension), (axis) => {
    const factors = angles.slice(0, axis + 1).map((angle, index) => call(index < axis ? "sin" : "cos", angle));
    const offset = factors.reduce((product, factor) => binary("*", product, factor), exactLiteral(radius));
    return binary("+", exactLiteral(center[axis]), offset);
  });
}

function slicesAt({ high, low, error }: AxisNodes): Slice[] {
  if (!(error <= UNIT_ROUNDOFF / 2)) throw new RangeError("Angles must be known to within a rounding.");
  return Array.from(high, (_, at) => {
    const { num, den } = exactValue(high[at]).add(exactValue(low[at]));
    return sliceAtAngle((num << BigInt(ANGLE_BITS)) / den);
  });
}

/**
 * The polynomial as a function of the angles. In each it is a trigonometric polynomial of the same degree n, so by
 * Bernstein's inequalities its slope is at most n times its supremum, and at a height Y it is at most e^(n Y) times that.
 */
export function polynomialInAngles(polynomial: BallPolynomial, part: Part): ModelledFunction {
  const { degree } = polynomial;
  const supremum = polynomial.supremum();
  const slope = raised(degree * supremum);
  const lastSlices = part === "sphere" ? [[{ position: 1, radius: 0 }]] : [];
  const onCell = (cell: Box): CellBounds => ({
    range: () => [-supremum, supremum],
    slopes: () => cell.map(() => [-slope, slope]),
    ellipseBound(axis, rho) {
      const halfSide = (cell[axis][1] - cell[axis][0]) / 2;
      const height = raised((halfSide * (rho - 1) * (rho + 1)) / (2 * rho));
      return raised(supremum * expAbove(raised(degree * height)));
    },
  });
  return {
    dimension: angleCount(polynomial.frame.dimension, part),
    valuesAt: (nodes) => polynomial.valuesOn([...nodes.map(slicesAt), ...lastSlices]),
    onCell,
  };
}
