// Linear least squares on more and more random neurons.
import { randomStream } from "../../core/random.js";
import { collocation } from "./collocation.js";
import { assess, type Candidate, type FittingMethod } from "./fitting-method.js";
import { flattestSlope } from "./flattest-slope.js";
import { columnSizes, fitCoefficients, type Tools } from "./linear-fit.js";
import { MOST_NEURONS } from "./ridge-sum.js";
import { degreeOf } from "./sampled/rule-sizes.js";

const ROWS_PER_NEURON = 2.2;
/** The factor by which a step raises the count of neurons. */
const GROWTH = { least: 1.2, most: 2 };
/**
 * A goal above this share of the scale leaves room for a stronger ridge. Its smaller coefficients keep rounding below
 * the H^1 error, which lies further under the residual as the degree rises.
 */
const EXTRA_RIDGE = { from: 3e-10, perDegree: 0.25 };
/** Convergence often quickens, so a forecast takes the rate so far times this. */
const OPTIMISM = 1.5;

interface Fit {
  readonly count: number;
  readonly slope: number;
  readonly roughBound: number;
}

export class RandomFeatures implements FittingMethod {
  private readonly fits: Fit[] = [];
  private readonly dimension: number;
  /** Whether the next fit takes flatter neurons than the best so far, in place of steeper ones. */
  private keepsSlopeLow = false;

  constructor(
    private readonly tools: Tools,
    /** About the bound of the zero function. */
    private readonly scale: number,
  ) {
    this.dimension = tools.estimator.domain.dimension;
  }

  /** So many neurons fit about as well as polynomials of this degree. */
  private degree(count: number): number {
    return degreeOf(this.dimension, count);
  }

  private best(fits = this.fits): Fit {
    return fits.reduce((a, b) => (b.roughBound < a.roughBound ? b : a));
  }

  /** How fast the logarithm of the bound has fallen with the degree, since the count was half as large. */
  private rate(): number {
    const last = this.fits[this.fits.length - 1];
    const earlier = this.fits.filter(({ count }) => 1.9 * count <= last.count);
    if (earlier.length === 0) return 0;
    const span = this.degree(last.count) - this.degree(earlier[earlier.length - 1].count);
    const rate = Math.log(this.best(earlier).roughBound / this.best().roughBound) / span;
    return Number.isNaN(rate) ? 0 : rate;
  }

  private nextCount(goal: number): number {
    const last = this.fits.at(-1);
    if (!last) return 8 * Math.min(this.dimension, 8);
    const missingDegrees = Math.log((1.5 * this.best().roughBound) / goal) / this.rate();
    const wantedGrowth = (1 + missingDegrees / this.degree(last.count)) ** this.dimension;
    const growth = Number.isNaN(wantedGrowth)
      ? GROWTH.least
      : Math.min(GROWTH.most, Math.max(GROWTH.least, wantedGrowth));
    return Math.min(MOST_NEURONS, Math.ceil(last.count * growth));
  }

  private workFor(count: number): number {
    return 3 * ROWS_PER_NEURON * count * count * (count + 300) + 1e6;
  }

  nextWork(goal: number): number {
    return this.fits.at(-1)?.count === MOST_NEURONS ? Infinity : this.workFor(this.nextCount(goal));
  }

  mayReach(goal: number, work: number): boolean {
    const last = this.fits.at(-1);
    if (!last) return true;
    const affordableDegree = this.degree(Math.min(MOST_NEURONS, Math.cbrt(work / 3 / ROWS_PER_NEURON)));
    return (
      OPTIMISM * this.rate() * (affordableDegree - this.degree(last.count)) > Math.log(this.best().roughBound / goal)
    );
  }

  step(goal: number): Candidate {
    const { tools } = this;
    const count = this.nextCount(goal);
    const room = goal / this.scale / EXTRA_RIDGE.from;
    const ridgeFactor = Math.max(1, Math.min(room, EXTRA_RIDGE.perDegree * this.degree(count)));
    const { domain } = tools.estimator;
    const slope = this.keepsSlopeLow ? 0.7 * this.best().slope : flattestSlope(domain, count, ridgeFactor);
    const neurons = tools.frame.draw(count, slope, randomStream(tools.seed, "neurons"));
    const rows = collocation(tools.estimator, ROWS_PER_NEURON * count, randomStream(tools.seed, `rows/${count}`));
    // The ridge charges each coefficient for the rounding that it will bring.
    const noise = ridgeFactor * (Number.EPSILON / 2) * (Math.sqrt(count) + slope * tools.frame.remoteness);
    const ridge = columnSizes(rows, neurons).map((size) => noise * size);
    const solutions = fitCoefficients(tools, rows, neurons, ridge);
    const lineage = {
      length: count,
      at: (index: number) => ({ neurons, coefficients: solutions.minimiser(index + 1) }),
    };
    const assessed = assess(tools, lineage.at(count - 1));
    // Where rounding is the limit, steeper neurons add to it, and more of the flat ones average it out.
    const stalls = this.fits.length > 0 && 1.3 * assessed.roughBound > this.best().roughBound;
    const roundingMatters = 10 * assessed.rounding > assessed.roughBound;
    // If the flat ones stall too, the next fit goes back to steeper ones.
    if (stalls) this.keepsSlopeLow = roundingMatters && !this.keepsSlopeLow;
    this.fits.push({ count, slope, roughBound: assessed.roughBound });
    return { ...assessed, method: "least-squares", lineage };
  }
}
