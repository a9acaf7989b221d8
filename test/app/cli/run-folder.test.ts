import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  contentsOf,
  expectRefusal,
  inShell,
  ritzboundJson,
  scratchFolder,
  startRitzbound,
} from "../../support/command.js";

const interval = resolve("examples/interval.yaml");
const train = `train ${interval} --subnetworks 2 --samples 16 --threads 1`;
const solve = `solve ${interval} --eps 1e-6 --threads 1`;
const appears = (...path) => vi.waitUntil(() => existsSync(join(...path)), { timeout: 60_000 });

test("commands that start together take a folder each", async () => {
  const cwd = scratchFolder();
  const lines = [`${train} --steps 2 --seed 1`, `${train} --steps 2 --seed 2`, solve];
  const ends = await Promise.all(lines.map((line) => startRitzbound(line, cwd).ended));
  expect(ends.map(({ status }) => status)).toEqual([0, 0, 0]);
  expect(new Set(readdirSync(cwd).map((folder) => contentsOf(join(cwd, folder))["network.json"])).size).toBe(3);
});

test("a checkpoint that one experiment is using is refused to another", async () => {
  const cwd = scratchFolder();
  const line = "experiment dow/table-2 --threads 1 --checkpoint jobs.json";
  const { child, ended } = startRitzbound(line, cwd);
  await appears(cwd, "jobs.json");
  expectRefusal(line, /jobs.json is in use/, { cwd });
  child.kill("SIGKILL");
  await ended;
});

test("a killed --overwrite leaves the old run whole, and the new one to resume", async () => {
  const cwd = scratchFolder();
  ritzboundJson(`${train} --steps 2`, { cwd });
  const before = contentsOf(join(cwd, "run"));
  const { child, ended } = startRitzbound(`${train} --steps 1e9 --seed 5 --overwrite`, cwd);
  await appears(cwd, "run/next-checkpoint.json");
  child.kill("SIGKILL");
  await ended;
  const after = contentsOf(join(cwd, "run"));
  expect(after).toMatchObject(before);
  const steps = JSON.parse(after["next-checkpoint.json"]).state.progress.step + 1;
  expect(ritzboundJson(`${train} --resume --steps ${steps}`, { cwd }).settings.seed).toBe(5);
  expect(readdirSync(join(cwd, "run"))).toEqual(Object.keys(before));
});

describe.skipIf(process.platform === "win32")("on POSIX", () => {
  test("a folder in use is refused, and Ctrl-C prints a command that quotes it", async () => {
    const cwd = scratchFolder();
    const inFolder = (line) => [...line.split(" "), "--out", "my run"];
    const { child, ended } = startRitzbound(inFolder(`${train} --steps 1e9`), cwd);
    await appears(cwd, "my run/checkpoint.json");
    for (const line of [`${train} --resume`, `${solve} --overwrite`])
      expectRefusal(inFolder(line), /my run is in use by another command/, { cwd });
    child.kill("SIGINT");
    expect((await ended).stderr).toMatch(/--resume --out 'my run'\n/);
  });

  test("a failed write loses no file of the run, early or late", () => {
    const cwd = scratchFolder();
    ritzboundJson(`${train} --steps 2`, { cwd });
    const before = contentsOf(join(cwd, "run"));
    const overwrite = `train ${interval} --samples 16 --threads 1 --steps 3 --init run/network.json --overwrite`;
    const resume = `${train} --steps 3 --resume`;
    const tooLarge = { status: 2, stderr: expect.stringMatching(/file too large/) };
    for (const line of [overwrite, resume, `${solve} --overwrite`]) {
      expect(inShell(`ulimit -f 1; ritzbound ${line}`, cwd)).toMatchObject(tooLarge);
      expect(contentsOf(join(cwd, "run"))).toEqual(before);
    }
    // This leaves room for the checkpoint and the network, but not for a plot.
    for (const line of [resume, overwrite]) {
      expect(inShell(`ulimit -f 8; ritzbound ${line}`, cwd).stderr).toMatch(/\.svg: file too large.*--resume/);
      expect(contentsOf(join(cwd, "run"))).toMatchObject(before);
    }
  });
});

test("an --overwrite that diverges leaves the earlier run", () => {
  const cwd = scratchFolder();
  ritzboundJson(`${train} --steps 5 --out r`, { cwd });
  const before = contentsOf(join(cwd, "r"));
  const { status, stderr } = inShell(`ritzbound ${train} --optimizer adam --step-size 1e200 --overwrite --out r`, cwd);
  expect([status, stderr]).toEqual([1, expect.stringContaining("the earlier run in r is kept")]);
  expect(contentsOf(join(cwd, "r"))).toMatchObject(before);
});

test("an --overwrite that is interrupted leaves the earlier run, and can be resumed", async () => {
  const cwd = scratchFolder();
  ritzboundJson(`${train} --steps 5 --out r`, { cwd });
  const before = contentsOf(join(cwd, "r"));
  const { child, ended } = startRitzbound(`${train} --steps 1e12 --overwrite --out r`, cwd);
  await appears(cwd, "r", "next-checkpoint.json");
  child.kill("SIGINT");
  const { status, stderr } = await ended;
  expect(status).toBe(1);
  expect(contentsOf(join(cwd, "r"))).toMatchObject(before);
  const steps = Number(/after step (\d+)/.exec(stderr)[1]) + 1;
  expect(ritzboundJson(`train ${interval} --resume --out r --steps ${steps}`, { cwd }).steps).toBe(steps);
});

test("a run does not replace its own problem file", () => {
  const cwd = scratchFolder();
  inShell(`mkdir r && cp ${interval} r/run.json`, cwd);
  expectRefusal("train r/run.json --out r --overwrite", /its own problem file/, { cwd });
});

test("a sweep whose result cannot be printed keeps its finished jobs", () => {
  const cwd = scratchFolder();
  const sweep = "ritzbound experiment dow/table-2 --targets 2 --seeds 1 --steps 2 --threads 1";
  const full = inShell(`head -c 102400 /dev/zero > log; ulimit -f 100; ${sweep} >> log`, cwd);
  expect(full.status).toBe(2);
  expect(inShell(sweep, cwd).stderr).toContain("2 of 2 jobs are done");
  expect(readdirSync(cwd)).toEqual(["log"]);
});

test("--out may not name the file that receives the output", () => {
  const cwd = scratchFolder();
  const { status, stderr } = inShell(
    "printf old > n.json; ritzbound construct square --eps 0.1 --out n.json >> n.json",
    cwd,
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining("also where the output is redirected")]);
  expect(contentsOf(cwd)).toEqual({ "n.json": "old" });
});

test.skipIf(!existsSync("/dev/shm"))("nor may it name such a file under /dev", () => {
  const cwd = mkdtempSync("/dev/shm/ritzbound-");
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const line = `printf old > n.json; ritzbound construct square --eps 0.1 --out ${cwd}/n.json >> n.json`;
  expect(inShell(line, cwd).status).toBe(2);
  expect(contentsOf(cwd)).toEqual({ "n.json": "old" });
});

test("a pipe as --checkpoint gets one checkpoint, from which the sweep resumes", () => {
  const cwd = scratchFolder();
  const sweep = "ritzbound experiment dow/table-2 --targets 2 --seeds 1 --steps 2 --threads 1";
  expect(inShell(`${sweep} --checkpoint /dev/fd/3 3>&1 > result.txt | cat > saved.json`, cwd).stderr).toBe("");
  expect(inShell(`${sweep} --checkpoint saved.json`, cwd).stderr).toContain("2 of 2 jobs are done");
});
