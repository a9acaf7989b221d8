import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { writeNetwork } from "../../../src/network/files/write.js";
import { expectRefusal, ritzbound, ritzboundJson, scratchFolder } from "../../support/command.js";

const square = resolve("examples/square.yaml");

test("solve writes a network whose bound estimate confirms, and replaces a run only when asked", () => {
  const out = scratchFolder();
  const line = ["solve", square, "--eps", "1e-12", "--out", out];
  const result = ritzboundJson(line);
  expect(result.reached).toBe(true);
  expect(result.errorBound).toBeLessThanOrEqual(1e-6);
  expect(result.errors.h1).toBeLessThan(result.errorBound);
  expect(JSON.parse(readFileSync(join(out, "run.json"), "utf8"))).toEqual(result);
  const file = join(out, "network.json");
  const again = ritzboundJson(["estimate", square, file]);
  expect(again.errors.h1 / result.errors.h1).toBeCloseTo(1, 2);
  expect(again.errorBound).toBeGreaterThan(again.errors.h1);

  const saved = readFileSync(file, "utf8");
  writeFileSync(join(out, "checkpoint.json"), "{}");
  writeFileSync(join(out, "notes.txt"), "mine");
  expectRefusal(line, /already holds checkpoint.json. Give --overwrite/);
  expectRefusal([...line, "--overwrite", "--eps", "-1"], /--eps must be positive/);
  expect(readFileSync(file, "utf8")).toBe(saved);
  const { status, stdout } = ritzbound([...line, "--overwrite", "--eps", "0.01", "--explain"]);
  expect(status).toBe(0);
  expect(stdout.replace(/\s+/g, " ")).toMatch(/not the algorithm of DRM Revisited.*enclosed rigorously/);
  expect(readFileSync(file, "utf8")).not.toBe(saved);
  expect(readdirSync(out).sort()).toEqual(["error.svg", "network.json", "notes.txt", "run.json", "solution.svg"]);
});

test("a target out of reach exits 1, and the best network is kept", () => {
  const cwd = scratchFolder();
  const { status, stdout, stderr } = ritzbound(["solve", square, "--eps", "1e-40", "--format", "json"], { cwd });
  expect(status).toBe(1);
  expect(stderr).toMatch(/not reached: rounding in float64/);
  expect(JSON.parse(stdout)).toMatchObject({ reached: false, stopReason: "rounding" });
  expect(readdirSync(join(cwd, "run"))).toContain("network.json");
});

test("an unreliable estimate says so and exits 1", () => {
  const folder = scratchFolder();
  const problem = join(folder, "spike.yaml");
  const network = join(folder, "network.json");
  const layers = [{ weights: [[1, 0, 0, 0]], biases: [0], activation: "linear" }];
  writeFileSync(network, writeNetwork({ subnetworks: [{ coefficient: 1, layers }] }));
  writeFileSync(problem, "domain: { cube: 4 }\nw: 1\nh: exp(-1e9*(x1 - 0.3)^2)\nneumann: 0\n");
  const { status, stdout, stderr } = ritzbound(["estimate", problem, network, "--explain"]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/UNRELIABLE/);
  expect(stdout).not.toMatch(/error at most|bound/);
  expect(stderr).toMatch(/than the samples saw/);
  const screen = ritzbound(["estimate", problem, network]).stdout;
  expect(screen).toMatch(/^An UNRELIABLE/);
  expect(screen).not.toMatch(/error at most|\bbound/);
});
