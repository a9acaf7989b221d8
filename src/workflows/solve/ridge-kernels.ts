// The trainer's kernels are compiled for one shape, and the solver's network changes its size at every step.
// These take any number of neurons, with the lanes running over them. On the trainer's engine, in padded groups of
// neurons, a solve in two or three dimensions takes about a third longer.

import { call, type Int, loadInt, plus, type Routine, routine, times, variable } from "../../kernels/wasm/assembler.js";
import { createMachine, type Machine, threadCount } from "../../kernels/wasm/machine.js";
import { mul, mulSub } from "../../kernels/wasm/pairs.js";
import { tanh } from "../../kernels/wasm/tanh.js";
import { addRowProducts, multiply, TILE_BYTES } from "../../kernels/wasm/tiles.js";
import type { Field } from "../../problems/data.js";
import { MOST_NEURONS, type RidgeSum } from "./ridge-sum.js";

type KernelName = "activations" | "field";

/** In numbers: a row with an entry for each neuron, padded so that rows do not share their place in the cache. */
const ROW = MOST_NEURONS + 72;
/** The points of one task. */
const BLOCK = 8;
/** The points of one run of a kernel. */
const STAGED = 2048;
/** In multiply-adds: what a neuron costs at a point, beside its weights. */
const NEURON_WORK = 20;

/** Places among the numbers. The first integer holds the length of the rows in use, in bytes. */
function layoutOf(dimension: number, threads: number) {
  const weights = 8;
  const factors = weights + (dimension + 1) * ROW;
  const points = factors + (dimension + 2) * ROW;
  const results = points + STAGED * (dimension + 1);
  const scratch = results + STAGED * (dimension + 2);
  return { dimension, weights, factors, points, results, scratch, end: scratch + threads * 3 * BLOCK * ROW };
}

type Layout = ReturnType<typeof layoutOf>;

function writeKernels({ dimension, weights, factors, points, results, scratch }: Layout): Record<KernelName, Routine> {
  const stride = 8 * ROW;
  const scratchOf = (thread: Int) =>
    [0, 1, 2].map((part) => variable(plus(8 * scratch, times(plus(times(thread, 3), part), BLOCK * stride))));
  /** Leaves t = tanh z, 1 - t^2 and their product at a block of points in the thread's scratch. */
  const activations = routine((task, thread) => {
    const span = variable(loadInt(0));
    const parts = scratchOf(thread);
    const rowStep = 8 * (dimension + 1);
    multiply({
      rows: BLOCK,
      inner: dimension + 1,
      left: { at: plus(8 * points, times(task, BLOCK * rowStep)), rowStep, innerStep: 8 },
      right: 8 * weights,
      stride,
      span,
      finish(sum, cell) {
        const value = variable(tanh(sum));
        const slope = variable(mulSub(value, value, 1));
        for (const [part, entry] of [value, slope, mul(value, slope)].entries()) cell.store(parts[part], entry);
      },
    });
  });
  const field = routine((task, thread) => {
    call(activations, task, thread);
    const span = variable(loadInt(0));
    const parts = scratchOf(thread);
    const rowStep = 8 * (dimension + 2);
    // The value comes from t, the gradient from 1 - t^2, and the Laplacian from their product.
    const outputs = [
      { first: 0, rows: 1 },
      { first: 1, rows: dimension },
      { first: dimension + 1, rows: 1 },
    ];
    for (const [part, { first, rows }] of outputs.entries()) {
      const out = { at: plus(8 * (results + first), times(task, BLOCK * rowStep)), rowStep };
      const right = { at: 8 * factors + first * stride, rows };
      addRowProducts({ left: { at: parts[part], rows: BLOCK }, right, stride, span, out });
    }
  });
  return { activations, field };
}

export class RidgeKernels {
  private constructor(
    private readonly machine: Machine<KernelName>,
    private readonly layout: Layout,
  ) {}

  static async create(dimension: number, askedThreads?: number): Promise<RidgeKernels> {
    const threads = await threadCount(askedThreads);
    const layout = layoutOf(dimension, threads);
    const program = { key: `ridges/${dimension}`, write: () => writeKernels(layout), bytes: 8 * layout.end, threads };
    return new RidgeKernels(await createMachine(program), layout);
  }

  /** Stages the weights, and the factors c, c a and -2 c |a|^2 of the value, the gradient and the Laplacian. */
  private putNeurons(neurons: Float64Array, count: number, coefficients?: Float64Array): void {
    const { numbers, integers } = this.machine;
    const { dimension, weights, factors } = this.layout;
    integers[0] = TILE_BYTES * Math.max(1, Math.ceil((8 * count) / TILE_BYTES));
    for (let k = 0; k < integers[0] / 8; k++) {
      const coefficient = coefficients?.[k] ?? 0;
      let square = 0;
      for (let axis = 0; axis <= dimension; axis++) {
        const weight = k < count ? neurons[k * (dimension + 1) + axis] : 0;
        numbers[weights + axis * ROW + k] = weight;
        numbers[factors + (axis + 1) * ROW + k] = coefficient * (axis < dimension ? weight : -2 * square);
        square += weight * weight;
      }
      numbers[factors + k] = coefficient;
    }
  }

  /** Stages points, each followed by a 1 for the bias. */
  private putPoints(source: Float64Array, first: number, count: number): void {
    const { numbers } = this.machine;
    const { dimension, points } = this.layout;
    for (let from = first * dimension, to = points, left = count; left > 0; left--) {
      for (let axis = 0; axis < dimension; axis++) numbers[to++] = source[from++];
      numbers[to++] = 1;
    }
  }

  /** Calls `use` for each point, with the place in `values` from which the tanh of each neuron there follows. */
  forEachPoint(
    neurons: Float64Array,
    points: Float64Array,
    use: (point: number, values: Float64Array, start: number) => void,
  ): void {
    const { machine, layout } = this;
    const total = points.length / layout.dimension;
    this.putNeurons(neurons, neurons.length / (layout.dimension + 1));
    for (let first = 0; first < total; first += BLOCK) {
      const count = Math.min(BLOCK, total - first);
      this.putPoints(points, first, count);
      machine.run("activations", 1, 0);
      for (let row = 0; row < count; row++) use(first + row, machine.numbers, layout.scratch + row * ROW);
    }
  }

  evaluate({ neurons, coefficients }: RidgeSum, points: Float64Array): Field {
    const { machine } = this;
    const { numbers } = machine;
    const { dimension, results } = this.layout;
    const total = points.length / dimension;
    const value = new Float64Array(total);
    const gradient = new Float64Array(points.length);
    const laplacian = new Float64Array(total);
    this.putNeurons(neurons, coefficients.length, coefficients);
    for (let first = 0; first < total; first += STAGED) {
      const count = Math.min(STAGED, total - first);
      this.putPoints(points, first, count);
      numbers.fill(0, results, results + count * (dimension + 2));
      machine.run("field", Math.ceil(count / BLOCK), count * coefficients.length * (NEURON_WORK + 2 * dimension));
      for (let point = first, from = results; point < first + count; point++) {
        value[point] = numbers[from++];
        for (let axis = 0; axis < dimension; axis++) gradient[point * dimension + axis] = numbers[from++];
        laplacian[point] = numbers[from++];
      }
    }
    return { value, gradient, laplacian };
  }

  dispose(): void {
    this.machine.dispose();
  }
}
