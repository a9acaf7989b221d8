// A small network whose every weight is trained, and which grows when training stalls. In many dimensions it finds
// the few directions that matter, where random neurons would have to cover them all.
import { type RandomStream, randomStream } from "../../core/random.js";
import { sumOfSquares } from "../../kernels/linear/vectors.js";
import { type Collocation, collocation } from "./collocation.js";
import { assess, type Candidate, type FittingMethod } from "./fitting-method.js";
import { LevenbergMarquardt } from "./levenberg-marquardt.js";
import { columnSizes, fitCoefficients, squaredSlopes, type Tools } from "./linear-fit.js";
import type { RidgeSum } from "./ridge-sum.js";

const MOST = { parameters: 2400, jacobianEntries: 3e7 };
const ROWS = { perParameter: 2, fewest: 100 };
/** The first fit has a strong ridge, since coefficients that cancel are hard to train. */
const START = { slope: 0.5, ridge: 1 / 300, neuronsPerDimension: 4 };
const GROWTH = 1.4;
/** The largest change of a copied neuron's bias, and of the logarithm of its slope. */
const VARIATION = { shift: 0.7, stretch: 0.3 };
/** The network grows when the residual has fallen by less than `gain` in `steps` steps. */
const STALL = { steps: 6, gain: 1.3 };
/** The rows are too few once the residual on other rows is this many times their own. */
const OVERFIT = 2.5;
/** Steps between two checks on points that training has not seen. */
const STEPS = 3;
/** Training has plateaus, so a forecast takes the rate so far times this. */
const OPTIMISM = 2;

/** One size of network on one set of rows. */
interface Stage {
  readonly training: LevenbergMarquardt;
  readonly unseen: Collocation;
  readonly residuals: number[];
  ended: boolean;
}

export class TrainedFeatures implements FittingMethod {
  private readonly stream: RandomStream;
  private readonly dimension: number;
  private readonly iterates: RidgeSum[] = [];
  /** The best bound after each amount of work. */
  private readonly progress: { work: number; roughBound: number }[] = [];
  private stage?: Stage;
  /** The size of the solution: the unit in which coefficients are damped. */
  private amplitude = 1;
  private count: number;
  private rowsPerParameter = ROWS.perParameter;

  constructor(private readonly tools: Tools) {
    this.stream = randomStream(tools.seed, "trained features");
    this.dimension = tools.estimator.domain.dimension;
    const affordable = Math.floor(MOST.parameters / (this.dimension + 2));
    this.count = Math.min(START.neuronsPerDimension * this.dimension, affordable);
  }

  private get parameters(): number {
    return this.count * (this.dimension + 2);
  }

  private get interiorRows(): number {
    return this.rowsPerParameter * this.parameters + ROWS.fewest;
  }

  nextWork(): number {
    const { parameters } = this;
    const rows = 2 * this.interiorRows;
    if (parameters > MOST.parameters || rows * parameters > MOST.jacobianEntries) return Infinity;
    return STEPS * rows * (parameters + 30) * (parameters + 400) + 3e7;
  }

  mayReach(goal: number, work: number): boolean {
    const last = this.progress.at(-1);
    const earlier = this.progress.findLast((point) => last && 16 * point.work <= last.work);
    if (!last || !earlier) return true;
    // The bound is taken to fall as a power of the work.
    const exponent = Math.log(earlier.roughBound / last.roughBound) / Math.log(last.work / earlier.work);
    return OPTIMISM * exponent * Math.log1p(work / last.work) > Math.log(last.roughBound / goal);
  }

  private firstNetwork(rows: Collocation): RidgeSum {
    const neurons = this.tools.frame.draw(this.count, START.slope, this.stream);
    const ridge = columnSizes(rows, neurons).map((size) => START.ridge * size);
    const coefficients = fitCoefficients(this.tools, rows, neurons, ridge).minimiser();
    this.amplitude = 10 * Math.sqrt(sumOfSquares(coefficients) / this.count) || 1;
    return { neurons, coefficients };
  }

  /**
   * Adds variations of the neurons that matter most. Random ones would be of little use: they point the wrong way
   * and, with a coefficient near zero, cannot turn.
   */
  private grown(sum: RidgeSum): RidgeSum {
    const { count, stream } = this;
    const width = this.dimension + 1;
    const neurons = new Float64Array(count * width);
    const coefficients = new Float64Array(count);
    neurons.set(sum.neurons);
    coefficients.set(sum.coefficients);
    const importance = squaredSlopes(sum.neurons, this.dimension).map(
      (square, k) => square * Math.abs(coefficients[k]),
    );
    const parents = [...importance.keys()].sort((a, b) => importance[b] - importance[a]);
    for (let k = parents.length; k < count; k++) {
      const parent = parents[k - parents.length] * width;
      const stretch = Math.exp(stream.uniform(-VARIATION.stretch, VARIATION.stretch));
      for (let entry = 0; entry < width; entry++) neurons[k * width + entry] = stretch * neurons[parent + entry];
      neurons[(k + 1) * width - 1] += stream.uniform(-VARIATION.shift, VARIATION.shift);
    }
    return { neurons, coefficients };
  }

  private nextStage(): Stage {
    const rows = collocation(this.tools.estimator, this.interiorRows, this.stream);
    const unseen = collocation(this.tools.estimator, this.interiorRows, this.stream);
    const before = this.stage?.training;
    const sum = before ? this.grown(before.sum) : this.firstNetwork(rows);
    const training = new LevenbergMarquardt(this.tools, rows, sum, this.amplitude, before?.damping);
    return { training, unseen, residuals: [], ended: false };
  }

  step(): Candidate {
    const work = (this.progress.at(-1)?.work ?? 0) + this.nextWork();
    if (!this.stage || this.stage.ended) this.stage = this.nextStage();
    const { training, unseen, residuals } = this.stage;
    let stuck = false;
    for (let step = 0; step < STEPS && !stuck; step++) {
      stuck = !training.step();
      residuals.push(training.residual);
      this.iterates.push(training.sum);
    }
    const overfits = training.residualOn(unseen) > OVERFIT * training.residual;
    const earlierResidual = residuals.at(-1 - STALL.steps) ?? Infinity;
    const stalls = stuck || earlierResidual < STALL.gain * training.residual;
    if (overfits) this.rowsPerParameter *= GROWTH;
    else if (stalls) this.count = Math.ceil(GROWTH * this.count);
    this.stage.ended = overfits || stalls;
    const assessed = assess(this.tools, training.sum);
    this.progress.push({
      work,
      roughBound: Math.min(assessed.roughBound, this.progress.at(-1)?.roughBound ?? Infinity),
    });
    const lineage = { length: this.iterates.length, at: (index: number) => this.iterates[index] };
    return { ...assessed, method: "levenberg-marquardt", lineage };
  }
}
