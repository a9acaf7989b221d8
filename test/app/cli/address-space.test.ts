import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { commandPath, scratchFolder } from "../../support/command.js";

const REMEDY = "--disable-wasm-trap-handler";
const example = (name) => resolve("examples", name);

function underLimit(kibibytes, words, NODE_OPTIONS = "") {
  const script = `ulimit -v ${kibibytes} && exec "$@"`;
  return spawnSync("sh", ["-c", script, "sh", process.execPath, commandPath, ...words], {
    cwd: scratchFolder(),
    env: { ...process.env, NODE_OPTIONS },
    encoding: "utf8",
    timeout: 110_000,
  });
}

describe.runIf(process.platform === "linux" && process.arch === "x64").each([
  ["train", example("interval.yaml"), "--steps", "20"],
  ["solve", example("square.yaml"), "--eps", "1e-4"],
  ["estimate", example("square.yaml"), example("square-network.json")],
  ["audit", "drm/equation-12", "--runs", "1"],
  ["experiment", ..."dow/table-2 --targets 2 --seeds 1 --epochs 1 --threads 8".split(" ")],
])("%s under ulimit -v", (...words) => {
  test("names the remedy, with no stack trace", () => {
    const { status, stderr } = underLimit(4_000_000, words);
    expect(stderr).toContain(`NODE_OPTIONS=${REMEDY}`);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(status).toBe(2);
  });

  test.runIf(process.allowedNodeEnvironmentFlags.has(REMEDY))("works with it, in too little room for threads", () => {
    const { status, stderr } = underLimit(2_000_000, words, REMEDY);
    expect(status, stderr).toBe(0);
  });
});
