// Generated kernels, their memory and their threads, behind one synchronous `run`.
import { InputError } from "../../core/input-error.js";
import { addressSpace, reserveMemory } from "./address-space.js";
import { assemble, type Routine } from "./assembler.js";
import { hasFusion } from "./fusion.js";
import { inNode, loadOs, loadWorkerThreads } from "./node-modules.js";
import { withFusion } from "./pairs.js";
import { type Kernel, type Pool, startPool } from "./pool.js";
import { withWideTiles } from "./tiles.js";
import { hasWideVectors } from "./wide-vectors.js";

const PAGE = 65536;
/** WebAssembly's addresses have 32 bits. */
const MOST_BYTES = 2 ** 32 - PAGE;
/** A job of up to this many multiply-adds is not worth sharing among threads. */
const SMALL_JOB = 2e5;
/** Starting workers pays only after this many multiply-adds. */
const WORK_BEFORE_WORKERS = 1e8;
const MOST_CACHED_MODULES = 32;

export interface Program<Name extends string> {
  /** Programs with one key have the same code, which is compiled once. */
  key: string;
  /** Writes the kernels. Each is a routine of (task, thread), and finds its other inputs in memory. */
  write(): Record<Name, Routine>;
  /** Memory, zero at first. Pages that are never touched cost nothing. */
  bytes: number;
  /** From `threadCount`. */
  threads: number;
  /** False forbids the fused multiply-add. */
  fused?: boolean;
  /** Whether the tiles are those for 256-bit vectors. By default they are where V8 has such vectors. */
  wide?: boolean;
  /** The kernels need no zeros, and nothing looks at the memory after `dispose`, so machines may hand it on. */
  recycled?: boolean;
}

export interface Machine<Name extends string> {
  /** Two views of the whole memory. */
  numbers: Float64Array;
  integers: Int32Array;
  /** Runs tasks 0, ..., tasks - 1 in any order, on any threads. `work` estimates their multiply-adds in all. */
  run(kernel: Name, tasks: number, work: number): void;
  dispose(): void;
}

/** The threads to use: as many as were asked for, by default one for each core, if there is room. One outside Node. */
export async function threadCount(asked?: number): Promise<number> {
  if (!inNode()) return 1;
  const wanted = asked ?? (await loadOs()).availableParallelism();
  return Math.min(wanted, Math.max(1, (await addressSpace()).roomForThreads()));
}

const modules = new Map<string, WebAssembly.Module>();

function compile({ key, write }: Program<string>, fused: boolean, wide: boolean, shared: boolean): WebAssembly.Module {
  const fullKey = `${key}/${fused}/${wide}/${shared}`;
  const writeKernels = () => withFusion(fused, () => withWideTiles(wide, write));
  const module = modules.get(fullKey) ?? new WebAssembly.Module(assemble(writeKernels(), shared));
  if (modules.size >= MOST_CACHED_MODULES) modules.clear();
  modules.set(fullKey, module);
  return module;
}

/**
 * V8 does not count shared memory when it decides to collect garbage, so a series of machines would pile it up.
 * Other memory it counts in full, touched or not, so a series of small machines would collect all the time.
 */
let spare: { memory: WeakRef<WebAssembly.Memory>; shared: boolean } | undefined;

function takeSpare(bytes: number, shared: boolean): WebAssembly.Memory | undefined {
  const memory = spare?.shared === shared ? spare.memory.deref() : undefined;
  spare = undefined;
  // Unshared memory is never grown: that detaches its buffer, after which V8 checks every typed array's accesses.
  return memory && (shared || memory.buffer.byteLength >= bytes) ? memory : undefined;
}

/** Starting workers takes as long as a large evaluation, so those of a disposed machine wait this long for the next. */
const IDLE_MILLISECONDS = 1000;

/** What workers are tied to when they start. */
interface PoolSetting {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  threads: number;
}

let idle: (PoolSetting & { pool: Pool; timer: NodeJS.Timeout }) | undefined;

function closeIdlePool(): void {
  clearTimeout(idle?.timer);
  idle?.pool.close();
  idle = undefined;
}

function leaveIdle(pool: Pool, setting: PoolSetting): void {
  closeIdlePool();
  idle = { ...setting, pool, timer: setTimeout(closeIdlePool, IDLE_MILLISECONDS).unref() };
}

/** The idle workers if they suit. Otherwise they end. */
function takeIdlePool({ module, memory, threads }: PoolSetting): Pool | undefined {
  if (idle?.module !== module || idle.memory !== memory || idle.threads !== threads) {
    closeIdlePool();
    return undefined;
  }
  const { pool, timer } = idle;
  clearTimeout(timer);
  idle = undefined;
  return pool;
}

function allocate(bytes: number, shared: boolean, recycled: boolean): WebAssembly.Memory {
  if (bytes > MOST_BYTES) {
    const gibibytes = (bytes / 2 ** 30).toPrecision(3);
    throw new InputError(`these sizes need ${gibibytes} GiB of WebAssembly memory, and the limit is 4 GiB.`);
  }
  const pages = Math.ceil(bytes / PAGE);
  // Room to grow takes address space, and only a shared memory that is handed on needs it.
  const maximum = recycled && shared ? MOST_BYTES / PAGE : pages;
  const used = recycled ? takeSpare(bytes, shared) : undefined;
  return reserveMemory(bytes, () => {
    if (used && used.buffer.byteLength < bytes) used.grow(pages - used.buffer.byteLength / PAGE);
    return used ?? new WebAssembly.Memory({ initial: pages, maximum, shared });
  });
}

export async function createMachine<Name extends string>(program: Program<Name>): Promise<Machine<Name>> {
  const { threads } = program;
  const Thread = threads > 1 ? (await loadWorkerThreads()).Worker : undefined;
  // Node frees a finished worker, and the memory that it holds, only in a turn of the event loop.
  if (Thread) await new Promise((resume) => setImmediate(resume));
  const shared = threads > 1;
  // Each probe has a memory of its own, and under a limit there may be room for only one at a time.
  const fused = program.fused !== false && hasFusion();
  const wide = program.wide ?? (await hasWideVectors());
  const space = await addressSpace();
  const recycled = program.recycled === true && !space.limited;
  const memory = allocate(program.bytes, shared, recycled);
  const module = compile(program, fused, wide, shared);
  const { exports } = new WebAssembly.Instance(module, { machine: { memory } });
  const names = Object.keys(exports);
  const kernels = Object.values(exports) as Kernel[];
  let pool = takeIdlePool({ module, memory, threads });
  let workDone = 0;
  let disposed = false;
  return {
    numbers: new Float64Array(memory.buffer),
    integers: new Int32Array(memory.buffer),
    run(name, tasks, work) {
      const kernel = names.indexOf(name);
      if (Thread && !disposed && tasks > 1 && work > SMALL_JOB) {
        workDone += work;
        if (workDone > WORK_BEFORE_WORKERS) {
          pool ??= startPool(Thread, { module, memory }, kernels, Math.min(threads, 1 + space.roomForThreads()));
        }
        if (pool) return pool.run(kernel, tasks);
      }
      for (let task = 0; task < tasks; task++) kernels[kernel](task, 0);
    },
    dispose() {
      if (recycled && !disposed) spare = { memory: new WeakRef(memory), shared };
      if (pool && recycled) leaveIdle(pool, { module, memory, threads });
      else pool?.close();
      pool = undefined;
      disposed = true;
    },
  };
}
