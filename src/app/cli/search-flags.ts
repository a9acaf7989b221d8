import type { Command } from "commander";
import type { SolveProgress } from "../../workflows/solve/search.js";
import { progressLine } from "./progress.js";

/** The flags of the commands that fit a network to bound an error. */
export function addSearchFlags(command: Command, usualSeconds: number): Command {
  return command
    .option("--max-seconds <seconds>", `time budget for fitting (default: ${usualSeconds})`)
    .option("--seed <number>", "(default: 1)")
    .option("--threads <count>", "never changes the result (default: one for each core)");
}

export async function withSearchProgress<Result>(
  job: (show: (progress: SolveProgress) => void) => Promise<Result>,
): Promise<Result> {
  const line = progressLine();
  try {
    return await job(({ budgetUsed, neurons, bound }) =>
      line.update(budgetUsed, `${neurons} neurons, bound ${bound.toExponential(1)}`),
    );
  } finally {
    line.done();
  }
}
