// Finds out whether the fused multiply-add of relaxed SIMD can be used. Node 20 has it only behind a V8 flag, which is
// the program's to set and not a library's: see docs/reference/backends.md.
import { reserveMemory } from "./address-space.js";
import { assemble, broadcast, routine, store } from "./assembler.js";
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
  // The product is 1 - 2^-60, which rounds to 1 unless the sum is fused with it.
  numbers.set([1 + 2 ** -30, 1 - 2 ** -30, -1, 1]);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { machine: { memory } });
  (exports.probe as () => void)();
  return numbers[4] === -(2 ** -60) && numbers[6] === 2 ** -60;
}

let found: boolean | undefined;

/** Whether this engine and processor have a fused multiply-add. */
export function hasFusion(): boolean {
  found ??= fusionWorks();
  return found;
}
