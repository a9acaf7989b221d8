// Whether a formula is continuous.
import { roughFunctionsOf } from "../../../formula/derivative.js";
import type { Expression } from "../../../formula/expression.js";
import type { ModelledFunction } from "../models/modelled-function.js";
import { type Box, halvesOf } from "../polynomials/cells.js";

const CONTINUOUS_KINKS = ["abs", "min", "max"];
const MOST_CELLS = 1000;

/** A formula that cannot jump is continuous wherever a model bounds its H^1 error. */
export const mayJump = (formula: Expression): boolean =>
  roughFunctionsOf(formula).some((name) => !CONTINUOUS_KINKS.includes(name));

export const isLipschitzOn = (f: ModelledFunction, cell: Box): boolean =>
  f.onCell(cell).slopes().flat().every(Number.isFinite);

/** Whether the box can be covered by closed cells on each of which the function is Lipschitz. */
export function isShownLipschitz(f: ModelledFunction, box: Box): boolean {
  const pending = [{ cell: box, axis: 0 }];
  for (const { cell, axis } of pending) {
    if (isLipschitzOn(f, cell)) continue;
    const halves = halvesOf(cell[axis]);
    if (!halves || pending.length > MOST_CELLS) return false;
    for (const half of halves) pending.push({ cell: cell.with(axis, half), axis: (axis + 1) % box.length });
  }
  return true;
}
