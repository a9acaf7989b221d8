// A network in float64 at a block of points, with a worst-case bound on the rounding.
import * as kernels from "../../../../arithmetic/strips/kernels.js";
import { greatestSize, type Strip, strip } from "../../../../arithmetic/strips/strip.js";
import { above, below, up } from "../../../../arithmetic/taylor/outward.js";
import { combineRows, type Matrix } from "../../../../kernels/linear/row-combinations.js";
import { elementarySlope } from "../../../../network/elementary-slopes.js";
import { UNIT_ROUNDOFF } from "../../../../network/evaluation/rounding.js";
import type { ElementaryFunction, NeuronArithmetic } from "../../../../network/neuron-arithmetic.js";
import type { Weight } from "../../../../network/weight.js";
import { LARGEST_SIZE, sumRounding, UNDERFLOW } from "./dense-layers.js";
import { StripNeurons } from "./strip-neurons.js";

/** One quantity at several points. */
export class RoundedBlock {
  readonly values: Float64Array;
  /** Bounds the size of the computed values. */
  size = 0.5;
  /** Bounds the distance of each from the truth. If it is Infinity, the values mean nothing and may be NaN. */
  error = 0.5;

  constructor(lanes: number) {
    this.values = new Float64Array(lanes);
  }

  /** Sets both bounds, from figures that have not been rounded up. */
  bounded(size: number, error: number): this {
    this.size = up(size) + UNDERFLOW;
    this.error = size + error < LARGEST_SIZE ? up(error) + UNDERFLOW : Infinity;
    return this;
  }

  /** An interval that holds both the computed and the true values. */
  range(): Strip {
    const { values } = this;
    let least = Infinity;
    let greatest = -Infinity;
    for (let lane = 0; lane < values.length; lane++) {
      if (values[lane] < least) least = values[lane];
      if (values[lane] > greatest) greatest = values[lane];
    }
    return strip(below(least - this.error), above(greatest + this.error));
  }
}

const KERNELS: Record<ElementaryFunction, (x: number) => number> = {
  // An argument past the kernel's range gives a value below UNDERFLOW, or one above LARGEST_SIZE.
  exp: (x) => kernels.exp(Math.max(-kernels.LARGEST_EXP_ARGUMENT, Math.min(x, kernels.LARGEST_EXP_ARGUMENT))),
  ln: kernels.ln,
  sqrt: Math.sqrt,
  reciprocal: (x) => 1 / x,
  sin: kernels.sin,
  cos: kernels.cos,
  atan: kernels.atan,
  erf: kernels.erf,
};

/** The absolute error of the kernel for tanh. */
const TANH_ERROR = 4 * UNIT_ROUNDOFF;

export class RoundedBlocks implements NeuronArithmetic<RoundedBlock> {
  private readonly blocks: RoundedBlock[] = [];
  private used = 0;

  constructor(readonly lanes: number) {}

  /** Takes back every block, for the next pass. */
  reset(): void {
    this.used = 0;
  }

  fresh(): RoundedBlock {
    this.blocks[this.used] ??= new RoundedBlock(this.lanes);
    return this.blocks[this.used++];
  }

  /** The biases plus the matrix times the inputs. */
  combine(matrix: Matrix, biases: ArrayLike<number>, inputs: readonly RoundedBlock[]): RoundedBlock[] {
    const { rows, columns, entries } = matrix;
    const outputs: RoundedBlock[] = [];
    for (let row = 0; row < rows; row++) outputs.push(this.fresh());
    const valuesOf = ({ values }: RoundedBlock) => values;
    combineRows(matrix, inputs.map(valuesOf), outputs.map(valuesOf));
    const rounding = sumRounding(columns);
    for (let row = 0; row < rows; row++) {
      const { values } = outputs[row];
      const bias = biases[row];
      if (bias !== 0) for (let lane = 0; lane < values.length; lane++) values[lane] += bias;
      let size = Math.abs(bias);
      let error = 0;
      for (let term = 0; term < columns; term++) {
        const weight = Math.abs(entries[row * columns + term]);
        size += weight * inputs[term].size;
        error += weight * inputs[term].error;
      }
      outputs[row].bounded(size * (1 + rounding), error + rounding * size);
    }
    return outputs;
  }

  linearCombination(weights: readonly Weight[], bias: Weight) {
    const matrix = { rows: 1, columns: weights.length, entries: Float64Array.from(weights, Number) };
    const biases = [Number(bias)];
    return (inputs: readonly RoundedBlock[]) => this.combine(matrix, biases, inputs)[0];
  }

  mul(a: RoundedBlock, b: RoundedBlock): RoundedBlock {
    const out = this.fresh();
    let size = 0;
    for (let lane = 0; lane < this.lanes; lane++) {
      out.values[lane] = a.values[lane] * b.values[lane];
      size = Math.max(size, Math.abs(out.values[lane]));
    }
    return out.bounded(size, a.size * b.error + a.error * (b.size + b.error) + UNIT_ROUNDOFF * size);
  }

  /** The error shrinks by the slope 1 - tanh^2, which is greatest where the value is nearest to zero. */
  tanh({ values: argument, error }: RoundedBlock): RoundedBlock {
    const out = this.fresh();
    const { values } = out;
    let least = 1;
    let size = 0;
    for (let lane = 0; lane < values.length; lane++) {
      const value = kernels.tanh(argument[lane]);
      values[lane] = value;
      if (Math.abs(value) < least) least = Math.abs(value);
      if (Math.abs(value) > size) size = Math.abs(value);
    }
    const nearest = Math.max(0, least - error - 2 * TANH_ERROR);
    const slope = 1 - nearest * nearest + 2 * UNIT_ROUNDOFF;
    return out.bounded(size, slope * error + Math.min(TANH_ERROR, kernels.KERNEL_ERROR * size));
  }

  relu({ values, error }: RoundedBlock): RoundedBlock {
    const out = this.fresh();
    let greatest = -Infinity;
    for (let lane = 0; lane < values.length; lane++) {
      greatest = Math.max(greatest, values[lane]);
      out.values[lane] = Math.max(values[lane], 0);
    }
    return out.bounded(Math.max(greatest, 0), greatest < -error ? 0 : error);
  }

  elementary(name: ElementaryFunction) {
    const kernel = KERNELS[name];
    const onStrips = new StripNeurons();
    const valueOn = onStrips.elementary(name);
    const slopeOn = elementarySlope(onStrips, name);
    // The reduction of an angle has an absolute error.
    const reduction = name === "sin" || name === "cos" ? kernels.ANGLE_ERROR : 0;
    return (argument: RoundedBlock): RoundedBlock => {
      const out = this.fresh();
      const range = argument.range();
      const image = valueOn(range);
      const size = greatestSize(image) * (1 + 2 * kernels.KERNEL_ERROR) + reduction * argument.size;
      if (!(size < LARGEST_SIZE)) return out.bounded(Infinity, Infinity);
      for (let lane = 0; lane < this.lanes; lane++) out.values[lane] = kernel(argument.values[lane]);
      const carried = greatestSize(slopeOn(range, image)) * argument.error;
      return out.bounded(size, carried + kernels.KERNEL_ERROR * size + reduction * argument.size);
    };
  }
}
