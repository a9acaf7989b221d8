// Columns in WebAssembly. All programs share one memory, and one kernel for each operation, generated at its first use.
import { upTo } from "../../core/arrays.js";
import { isRoomScarce } from "../wasm/address-space.js";
import {
  assemble,
  broadcast,
  type Int,
  loadInt,
  loadQuad,
  loop,
  plus,
  type Routine,
  routine,
  store,
  storeQuad,
  twice,
  variable,
} from "../wasm/assembler.js";
import { add, firstLanes, mul, quadSum } from "../wasm/pairs.js";
import type { Columns, Terms } from "./columns.js";
import { bitOr, vectorLanes, whereNaN } from "./lanes.js";
import type { Operation } from "./operations.js";

/** A sum keeps this many points in registers, so a column needs room for a whole number of such tiles. */
export const TILE = 16;
/** Kernels take four numbers at a time, which V8 may keep in one 256-bit vector. */
const QUAD = 4;
/** 64 MiB. Pages that are never touched cost nothing. */
const PAGES = 1024;
const NUMBERS_IN_PAGE = 8192;
/** A longer sum is added in parts. */
const MOST_TERMS = 1024;

// The memory by the index of a number. A term takes two: its weight, and the address of its column.
export const WASM_CAPACITY = PAGES * NUMBERS_IN_PAGE - 2 * MOST_TERMS - 6;
const NAN_FLAGS = WASM_CAPACITY;
const BIAS = NAN_FLAGS + QUAD;
const TERMS = BIAS + 2;

type Kernel = (...bytes: number[]) => void;

function gatherKernel(): Routine {
  return routine((out, first, stride, length) => {
    const from = variable(first);
    loop(out, plus(out, length), 16, (target) => {
      const next = variable(plus(from, stride));
      store(target, 0, firstLanes(broadcast(from), broadcast(next)));
      from.set(plus(next, stride));
    });
  });
}

function operationKernel({ on, otherwise }: Operation): Routine {
  return routine((out, a, b, length) => {
    const flags = quadSum();
    loop(0, length, 8 * QUAD, (at) => {
      const [first, second] = [a, b].map((column) => variable(loadQuad(variable(plus(column, at)))));
      const result = on(vectorLanes, first, second);
      storeQuad(variable(plus(out, at)), 0, result);
      if (otherwise) flags.set(bitOr(flags, whereNaN(result)));
    });
    storeQuad(8 * NAN_FLAGS, 0, flags);
  });
}

/** It starts from the bias, or from what the output holds. */
function sumKernel(start: "bias" | "output"): Routine {
  const offsets = upTo(TILE / QUAD).map((quad) => 8 * QUAD * quad);
  return routine((out: Int, termsEnd: Int, length: Int) =>
    loop(0, length, 8 * TILE, (at) => {
      const target = variable(plus(out, at));
      const initial = (offset: number) =>
        start === "bias" ? twice(variable(broadcast(8 * BIAS))) : loadQuad(target, offset);
      const sums = offsets.map((offset) => variable(initial(offset)));
      loop(8 * TERMS, termsEnd, 16, (term) => {
        const weight = variable(broadcast(term));
        const source = variable(plus(loadInt(term, 8), at));
        for (const [quad, sum] of sums.entries()) sum.set(add(sum, mul(weight, loadQuad(source, offsets[quad]))));
      });
      for (const [quad, sum] of sums.entries()) storeQuad(target, offsets[quad], sum);
    }),
  );
}

class WasmColumns implements Columns {
  readonly numbers: Float64Array;
  private readonly integers: Int32Array;
  private readonly kernels = new Map<Operation | string, Kernel>();

  constructor(private readonly memory: WebAssembly.Memory) {
    this.numbers = new Float64Array(memory.buffer);
    this.integers = new Int32Array(memory.buffer);
  }

  gather(out: number, from: number, stride: number, count: number): void {
    this.kernelFor("gather", gatherKernel)(8 * out, 8 * from, 8 * stride, 8 * count);
  }

  apply(operation: Operation, out: number, a: number, b: number, count: number): boolean {
    this.kernelFor(operation, operationKernel)(8 * out, 8 * a, 8 * b, 8 * count);
    for (let lane = 0; lane < QUAD; lane++) if (this.numbers[NAN_FLAGS + lane] !== 0) return true;
    return false;
  }

  sum({ weights, operands, bias }: Terms, starts: Int32Array, out: number, count: number): void {
    const { numbers, integers } = this;
    numbers[BIAS] = bias;
    for (let first = 0; first < weights.length; first += MOST_TERMS) {
      let end = TERMS;
      for (let term = first; term < Math.min(weights.length, first + MOST_TERMS); term++) {
        numbers[end] = weights[term];
        integers[2 * (end + 1)] = 8 * starts[operands[term]];
        end += 2;
      }
      this.kernelFor(first === 0 ? "bias" : "output", sumKernel)(8 * out, 8 * end, 8 * count);
    }
  }

  private kernelFor<Key extends Operation | string>(key: Key, write: (key: Key) => Routine): Kernel {
    const known = this.kernels.get(key);
    if (known) return known;
    const module = new WebAssembly.Module(assemble({ kernel: write(key) }, false));
    const kernel = new WebAssembly.Instance(module, { machine: { memory: this.memory } }).exports.kernel as Kernel;
    this.kernels.set(key, kernel);
    return kernel;
  }
}

function create(): Columns | undefined {
  // Under a limit there may be room for only one memory, and training cannot do without its own.
  if (isRoomScarce()) return undefined;
  try {
    const columns = new WasmColumns(new WebAssembly.Memory({ initial: PAGES, maximum: PAGES }));
    // A page's content security policy may forbid compiling.
    new WebAssembly.Module(assemble({ probe: routine(() => {}) }, false));
    return columns;
  } catch {
    return undefined;
  }
}

let shared: { columns: Columns | undefined } | undefined;

/** The one instance, unless the system refuses it. */
export function wasmColumns(): Columns | undefined {
  shared ??= { columns: create() };
  return shared.columns;
}
