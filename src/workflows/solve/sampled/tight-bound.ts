// Finds a network whose bound meets a goal and is close to its true error. A network's own majorant can be far above
// its error. So the search goes on past the goal, and its best network becomes a reference solution. What is returned
// is the simplest earlier network that still meets the goal, with the bound that the reference gives it.
import { usesGauss } from "../../../problems/quadrature-policy.js";
import { approximationOf } from "../fitting-method.js";
import type { RidgeSum } from "../ridge-sum.js";
import type { NetworkSearch, Obstacle } from "../search.js";
import type { ErrorBound } from "./reference-solution.js";

interface BoundedNetwork {
  readonly sum: RidgeSum;
  readonly bound: ErrorBound;
  /** Why the bound does not meet the goal, if it does not. */
  readonly obstacle?: Obstacle;
}

/** A rough bound has no margins for quadrature, so it aims at this share of the goal. */
const ROOM_FOR_MARGINS = 0.9;
/** A bound is tight when the distance from the reference is this many times the reference's majorant. */
const TIGHT = 2.5;
/** How many times below the goal that majorant must then lie, and how many times below it steps aim. */
const REFERENCE_LEAD = { needed: 4.2, aimedAt: 6 };
/** The work that may go into the reference: this many times what the goal took, and at least the second figure. */
const REFERENCE_WORK = { times: 5, least: 5e8 };

/** By bisection, an early network in the best one's lineage that lies within this distance of it. */
function simplestWithin({ best, tools, reference }: NetworkSearch, mostDistance: number) {
  let found = { sum: best.sum, distance: 0, rounding: 0 };
  let tooFar = -1;
  let nearEnough = best.lineage.length - 1;
  // A network that is 2% larger than the simplest is simple enough.
  while (nearEnough - tooFar > Math.max(1, nearEnough / 50)) {
    const middle = Math.floor((tooFar + nearEnough) / 2);
    const sum = best.lineage.at(middle);
    const distance = reference.roughDistance((points) => tools.kernels.evaluate(sum, points));
    // Fewer neurons can need far larger coefficients, and so lose more to rounding.
    const rounding = distance <= mostDistance ? tools.estimator.normRounding(approximationOf(tools, sum).scales) : 0;
    if (distance + rounding <= mostDistance) {
      nearEnough = middle;
      found = { sum, distance, rounding };
    } else {
      tooFar = middle;
    }
  }
  return found;
}

/** Improves the reference until a simpler network that still meets the goal can be given a tight bound. */
function simplerNetwork(search: NetworkSearch, goal: number): RidgeSum {
  // In many dimensions a better reference costs too much, so the best network so far must serve.
  const mostWork = usesGauss(search.tools.estimator.domain)
    ? Math.max(REFERENCE_WORK.times * search.work, REFERENCE_WORK.least)
    : 0;
  let referenceGoal = goal / REFERENCE_LEAD.needed;
  for (;;) {
    const stepGoal = Math.min(referenceGoal, goal / REFERENCE_LEAD.aimedAt);
    const obstacle = search.improve({ goal: referenceGoal, stepGoal, mostWork });
    const referenceBound = search.best.roughBound;
    const mostDistance = ROOM_FOR_MARGINS * goal - referenceBound / ROOM_FOR_MARGINS;
    const { sum, distance, rounding } = simplestWithin(search, mostDistance);
    const isTight = distance >= TIGHT * (referenceBound + rounding);
    if (obstacle || isTight) return sum;
    // Ask for what would make this distance tight: at least a halving, but no leap past a factor of 100.
    referenceGoal = Math.min(Math.max(distance / TIGHT, referenceGoal / 100), referenceBound / 2);
  }
}

export function fitWithTightBound(search: NetworkSearch, goal: number): BoundedNetwork {
  const { tools } = search;
  const { domain, data } = tools.estimator;
  let roughGoal = ROOM_FOR_MARGINS * goal;
  for (;;) {
    const stepGoal = usesGauss(domain) ? roughGoal / REFERENCE_LEAD.aimedAt : roughGoal;
    const obstacle = search.improve({ goal: roughGoal, stepGoal, mostWork: Infinity });
    const simpler = obstacle || data.whyUnreliable ? search.best.sum : simplerNetwork(search, goal);
    const best = { sum: search.best.sum, bound: search.reference.bound };
    if (best.bound.whyUnreliable) return { ...best, obstacle: "unresolved" };
    if (best.bound.upper <= goal) {
      if (simpler === best.sum) return best;
      const bound = search.reference.errorOf(approximationOf(tools, simpler));
      return bound.upper <= goal && !bound.whyUnreliable ? { sum: simpler, bound } : best;
    }
    if (obstacle) return { ...best, obstacle };
    // The margins were wider than the room left for them, so aim lower in proportion.
    roughGoal = (ROOM_FOR_MARGINS * search.best.roughBound * goal) / best.bound.upper;
  }
}
