// What solve and estimate report of a network's error, rounded outward.
import type { Constants } from "../../certify/h1/inequality.js";
import { outwardText } from "../../certify/outward-text.js";
import { type SolutionErrors, solutionErrors } from "../../problems/errors.js";
import type { Problem } from "../../problems/problem.js";
import type { ErrorBound } from "./reference-solution.js";
import type { Evaluate } from "./sampled/residuals.js";
import type { NetworkSearch } from "./search.js";

/** What the majorant says of one network. Norms are absolute, and not squared. */
export interface ErrorEstimate {
  /** An upper estimate of the H^1 error, rounded up. */
  readonly errorBound: number;
  /** A lower estimate, rounded down; 0 when no better network was at hand. */
  readonly errorAtLeast: number;
  /** False when the quadrature may have missed part of the network or of the data. The bound then shows nothing. */
  readonly reliable: boolean;
  readonly whyUnreliable?: string;
  readonly standing: "estimated";
  /** The network's own residuals, or its distance from a better network plus that one's majorant. */
  readonly boundFrom: ErrorBound["source"];
  /** The part of `errorBound` that stands for rounding in float64. */
  readonly rounding: number;
  /** Absent for a problem that the majorant does not cover. */
  readonly constants?: Constants;
  /** Against the problem's `exact`, if it has one. Nothing else here depends on that. */
  readonly errors?: SolutionErrors;
}

const DIGITS = 3;

export function summarise(
  problem: Problem,
  { tools }: NetworkSearch,
  bound: ErrorBound,
  evaluate: Evaluate,
): ErrorEstimate {
  const outward = (value: number, direction: "up" | "down") => Number(outwardText(value, DIGITS, direction));
  return {
    errorBound: outward(bound.upper, "up"),
    errorAtLeast: bound.whyUnreliable ? 0 : outward(bound.lower, "down"),
    reliable: !bound.whyUnreliable,
    ...(bound.whyUnreliable && { whyUnreliable: bound.whyUnreliable }),
    standing: "estimated",
    boundFrom: bound.source,
    rounding: outward(bound.rounding, "up"),
    constants: "constants" in tools.estimator ? tools.estimator.constants : undefined,
    ...(problem.exact && { errors: solutionErrors(problem, evaluate, { seed: tools.seed }) }),
  };
}
