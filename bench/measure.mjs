import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../package.json" with { type: "json" };

export const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
export const commandPath = inProject(manifest.bin.ritzbound);

let scratch;
process.on("exit", () => scratch && rmSync(scratch, { recursive: true }));

/** An empty folder that is removed when the benchmark ends. */
export function scratchFolder() {
  scratch ??= mkdtempSync(join(tmpdir(), "ritzbound-"));
  return mkdtempSync(join(scratch, "job-"));
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Median seconds of each job. They take turns, so that the machine's noise falls on all alike. */
export async function sideBySide(jobs, rounds = 5) {
  const times = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      const start = performance.now();
      await job();
      times[index].push((performance.now() - start) / 1000);
    }
  }
  return times.map(median);
}

// Loading extra certificates can triple Node's start-up, which would flatter every ratio to `node -e 0`.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;

export function run(program, words) {
  const result = spawnSync(program, words, { encoding: "utf8", maxBuffer: 1 << 30, env });
  if (result.status !== 0) throw new Error(`${program} ${words.join(" ")} failed: ${result.error ?? result.stderr}`);
  return result;
}

export const ritzbound = (words) => run(process.execPath, [commandPath, ...words]).stdout;

/** Each command's time, with its multiple of Node's own start-up. */
export async function startUpTimes(lines) {
  const jobs = lines.map((line) => () => ritzbound(line.split(" ")));
  const [idle, ...times] = await sideBySide([() => run(process.execPath, ["-e", "0"]), ...jobs], 11);
  return times.map((seconds) => `${duration(seconds)} (${(seconds / idle).toFixed(1)} times \`node -e 0\`)`);
}

/** Peak resident memory of a Node process, in MB. */
export function peakMegabytes(nodeArguments) {
  const probe = 'process.on("exit", () => console.error("maxRSS", process.resourceUsage().maxRSS))';
  const { stderr } = run(process.execPath, ["--import", `data:text/javascript,${probe}`, ...nodeArguments]);
  return Math.max(...[...stderr.matchAll(/maxRSS (\d+)/g)].map((match) => Number(match[1]))) / 1024;
}

/** The JSON that a script of bench/peers prints, or undefined when RITZBOUND_PYTHON names no Python. */
export function peer(script, words = []) {
  const python = process.env.RITZBOUND_PYTHON;
  return python
    ? JSON.parse(run(python, [inProject(`bench/peers/${script}`), ...words.map(String)]).stdout)
    : undefined;
}

export function duration(seconds) {
  return seconds < 1 ? `${Number((seconds * 1000).toPrecision(3))} ms` : `${Number(seconds.toPrecision(3))} s`;
}

const IS_NODE_24_OR_LATER = Number.parseInt(process.versions.node, 10) >= 24;

/** Of two targets, the one for the Node that is running. Only from 24 on can it have 256-bit vectors. */
export const targetHere = ({ node24, node20 }) => (IS_NODE_24_OR_LATER ? node24 : node20);

/** The columns that judge a ratio to a peer. Without the peer there is no verdict. */
export const judged = (ratio, least) => ({ target: `${least}x`, met: ratio && ratio >= least });

export const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);
