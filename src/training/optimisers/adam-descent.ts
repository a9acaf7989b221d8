import { Descent, type DescentRules } from "./descent.js";
import { adamStep, type ScheduleName, scheduleOver } from "./updates.js";

export interface AdamRules extends Pick<DescentRules, "objective" | "centre" | "eta" | "zeta" | "stepSize"> {
  /** In Adam's denominator. */
  epsilon: number;
  schedule: ScheduleName;
  /** Steps until `inverse` halves the step size, or `cosine` ends. */
  decaySteps: number;
}

/** Adam from `start` with zero moments and a scheduled step size, projected onto whichever balls have a radius. */
export function adamDescent({ epsilon, schedule, decaySteps, ...rules }: AdamRules, start: Float64Array): Descent {
  const moments = new Float64Array(2 * start.length);
  const update = adamStep(moments, epsilon);
  return new Descent({ ...rules, update, schedule: scheduleOver(schedule, decaySteps) }, start);
}
