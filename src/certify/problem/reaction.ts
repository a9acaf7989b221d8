// Enclosures of the reaction coefficient w, and the constants that follow from them. Samples could miss a dip in w.

import { InputError, quote } from "../../core/input-error.js";
import { toText } from "../../formula/text.js";
import { pointText } from "../../problems/data.js";
import type { EllipticProblem, PlainProblem } from "../../problems/problem.js";
import { friedrichsConstant, meanFreeConstants, traceConstant } from "../h1/constants.js";
import type { Constants } from "../h1/inequality.js";
import { encloseMaximum, encloseMinimum } from "../search/range.js";
import { boxBudget, type Extent, extentOrFault, RELATIVE_GAP } from "./extent.js";

const RETRY_BOXES = 4000;

interface MinimumSearch {
  /** What w should exceed. */
  readonly floor: number;
  readonly firstTry: { readonly relative: number; readonly absolute: number; readonly maxBoxes?: number };
  /** For a second search, if the first leaves it open whether w exceeds the floor. */
  readonly retryBoxes: number;
}

function encloseLeastReaction({ w, domain }: EllipticProblem, { floor, firstTry, retryBoxes }: MinimumSearch) {
  const least = encloseMinimum(w, domain, { name: "w", ...firstTry });
  if (least.lower > floor || least.upper <= floor) return least;
  return encloseMinimum(w, domain, { name: "w", relative: RELATIVE_GAP, absolute: 0, maxBoxes: retryBoxes });
}

/** The infimum of w, closely enough for a plan. Only a positive bound counts. */
export function leastReaction(problem: EllipticProblem): Extent {
  const { dimension } = problem.domain;
  return extentOrFault(() => {
    const { lower, upper } = encloseLeastReaction(problem, {
      floor: 0,
      firstTry: { relative: RELATIVE_GAP, absolute: 0, maxBoxes: boxBudget(dimension, 1) },
      retryBoxes: Math.ceil(RETRY_BOXES / dimension ** 2),
    });
    if (upper <= 0) return { seen: upper, fault: `w falls to ${Number(upper.toPrecision(6))}` };
    return { seen: upper, bound: lower > 0 ? lower : undefined };
  });
}

/** Rough bounds on w: the majorant changes little with them. It refuses a w for which the majorant does not hold. */
function reactionRange(problem: PlainProblem, friedrichs: number): Constants["reaction"] {
  const { domain, w, boundary } = problem;
  const floor = boundary.kind === "neumann" ? 0 : -friedrichs;
  const least = encloseLeastReaction(problem, {
    floor,
    firstTry: { relative: 0.1, absolute: -floor / 100 },
    retryBoxes: RETRY_BOXES,
  });
  if (!(least.lower > floor)) {
    const need =
      floor === 0 ? "w > 0" : `w > ${floor.toPrecision(6)}, the negative of the Laplacian's first eigenvalue,`;
    const found =
      least.upper <= floor
        ? `is ${Number(least.upper.toPrecision(6))} near x = ${pointText(least.point)}`
        : `could only be shown to exceed ${Number(least.lower.toPrecision(3))}`;
    throw new InputError(`the error bound needs ${need} in the whole domain, but w = ${quote(toText(w))} ${found}.`);
  }
  const { upper } = encloseMaximum(w, domain, { name: "w", relative: 1, absolute: friedrichs });
  if (!Number.isFinite(upper)) {
    throw new InputError(`the error bound needs a bounded w, but none was found for w = ${quote(toText(w))}.`);
  }
  return { lower: least.lower, upper };
}

/** The constants of the majorant. */
export function majorantConstants(problem: PlainProblem): Constants {
  const { domain } = problem;
  const { dimension } = domain;
  const { kind } = problem.boundary;
  const friedrichs = friedrichsConstant(domain);
  const reaction = reactionRange(problem, friedrichs);
  if (kind === "dirichlet") return { dimension, reaction, boundary: { kind, constant: friedrichs } };
  return {
    dimension,
    reaction,
    boundary: { kind, constant: traceConstant(domain, reaction.lower) },
    meanFree: meanFreeConstants(domain, reaction),
  };
}
