import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { canWidenVectors } from "../../../scripts/node-flags.mjs";
import { commandPath, scratchFolder } from "../../support/command.js";

/** The saved network, and whether V8 looked for pairs to join. */
function trained(steps, nodeFlags = []) {
  const folder = scratchFolder();
  const line = `train examples/square.yaml --subnetworks 8 --width 8 --samples 2048 --steps ${steps}`;
  const words = ["--trace-wasm-revectorize", ...nodeFlags, commandPath, ...line.split(" "), "--out", folder];
  const { status, stdout, stderr } = spawnSync(process.execPath, words, { encoding: "utf8", maxBuffer: 1 << 28 });
  expect(status, stderr).toBe(0);
  expect(stderr).not.toMatch(/revectorize|liftoff/);
  return { network: readFileSync(join(folder, "network.json"), "utf8"), hadFlag: stdout.includes("Begin revec") };
}

test.runIf(canWidenVectors)(
  "a run ends on the same bits with 256-bit vectors, without them, and after the probe",
  () => {
    const { network, hadFlag } = trained(100, ["--no-experimental-wasm-revectorize"]);
    expect(hadFlag).toBe(false);
    expect(trained(100, ["--experimental-wasm-revectorize", "--no-liftoff"])).toEqual({ network, hadFlag: true });
    expect(trained(100)).toEqual({ network, hadFlag: true });
  },
);

test.runIf(canWidenVectors)("a short run does without the probe", () => {
  expect(trained(5).hadFlag).toBe(false);
});
