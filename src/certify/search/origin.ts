import { Rational } from "../../arithmetic/exact/rational.js";
import { DomainError, Undecided } from "../../arithmetic/faults.js";
import { PRECISION } from "../../arithmetic/taylor/model.js";
import { rangeBetween } from "../../arithmetic/taylor/natural-range.js";
import { assess } from "./assessment.js";
import { pointAt } from "./box.js";
import { Expander } from "./expander.js";
import type { Maximisation, Outcome } from "./search.js";

/** So high that terms are dropped by their size alone. */
const ORDER = 1000;
/** Gates on constant inputs amplify rounding but not dropped terms. More digits mend that; more terms only cost time. */
const GUARD_BITS = 32;
/** The one polynomial has to do for the whole box, so it is maximised with care. */
const MOST_PIECES = 200;

/**
 * One expansion at the origin for the whole box. There a product of many inputs is one monomial plus small
 * corrections, while at any other point it has 2^d terms. Splitting would destroy that, so only the precision rises.
 */
export function expandAtOrigin(task: Maximisation, start: Outcome, isOutOfTime: () => boolean): Outcome {
  const { box, objective, sufficientUpper } = task;
  const sides = box.map(([low, high]) => ({
    centre: Rational.ZERO,
    radius: high.max(low.abs()),
  }));
  const region = box.map(([low, high], axis) =>
    rangeBetween(low.div(sides[axis].radius), high.div(sides[axis].radius)),
  );
  const expander = new Expander(task, task.startBits, ORDER, GUARD_BITS);
  let { witness, upper, boxes } = start;
  let order = 0;
  try {
    for (;;) {
      boxes++;
      const { algebra, model } = expander.expand(sides);
      const settings = { objective, region, sufficientUpper, lower: witness.value, mostPieces: MOST_PIECES };
      const found = assess(algebra, model, sides, settings);
      if (found.lower > witness.value) {
        witness = { value: found.lower, point: pointAt(sides, found.t, box), component: found.component };
      }
      upper = Math.max(witness.value, Math.min(upper, found.upper));
      order = model.polynomial.ids.reduce((most, id) => Math.max(most, algebra.monomials.degrees[id]), 0);

      const sufficient = sufficientUpper(witness.value);
      const needsMoreBits = upper > sufficient && found.remedy === PRECISION;
      if (!needsMoreBits || isOutOfTime()) break;
      // The remainder should come down to a quarter of the gap that is allowed.
      const excess = witness.value > 0 ? (4 * found.remainder) / (sufficient - witness.value) : 0;
      if (!expander.raisePrecision(excess)) break;
    }
  } catch (fault) {
    // The expansion covers more than the box, so a fault here says nothing of the box itself.
    if (!(fault instanceof Undecided || fault instanceof DomainError)) throw fault;
  }
  const stopReason = upper <= sufficientUpper(witness.value) ? "reached" : "boxes";
  return { witness, upper, stopReason, boxes, bits: expander.bits, order };
}
