import { execFileSync, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { evaluateNetwork } from "../../src/network/evaluation/evaluate.js";
import { readNetwork } from "../../src/network/files/read.js";
import { scratchFolder } from "../support/command.js";
import { blocksOf } from "./pages.js";

const hasPython = spawnSync("python3", ["--version"]).status === 0;

test.skipIf(!hasPython)("the PyTorch recipe saves the function of the modules, or refuses them", () => {
  const { code } = blocksOf("docs/pytorch.md").find((block) => block.code.includes("def save("));
  const definitions = code.slice(0, code.indexOf("\nx = "));
  const options = { input: definitions, cwd: scratchFolder(), encoding: "utf8" } as const;
  const { saved, refused } = JSON.parse(execFileSync("python3", [resolve("test/fixtures/torch-recipe.py")], options));
  expect(saved).toHaveLength(6 ** 3);
  for (const { file, value } of saved) {
    const [point] = evaluateNetwork({ network: readNetwork(file), points: [[0.25, 0.5]] }).points;
    expect(Number(point.value), file).toBeCloseTo(value, 10);
  }
  expect(refused).toEqual(Array(8).fill({ refusal: expect.any(String), wroteFile: false }));
});
