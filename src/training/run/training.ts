import { l1Norm } from "../../core/arrays.js";
import { InputError } from "../../core/input-error.js";
import { networkOf } from "../../network/model.js";
import type { Network } from "../../network/network.js";
import type { Problem } from "../../problems/problem.js";
import type { DerivativeOrder, Engine, Field } from "../backends/backend.js";
import { meanUncertainty } from "../diagnostics/mean-uncertainty.js";
import { Descent, type DescentState } from "../optimisers/descent.js";
import { distanceBetween } from "../optimisers/projections.js";
import type { Space } from "../optimisers/space.js";
import { adamStep, schedules } from "../optimisers/updates.js";
import { writeCheckpoint } from "./checkpoint.js";
import { type History, historyOf, isRecorded } from "./history.js";
import type { Settings } from "./settings.js";
import type { Setup } from "./setup.js";

const MOST_HALVINGS = 200;

/**
 * A run in memory, which the caller steps. Parameter vectors hold each sub-network in turn (for each layer its
 * weights, row by row, then its biases) and then the coefficients, in the problem's own coordinates.
 */
export class Training {
  private readonly centre: Float64Array;
  private descent: Descent;
  private readonly moments: Float64Array;
  private readonly guarded: boolean;
  private rows: number[];

  constructor(
    readonly problem: Problem,
    private chosen: Settings,
    private readonly setup: Setup,
    private readonly engine: Engine,
    private readonly space: Space,
  ) {
    const { resumed, start } = setup;
    const { batch, eta, zeta, rescaling, stepSize, schedule, decaySteps = 1, epsilon = 0, curvature } = chosen;
    const adam = chosen.optimizer === "adam";
    this.guarded = curvature !== undefined && !batch;
    this.centre = this.space.start.subarray(0, this.space.innerCount);
    this.moments = resumed?.moments ?? new Float64Array(adam ? 2 * start.length : 0);
    const factor = schedules[schedule];
    const rules = {
      objective: this.space.objective,
      centre: this.centre,
      eta,
      zeta: zeta && zeta / (rescaling?.amplitude ?? 1),
      stepSize,
      update: adam ? adamStep(this.moments, epsilon) : undefined,
      schedule: (step: number) => factor(step / decaySteps),
      guarded: this.guarded,
    };
    this.descent = new Descent(rules, resumed?.point ?? this.space.start, resumed?.progress);
    if (!Number.isFinite(this.loss)) {
      throw new InputError(
        `the loss is ${this.loss} at the start: the data or the weights are too large for the ${chosen.backend} backend.`,
      );
    }
    this.rows = resumed ? Array.from(resumed.history) : this.row();
  }

  /** Given as options, these lead to this iterate. */
  get settings(): Settings {
    return this.chosen;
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
      if (!this.guarded || this.progress.halvings.count >= MOST_HALVINGS) return false;
      this.descent = this.descent.halved(this.space.start);
      this.chosen = { ...this.chosen, stepSize: this.progress.stepSize };
      this.rows = [];
    }
    if (isRecorded(this.step)) this.rows.push(...this.row());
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

  private row(): number[] {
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
    return historyOf(isRecorded(this.step) ? this.rows : this.rows.concat(this.row()));
  }

  /** A copy of this iterate. */
  parameters(): Float64Array {
    return this.space.parametersAt(this.descent.current.point);
  }

  private checked(parameters: Float64Array): Float64Array {
    const { length } = this.setup.start;
    if (parameters.length !== length) throw new InputError(`expected ${length} parameters, got ${parameters.length}.`);
    return parameters;
  }

  network(parameters = this.parameters()): Network {
    return networkOf(this.setup.model, this.checked(parameters));
  }

  /** The empirical loss on all the samples. */
  lossAt(parameters = this.parameters()): number {
    return this.engine.loss(this.checked(parameters), this.setup.condensed);
  }

  lossAndGradient(parameters = this.parameters()): { loss: number; gradient: Float64Array } {
    const gradient = new Float64Array(parameters.length);
    return { loss: this.engine.lossAndGradient(this.checked(parameters), this.setup.condensed, gradient), gradient };
  }

  /** The network and its derivatives up to `order`, which may be 2 only for a second-order loss. */
  evaluate(points: Float64Array, order: DerivativeOrder, parameters = this.parameters()): Field {
    return this.engine.evaluate(this.checked(parameters), points, order);
  }

  /** With Neumann data, the standard error that sampling gives the solution's constant part; otherwise 0. */
  meanUncertainty(): number {
    const { problem } = this;
    return problem.kind === "elliptic" && problem.boundary.kind === "neumann"
      ? meanUncertainty(this.setup.terms, problem.domain.dimension)
      : 0;
  }

  /** The text that the option `resume` takes. */
  checkpoint(): string {
    const { settings, progress, moments } = this;
    const history = Float64Array.from(this.rows);
    return writeCheckpoint({
      settings,
      inputs: this.setup.inputs,
      progress,
      point: this.descent.current.point,
      moments,
      history,
    });
  }

  /** Releases the backend's threads and memory. */
  dispose(): void {
    this.engine.dispose();
  }
}
