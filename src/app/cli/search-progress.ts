import type { SolveProgress } from "../../workflows/solve/search.js";
import { progressLine } from "./progress.js";

/** Shows a progress line while a job fits networks. */
export async function withSearchProgress<Result>(
  job: (show: (progress: SolveProgress) => void) => Promise<Result>,
): Promise<Result> {
  const line = progressLine();
  try {
    return await job(({ budgetUsed, neurons, bound }) =>
      line.update(budgetUsed, `${neurons} neurons, error about ${bound.toExponential(1)}`),
    );
  } finally {
    line.done();
  }
}
