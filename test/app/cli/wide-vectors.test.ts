import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { canWidenVectors } from "../../../scripts/node-flags.mjs";
import { commandPath, scratchFolder } from "../../support/command.js";
import { replayLine } from "../../support/training.js";

function trainedNetwork(nodeFlags) {
  const folder = scratchFolder();
  const words = [...nodeFlags, commandPath, ...replayLine.split(" "), "--out", folder];
  const { status, stderr } = spawnSync(process.execPath, words, { encoding: "utf8" });
  expect(status, stderr).toBe(0);
  expect(stderr).not.toMatch(/revectorize|liftoff/);
  return readFileSync(join(folder, "network.json"), "utf8");
}

test.runIf(canWidenVectors)(
  "a run ends on the same bits with 256-bit vectors, without them, and after the probe",
  () => {
    const narrow = trainedNetwork(["--no-experimental-wasm-revectorize"]);
    expect(trainedNetwork(["--experimental-wasm-revectorize", "--no-liftoff"])).toBe(narrow);
    expect(trainedNetwork([])).toBe(narrow);
  },
);
