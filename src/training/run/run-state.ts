import { l1Norm } from "../../core/arrays.js";
import { InputError } from "../../core/input-error.js";
import { networkOf } from "../../network/model.js";
import type { Network } from "../../network/network.js";
import { isPureNeumann, type Problem } from "../../problems/problem.js";
import type { DerivativeOrder, Engine, Field } from "../backends/backend.js";
import { meanUncertainty } from "../diagnostics/mean-uncertainty.js";
import { Descent, type DescentRules, type DescentState } from "../optimisers/descent.js";
import { distanceBetween } from "../optimisers/projections.js";
import type { Space } from "../optimisers/space.js";
import { adamStep, scheduleOver } from "../optimisers/updates.js";
import { writeCheckpoint } from "./checkpoint.js";
import { type History, historyOf, isRecorded } from "./history.js";
import { shiftToMeanZero } from "./mean-zero.js";
import type { Preparation } from "./preparation.js";
import type { Settings } from "./settings.js";

const MOST_HALVINGS = 200;

/**
 * A run in memory, which the caller steps. Parameter vectors hold each sub-network in turn (for each layer its
 * weights, row by row, then its biases) and then the coefficients, in the problem's own coordinates.
 */
export class Training {
  /** The centre of the inner ball. */
  private readonly centre: Float64Array;
  private descent: Descent;
  /** Adam's; empty for gradient descent. */
  private readonly moments: Float64Array;
  /** Whether a step that raises the loss restarts the run with half the step size. */
  private readonly halvesOnRise: boolean;
  /** The history's rows, one after another. */
  private rows: number[];
  private readonly shiftToMeanZero?: (parameters: Float64Array) => void;

  constructor(
    readonly problem: Problem,
    private currentSettings: Settings,
    private readonly preparation: Preparation,
    private readonly engine: Engine,
    private readonly space: Space,
  ) {
    const { resumed, start } = preparation;
    const { optimizer, batch, curvature, backend } = currentSettings;
    // Only a measured step size may be changed, and the loss of a mini-batch rises by chance.
    this.halvesOnRise = curvature !== undefined && !batch;
    if (isPureNeumann(problem)) this.shiftToMeanZero = shiftToMeanZero(problem.domain, preparation.model, engine);
    this.centre = space.start.subarray(0, space.innerCount);
    this.moments = resumed?.moments ?? new Float64Array(optimizer === "adam" ? 2 * start.length : 0);
    this.descent = new Descent(this.descentRules(), resumed?.point ?? space.start, resumed?.progress);
    if (!Number.isFinite(this.loss)) {
      throw new InputError(
        `the loss is ${this.loss} at the start: the data or the weights are too large for the ${backend} backend.`,
      );
    }
    this.rows = resumed ? Array.from(resumed.history) : this.currentRow();
  }

  private descentRules(): DescentRules {
    const { optimizer, eta, zeta, rescaling, stepSize, schedule, decaySteps = 1, epsilon = 0 } = this.settings;
    return {
      objective: this.space.objective,
      centre: this.centre,
      eta,
      // zeta bounds the coefficients in the problem's own units.
      zeta: zeta && zeta / (rescaling?.amplitude ?? 1),
      stepSize,
      update: optimizer === "adam" ? adamStep(this.moments, epsilon) : undefined,
      schedule: scheduleOver(schedule, decaySteps),
      refusesRise: this.halvesOnRise,
    };
  }

  /** The settings that now apply: after a restart, the step size is the halved one. */
  get settings(): Settings {
    return this.currentSettings;
  }

  /** The steps taken, the step size, and when each projection was active. */
  get progress(): Readonly<DescentState> {
    return this.descent.progress;
  }

  get step(): number {
    return this.descent.progress.step;
  }

  /** The loss at this iterate; with mini-batches, that of the coming batch. */
  get loss(): number {
    return this.descent.loss;
  }

  /**
   * Takes one step, even past `settings.steps`. False if it diverges; the iterate is then the last finite one.
   * If a measured step size raises the loss, the run returns to step 0 with half of it, as the paper has only one.
   */
  advance(): boolean {
    if (!this.descent.advance()) {
      if (!this.halvesOnRise || this.progress.halvings.count >= MOST_HALVINGS) return false;
      this.descent = this.descent.halved(this.space.start);
      this.currentSettings = { ...this.currentSettings, stepSize: this.progress.stepSize };
      this.rows = [];
    }
    if (isRecorded(this.step)) this.rows.push(...this.currentRow());
    return true;
  }

  /** Takes the steps that remain of `settings.steps`, and calls `afterStep` after each. False if the run diverges. */
  run(afterStep?: () => void): boolean {
    while (this.step < this.settings.steps) {
      if (!this.advance()) return false;
      afterStep?.();
    }
    return true;
  }

  /** How far the inner weights have moved, and the l1 norm of the coefficients: what eta and zeta bound. */
  norms(): { inner: number; outer: number } {
    const { inner, outer } = this.descent.current;
    return {
      inner: distanceBetween(inner, this.centre),
      outer: l1Norm(outer) * (this.settings.rescaling?.amplitude ?? 1),
    };
  }

  private currentRow(): number[] {
    const { inner, outer } = this.norms();
    return [
      this.step,
      this.loss,
      this.descent.rate,
      inner,
      outer,
      this.progress.inner.count,
      this.progress.outer.count,
    ];
  }

  history(): History {
    // The history ends with this step, even if it is not one of those that are kept.
    return historyOf(isRecorded(this.step) ? this.rows : this.rows.concat(this.currentRow()));
  }

  /** A copy of this iterate. */
  parameters(): Float64Array {
    const parameters = this.space.parametersAt(this.descent.current.point);
    this.shiftToMeanZero?.(parameters);
    return parameters;
  }

  private checked(parameters: Float64Array): Float64Array {
    const { length } = this.preparation.start;
    if (parameters.length !== length) throw new InputError(`expected ${length} parameters, got ${parameters.length}.`);
    return parameters;
  }

  network(parameters = this.parameters()): Network {
    return networkOf(this.preparation.model, this.checked(parameters));
  }

  /** The empirical loss on all the samples. */
  lossAt(parameters = this.parameters()): number {
    return this.engine.loss(this.checked(parameters), this.preparation.condensedTerms);
  }

  lossAndGradient(parameters = this.parameters()): { loss: number; gradient: Float64Array } {
    const gradient = new Float64Array(parameters.length);
    const loss = this.engine.lossAndGradient(this.checked(parameters), this.preparation.condensedTerms, gradient);
    return { loss, gradient };
  }

  /** The network and its derivatives up to `order`, which may be 2 only for a second-order loss. */
  evaluate(points: Float64Array, order: DerivativeOrder, parameters = this.parameters()): Field {
    return this.engine.evaluate(this.checked(parameters), points, order);
  }

  /** With Neumann data, the standard error that sampling gives the solution's constant part; otherwise 0. */
  meanUncertainty(): number {
    const { problem } = this;
    return problem.kind === "elliptic" && problem.boundary.kind === "neumann" && this.settings.loss === "ritz"
      ? meanUncertainty(this.preparation.terms, problem.domain.dimension)
      : 0;
  }

  /** The text that the option `resume` takes. */
  checkpoint(): string {
    return writeCheckpoint({
      settings: this.settings,
      inputs: this.preparation.digests,
      progress: this.progress,
      point: this.descent.current.point,
      moments: this.moments,
      history: Float64Array.from(this.rows),
    });
  }

  /** Releases the backend's threads and memory. */
  dispose(): void {
    this.engine.dispose();
  }
}
