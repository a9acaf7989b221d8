// Races the tracks toward a bound, and decides when to give up.
import { Workspace } from "../../kernels/linear/workspace.js";
import type { Problem } from "../../problems/problem.js";
import { Yardstick } from "./comparison.js";
import type { Tools } from "./linear-fit.js";
import { RandomFeatures } from "./random-features.js";
import { RidgeKernels } from "./ridge-kernels.js";
import { Frame, MOST_NEURONS } from "./ridge-sum.js";
import { Estimator, overflow } from "./sampled/estimator.js";
import { usesGauss } from "./sampled/rules.js";
import { assess, type Candidate, subjectOf, type Track } from "./track.js";
import { TrainedFeatures } from "./trained-features.js";

export type Obstacle = "rounding" | "slow-convergence" | "time-budget" | "unresolved";

export interface SolveProgress {
  /** The share of the time budget that is spent. */
  readonly budgetUsed: number;
  readonly neurons: number;
  /** The best bound so far, without its margins. */
  readonly bound: number;
}

export interface SearchSettings {
  readonly seed: number;
  readonly maxSeconds: number;
  readonly threads?: number;
  readonly onProgress?: (progress: SolveProgress) => void;
}

interface Pursuit {
  /** The search ends at this score. */
  readonly goal: number;
  /** Steps are sized for this one, if it is lower. */
  readonly wish?: number;
  /** No step is begun that would bring the whole search's work past this. */
  readonly mostWork?: number;
}

interface Runner {
  readonly track: Track;
  /** Its part of the work, other things being equal. */
  readonly share: number;
  work: number;
  score: number;
}

/** What forecasts take a second to be worth. */
const WORK_PER_SECOND = 1.5e10;
/** The work that is spent on the best network even when the goal seems out of reach. */
const PATIENCE = { usual: 2e10, atRounding: 3e9 };
const SHARES = { leader: 4, hopeless: 0.25, trainedInFewDimensions: 0.3 };
/** Training waits while least squares may reach the goal in this many times the work of its next step. */
const FINISHING = 4;
/** Relative to the bound of the zero function: what fits in float64 hardly get below, and where they may stall. */
const ROUNDING = { floor: 1e-13, stall: 1e-8 };

class TimeIsUp extends Error {}

export class Search {
  best: Candidate;
  work = 0;
  readonly tools: Tools;
  private readonly runners: Runner[];
  /** The bound of the zero function, raised where the domain's distance from the origin costs digits. */
  private readonly scale: number;
  private start: number;
  private bestAsYardstick?: Yardstick;

  private constructor(
    parts: Pick<Tools, "estimator" | "kernels" | "workspace">,
    private readonly settings: SearchSettings,
    start: number,
  ) {
    const { domain } = parts.estimator;
    const checkTime = () => {
      if (this.seconds > settings.maxSeconds) throw new TimeIsUp();
    };
    this.start = start;
    this.tools = { ...parts, frame: new Frame(domain), seed: settings.seed, checkTime };
    const zero = { neurons: new Float64Array(domain.dimension + 1), coefficients: new Float64Array(1) };
    this.best = { ...assess(this.tools, zero), method: "least-squares", lineage: { length: 1, at: () => zero } };
    if (!Number.isFinite(this.best.score)) throw overflow();
    this.scale = this.best.score * (1 + this.tools.frame.remoteness / 10);
    const trainedShare = usesGauss(domain) ? SHARES.trainedInFewDimensions : 1;
    this.runners = [
      { track: new RandomFeatures(this.tools, this.scale), share: 1, work: 0, score: Infinity },
      { track: new TrainedFeatures(this.tools), share: trainedShare, work: 0, score: Infinity },
    ];
  }

  static async open(problem: Problem, settings: SearchSettings): Promise<Search> {
    const start = performance.now();
    const estimator = new Estimator(problem, settings.seed);
    const workspace = await Workspace.create(MOST_NEURONS + 1, settings.threads);
    const kernels = await RidgeKernels.create(problem.domain.dimension, settings.threads);
    return new Search({ estimator, kernels, workspace }, settings, start);
  }

  /** The best network, as a measure for others. */
  get yardstick(): Yardstick {
    this.bestAsYardstick ??= new Yardstick(this.tools.estimator, subjectOf(this.tools, this.best.sum));
    return this.bestAsYardstick;
  }

  get seconds(): number {
    return (performance.now() - this.start) / 1000;
  }

  restartClock(): void {
    this.start = performance.now();
  }

  private get stallsAtRounding(): boolean {
    return this.best.score < ROUNDING.stall * this.scale && 10 * this.best.rounding > this.best.score;
  }

  /** The runner to move next, or why none should. */
  private choose({ goal, wish = goal, mostWork = Infinity }: Pursuit): Runner | Obstacle {
    const { domain, data } = this.tools.estimator;
    const workLeft =
      Math.min(mostWork, Math.max(this.settings.maxSeconds * WORK_PER_SECOND, 2 * this.work)) - this.work;
    const belowFloor = goal < ROUNDING.floor * this.scale;
    const leader = this.runners.reduce((a, b) => (b.score < a.score ? b : a));
    const hopeful = this.runners.filter(({ track }) => !belowFloor && !data.doubt && track.mayReach(goal, workLeft));
    // In few dimensions training only gets a chance to take the lead: its forecasts are far too bright there.
    const hasHope = hopeful.some((runner) => !usesGauss(domain) || runner === leader || runner.share === 1);
    const patience = this.stallsAtRounding ? PATIENCE.atRounding : PATIENCE.usual;
    const limit = hasHope ? mostWork : Math.min(mostWork, patience);
    const [linear] = this.runners;
    const isFinishing =
      usesGauss(domain) &&
      linear === leader &&
      hopeful.includes(linear) &&
      Number.isFinite(linear.track.nextWork(wish)) &&
      linear.track.mayReach(goal, FINISHING * linear.track.nextWork(wish));
    const allowed = (isFinishing ? [linear] : this.runners).filter(
      ({ track }) => this.work + track.nextWork(wish) < limit,
    );
    const turn = (runner: Runner) =>
      (runner.work + runner.track.nextWork(wish)) /
      (runner.share * (runner === leader ? SHARES.leader : 1) * (hopeful.includes(runner) ? 1 : SHARES.hopeless));
    if (allowed.length > 0) return allowed.reduce((a, b) => (turn(b) < turn(a) ? b : a));
    if (data.doubt) return "unresolved";
    return belowFloor || this.stallsAtRounding ? "rounding" : "slow-convergence";
  }

  /** Improves `best` until its score meets the goal; or says what stood in the way. */
  pursue(pursuit: Pursuit): Obstacle | undefined {
    const { goal, wish = goal } = pursuit;
    try {
      while (!(this.best.score <= goal)) {
        this.tools.checkTime();
        const runner = this.choose(pursuit);
        if (typeof runner === "string") return runner;
        const work = runner.track.nextWork(wish);
        const candidate = runner.track.step(wish);
        runner.work += work;
        runner.score = Math.min(runner.score, candidate.score);
        this.work += work;
        if (candidate.score < this.best.score) [this.best, this.bestAsYardstick] = [candidate, undefined];
        const { sum, score } = this.best;
        this.settings.onProgress?.({
          budgetUsed: this.seconds / this.settings.maxSeconds,
          neurons: sum.coefficients.length,
          bound: score,
        });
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
