import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { asFlag } from "../../../src/app/flag-spelling.js";
import { commandPath, expectRefusal, ritzbound, ritzboundJson, scratchFolder } from "../../support/command.js";

const libraryUrl = pathToFileURL(resolve("dist/index.js")).href;
// Long enough that jobs are still waiting when a signal arrives.
const small = "table dow/table-2 --targets 8 --seeds 1 --steps 3000";
const checkpointsIn = (cwd) => readdirSync(cwd).filter((file) => file.endsWith(".sweep.json"));
const finishedIn = (cwd) =>
  checkpointsIn(cwd).flatMap((file) => JSON.parse(readFileSync(join(cwd, file), "utf8")).state.finished).length;

/** Sends the signal as soon as more jobs than before are saved. */
async function interrupted(cwd, signal) {
  const before = finishedIn(cwd);
  const child = spawn(process.execPath, [commandPath, ...small.split(" "), "--threads", "1"], { cwd });
  const output = Promise.all([child.stdout, child.stderr].map(async (stream) => (await stream.toArray()).join("")));
  const ended = once(child, "close");
  while (child.exitCode === null && finishedIn(cwd) === before) await setTimeout(2);
  child.kill(signal);
  const [[status], [stdout, stderr]] = await Promise.all([ended, output]);
  return { status, stdout, stderr };
}

test("after Ctrl-C and after a kill, the same command ends with the built library's uninterrupted result", async () => {
  const cwd = scratchFolder();
  const stopped = await interrupted(cwd, "SIGINT");
  expect(stopped).toMatchObject({ status: 1, stdout: "" });
  expect(stopped.stderr).toContain(`interrupted after ${finishedIn(cwd)} of 8 jobs`);
  expect(await interrupted(cwd, "SIGKILL")).toMatchObject({ status: null, stdout: "" });
  const done = finishedIn(cwd);
  const { stdout, stderr } = ritzbound(`${small} --format json`, { cwd });
  expect(stderr).toContain(`${done} of 8 jobs are done`);
  expect(checkpointsIn(cwd)).toEqual([]);
  const library = await import(libraryUrl);
  expect(JSON.parse(stdout)).toEqual(
    await library.runTable2({ targets: 8, seeds: 1, steps: 3000, threads: 2, spelling: asFlag }),
  );
});

test.each([
  ["command", [commandPath, ..."table dow/table-2 --targets 2 --seeds 1 --steps 1 --threads 2".split(" ")]],
  [
    "library",
    ["-e", `import("${libraryUrl}").then((l) => l.runTable2({ targets: 2, seeds: 1, steps: 1, threads: 2 }))`],
  ],
])("the built %s finds its worker, and ends its threads", (_, words) => {
  const probe = 'data:text/javascript,process.on("worker", () => console.error("thread"))';
  const options = { cwd: scratchFolder(), encoding: "utf8", timeout: 110_000 };
  const { status, stderr } = spawnSync(process.execPath, ["--import", probe, ...words], options);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "thread\nthread\n" });
});

test.each([
  ["dow/table-2 --steps 5 --seeds 1", 4, "test_median", (result) => result.regimes[0].wide.test.median],
  [
    "dow/equal-size --steps 5 --parameters 60 --samples 20",
    3,
    "deep_test_median",
    (result) => result.cells[0].deep.test.median,
  ],
])("%s comes in every format from a named checkpoint, which other settings cannot use", (words, count, key, value) => {
  const options = { cwd: scratchFolder() };
  const line = `experiment ${words} --targets 1 --checkpoint kept.json`;
  const result = ritzboundJson(`${line} --plot out.svg`, options);
  expect(readFileSync(join(options.cwd, "out.svg"), "utf8")).toMatch(/<svg[\s\S]*estimated/);
  const [header, ...rows] = ritzbound(`${line} --format csv`, options)
    .stdout.trim()
    .split("\n")
    .map((row) => row.split(","));
  expect(rows).toHaveLength(count);
  expect(Number(rows[0][header.indexOf(key)])).toBe(value(result));
  for (const format of ["text", "markdown", "latex"])
    expect(ritzbound(`${line} --format ${format} --explain`, options).stdout).toMatch(/estimated[\s\S]*undecided/);
  expectRefusal(
    `${line} --seed 2`,
    /kept\.json was made with seed = 1, but this run has 2\. .* give --checkpoint another file/,
    options,
  );
});

test("bad input is refused before any training, and another file is left as it is", () => {
  const options = { cwd: scratchFolder() };
  writeFileSync(join(options.cwd, "mine.json"), "[1]");
  expectRefusal("table dow/table-2 --checkpoint mine.json", /mine\.json is not a ritzbound-sweep file/, options);
  expect(readFileSync(join(options.cwd, "mine.json"), "utf8")).toBe("[1]");
  expectRefusal("table dow/table-2 --checkpoint mine.json/below", /cannot write/, options);
  expectRefusal("table dow/table-2 --dim 3", /--dim does not enter dow\/table-2/, options);
  expectRefusal("table dow/equal-size --plot out.png", /\.svg/, options);
  expect(ritzboundJson("table").tables.map(({ id }) => id)).toEqual(
    expect.arrayContaining(["dow/table-2", "dow/equal-size"]),
  );
});
