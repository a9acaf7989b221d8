import { type ErrorOptions, type SolutionErrors, solutionErrors } from "../../problems/errors.js";
import type { BatchEvaluator } from "../../problems/h1-norm.js";
import type { Problem } from "../../problems/problem.js";
import { whyExactIsUnseen } from "./sampled-ranges.js";

export type JudgedErrors = SolutionErrors & { readonly reliable: boolean };

const UNKNOWN = { l2: Infinity, h1: Infinity };

/**
 * The L2 and H^1 errors of a function against the problem's `exact`, by quadrature. Two rules may agree because both miss
 * a spike, so their uncertainty counts only if `exact` holds nothing that samples miss.
 */
export function judgedErrors(
  problem: Pick<Problem, "domain" | "exact">,
  evaluate: BatchEvaluator,
  options?: ErrorOptions,
): JudgedErrors {
  const errors = solutionErrors(problem, evaluate, options);
  const whyUnreliable = whyExactIsUnseen(problem);
  return whyUnreliable
    ? { ...errors, uncertainty: UNKNOWN, reliable: false, whyUnreliable }
    : { ...errors, reliable: true };
}
