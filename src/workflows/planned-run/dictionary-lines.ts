// The first layer of a Legendre dictionary. Every sub-network has the same, so each coordinate passes through it once.

import type { LegendreDictionary } from "../../constructions/legendre-dictionary.js";
import { upTo } from "../../core/arrays.js";
import {
  broadcast,
  type Int,
  load,
  loop,
  plus,
  routine,
  store,
  times,
  variable,
} from "../../kernels/wasm/assembler.js";
import { createMachine, threadCount } from "../../kernels/wasm/machine.js";
import { mulAdd, mulSub, sub } from "../../kernels/wasm/pairs.js";
import { tanh } from "../../kernels/wasm/tanh.js";
import { multiply } from "../../kernels/wasm/tiles.js";

/** A row of a tile holds this many values, and then as many slopes. */
const TILE = 8;
const ROW_BYTES = 16 * TILE;
const TILES_IN_TASK = 8;
const TASK = TILE * TILES_IN_TASK;
const MOST_COORDINATES = 64 * TASK;
const TANH_OPERATIONS = 20;

/** y_k and its derivative at each coordinate: degree after degree, and within each, coordinate after coordinate. */
export interface Lines {
  values: Float64Array;
  slopes: Float64Array;
}

/** Where each array lies in the kernel's memory, in bytes. The coordinates lie at 0. */
function layout(neurons: number, degrees: number) {
  const results = 8 * MOST_COORDINATES;
  const biases = results + (MOST_COORDINATES / TILE) * degrees * ROW_BYTES;
  const atMiddle = biases + 8 * neurons;
  const weights = atMiddle + 8 * neurons;
  const scratch = ROW_BYTES * Math.ceil((weights + 8 * neurons * degrees) / ROW_BYTES);
  return { results, biases, atMiddle, weights, scratch };
}

/** For each tile of coordinates: every neuron's tanh less its value at x = 1/2, and then the product with the weights. */
function writeKernel(neurons: number, degrees: number, slope: number, withSlopes: boolean) {
  const at = layout(neurons, degrees);
  return routine((task: Int, thread: Int) => {
    const scratch = variable(plus(at.scratch, times(thread, neurons * ROW_BYTES)));
    loop(0, TILES_IN_TASK, 1, (part) => {
      const tile = variable(plus(times(task, TILES_IN_TASK), part));
      loop(0, 8 * neurons, 8, (neuron) => {
        const row = variable(plus(scratch, times(neuron, ROW_BYTES / 8)));
        for (const pair of upTo(TILE / 2)) {
          const value = variable(
            tanh(mulAdd(load(times(tile, 8 * TILE), 16 * pair), slope, broadcast(neuron, at.biases))),
          );
          // The largest weights belong to saturated neurons, for which this difference is exactly 0.
          store(row, 16 * pair, sub(value, broadcast(neuron, at.atMiddle)));
          if (withSlopes) store(row, 8 * TILE + 16 * pair, mulSub(value, value, 1));
        }
      });
      const result = variable(plus(at.results, times(tile, degrees * ROW_BYTES)));
      multiply({
        rows: degrees,
        inner: neurons,
        left: { at: at.weights, rowStep: 8 * neurons, innerStep: 8 },
        right: scratch,
        stride: ROW_BYTES,
        span: withSlopes ? ROW_BYTES : ROW_BYTES / 2,
        finish: (sum, cell) => cell.store(result, sum),
      });
    });
  });
}

export async function openLines({ slope, biases, weights, middles }: LegendreDictionary, askedThreads?: number) {
  const neurons = biases.length;
  const degrees = weights.length;
  const threads = await threadCount(askedThreads);
  const at = layout(neurons, degrees);
  const machine = await createMachine({
    key: `dictionary ${neurons} ${degrees} ${slope}`,
    write: () => ({
      values: writeKernel(neurons, degrees, slope, false),
      slopes: writeKernel(neurons, degrees, slope, true),
    }),
    bytes: at.scratch + threads * neurons * ROW_BYTES,
    threads,
  });
  const { numbers } = machine;
  numbers.set(biases, at.biases / 8);
  numbers.set(
    biases.map((bias) => Math.tanh(slope / 2 + bias)),
    at.atMiddle / 8,
  );
  numbers.set(weights.flat(), at.weights / 8);

  function evaluate(coordinates: Float64Array, withSlopes: boolean): Lines {
    const total = coordinates.length;
    const values = new Float64Array(degrees * total);
    const slopes = new Float64Array(withSlopes ? degrees * total : 0);
    for (let first = 0; first < total; first += MOST_COORDINATES) {
      const count = Math.min(MOST_COORDINATES, total - first);
      numbers.set(coordinates.subarray(first, first + count));
      const operations = count * neurons * (TANH_OPERATIONS + 2 * degrees);
      machine.run(withSlopes ? "slopes" : "values", Math.ceil(count / TASK), operations);
      for (let k = 0; k < degrees; k++) {
        for (let index = 0; index < count; index++) {
          const lane = index % TILE;
          const from = at.results / 8 + 2 * ((index - lane) * degrees + k * TILE) + lane;
          values[k * total + first + index] = middles[k] + numbers[from];
          if (withSlopes) slopes[k * total + first + index] = slope * numbers[from + TILE];
        }
      }
    }
    return { values, slopes };
  }
  return { evaluate, dispose: machine.dispose };
}
