// The faces of a box, each with the boundary data as a function of its own coordinates.
import { type Expression, literal, substitute } from "../../../formula/expression.js";
import { normalNames } from "../../../formula/vocabulary.js";
import { exactLiteral } from "../exact-literal.js";
import { formulaOnFace } from "../functions/formula-function.js";
import type { ModelledFunction } from "../models/modelled-function.js";
import type { Box } from "../polynomials/cells.js";
import type { End } from "../polynomials/evaluation-matrix.js";

export interface Face {
  /** The axis across it. */
  readonly axis: number;
  readonly end: End;
  /** Its sides, along the other axes. */
  readonly box: Box;
  readonly values: ModelledFunction;
}

export const ENDS: readonly End[] = ["low", "high"];

export function facesOf(data: Expression, box: Box): Face[] {
  return box.flatMap((side, axis) =>
    ENDS.map((end, index) => {
      const normal = normalNames(box.length).map((name, other) => [name, literal(other === axis ? 2 * index - 1 : 0)]);
      const formula = substitute(data, Object.fromEntries(normal));
      const values = formulaOnFace(formula, box.length, axis, exactLiteral(side[index]));
      return { axis, end, box: box.toSpliced(axis, 1), values };
    }),
  );
}
