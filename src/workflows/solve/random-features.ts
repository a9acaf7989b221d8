// Linear least squares on more and more random neurons.
import { randomStream } from "../../core/random.js";
import { collocation } from "./collocation.js";
import { columnSizes, fitCoefficients, type Tools } from "./linear-fit.js";
import { MOST_NEURONS } from "./ridge-sum.js";
import { degreeOf, usesGauss } from "./sampled/rules.js";
import { assess, type Candidate, type Track } from "./track.js";

const ROWS_PER_NEURON = 2.2;
const GROWTH = { least: 1.2, most: 2 };
/** The natural logarithm of the cancellation that a fit in float64 can bear. */
const CANCELLATION = 32;
/** Flatter neurons gain little and need far larger coefficients, except where only low degrees can be afforded. */
const LEAST_SLOPE = { fewDimensions: 0.3, many: 0.002 };
/**
 * A goal above this share of the scale leaves room for a stronger ridge. Its smaller coefficients keep rounding below
 * the H^1 error, which lies further under the residual as the degree rises.
 */
const CAUTION = { from: 3e-10, perDegree: 0.25 };
/** Convergence often quickens, so a forecast takes the rate so far times this. */
const OPTIMISM = 1.5;

interface Level {
  readonly count: number;
  readonly slope: number;
  readonly score: number;
}

export class RandomFeatures implements Track {
  private readonly levels: Level[] = [];
  private readonly dimension: number;
  private holdsSlope = false;

  constructor(
    private readonly tools: Tools,
    /** About the bound of the zero function. */
    private readonly scale: number,
  ) {
    this.dimension = tools.estimator.domain.dimension;
  }

  private degree(count: number): number {
    return degreeOf(this.dimension, count);
  }

  /**
   * The Chebyshev coefficients of tanh(s x) fall like exp(-n asinh(pi / 2s)). The best slope is the flattest at which
   * those of the highest degree that so many neurons can span still stand clear of rounding.
   */
  private slopeFor(count: number, caution: number): number {
    const cancellation = Math.max(
      CANCELLATION / 4,
      CANCELLATION - Math.log(caution) - Math.log1p(this.tools.frame.remoteness / Math.sqrt(count)),
    );
    // The count of monomials of degree n is nearer (n + d/2)^d / d! than n^d / d!, which shows in many dimensions.
    const degree = Math.max(1, this.degree(count) - Math.max(0, this.dimension / 2 - 2));
    const least = usesGauss(this.tools.estimator.domain) ? LEAST_SLOPE.fewDimensions : LEAST_SLOPE.many;
    return Math.max(least, Math.PI / 2 / Math.sinh(cancellation / degree));
  }

  private best(levels = this.levels): Level {
    return levels.reduce((a, b) => (b.score < a.score ? b : a));
  }

  /** How fast the logarithm of the bound has fallen with the degree, since the count was half as large. */
  private rate(): number {
    const last = this.levels[this.levels.length - 1];
    const earlier = this.levels.filter(({ count }) => 1.9 * count <= last.count);
    if (earlier.length === 0) return 0;
    const span = this.degree(last.count) - this.degree(earlier[earlier.length - 1].count);
    return Math.log(this.best(earlier).score / this.best().score) / span || 0;
  }

  private nextCount(goal: number): number {
    const last = this.levels.at(-1);
    if (!last) return 8 * Math.min(this.dimension, 8);
    const missing = Math.log((1.5 * this.best().score) / goal) / this.rate();
    const wanted = (1 + missing / this.degree(last.count)) ** this.dimension;
    return Math.min(MOST_NEURONS, Math.ceil(last.count * Math.min(GROWTH.most, Math.max(GROWTH.least, wanted || 0))));
  }

  private workFor(count: number): number {
    return 3 * ROWS_PER_NEURON * count * count * (count + 300) + 1e6;
  }

  nextWork(goal: number): number {
    return this.levels.at(-1)?.count === MOST_NEURONS ? Infinity : this.workFor(this.nextCount(goal));
  }

  mayReach(goal: number, work: number): boolean {
    const last = this.levels.at(-1);
    if (!last) return true;
    const { domain, data } = this.tools.estimator;
    const reach = this.degree(Math.min(MOST_NEURONS, Math.cbrt(work / 3 / ROWS_PER_NEURON)));
    // Nothing converges before the neurons can follow the data.
    if (usesGauss(domain) && this.degree(last.count) < data.size / 2) return reach > data.size / 2;
    return OPTIMISM * this.rate() * (reach - this.degree(last.count)) > Math.log(this.best().score / goal);
  }

  step(goal: number): Candidate {
    const { tools } = this;
    const count = this.nextCount(goal);
    const room = goal / this.scale / CAUTION.from;
    const caution = Math.max(1, Math.min(room, CAUTION.perDegree * this.degree(count)));
    const slope = this.holdsSlope ? 0.7 * this.best().slope : this.slopeFor(count, caution);
    const neurons = tools.frame.draw(count, slope, randomStream(tools.seed, "neurons"));
    const rows = collocation(tools.estimator, ROWS_PER_NEURON * count, randomStream(tools.seed, `rows/${count}`));
    // The ridge charges each coefficient for the rounding that it will bring.
    const noise = caution * (Number.EPSILON / 2) * (Math.sqrt(count) + slope * tools.frame.remoteness);
    const ridge = columnSizes(rows, neurons).map((size) => noise * size);
    const solutions = fitCoefficients(tools, rows, neurons, ridge);
    const lineage = {
      length: count,
      at: (index: number) => ({ neurons, coefficients: solutions.minimiser(index + 1) }),
    };
    const assessed = assess(tools, lineage.at(count - 1));
    // Where rounding is the limit, steeper neurons add to it, and more of the flat ones average it out.
    const stalls = this.levels.length > 0 && 1.3 * assessed.score > this.best().score;
    if (stalls) this.holdsSlope = !this.holdsSlope && 10 * assessed.rounding > assessed.score;
    this.levels.push({ count, slope, score: assessed.score });
    return { ...assessed, method: "least-squares", lineage };
  }
}
