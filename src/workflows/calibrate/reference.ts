// How a run's error is measured: against the problem's `exact` or, if it has none, against a reference solution.
import { ZERO } from "../../formula/simplify.js";
import { flatten } from "../../network/flat.js";
import type { Network } from "../../network/network.js";
import { fieldOf } from "../../problems/data.js";
import { solutionErrors } from "../../problems/errors.js";
import { type BatchEvaluator, difference } from "../../problems/h1-norm.js";
import type { Problem } from "../../problems/problem.js";
import { wasmBackend } from "../../training/backends/wasm/backend.js";
import { solve } from "../solve/solve.js";

/** Stands in for a missing `exact`: a network, and the majorant's bound on its H^1 error. */
export interface Reference {
  readonly network: Network;
  readonly errorBound: number;
}

interface ReferenceOutcome {
  readonly reference: Reference;
  readonly outOfTime: boolean;
  /** Why this reference could not show any error to be below eps, if it could not. */
  readonly whyUnusable?: string;
}

/** The reference's squared bound, as a share of eps. It overstates an error near eps by 2% at most. */
const REFERENCE_SHARE = 1e-4;

export async function solveForReference(
  problem: Problem,
  eps: number,
  search: { maxSeconds: number; seed: number; threads?: number },
): Promise<ReferenceOutcome> {
  const solved = await solve(problem, { ...search, eps: eps * REFERENCE_SHARE });
  const { network, errorBound, reliable } = solved;
  const outcome = { reference: { network, errorBound }, outOfTime: solved.stopReason === "time-budget" };
  if (reliable && errorBound ** 2 < eps) return outcome;
  const cause = reliable ? `it is ${errorBound} for the best network found` : solved.whyUnreliable;
  return { ...outcome, whyUnusable: `without exact, the majorant cannot show eps: ${cause}` };
}

export interface ErrorMeasure {
  /** The squared H^1 error or, by the triangle inequality through the reference, an upper estimate of it. */
  squaredError(evaluate: BatchEvaluator): number;
  /** The solution or its reference, and how far that may be from the solution. */
  readonly solutionAt: BatchEvaluator;
  readonly doubt: number;
  dispose(): void;
}

export async function openErrorMeasure(problem: Problem, reference?: Reference): Promise<ErrorMeasure> {
  if (!reference) {
    return {
      squaredError: (evaluate) => solutionErrors(problem, evaluate).h1 ** 2,
      solutionAt: (points) => fieldOf(problem.exact ?? ZERO, "exact", problem.domain.dimension, 1)(points),
      doubt: 0,
      dispose() {},
    };
  }
  const { architecture, parameters } = flatten(reference.network, "the reference");
  const engine = await wasmBackend.create(architecture, { order: 1, threads: 1 });
  const solutionAt: BatchEvaluator = (points) => engine.evaluate(parameters, points, 1);
  return {
    solutionAt,
    doubt: reference.errorBound,
    squaredError(evaluate) {
      const gap: BatchEvaluator = (points) => difference(evaluate(points), solutionAt(points));
      // The error of a function against zero is its norm.
      const distance = solutionErrors({ domain: problem.domain, exact: ZERO }, gap).h1;
      return (distance + reference.errorBound) ** 2;
    },
    dispose: () => engine.dispose(),
  };
}
