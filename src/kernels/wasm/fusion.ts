import { reserveMemory } from "./address-space.js";
import { assemble, broadcast, routine, store } from "./assembler.js";
import { loadV8 } from "./node-modules.js";
import { mulAdd, mulSub, withFusion } from "./pairs.js";

/** Relaxed SIMD may round once or twice, and early engines ordered the operands differently, so try it. */
function fusionWorks(): boolean {
  const probe = withFusion(true, () =>
    routine(() => {
      store(32, 0, mulAdd(broadcast(0), broadcast(8), broadcast(16)));
      store(48, 0, mulSub(broadcast(0), broadcast(8), broadcast(24)));
    }),
  );
  const bytes = assemble({ probe }, false);
  if (!WebAssembly.validate(bytes)) return false;
  const memory = reserveMemory(2 ** 16, () => new WebAssembly.Memory({ initial: 1, maximum: 1 }));
  const numbers = new Float64Array(memory.buffer);
  numbers.set([1 + 2 ** -30, 1 - 2 ** -30, -1, 1]);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { machine: { memory } });
  (exports.probe as () => void)();
  return numbers[4] === -(2 ** -60) && numbers[6] === 2 ** -60;
}

async function findFusion(): Promise<boolean> {
  // Node 20 has relaxed SIMD behind a flag. Later versions have it on, and complain of flags that they do not know.
  if (globalThis.process?.versions?.node?.startsWith("20.")) {
    (await loadV8()).setFlagsFromString("--experimental-wasm-relaxed-simd");
  }
  return fusionWorks();
}

let found: Promise<boolean> | undefined;

/** Whether this engine and processor have a fused multiply-add. */
export function hasFusion(): Promise<boolean> {
  found ??= findFusion().catch((error) => {
    // Memory that was refused now may be there for the next call.
    found = undefined;
    throw error;
  });
  return found;
}
