// Boundary data may use the normal. These functions substitute it, which leaves formulas in the position alone.
import { binary, type Expression, literal, substitute, variable } from "../formula/expression.js";
import { normalNames } from "../formula/vocabulary.js";
import { type Ball, type Box, normalOf, type Side, sideOf } from "./domain.js";

/** The formula on one side, with the side's own coordinate put in too. */
export function onSide(value: Expression, side: Side): Expression {
  const { axis, bounds } = side;
  const normal = normalOf(side);
  const entries = normalNames(bounds.length).map((name, other) => [name, literal(normal[other])]);
  return substitute(value, { ...Object.fromEntries(entries), [`x${axis + 1}`]: literal(bounds[axis][0]) });
}

/** One formula for each face. */
export function onFaces(value: Expression, { bounds }: Pick<Box, "bounds">) {
  return bounds.flatMap((ends, axis) =>
    ends.map((end, index) => {
      const formula = onSide(value, sideOf(bounds, axis, index === 0 ? -1 : 1));
      return { formula, face: [axis, end] as const };
    }),
  );
}

export function onSphere(value: Expression, { dimension, center, radius }: Ball): Expression {
  const normal = (axis: number) =>
    binary("/", binary("-", variable(`x${axis + 1}`), literal(center[axis])), literal(radius));
  return substitute(value, Object.fromEntries(normalNames(dimension).map((name, axis) => [name, normal(axis)])));
}
