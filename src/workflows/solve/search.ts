// Fits better and better networks until their bound meets a goal. Two methods take turns: least squares on random
// neurons, and training every weight. This file decides whose turn it is, and when to give up.

import { Workspace } from "../../kernels/linear/workspace.js";
import { type EllipticProblem, isPlain } from "../../problems/problem.js";
import { usesGauss } from "../../problems/quadrature-policy.js";
import { approximationOf, assess, type Candidate, type FittingMethod } from "./fitting-method.js";
import type { Tools } from "./linear-fit.js";
import { RandomFeatures } from "./random-features.js";
import { RidgeKernels } from "./ridge-kernels.js";
import { Frame, MOST_NEURONS, zeroSum } from "./ridge-sum.js";
import { Estimator, overflow } from "./sampled/estimator.js";
import { MisfitEstimator } from "./sampled/misfit-estimator.js";
import { ReferenceSolution } from "./sampled/reference-solution.js";
import { TimeIsUp } from "./time-is-up.js";
import { TrainedFeatures } from "./trained-features.js";

export type Obstacle = "rounding" | "slow-convergence" | "time-budget" | "unresolved";

export interface SolveProgress {
  /** The share of the time budget that is spent. */
  readonly budgetUsed: number;
  readonly neurons: number;
  /** A sampled figure for the error of the best network so far. */
  readonly bound: number;
}

export interface SearchSettings {
  readonly seed: number;
  readonly maxSeconds: number;
  readonly threads?: number;
  readonly onProgress?: (progress: SolveProgress) => void;
}

interface Target {
  /** The search ends when the best network's rough bound is at most this. */
  readonly goal: number;
  /** The bound that each step is sized to reach. It lies below the goal when a lower goal is likely to follow. */
  readonly stepGoal: number;
  /** No step is begun that would bring the whole search's work past this. */
  readonly mostWork: number;
}

interface MethodState {
  readonly method: FittingMethod;
  /** Its part of the work, other things being equal. */
  readonly share: number;
  work: number;
  bestBound: number;
}

/** The floating-point operations that forecasts expect in a second. */
const WORK_PER_SECOND = 1.5e10;
/** The work that is spent on the best network when more time could not help. */
const WORK_WITHOUT_PROSPECT = { unresolved: 2e10, atRounding: 3e9 };
/** Factors on a method's share of the work. */
const SHARES = { leading: 4, unpromising: 0.25, trainingInFewDimensions: 0.3 };
/** Training waits while least squares may reach the goal in this many times the work of its next step. */
const FINISHING_STEPS = 4;
/** Relative to the bound of the zero function: what fits in float64 hardly get below, and where they may stall. */
const ROUNDING = { floor: 1e-13, stall: 1e-8 };
/** The largest share of the time that fitting leaves for the final quadratures. */
const MOST_RESERVED = 0.6;

export class NetworkSearch {
  best: Candidate;
  /** Floating-point operations so far. */
  work = 0;
  readonly tools: Tools;
  private readonly leastSquares: MethodState;
  private readonly training: MethodState;
  private readonly inFewDimensions: boolean;
  /** The bound of the zero function, raised where the domain's distance from the origin costs digits. */
  private readonly scale: number;
  private maxSeconds: number;
  private bestAsReference?: ReferenceSolution;

  private constructor(
    parts: Pick<Tools, "estimator" | "kernels" | "workspace">,
    private readonly settings: SearchSettings,
    private started: number,
  ) {
    const { domain } = parts.estimator;
    this.maxSeconds = settings.maxSeconds;
    const timed = parts.estimator instanceof Estimator ? parts.estimator : undefined;
    timed?.setDeadline(started + 1000 * settings.maxSeconds);
    const checkTime = () => {
      const reserved = Math.min((timed?.reservedMilliseconds ?? 0) / 1000, MOST_RESERVED * this.maxSeconds);
      if (this.seconds + reserved > this.maxSeconds) throw new TimeIsUp();
    };
    this.tools = { ...parts, frame: new Frame(domain), seed: settings.seed, checkTime };
    this.inFewDimensions = usesGauss(domain);

    const zero = zeroSum(domain.dimension);
    this.best = { ...assess(this.tools, zero), method: "least-squares", lineage: { length: 1, at: () => zero } };
    if (!Number.isFinite(this.best.roughBound)) throw overflow();
    this.scale = this.best.roughBound * (1 + this.tools.frame.remoteness / 10);

    this.leastSquares = { method: new RandomFeatures(this.tools, this.scale), share: 1, work: 0, bestBound: Infinity };
    this.training = {
      method: new TrainedFeatures(this.tools),
      share: this.inFewDimensions ? SHARES.trainingInFewDimensions : 1,
      work: 0,
      bestBound: Infinity,
    };
  }

  /** Dispose of it afterwards. */
  static async open(problem: EllipticProblem, settings: SearchSettings): Promise<NetworkSearch> {
    const started = performance.now();
    const estimator = isPlain(problem)
      ? new Estimator(problem, settings.seed)
      : new MisfitEstimator(problem, settings.seed);
    const workspace = await Workspace.create(MOST_NEURONS + 1, settings.threads);
    const kernels = await RidgeKernels.create(problem.domain.dimension, settings.threads);
    return new NetworkSearch({ estimator, kernels, workspace }, settings, started);
  }

  /** The best network, as a measure for others. */
  get reference(): ReferenceSolution {
    this.bestAsReference ??= new ReferenceSolution(this.tools.estimator, approximationOf(this.tools, this.best.sum));
    return this.bestAsReference;
  }

