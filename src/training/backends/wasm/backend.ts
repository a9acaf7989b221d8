// The default backend: WebAssembly SIMD code, generated for the architecture.
import { createMachine, threadCount } from "../../../kernels/wasm/machine.js";
import type { Architecture, Backend, Engine, EngineOptions } from "../backend.js";
import { engineOn } from "./engine.js";
import { kernelsOf } from "./kernels.js";
import { layoutOf, MOST_PARTS } from "./layout.js";

/** What Node takes for a worker thread. */
const WORKER_BYTES = 12 * 2 ** 20;
/** For an estimate, which cannot wait to learn the number of cores. */
const USUAL_THREADS = 8;
/** Less work than this ends too soon to repay the command's probe for 256-bit vectors. */
const LEAST_WORK_FOR_WIDE = 5e7;

interface WasmOptions extends EngineOptions {
  /** False forbids the fused multiply-add: slower, but the same bits on every processor. */
  fused?: boolean;
  /** Chooses the tiles for 256-bit vectors, or those for 128-bit ones. It never changes a result. */
  wide?: boolean;
  /** The memory in which each thread keeps forward passes instead of repeating them. It never changes a result. */
  tapeBytes?: number;
}

export const wasmBackend = {
  name: "wasm",

  bytesNeeded(architecture: Architecture, { order, threads = USUAL_THREADS }: EngineOptions, _points?: number): number {
    const used = Math.min(threads, MOST_PARTS);
    return layoutOf(architecture, order, used).bytes + (used - 1) * WORKER_BYTES;
  },

  async create(architecture: Architecture, options: WasmOptions): Promise<Engine> {
    const { order, threads: asked, work = Infinity, fused, tapeBytes } = options;
    const wide = work < LEAST_WORK_FOR_WIDE ? false : options.wide;
    const threads = Math.min(await threadCount(asked), MOST_PARTS);
    const layout = layoutOf(architecture, order, threads, tapeBytes);
    const { dimension, subnetworks, hidden } = architecture;
    const key = JSON.stringify(["training", dimension, subnetworks, hidden, order, tapeBytes]);
    const write = () => kernelsOf(layout);
    const program = { key, write, bytes: layout.bytes, threads, fused, wide, recycled: true };
    return engineOn(layout, await createMachine(program));
  },
} satisfies Backend;
