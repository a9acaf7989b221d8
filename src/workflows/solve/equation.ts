import { InputError } from "../../core/input-error.js";
import { optionName, phrase } from "../../core/phrase.js";
import type { EllipticProblem, Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";

export function equationFrom(given: Problem | ProblemSource): EllipticProblem {
  const problem = problemFrom(given);
  if (problem.kind === "elliptic") return problem;
  throw new InputError(
    phrase`expected an equation, with h and boundary data, got a regression. Use train to fit a network to it, and certify with ${optionName("problem")} to enclose the error.`,
  );
}
