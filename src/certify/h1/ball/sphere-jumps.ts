// Refuses Dirichlet data that are seen to jump on a sphere. A jump that goes unseen leaves them without a model.
import type { Expression } from "../../../formula/expression.js";
import type { Ball } from "../../../problems/domain.js";
import { mayJump } from "../box/continuity.js";
import { jumpAt, jumpError, suspectsWithin } from "../box/dirichlet-jumps.js";
import { formulaFunction } from "../functions/formula-function.js";
import { boxOfAngles, formulaInAngles, withoutNormal } from "./angles.js";
import { pointsOf } from "./nested-rules.js";

/** For a message, so it is rounded. The last of the angles is 0. */
function pointAtAngles(angles: readonly number[], { center, radius }: Ball): number[] {
  const [direction] = pointsOf(angles.map((angle) => [{ position: Math.cos(angle), radius: Math.sin(angle) }]));
  return direction.map((share, axis) => center[axis] + radius * Number(share.toFixed(9)));
}

export function refuseJumpsOnSphere(stated: Expression, ball: Ball): void {
  const axis = ball.dimension - 1;
  if (axis === 0 || !mayJump(stated)) return;
  const values = formulaFunction(formulaInAngles(withoutNormal(stated, ball), ball, "sphere"), axis);
  // The box of angles is searched as if it were a face of a box with one more axis.
  const bounds = [...boxOfAngles(ball.dimension, "sphere"), [0, 0] as const];
  for (const suspect of suspectsWithin({ axis, bounds, values, stated })) {
    const limits = jumpAt(suspect);
    if (limits) throw jumpError({ ...suspect, point: pointAtAngles(suspect.point, ball) }, limits);
  }
}
