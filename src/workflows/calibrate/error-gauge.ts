import { ZERO } from "../../formula/simplify.js";
import { flatten } from "../../network/flat.js";
import type { Network } from "../../network/network.js";
import { type BatchEvaluator, solutionErrors } from "../../problems/errors.js";
import type { Problem } from "../../problems/problem.js";
import { wasmBackend } from "../../training/backends/wasm/backend.js";

/** Stands in for a missing `exact`: a network, and the majorant's bound on its H^1 error. */
export interface Reference {
  readonly network: Network;
  readonly errorBound: number;
}

interface Gauge {
  /** The squared H^1 error or, by the triangle inequality through the reference, a bound on it. */
  squaredError(evaluate: BatchEvaluator): number;
  dispose(): void;
}

export async function openGauge(problem: Problem, reference?: Reference): Promise<Gauge> {
  if (!reference) return { squaredError: (evaluate) => solutionErrors(problem, evaluate).h1 ** 2, dispose() {} };
  const { architecture, parameters } = flatten(reference.network, "the reference");
  const engine = await wasmBackend.create(architecture, { order: 1, threads: 1 });
  const minusReference =
    (evaluate: BatchEvaluator): BatchEvaluator =>
    (points) => {
      const [own, other] = [evaluate(points), engine.evaluate(parameters, points, 1)];
      const minus = (part: "value" | "gradient") => own[part].map((entry, at) => entry - other[part][at]);
      return { value: minus("value"), gradient: minus("gradient") };
    };
  const zero = { domain: problem.domain, exact: ZERO };
  return {
    squaredError: (evaluate) => (solutionErrors(zero, minusReference(evaluate)).h1 + reference.errorBound) ** 2,
    dispose: () => engine.dispose(),
  };
}
