// What solve and estimate report of a network's error, rounded outward.
import type { Bounds, EnclosedError } from "../../certify/h1/enclosed-error.js";
import type { Constants } from "../../certify/h1/inequality.js";
import { outwardText } from "../../certify/outward-text.js";
import { judgedErrors } from "../../certify/problem/judged-errors.js";
import type { SolutionErrors } from "../../problems/errors.js";
import type { BatchEvaluator } from "../../problems/h1-norm.js";
import type { Problem } from "../../problems/problem.js";
import type { Tools } from "./linear-fit.js";
import { Estimator } from "./sampled/estimator.js";
import type { ErrorBound } from "./sampled/reference-solution.js";

/** What is known of one network's H^1 error. Norms are absolute, and not squared. */
export interface ErrorEstimate {
  /** The upper end of the enclosure or, where there is none, a high estimate. It is rounded up. */
  readonly errorBound: number;
  /** The lower end or a low estimate, rounded down. */
  readonly errorAtLeast: number;
  /** False when the figures contradict `exact`, or samples may have missed part of the network or of the data. */
  readonly reliable: boolean;
  readonly whyUnreliable?: string;
  readonly standing: "enclosed" | "estimated";
  /** Why the figures are only estimated. */
  readonly whyNotEnclosed?: string;
  /** Why an enclosure is wider than was aimed at. */
  readonly whyWide?: string;
  /** Given with an enclosure, for Neumann data with w = 0: the integral of h plus that of the data. */
  readonly balanceDefect?: Bounds;
  /** The network's own residuals, or its distance from a better approximation of the solution. */
  readonly boundFrom: ErrorBound["source"];
  /** What was added to an estimate for rounding in float64. An enclosure needs nothing added, and has 0. */
  readonly rounding: number;
  /** Those of the sampled majorant, where it was used. */
  readonly constants?: Constants;
  /** Against the problem's `exact`, if it has one. */
  readonly errors?: SolutionErrors;
}

/** An enclosure's ends may lie within a hundredth of each other, which three digits would not show. */
export const DIGITS = { enclosed: 4, estimated: 3 };

/** For the errors against `exact`, once the time is up. */
const POINTS_WHEN_LATE = 2 ** 11;

const outward = (value: number, digits: number, direction: "up" | "down") =>
  Number(outwardText(value, digits, direction));

const middleOf = ({ lower, upper }: Bounds) => (lower + upper) / 2;

const outwardBounds = ({ lower, upper }: Bounds): Bounds => ({
  lower: outward(lower, DIGITS.enclosed, "down"),
  upper: outward(upper, DIGITS.enclosed, "up"),
});

/**
 * Quadrature can miss a spike or drown in rounding. So a figure that the enclosure refutes gives way to its middle, and
 * any figure is uncertain as far as the farther end.
 */
function withinEnclosure(sampled: SolutionErrors, enclosed: EnclosedError): SolutionErrors {
  function figures(norm: "l2" | "h1", relativeNorm: "relativeL2" | "relativeH1") {
    const { lower, upper } = enclosed[norm];
    if (lower <= sampled[norm] && sampled[norm] <= upper) {
      const error = sampled[norm];
      return { error, relative: sampled[relativeNorm], uncertainty: Math.max(error - lower, upper - error) };
    }
    const relative = middleOf(enclosed[relativeNorm]);
    return {
      error: middleOf(enclosed[norm]),
      relative: Number.isFinite(relative) ? relative : null,
      uncertainty: (upper - lower) / 2,
    };
  }
  const l2 = figures("l2", "relativeL2");
  const h1 = figures("h1", "relativeH1");
  return {
    ...sampled,
    l2: l2.error,
    h1: h1.error,
    relativeL2: l2.relative,
    relativeH1: h1.relative,
    uncertainty: { l2: l2.uncertainty, h1: h1.uncertainty },
  };
}

/** `errors` are those against `exact`, by quadrature. */
export function enclosedSummary(enclosed: EnclosedError, errors?: SolutionErrors): ErrorEstimate {
  const { h1, stop, shortfall, contradictsExact, balanceDefect } = enclosed;
  const { lower, upper } = outwardBounds(h1);
  return {
    errorBound: upper,
    errorAtLeast: lower,
    reliable: !contradictsExact,
    ...(contradictsExact && { whyUnreliable: "exact is proved not to be the solution of the equation" }),
    standing: "enclosed",
    ...((stop === "time" || stop === "floor") && { whyWide: shortfall }),
    ...(balanceDefect && { balanceDefect: outwardBounds(balanceDefect) }),
    boundFrom: "comparison",
    rounding: 0,
    ...(errors && { errors: contradictsExact ? errors : withinEnclosure(errors, enclosed) }),
  };
}

export function sampledSummary(
  problem: Problem,
  { estimator, seed }: Tools,
  bound: ErrorBound,
  evaluate: BatchEvaluator,
  whyNotEnclosed: string,
): ErrorEstimate {
  const isLate = estimator instanceof Estimator && estimator.isLate;
  const errors =
    problem.exact && judgedErrors(problem, evaluate, { seed, ...(isLate && { points: POINTS_WHEN_LATE }) });
  // Samples that miss part of `exact` have an infinite uncertainty, which must not excuse the error that they did see.
  const margin = errors?.reliable ? 3 * errors.uncertainty.h1 : 0;
  const contradictsExact = errors && errors.h1 - margin > bound.upper;
  const whyUnreliable = bound.whyUnreliable ?? (contradictsExact ? "the error against exact is larger" : undefined);
  return {
    errorBound: outward(bound.upper, DIGITS.estimated, "up"),
    errorAtLeast: whyUnreliable ? 0 : outward(bound.lower, DIGITS.estimated, "down"),
    reliable: !whyUnreliable,
    ...(whyUnreliable && { whyUnreliable }),
    standing: "estimated",
    whyNotEnclosed,
    boundFrom: bound.source,
    rounding: outward(bound.rounding, DIGITS.estimated, "up"),
    constants: "constants" in estimator ? estimator.constants : undefined,
    ...(errors && { errors }),
  };
}
