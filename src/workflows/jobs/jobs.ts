import { calibrationTrial } from "../calibrate/trial.js";
import { equalSizeTrial } from "../deep-vs-wide/equal-size-trial.js";
import { table2Trial } from "../deep-vs-wide/table-2-trial.js";

/**
 * What a sweep can run. A function cannot be sent to a thread, so threads look it up here by name. A job is a pure
 * function of (settings, task), which are JSON, as is its result. It must use one thread.
 */
export const jobs = {
  "drm/calibration": calibrationTrial,
  "dow/table-2": table2Trial,
  "dow/equal-size": equalSizeTrial,
};

export type JobName = keyof typeof jobs;

type JobOf<Name extends JobName> = (typeof jobs)[Name];
export type SettingsOf<Name extends JobName> = Parameters<JobOf<Name>>[0];
export type TaskOf<Name extends JobName> = Parameters<JobOf<Name>>[1];
export type ResultOf<Name extends JobName> = Awaited<ReturnType<JobOf<Name>>>;

/** What a thread is told once, before its first task. */
export interface Assignment {
  job: JobName;
  settings: unknown;
}

/** Tasks and results travel as JSON text, so that a fresh result equals one that was read from a checkpoint. */
export async function runJob({ job, settings }: Assignment, task: string): Promise<string> {
  const work = jobs[job];
  return JSON.stringify(await work(settings as never, JSON.parse(task) as never));
}
