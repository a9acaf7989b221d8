// The constants of Lemma 2 on boxes that meet face to face.
import { sumOf } from "../../../core/arrays.js";
import type { Expression } from "../../../formula/expression.js";
import { boxesOf, boxWith, type FlatSidedDomain } from "../../../problems/domain.js";
import { type EllipticProblem, isPureNeumann } from "../../../problems/problem.js";
import { cornerLines } from "../parts/corners.js";
import { friedrichsBound, poincareBound } from "../parts/friedrichs.js";
import { regionOf } from "../parts/region.js";
import { robinRange, withRobinHelp, withRobinTerm } from "../parts/robin.js";
import { sortedUnion } from "../polynomials/axis.js";
import { type Box, sidesAlong } from "../polynomials/cells.js";
import { coercivityOn } from "../reaction-range.js";
import { type Coercivity, traceBound } from "../residual-bound.js";
import type { BoxConstants } from "./box-data.js";
import type { Face } from "./faces.js";

/** The worst of the boxes' constants. */
function coercivityOnAll(domain: FlatSidedDomain, w: Expression, mu: number): Coercivity {
  const each = boxesOf(domain).map((box) => coercivityOn(boxWith(box), w, mu));
  return {
    mu,
    kappa: Math.min(...each.map(({ kappa }) => kappa)),
    continuity: Math.max(...each.map(({ continuity }) => continuity)),
    isSemidefinite: each.every(({ isSemidefinite }) => isSemidefinite),
  };
}

const traceBoundOn = (box: Box) => traceBound(sumOf(box.map(([low, high]) => 2 / (high - low))), box.length);

export function constantsOf(
  problem: EllipticProblem,
  domain: FlatSidedDomain,
  boxes: readonly Box[],
  faces: readonly Face[],
): BoxConstants {
  const isMeanFree = isPureNeumann(problem);
  const tau = Math.max(...boxes.map(traceBoundOn));
  const ranges = faces.map(({ coefficient, sides }) => coefficient && robinRange(coefficient, sides));
  const withoutRobin = faces.map((face) => ({ ...face, leastRobin: face.kind === "dirichlet" ? Infinity : 0 }));
  const withRobin = withoutRobin.map((face, index) => ({
    ...face,
    leastRobin: Math.max(face.leastRobin, ranges[index]?.[0] ?? 0),
  }));
  const robinRanges = ranges.filter((range) => range !== undefined);
  const mu = isMeanFree ? poincareBound(boxes) : friedrichsBound(boxes, withoutRobin);
  const ofReaction = (eigenvalue: number) => coercivityOnAll(domain, problem.w, eigenvalue);
  // The Robin term helps coercivity, but it is no part of the H^1 norm, so `mu` itself goes without it.
  const helped = robinRanges.length > 0 ? withRobinHelp(friedrichsBound(boxes, withRobin), ofReaction) : ofReaction(mu);
  const coercivity = withRobinTerm({ ...helped, mu }, robinRanges, tau);
  const lines = boxes[0].map((_, axis) => sortedUnion([sidesAlong(boxes, axis)]));
  return { ...regionOf(domain), boxes, lines, corners: cornerLines(boxes, faces), isMeanFree, coercivity, tau };
}
