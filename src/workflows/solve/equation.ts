import { InputError } from "../../core/input-error.js";
import type { EllipticProblem, Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";

export function equationFrom(given: Problem | ProblemSource): EllipticProblem {
  const problem = problemFrom(given);
  if (problem.kind === "elliptic") return problem;
  throw new InputError(
    "expected an equation, with h and boundary data, got a regression. " +
      "`train` fits a network to a regression, and `certify --problem` encloses that network's error.",
  );
}
