// Finds out whether V8 joins the two pairs of a quad into one 256-bit vector. That takes an experimental flag, which is
// the program's to set and not a library's: see docs/reference/backends.md. The answer chooses a tile, and never changes a result.
import { inNode, loadWorkerThreads } from "./node-modules.js";

/** V8's flags hold in every thread, but a worker cannot read them. It inherits the answer under this name. */
const INHERITED = "ritzbound: wide vectors";
const FLAG = /^--(no-)?experimental-wasm-revectorize$/;
/** Older versions lack the flag, or gain nothing by it. */
const FIRST_NODE = 24;

let turnOn: (() => Promise<boolean>) | undefined;

/** `attempt` may set the flag, and says whether it did. It is called once, before the first kernels or threads start. */
export function offerWideVectors(attempt: () => Promise<boolean>): void {
  turnOn = attempt;
}

async function findWideVectors(): Promise<boolean> {
  if (!inNode() || process.arch !== "x64" || Number.parseInt(process.versions.node, 10) < FIRST_NODE) return false;
  const { getEnvironmentData, setEnvironmentData } = await loadWorkerThreads();
  const inherited = getEnvironmentData(INHERITED);
  if (typeof inherited === "boolean") return inherited;
  const given = process.execArgv.findLast((word) => FLAG.test(word));
  const isOn = given === undefined ? ((await turnOn?.()) ?? false) : !given.includes("no-");
  setEnvironmentData(INHERITED, isOn);
  return isOn;
}

let found: Promise<boolean> | undefined;

export function hasWideVectors(): Promise<boolean> {
  found ??= findWideVectors();
  return found;
}
