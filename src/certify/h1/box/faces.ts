// The pieces of the boundary, each with its data as functions of its own coordinates.
import { type Expression, literal, substitute } from "../../../formula/expression.js";
import { normalNames } from "../../../formula/vocabulary.js";
import type { BoundaryCondition, BoundaryPiece } from "../../../problems/boundary.js";
import { normalOf, type Side } from "../../../problems/domain.js";
import { withConjugateForm } from "../conjugate-form.js";
import { exactLiteral } from "../exact-literal.js";
import { formulaOnFace } from "../functions/formula-function.js";
import type { ModelledFunction } from "../models/modelled-function.js";
import type { Box } from "../polynomials/cells.js";
import type { End } from "../polynomials/evaluation-matrix.js";

export interface Face extends Side {
  readonly end: End;
  /** Its coordinate along `axis`. */
  readonly position: number;
  /** Its sides, along the other axes. */
  readonly sides: Box;
  /** The section through it of the box round the domain. Its models live there, with `excluded` left out. */
  readonly section: Box;
  readonly excluded: readonly Box[];
  readonly kind: BoundaryCondition["kind"];
  /** The data as they were stated, and with the normal put in. */
  readonly stated: Expression;
  readonly formula: Expression;
  readonly values: ModelledFunction;
  /** The Robin coefficient, if there is one. */
  readonly coefficient?: ModelledFunction;
}

export const ENDS: readonly End[] = ["low", "high"];

/** Boxes that cover what lies in the section, but not within these sides. */
function restOf(section: Box, sides: Box): Box[] {
  const slabs = section.flatMap(([low, high], axis) => [
    section.with(axis, [low, sides[axis][0]]),
    section.with(axis, [sides[axis][1], high]),
  ]);
  return slabs.filter((slab) => slab.every(([low, high]) => low < high));
}

/** `box` is the box round the domain. */
export function faceOf(piece: BoundaryPiece, box: Box): Face {
  const { axis, outward, bounds, condition } = piece;
  const normal = normalOf(piece);
  const components = Object.fromEntries(normalNames(box.length).map((name, other) => [name, literal(normal[other])]));
  const [position] = bounds[axis];
  const onFace = (formula: Expression) => formulaOnFace(formula, box.length, axis, exactLiteral(position));
  const formula = substitute(condition.value, components);
  const sides = bounds.toSpliced(axis, 1);
  const section = box.toSpliced(axis, 1);
  return {
    axis,
    outward,
    bounds,
    end: outward < 0 ? "low" : "high",
    position,
    sides,
    section,
    excluded: restOf(section, sides),
    kind: condition.kind,
    stated: condition.value,
    formula,
    values: withConjugateForm(formula, onFace),
    ...(condition.kind === "robin" && { coefficient: onFace(substitute(condition.coefficient, components)) }),
  };
}
