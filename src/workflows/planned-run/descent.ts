// The training of a planned run. The inner weights are fixed, so the loss is a quadratic in the coefficients.

import { l1Norm } from "../../core/arrays.js";
import type { Problem } from "../../problems/problem.js";
import { type Dictionary, type Quadratic, quadraticLoss } from "../../training/losses/quadratic.js";
import { Descent, type DescentState } from "../../training/optimisers/descent.js";
import { quadraticDescent } from "../../training/optimisers/quadratic-descent.js";
import { type History, historyOf, isRecorded } from "../../training/run/history.js";
import type { RunControl, SavedSums } from "./checkpoint.js";
import { closedForm } from "./closed-form.js";
import { type SampleTask, sampledLoss } from "./sampled-loss.js";

interface DescentTask extends SampleTask {
  readonly steps: number;
  readonly stepSize: number;
  readonly zeta: number;
  /** Whether to try the closed form. It needs an eigendecomposition, which pays when the steps are many. */
  readonly mayJump?: boolean;
}

export interface Descended {
  readonly completed: boolean;
  readonly coefficients: Float64Array;
  readonly loss: number;
  readonly progress: DescentState;
  readonly history: History;
  /** Whether the steps were taken all at once. */
  readonly inClosedForm: boolean;
}

/** The multiply-adds between two chances to save the run, and what a step costs beside its matrix. */
const WORK_PER_PAUSE = 1e8;
const STEP_OVERHEAD = 100;
/** The history of a closed form has rows at steps that grow by this factor. */
const ROW_SPACING = 1.05;

function historyRow({ step, stepSize, inner, outer }: DescentState, loss: number, point: Float64Array): number[] {
  const innerDistance = 0;
  return [step, loss, stepSize, innerDistance, l1Norm(point), inner.count, outer.count];
}

/** Undefined unless it is certain that the projection never acts. */
function inClosedForm(quadratic: Quadratic, task: DescentTask): Descended | undefined {
  const { steps, stepSize, zeta } = task;
  const { pointAt, reach } = closedForm(quadratic, stepSize);
  if (!(reach(steps) <= zeta)) return undefined;

  const { progress } = quadraticDescent(quadratic, task);
  const rows: number[] = [];
  for (;;) {
    const point = pointAt(progress.step);
    const loss = quadraticLoss(quadratic, point, new Float64Array(point.length));
    rows.push(...historyRow(progress, loss, point));
    if (progress.step === steps) {
      return { completed: true, coefficients: point, loss, progress, history: historyOf(rows), inClosedForm: true };
    }
    progress.step = Math.min(steps, Math.floor(ROW_SPACING * progress.step) + 1);
  }
}

async function stepByStep(
  quadratic: Quadratic,
  { steps, stepSize, zeta }: DescentTask,
  control: RunControl<unknown>,
  savedSums: () => SavedSums,
): Promise<Descended> {
  const size = quadratic.vector.length;
  const earlier = control.saved.descent;
  const descent = new Descent(
    {
      objective: (point, gradient) => quadraticLoss(quadratic, point, gradient),
      centre: new Float64Array(0),
      zeta,
      stepSize,
    },
    earlier ? Float64Array.from(earlier.point) : new Float64Array(size),
    earlier?.progress,
  );
  const { progress } = descent;
  const rows = earlier?.rows ?? historyRow(progress, descent.loss, descent.current.point);
  function recordStep(): void {
    if (!isRecorded(progress.step) && progress.step !== steps) return;
    rows.push(...historyRow(progress, descent.loss, descent.current.point));
  }

  const stepsPerPause = Math.ceil(WORK_PER_PAUSE / (size ** 2 + STEP_OVERHEAD));
  let completed = true;
  while (completed && progress.step < steps) {
    control.report("steps", progress.step, steps);
    await control.pause(() => ({ sums: savedSums(), descent: { point: [...descent.current.point], progress, rows } }));
    completed = descent.run(Math.min(steps, progress.step + stepsPerPause), recordStep);
  }
  const coefficients = descent.current.point;
  return { completed, coefficients, loss: descent.loss, progress, history: historyOf(rows), inClosedForm: false };
}

/** Forms the Gram matrix, and then descends from zero coefficients. */
export async function descend(
  problem: Problem,
  dictionary: Dictionary,
  task: DescentTask,
  control: RunControl<unknown>,
): Promise<Descended> {
  const { quadratic, saved } = await sampledLoss(problem, dictionary, task, control);
  const jumped = task.mayJump ? inClosedForm(quadratic, task) : undefined;
  return jumped ?? stepByStep(quadratic, task, control, saved);
}

/** The part of a run's summary that the descent decides. */
export function descentSummary({ completed, coefficients, loss, progress }: Descended) {
  return {
    loss,
    steps: progress.step,
    stopReason: completed ? ("completed" as const) : ("diverged" as const),
    projections: { inner: { ...progress.inner, norm: 0 }, outer: { ...progress.outer, norm: l1Norm(coefficients) } },
    halvings: progress.halvings,
  };
}
