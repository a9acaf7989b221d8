// Levenberg-Marquardt on every weight, with geodesic acceleration (Transtrum and Sethna, 2012) and a refit of the
// coefficients after each step. Both let it follow the long curved valleys of this loss.
import { cholesky } from "../../kernels/linear/cholesky.js";
import { GramMatrix } from "../../kernels/linear/gram.js";
import { BLOCK_ROWS } from "../../kernels/linear/kernels.js";
import { matrixTimesVector, sumOfSquares, transposeTimesVector } from "../../kernels/linear/vectors.js";
import { type Collocation, misfits } from "./collocation.js";
import { fillJacobian } from "./jacobian.js";
import { fitCoefficients, type Tools } from "./linear-fit.js";
import type { RidgeSum } from "./ridge-sum.js";

/** Relative to the largest diagonal entry of J'J. */
const DAMPING = { first: 1e-3, least: 1e-16, most: 1e3, fall: 5, rise: 4 };
/** The share of a step over which its second derivative is taken. */
const PROBE = 0.1;
/** Of one neuron in one step. Longer moves leave neurons steep and saturated, and those never come back. */
const LARGEST_MOVE = 0.5;

export class LevenbergMarquardt {
  private misfits: Float64Array;
  private readonly jacobian: Float64Array;

  constructor(
    private readonly tools: Tools,
    private readonly rows: Collocation,
    public sum: RidgeSum,
    /** The size of the solution: the unit in which coefficients are damped. */
    private readonly amplitude: number,
    public damping = DAMPING.first,
  ) {
    this.misfits = this.misfitsOf(sum);
    this.jacobian = new Float64Array(rows.target.length * this.parameters);
  }

  get parameters(): number {
    return this.sum.coefficients.length * (this.rows.dimension + 2);
  }

  get residual(): number {
    return Math.sqrt(sumOfSquares(this.misfits));
  }

  residualOn(rows: Collocation): number {
    return Math.sqrt(sumOfSquares(misfits(rows, this.tools.kernels.evaluate(this.sum, rows.points))));
  }

  private misfitsOf(sum: RidgeSum): Float64Array {
    return misfits(this.rows, this.tools.kernels.evaluate(sum, this.rows.points));
  }

  private moved(step: Float64Array): RidgeSum {
    const width = this.rows.dimension + 2;
    const neurons = this.sum.neurons.slice();
    const coefficients = this.sum.coefficients.map((coefficient, k) => {
      this.tools.frame.move(neurons, k, step.subarray(k * width));
      return coefficient + this.amplitude * step[(k + 1) * width - 1];
    });
    return { neurons, coefficients };
  }

  /** Corrects the coefficients by a linear fit to the misfits that remain. */
  private refitted(sum: RidgeSum, shift: number): RidgeSum {
    const ridge = sum.coefficients.map(() => Math.sqrt(shift) / 10 / this.amplitude);
    const excess = fitCoefficients(this.tools, this.rows, sum.neurons, ridge, this.misfitsOf(sum)).minimiser();
    return { neurons: sum.neurons, coefficients: sum.coefficients.map((coefficient, k) => coefficient - excess[k]) };
  }

  /** The network after a step with this shift of J'J, or undefined if the shift is too small for a safe step. */
  private trial(gram: GramMatrix, gradient: Float64Array, shift: number): RidgeSum | undefined {
    const factor = cholesky(this.tools.workspace, gram.upper, shift);
    if (!factor) return undefined;
    const descend = (slope: Float64Array) => factor.solve(factor.solveTransposed(slope.map((entry) => -entry)));
    const velocity = descend(gradient);
    const linear = matrixTimesVector(this.jacobian, velocity);
    const halfAcceleration = this.misfitsOf(this.moved(velocity.map((entry) => PROBE * entry))).map(
      (probed, row) => ((probed - this.misfits[row]) / PROBE - linear[row]) / PROBE,
    );
    const correction = descend(transposeTimesVector(this.jacobian, halfAcceleration));
    const step = velocity.map((entry, index) => entry + correction[index]);
    const width = this.rows.dimension + 2;
    for (let first = 0; first < step.length; first += width) {
      if (sumOfSquares(step.subarray(first, first + width - 1)) > LARGEST_MOVE ** 2) return undefined;
    }
    return this.refitted(this.moved(step), shift);
  }

  /** Takes one step that lowers the residual; false if no damping gives one. */
  step(): boolean {
    const { tools, jacobian, parameters } = this;
    fillJacobian(tools, this.rows, this.sum, this.amplitude, jacobian);
    const gram = new GramMatrix(tools.workspace, parameters);
    for (let first = 0; first < jacobian.length; first += BLOCK_ROWS * parameters) {
      tools.checkTime();
      gram.add(jacobian.subarray(first, first + BLOCK_ROWS * parameters));
    }
    const gradient = transposeTimesVector(jacobian, this.misfits);
    const largest = gradient.reduce((most, _, index) => Math.max(most, gram.at(index, index)), 0);
    for (; this.damping < DAMPING.most; this.damping *= DAMPING.rise) {
      tools.checkTime();
      const sum = this.trial(gram, gradient, this.damping * largest);
      if (!sum) continue;
      const misfitsAfter = this.misfitsOf(sum);
      const isBetter = sumOfSquares(misfitsAfter) < sumOfSquares(this.misfits);
      if (!isBetter) continue;
      this.sum = sum;
      this.misfits = misfitsAfter;
      this.damping = Math.max(DAMPING.least, this.damping / DAMPING.fall);
      return true;
    }
    this.damping = DAMPING.first;
    return false;
  }
}
