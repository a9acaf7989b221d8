import type { Problem, ProblemSource } from "../problems/problem.js";
import { type Calibration as MeasuredSizes, calibrate as measureSizes } from "../workflows/calibrate/calibrate.js";
import type { CalibrateOptions } from "../workflows/calibrate/options.js";
import { asFlag } from "./flag-spelling.js";

export interface Calibration extends MeasuredSizes {
  /** The options in `train`, as flags of `ritzbound train`. */
  readonly trainFlags?: string;
}

export function asFlags(options: object): string {
  return Object.entries(options)
    .map(([option, value]) => asFlag(option, String(value)))
    .join(" ");
}

/** The smallest sizes at which the paper's algorithm is seen to meet an error, and the flags that repeat such a run. */
export async function calibrate(problem: Problem | ProblemSource, options: CalibrateOptions): Promise<Calibration> {
  const result = await measureSizes(problem, options);
  return result.train ? { ...result, trainFlags: asFlags(result.train) } : result;
}
