// Boundary data may use the normal. These functions substitute it, which leaves formulas in the position alone.
import { binary, type Expression, literal, substitute, variable } from "../formula/expression.js";
import { coordinateNames, normalNames } from "../formula/vocabulary.js";
import type { Ball, Box } from "./domain.js";

/** One formula for each face, with the face's own coordinate put in too. */
export function onFaces(value: Expression, { bounds }: Pick<Box, "bounds">) {
  const normals = normalNames(bounds.length);
  return coordinateNames(bounds.length).flatMap((name, axis) =>
    bounds[axis].map((end, side) => {
      const normal = normals.map((entry, other) => [entry, literal(other === axis ? 2 * side - 1 : 0)]);
      const formula = substitute(value, { ...Object.fromEntries(normal), [name]: literal(end) });
      return { formula, face: [axis, end] as const };
    }),
  );
}

export function onSphere(value: Expression, { dimension, center, radius }: Ball): Expression {
  const normal = (axis: number) =>
    binary("/", binary("-", variable(`x${axis + 1}`), literal(center[axis])), literal(radius));
  return substitute(value, Object.fromEntries(normalNames(dimension).map((name, axis) => [name, normal(axis)])));
}
