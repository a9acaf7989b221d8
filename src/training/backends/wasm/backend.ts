import { createMachine, threadCount } from "../../../kernels/wasm/machine.js";
import type { Architecture, Backend, Engine, EngineOptions } from "../backend.js";
import { referenceBackend } from "../reference.js";
import { engineOn } from "./engine.js";
import { kernelsOf } from "./kernels.js";
import { layoutOf, MOST_PARTS } from "./layout.js";

/** What Node takes for a worker thread. */
const WORKER_BYTES = 12 * 2 ** 20;
/** For an estimate, which cannot wait to learn the number of cores. */
const USUAL_THREADS = 8;

interface WasmOptions extends EngineOptions {
  /** False forbids the fused multiply-add: slower, but the same bits on every processor. */
  fused?: boolean;
  /** The memory in which each thread keeps forward passes instead of repeating them. It never changes a result. */
  tapeBytes?: number;
}

/**
 * Code grows with each layer, and much more with each new shape of layer. wasmati passes a module's bytes as the
 * arguments of one call, so it overflows the stack near 120 kB. Past these counts that is certain, and slow to find out.
 */
function isFarTooLarge({ hidden }: Architecture): boolean {
  const shapes = new Set(hidden.map(({ width }, index) => `${hidden[index - 1]?.width} ${width}`));
  return hidden.length > 800 || shapes.size > 100;
}

const isStackOverflow = (error: unknown) => error instanceof RangeError && error.message.includes("call stack");

/** A network whose kernels are too large to assemble runs on the reference backend. */
export const wasmBackend = {
  name: "wasm",

  bytesNeeded(architecture: Architecture, { order, threads = USUAL_THREADS }: EngineOptions, _points?: number): number {
    const used = Math.min(threads, MOST_PARTS);
    return layoutOf(architecture, order, used).bytes + (used - 1) * WORKER_BYTES;
  },

  async create(architecture: Architecture, { order, threads: asked, fused, tapeBytes }: WasmOptions): Promise<Engine> {
    if (isFarTooLarge(architecture)) return referenceBackend.create(architecture, { order });
    const threads = Math.min(await threadCount(asked), MOST_PARTS);
    const layout = layoutOf(architecture, order, threads, tapeBytes);
    const { dimension, subnetworks, hidden } = architecture;
    const key = JSON.stringify(["training", dimension, subnetworks, hidden, order, tapeBytes]);
    const write = () => kernelsOf(layout);
    try {
      return engineOn(layout, await createMachine({ key, write, bytes: layout.bytes, threads, fused, recycled: true }));
    } catch (error) {
      if (!isStackOverflow(error)) throw error;
      return referenceBackend.create(architecture, { order });
    }
  },
} satisfies Backend;
