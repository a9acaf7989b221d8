// The constants of a problem, as the bounds on the error terms take them.

import { ProblemEnclosures } from "../../certify/problem/enclosures.js";
import { surface, volume } from "../../problems/domain.js";
import type { EllipticProblem } from "../../problems/problem.js";

/** What the bounds know of a problem: its dimension, volume and surface, and the B0 and c0 that the plans start from. */
export interface ProblemConstants {
  readonly d: number;
  readonly om: number;
  readonly sg: number;
  /** Infinite if w, h or g may be unbounded. */
  readonly B0: number;
  /** Not positive if w is not. */
  readonly c0: number;
  /** Whether both enclosures closed. Where one did not, the constant is the extreme value that was seen. */
  readonly enclosed: boolean;
}

function encloseConstants(problem: EllipticProblem): ProblemConstants {
  const { domain } = problem;
  const { dataSize, leastReaction } = new ProblemEnclosures(problem);
  return {
    d: domain.dimension,
    om: volume(domain),
    sg: surface(domain),
    B0: dataSize.fault ? Infinity : (dataSize.bound ?? dataSize.seen),
    c0: leastReaction.bound ?? leastReaction.seen,
    enclosed: dataSize.bound !== undefined && leastReaction.bound !== undefined,
  };
}

const constantsByProblem = new WeakMap<EllipticProblem, ProblemConstants>();

/** The enclosures can cost more than a short run, so several runs on one problem share them. */
export function problemConstants(problem: EllipticProblem): ProblemConstants {
  const constants = constantsByProblem.get(problem) ?? encloseConstants(problem);
  constantsByProblem.set(problem, constants);
  return { ...constants };
}
