import { l1Norm } from "../../core/arrays.js";
import { projectOntoL1Ball, projectOntoL2Ball } from "./projections.js";
import { gradientStep, type Update } from "./updates.js";

/** Returns the loss that step number `step` descends, and overwrites `gradient`. */
export type Objective = (point: Float64Array, gradient: Float64Array, step: number) => number;

/** How often something happened, and the first and last step at which it did. Steps count from 1. */
export interface Occurrences {
  count: number;
  first: number | null;
  last: number | null;
}

/** With the point, this is all that a descent remembers. */
export interface DescentState {
  step: number;
  stepSize: number;
  firstLoss: number;
  /** When the projection onto the inner ball moved the point. */
  inner: Occurrences;
  /** Likewise for the l1 ball of the coefficients. */
  outer: Occurrences;
  /** When the descent began again with half the step size. */
  halvings: Occurrences;
}

export interface DescentRules {
  objective: Objective;
  /** The centre of the inner ball. Its length says how many entries of a point are inner weights. */
  centre: Float64Array;
  /** A missing radius is no constraint. */
  eta?: number;
  zeta?: number;
  stepSize: number;
  update?: Update;
  /** The factor on the step size. */
  schedule?: (step: number) => number;
  /** Refuses a step that raises the loss. */
  refusesRise?: boolean;
}

/** A rise below this share of the fall so far is rounding or a kink, not instability. */
const HARMLESS_RISE = 1e-4;

const noOccurrences = (): Occurrences => ({ count: 0, first: null, last: null });

function countOccurrence(occurrences: Occurrences, step: number): void {
  occurrences.count++;
  occurrences.first ??= step;
  occurrences.last = step;
}

function isFiniteVector(vector: Float64Array): boolean {
  for (let i = 0; i < vector.length; i++) if (!Number.isFinite(vector[i])) return false;
  return true;
}

/** A point with its gradient. The views are made once, so that a step allocates nothing. */
interface Iterate {
  point: Float64Array;
  /** A view of the point's inner weights. */
  inner: Float64Array;
  /** A view of its coefficients. */
  outer: Float64Array;
  gradient: Float64Array;
}

function iterateAt(start: Float64Array, innerCount: number): Iterate {
  const point = start.slice();
  return {
    point,
    inner: point.subarray(0, innerCount),
    outer: point.subarray(innerCount),
    gradient: new Float64Array(point.length),
  };
}

/** Projected descent on one flat vector. With the default update it is equations 10 to 12 of DRM Revisited. */
export class Descent {
  readonly progress: DescentState;
  /** The loss at `current.point`. */
  loss: number;
  /** The next step but one overwrites these arrays. */
  current: Iterate;
  private trial: Iterate;
  private readonly scratch: Float64Array;

  constructor(
    private readonly rules: DescentRules,
    start: Float64Array,
    earlier?: DescentState,
  ) {
    this.current = iterateAt(start, rules.centre.length);
    this.trial = iterateAt(start, rules.centre.length);
    this.scratch = new Float64Array(this.current.outer.length);
    this.loss = rules.objective(this.current.point, this.current.gradient, earlier?.step ?? 0);
    this.progress = earlier
      ? structuredClone(earlier)
      : {
          step: 0,
          stepSize: rules.stepSize,
          firstLoss: this.loss,
          inner: noOccurrences(),
          outer: noOccurrences(),
          halvings: noOccurrences(),
        };
  }

  /** The step size of the coming step. */
  get rate(): number {
    return this.progress.stepSize * (this.rules.schedule?.(this.progress.step) ?? 1);
  }

  /** Takes one step. If it is refused, or leads to no finite point and loss, it stays where it is and returns false. */
  advance(): boolean {
    const { rules, progress, current, trial } = this;
    const { centre, eta, zeta, refusesRise, update = gradientStep } = rules;
    const step = progress.step + 1;
    update(trial.point, current.point, current.gradient, this.rate, progress.step);
    if (!isFiniteVector(trial.point)) return false;
    const leftInnerBall = eta !== undefined && projectOntoL2Ball(trial.inner, centre, eta);
    const leftOuterBall = zeta !== undefined && projectOntoL1Ball(trial.outer, zeta, this.scratch);
    const loss = rules.objective(trial.point, trial.gradient, step);
    if (!Number.isFinite(loss)) return false;
    if (refusesRise && this.isRise(loss)) return false;

    if (leftInnerBall) countOccurrence(progress.inner, step);
    if (leftOuterBall) countOccurrence(progress.outer, step);
    progress.step = step;
    this.loss = loss;
    this.current = trial;
    this.trial = current;
    return true;
  }

  /** Advances until `steps` are taken in all, and calls `afterStep` after each. False if a step failed before that. */
  run(steps: number, afterStep?: () => void): boolean {
    while (this.progress.step < steps) {
      if (!this.advance()) return false;
      afterStep?.();
    }
    return true;
  }

  /** A new descent from `start` with half the step size, which remembers only that this one failed. */
  halved(start: Float64Array): Descent {
    const { stepSize, halvings, step } = this.progress;
    const next = new Descent({ ...this.rules, stepSize: stepSize / 2 }, start);
    next.progress.halvings = { ...halvings };
    countOccurrence(next.progress.halvings, step + 1);
    return next;
  }

  private isRise(loss: number): boolean {
    const { step, firstLoss } = this.progress;
    // A start outside the l1 ball is forced into it, whatever that does to the loss.
    const { zeta = Infinity } = this.rules;
    if (step === 0 && l1Norm(this.current.outer) > zeta) return false;
    const fallSoFar = Math.abs(firstLoss - this.loss);
    const rounding = 1e-12 * Math.abs(this.loss);
    return loss - this.loss > HARMLESS_RISE * fallSoFar + rounding;
  }
}