  get seconds(): number {
    return (performance.now() - this.started) / 1000;
  }

  /** Fitting gets this many seconds from now, and quadratures may go on until the deadline. */
  restartClock(maxSeconds: number, deadline: number): void {
    this.maxSeconds = maxSeconds;
    this.started = performance.now();
    // Its own bound may have been cut short by the last deadline.
    this.bestAsReference = undefined;
    if (this.tools.estimator instanceof Estimator) this.tools.estimator.setDeadline(deadline);
  }

  private get methods(): MethodState[] {
    return [this.leastSquares, this.training];
  }

  /** The method that has made the best network. */
  private get leader(): MethodState {
    return this.training.bestBound < this.leastSquares.bestBound ? this.training : this.leastSquares;
  }

  private get stallsAtRounding(): boolean {
    const { roughBound, rounding } = this.best;
    return roughBound < ROUNDING.stall * this.scale && 10 * rounding > roughBound;
  }

  private isBelowRounding(goal: number): boolean {
    return goal < ROUNDING.floor * this.scale;
  }

  /** The methods whose own forecast reaches the goal with the work that is left. */
  private promisingMethods({ goal, mostWork }: Target): MethodState[] {
    // A misfit is never a bound, but it still shows whether the fit is worth going on with.
    const { estimator } = this.tools;
    const isUnresolved = estimator instanceof Estimator && estimator.data.whyUnreliable;
    if (this.isBelowRounding(goal) || isUnresolved) return [];
    // A machine that has outrun the usual speed is expected to do as much again.
    const workInBudget = Math.max(this.maxSeconds * WORK_PER_SECOND, 2 * this.work);
    const workLeft = Math.min(mostWork, workInBudget) - this.work;
    return this.methods.filter(({ method }) => method.mayReach(goal, workLeft));
  }

  /** The total work at which the search gives up. */
  private workLimit({ mostWork }: Target, promising: readonly MethodState[]): number {
    // In few dimensions the forecasts of training are far too optimistic, so they count only while training leads.
    const trustsTraining = !this.inFewDimensions || this.leader === this.training;
    const hasProspect = promising.includes(this.leastSquares) || (trustsTraining && promising.includes(this.training));
    if (hasProspect) return mostWork;
    if (this.stallsAtRounding) return Math.min(mostWork, WORK_WITHOUT_PROSPECT.atRounding);
    return this.tools.estimator.data.whyUnreliable ? Math.min(mostWork, WORK_WITHOUT_PROSPECT.unresolved) : mostWork;
  }

  private leastSquaresIsNearlyDone({ goal, stepGoal }: Target, promising: readonly MethodState[]): boolean {
    const { leastSquares } = this;
    if (!this.inFewDimensions || this.leader !== leastSquares || !promising.includes(leastSquares)) return false;
    const stepWork = leastSquares.method.nextWork(stepGoal);
    return Number.isFinite(stepWork) && leastSquares.method.mayReach(goal, FINISHING_STEPS * stepWork);
  }

  /** The method that, after its next step, will have used least of its share. Undefined if none may go on. */
  private nextMethod(target: Target): MethodState | undefined {
    const promising = this.promisingMethods(target);
    const limit = this.workLimit(target, promising);
    const stepWork = ({ method }: MethodState) => method.nextWork(target.stepGoal);
    const eligible = this.leastSquaresIsNearlyDone(target, promising) ? [this.leastSquares] : this.methods;
    const affordable = eligible.filter((state) => this.work + stepWork(state) < limit);
    if (affordable.length === 0) return undefined;

    const workPerShare = (state: MethodState) => {
      let { share } = state;
      if (state === this.leader) share *= SHARES.leading;
      if (!promising.includes(state)) share *= SHARES.unpromising;
      return (state.work + stepWork(state)) / share;
    };
    return affordable.reduce((chosen, state) => (workPerShare(state) < workPerShare(chosen) ? state : chosen));
  }

  private obstacleTo(goal: number): Obstacle {
    if (this.tools.estimator.data.whyUnreliable) return "unresolved";
    return this.isBelowRounding(goal) || this.stallsAtRounding ? "rounding" : "slow-convergence";
  }

  private step(state: MethodState, stepGoal: number): void {
    const work = state.method.nextWork(stepGoal);
    const candidate = state.method.step(stepGoal);
    state.work += work;
    state.bestBound = Math.min(state.bestBound, candidate.roughBound);
    this.work += work;
    if (candidate.roughBound < this.best.roughBound) {
      this.best = candidate;
      this.bestAsReference = undefined;
    }
    this.settings.onProgress?.({
      budgetUsed: this.seconds / this.maxSeconds,
      neurons: this.best.sum.coefficients.length,
      bound: this.best.roughBound,
    });
  }

  private meets(goal: number): boolean {
    return this.best.roughBound <= goal;
  }

  /** Improves `best` until its rough bound meets the goal, or returns what stood in the way. */
  improve(target: Target): Obstacle | undefined {
    try {
      while (!this.meets(target.goal)) {
        this.tools.checkTime();
        const state = this.nextMethod(target);
        if (!state) return this.obstacleTo(target.goal);
        this.step(state, target.stepGoal);
      }
      return undefined;
    } catch (error) {
      if (error instanceof TimeIsUp) return "time-budget";
      throw error;
    }
  }

  dispose(): void {
    this.tools.kernels.dispose();
    this.tools.workspace.dispose();
  }
}
