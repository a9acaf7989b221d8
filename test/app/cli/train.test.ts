import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test, vi } from "vitest";
import { commandPath, expectRefusal, ritzbound, ritzboundJson, scratchFolder } from "../../support/command.js";
import { fixture, fixturePath, largestGap, replayLine, weightsOf } from "../../support/training.js";

const read = (folder, name) => readFileSync(join(folder, name), "utf8");
const quick = "train examples/disc.yaml --samples 200 --threads 1";

test("a run leaves its network, history, plots and settings", () => {
  const out = scratchFolder();
  const result = ritzboundJson(`${quick} --steps 200 --seed 7 --out ${out}`);
  expect(readdirSync(out).sort()).toEqual([
    "checkpoint.json",
    "error.svg",
    "history.csv",
    "loss.svg",
    "network.json",
    "run.json",
    "solution.svg",
  ]);
  expect(result).toMatchObject({
    steps: 200,
    stopReason: "completed",
    settings: { seed: 7 },
    version: expect.any(String),
  });
  expect(result.errors.h1).toBeGreaterThan(result.errors.l2);
  expect(JSON.parse(read(out, "run.json"))).toEqual(result);
  expect(read(out, "history.csv").trim().split("\n")[201]).toMatch(`200,${result.loss},`);
  expect(result.loss).toBeLessThan(0);
  for (const plot of ["loss", "solution", "error"]) expect(read(out, `${plot}.svg`)).not.toMatch(/NaN|undefined/);
});

test("--resume needs neither --init nor --points again, and ends at JAX's result", () => {
  const out = scratchFolder();
  ritzboundJson(`${replayLine} --steps 10 --out ${out}`);
  const { loss } = ritzboundJson(`train ${fixturePath("pgd-replay/problem.yaml")} --resume --steps 30 --out ${out}`);
  const expected = fixture("pgd-replay/expected.json");
  expect(Math.abs(loss - expected.loss)).toBeLessThan(1e-10);
  expect(largestGap(weightsOf(JSON.parse(read(out, "network.json"))), weightsOf(expected.network))).toBeLessThan(1e-10);
});

test.each(["SIGINT", "SIGKILL"])("after %s, --resume ends bit for bit where an unbroken run does", async (signal) => {
  const [out, straight] = [scratchFolder(), scratchFolder()];
  const child = spawn(process.execPath, [commandPath, ...`${quick} --steps 1e9 --out ${out}`.split(" ")], {
    stdio: "ignore",
  });
  const exit = once(child, "exit");
  try {
    await vi.waitUntil(() => existsSync(join(out, "checkpoint.json")), { timeout: 60_000 });
  } finally {
    child.kill(signal);
  }
  expect(await exit).toEqual(signal === "SIGINT" ? [1, null] : [null, signal]);
  const steps = JSON.parse(read(out, "checkpoint.json")).state.progress.step + 50;
  ritzboundJson(`${quick} --steps ${steps} --resume --out ${out}`);
  ritzboundJson(`${quick} --steps ${steps} --out ${straight}`);
  for (const name of readdirSync(straight)) expect(read(out, name), name).toBe(read(straight, name));
});

test("another run is replaced only when that is asked, and never by bad input", () => {
  const out = scratchFolder();
  expectRefusal(`${quick} --resume --out ${out}`, /no checkpoint.json/);
  ritzboundJson(`${quick} --steps 3 --out ${out}`);
  const network = read(out, "network.json");
  expectRefusal(`${quick} --out ${out}`, /already holds.*--resume.*--overwrite/);
  expectRefusal(`${quick} --out ${out} --overwrite --width 0`, /--width must be a whole number/);
  expect(read(out, "network.json")).toBe(network);
  ritzboundJson(`${replayLine} --out ${out} --overwrite`);
  expect(readdirSync(out)).not.toContain("error.svg");
});

test("without --out, each run takes a new folder", () => {
  const cwd = scratchFolder();
  for (const _ of [1, 2])
    expect(
      ritzbound(["train", resolve("examples/interval.yaml"), "--steps", "1", "--explain"], { cwd }).stdout,
    ).toMatch(/relative H\^1 error/);
  expect(readdirSync(cwd).sort()).toEqual(["run", "run-2"]);
});

test("divergence exits 1, names the step and keeps a finite network", () => {
  const out = scratchFolder();
  const { status, stderr } = ritzbound(`${quick} --step-size 1e6 --eta 1e300 --zeta 1e300 --out ${out}`);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/diverged at step \d+/)]);
  expect(weightsOf(JSON.parse(read(out, "network.json"))).every(Number.isFinite)).toBe(true);
});
