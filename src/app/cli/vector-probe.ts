// V8's flag for 256-bit vectors is experimental. So the command tries it on a small layer, and keeps it only if that
// gives the same bits in less time.
import { setFlagsFromString } from "node:v8";
import { reserveMemory } from "../../kernels/wasm/address-space.js";
import { assemble, routine } from "../../kernels/wasm/assembler.js";
import { hasFusion } from "../../kernels/wasm/fusion.js";
import { withFusion } from "../../kernels/wasm/pairs.js";
import { tanh } from "../../kernels/wasm/tanh.js";
import { addRowProducts, multiply, rowAt, withWideTiles } from "../../kernels/wasm/tiles.js";

/** The last version known to have the flag. V8 complains on standard error of a flag that it does not know. */
const LAST_NODE = 26;
const ROUNDS = 40;
const LEAST_GAIN = 1.15;

/** The layer has this many inputs, neurons and points. */
const SIZE = 32;
const STRIDE = 8 * SIZE;
const MATRIX_BYTES = SIZE * STRIDE;
const AT = { weights: 0, inputs: MATRIX_BYTES, outputs: 2 * MATRIX_BYTES, gradient: 3 * MATRIX_BYTES };

/** One loop of each kind that training is made of. */
function writeLayer(): void {
  const rows = { stride: STRIDE, span: STRIDE };
  multiply({
    ...rows,
    rows: SIZE,
    inner: SIZE,
    left: { at: AT.weights, rowStep: STRIDE, innerStep: 8 },
    right: AT.inputs,
    finish: (sum, cell) => cell.store(AT.outputs, sum),
  });
  rowAt(0, STRIDE, MATRIX_BYTES).eachCell(1, (cell) => cell.store(AT.outputs, tanh(cell.load(AT.outputs))));
  addRowProducts({
    ...rows,
    left: { at: AT.outputs, rows: SIZE },
    right: { at: AT.inputs, rows: SIZE },
    out: { at: AT.gradient, rowStep: STRIDE },
  });
}

/** Compiles the layer under the flags of the moment, and runs it once. */
function firstRun(memory: WebAssembly.Memory, wide: boolean) {
  const layer = withFusion(hasFusion(), () => withWideTiles(wide, () => routine(writeLayer)));
  const module = new WebAssembly.Module(assemble({ layer }, false));
  const run = new WebAssembly.Instance(module, { machine: { memory } }).exports.layer as () => void;
  const numbers = new Float64Array(memory.buffer);
  for (const index of numbers.keys()) numbers[index] = Math.sin(index * index);
  // Only the optimising compiler joins vectors, and V8 would turn to it later, in the background.
  setFlagsFromString("--no-liftoff");
  run();
  setFlagsFromString("--liftoff");
  return { run, bytes: Buffer.from(numbers.slice().buffer) };
}

/** The jobs take turns, and the least time of each counts, so other work on the machine hardly matters. */
function leastTimes(jobs: (() => void)[]): number[] {
  const times = jobs.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, job] of jobs.entries()) {
      const start = performance.now();
      job();
      times[index] = Math.min(times[index], performance.now() - start);
    }
  }
  return times;
}

/** Sets the flag if it is safe and helps, and says whether it did. */
export function tryWideVectors(): boolean {
  if (Number.parseInt(process.versions.node, 10) > LAST_NODE) return false;
  // That probe has a memory of its own, and under a limit there may be room for only one at a time.
  hasFusion();
  const memory = reserveMemory(2 ** 16, () => new WebAssembly.Memory({ initial: 1, maximum: 1 }));
  const narrow = firstRun(memory, false);
  setFlagsFromString("--experimental-wasm-revectorize");
  const wide = firstRun(memory, true);
  const [narrowTime, wideTime] = leastTimes([narrow.run, wide.run]);
  const helps = wide.bytes.equals(narrow.bytes) && narrowTime > LEAST_GAIN * wideTime;
  if (!helps) setFlagsFromString("--no-experimental-wasm-revectorize");
  return helps;
}
