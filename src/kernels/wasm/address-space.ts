// A limit on the address space (`ulimit -v`) is usual on clusters, and V8 reserves far more of it than it uses.
import { InputError } from "../../core/input-error.js";
import { inNode, loadFs } from "./node-modules.js";

/** A thread reserves over half of this as it starts, and V8 aborts the whole process if it cannot. */
const BYTES_PER_THREAD = 2 ** 30;

const REMEDY =
  "Node reserves up to 10 GiB of address space for any such memory. Under a limit such as ulimit -v, raise the limit " +
  "or set NODE_OPTIONS=--disable-wasm-trap-handler (Node 20.15, 22.2 or later).";

export interface AddressSpace {
  limited: boolean;
  /** How many more threads can start now. */
  roomForThreads(): number;
}

const UNLIMITED: AddressSpace = { limited: false, roomForThreads: () => Infinity };

const onLinux = () => inNode() && process.platform === "linux";

function readAddressSpace({ readFileSync }: typeof import("fs")): AddressSpace {
  const numberIn = (file: string, pattern: RegExp) => Number(pattern.exec(readFileSync(file, "utf8"))?.[1]);
  try {
    const limit = numberIn("/proc/self/limits", /^Max address space\s+(\d+)/m);
    if (Number.isNaN(limit)) return UNLIMITED;
    const free = () => limit - 1024 * numberIn("/proc/self/status", /^VmSize:\s+(\d+) kB/m);
    return { limited: true, roomForThreads: () => Math.floor(free() / BYTES_PER_THREAD) };
  } catch {
    // A sandbox may hide /proc.
    return UNLIMITED;
  }
}

let found: Promise<AddressSpace> | undefined;

export function addressSpace(): Promise<AddressSpace> {
  found ??= onLinux() ? loadFs().then(readAddressSpace) : Promise.resolve(UNLIMITED);
  return found;
}

const hasRemedy = () => `${process.execArgv} ${process.env.NODE_OPTIONS}`.includes("wasm-trap-handler");

/** Whether one more memory may take the room that another needs. Before Node 20.16 and 22.3 this sees no limit. */
export function isRoomScarce(): boolean {
  const fs = onLinux() && !hasRemedy() && process.getBuiltinModule?.("fs");
  return fs ? readAddressSpace(fs).limited : false;
}

/** The system is at fault, whatever the input. */
export class MemoryRefusal extends InputError {}

/** Creates or grows a WebAssembly memory of this size by `reserve`, and explains a refusal. */
export function reserveMemory(bytes: number, reserve: () => WebAssembly.Memory): WebAssembly.Memory {
  try {
    return reserve();
  } catch (cause) {
    const mebibytes = Math.ceil(bytes / 2 ** 20);
    const refusal = `the system refused ${mebibytes} MiB of WebAssembly memory.`;
    const canHelp = inNode() && !hasRemedy();
    throw new MemoryRefusal(canHelp ? `${refusal} ${REMEDY}` : refusal, { cause });
  }
}
