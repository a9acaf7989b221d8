// The range of a Robin coefficient on the boundary, and what it does to the constants of Lemma 2.
import type { Enclosure, ModelledFunction } from "../models/modelled-function.js";
import { type Box, halvesOf } from "../polynomials/cells.js";
import { lowered, raised } from "../polynomials/rounding.js";
import { NotEnclosable } from "../reference.js";
import type { Coercivity } from "../residual-bound.js";

const MOST_HALVINGS = 300;

/** It is finite. Its lower end is at least half of the least value, unless halving fails to show that. */
export function robinRange(coefficient: ModelledFunction, box: Box): Enclosure {
  const partOn = (cell: Box, axis: number) => ({ cell, axis, range: coefficient.onCell(cell).range() });
  const parts = [partOn(box, 0)];
  const lowerEnd = ({ range }: (typeof parts)[number]) => (range[1] < Infinity ? range[0] : -Infinity);
  for (let halving = 0; halving < MOST_HALVINGS && box.length > 0; halving++) {
    parts.sort((a, b) => lowerEnd(a) - lowerEnd(b) || 0);
    const [lowest] = parts;
    const halves = halvesOf(lowest.cell[lowest.axis]);
    if (!halves || 2 * lowerEnd(lowest) >= lowest.range[1]) break;
    const nextAxis = (lowest.axis + 1) % box.length;
    parts.splice(0, 1, ...halves.map((half) => partOn(lowest.cell.with(lowest.axis, half), nextAxis)));
  }
  const ends = parts.flatMap(({ range }) => range);
  if (!ends.every(Number.isFinite)) throw new NotEnclosable("robin could not be shown to be bounded");
  return [Math.min(...ends), Math.max(...ends)];
}

/**
 * Adds the Robin term to constants whose kappa already draws on its positive part. Intervals may leave a coefficient
 * that touches 0 slightly negative, and the trace constant tau then says what that costs.
 */
export function withRobinTerm(constants: Coercivity, ranges: readonly Enclosure[], tau: number): Coercivity {
  if (ranges.length === 0) return constants;
  const least = Math.min(...ranges.map(([low]) => low));
  const largest = Math.max(-least, ...ranges.map(([, high]) => high));
  const kappa = least >= 0 ? constants.kappa : lowered(constants.kappa - raised(-least * tau * tau));
  if (!(kappa > 0)) throw new NotEnclosable("robin could not be shown to stay at or above 0");
  return {
    mu: constants.mu,
    kappa,
    continuity: raised(constants.continuity + largest * tau * tau),
    isSemidefinite: constants.isSemidefinite && least >= 0,
  };
}

/** Runs `ofReaction`. If it fails with no help from the Robin term, the reason says that either would have served. */
export function withRobinHelp(mu: number, ofReaction: (mu: number) => Coercivity): Coercivity {
  try {
    return ofReaction(mu);
  } catch (fault) {
    if (mu > 0 || !(fault instanceof NotEnclosable)) throw fault;
    throw new NotEnclosable(`${fault.message}, nor robin to stay above 0 on a whole piece of the boundary`);
  }
}
