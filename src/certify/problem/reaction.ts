import { InputError, quote } from "../../core/input-error.js";
import { toText } from "../../formula/text.js";
import { pointText } from "../../problems/data.js";
import type { EllipticProblem } from "../../problems/problem.js";
import { friedrichsConstant, meanFreeConstants, traceConstant } from "../h1/constants.js";
import type { Constants } from "../h1/inequality.js";
import { encloseMaximum, encloseMinimum } from "../search/range.js";

/** The bound changes little with these ends, so they need not be sharp. */
const GAP = { lower: 0.1, upper: 1 };
const PATIENT_BOXES = 4000;

/** The constants of the majorant. The bounds on w are enclosures: samples can miss a dip. */
export function constantsOf({ domain, w, boundary: { kind } }: EllipticProblem): Constants {
  const friedrichs = friedrichsConstant(domain);
  const limit = kind === "neumann" ? 0 : -friedrichs;
  const options = { name: "w", relative: GAP.lower, absolute: -limit / 100 };
  let least = encloseMinimum(w, domain, options);
  if (least.lower <= limit && least.upper > limit) {
    least = encloseMinimum(w, domain, { name: "w", relative: 1e-3, absolute: 0, maxBoxes: PATIENT_BOXES });
  }
  if (!(least.lower > limit)) {
    const need =
      kind === "neumann" ? "w > 0" : `w > ${limit.toPrecision(6)}, the negative of the Laplacian's first eigenvalue,`;
    const found =
      least.upper <= limit
        ? `is ${Number(least.upper.toPrecision(6))} near x = ${pointText(least.point)}`
        : `could only be shown to exceed ${Number(least.lower.toPrecision(3))}`;
    throw new InputError(`the error bound needs ${need} in the whole domain, but w = ${quote(toText(w))} ${found}.`);
  }
  const { upper } = encloseMaximum(w, domain, { name: "w", relative: GAP.upper, absolute: friedrichs });
  if (!Number.isFinite(upper)) {
    throw new InputError(`the error bound needs a bounded w, but none was found for w = ${quote(toText(w))}.`);
  }
  const constant = kind === "neumann" ? traceConstant(domain, least.lower) : friedrichs;
  const reaction = { lower: least.lower, upper };
  const meanFree = kind === "neumann" && { meanFree: meanFreeConstants(domain, reaction) };
  return { dimension: domain.dimension, reaction, boundary: { kind, constant }, ...meanFree };
}
