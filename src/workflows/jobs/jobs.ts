/**
 * What a sweep can run. A function cannot be sent to a thread, so threads look it up here by name. A job is a pure
 * function of (settings, task), which are JSON, as is its result. It must use one thread.
 * Each is loaded on demand, since loading the others' code would delay every thread's start.
 */
export const jobs = {
  "drm/calibration": async () => (await import("../calibrate/trial.js")).calibrationTrial,
  "dow/table-2": async () => (await import("../deep-vs-wide/table-2-trial.js")).table2Trial,
  "dow/equal-size": async () => (await import("../deep-vs-wide/equal-size-trial.js")).equalSizeTrial,
};

export type JobName = keyof typeof jobs;

type JobOf<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;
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
  const work = await jobs[job]();
  return JSON.stringify(await work(settings as never, JSON.parse(task) as never));
}
