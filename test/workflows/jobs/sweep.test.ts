import { expect, test, vi } from "vitest";
import { InputError } from "../../../src/core/input-error.js";
import { table2Trial } from "../../../src/workflows/deep-vs-wide/table-2-trial.js";
import { openSweep, runSweep } from "../../../src/workflows/jobs/sweep.js";

const job = "dow/table-2";
const settings = { targets: 4, seeds: 1, steps: 20, batch: 64, stepSize: 1e-3, seed: 1 };
const tasks = [0, 1, 2, 3].map((target) => ({ target, repeat: 0 }));

async function recorded(options, chosen = tasks) {
  const log = { texts: [], counts: [] };
  const results = await runSweep(job, settings, chosen, {
    onCheckpoint: (text) => log.texts.push(text),
    onProgress: (done) => log.counts.push(done),
    ...options,
  });
  return { ...log, results };
}

const straight = await recorded({ threads: 1 });

test("threads give what a direct call gives, in the tasks' order, and the same checkpoint", async () => {
  const started = vi.fn();
  process.on("worker", started);
  const spread = await recorded({ threads: 3 }).finally(() => process.off("worker", started));
  expect(started).toHaveBeenCalledTimes(3);
  expect(spread.results).toEqual(straight.results);
  expect(spread.results[2]).toEqual(await table2Trial(settings, tasks[2]));
  expect(spread.texts.at(-1)).toBe(straight.texts.at(-1));
  expect(spread.counts).toEqual([0, 1, 2, 3, 4]);
});

test("an aborted sweep saves what is finished, and resumes with the rest", async () => {
  const stop = new AbortController();
  let resume = "";
  const aborted = recorded({
    threads: 2,
    signal: stop.signal,
    onCheckpoint: (text) => (resume = text),
    onProgress: (done) => done === 1 && stop.abort(new Error("enough")),
  });
  await expect(aborted).rejects.toThrow("enough");
  const resumed = await recorded({ threads: 1, resume });
  expect(resumed.counts[0]).toBeGreaterThan(0);
  expect(resumed.counts[0]).toBeLessThan(4);
  expect(resumed.results).toEqual(straight.results);
});

test("later rounds do not repeat earlier tasks", async () => {
  const counts = [];
  const sweep = await openSweep(job, settings, {
    threads: 1,
    onProgress: (done, total) => counts.push(`${done}/${total}`),
  });
  await sweep.run([tasks[1], tasks[1]]);
  expect(await sweep.run(tasks.slice(0, 2)).finally(sweep.close)).toEqual(straight.results.slice(0, 2));
  expect(counts).toEqual(["0/1", "1/1", "1/2", "2/2"]);
});

test.each([
  ["other settings", { batch: 32 }, (text) => text, /made with batch = 64, but this run has 32/],
  ["a setting that it lacks", { epochs: 2 }, (text) => text, /made with epochs = none/],
  ["a cut", {}, (text) => text.slice(0, 200), /cut off/],
  ["an edit", {}, (text) => text.replace('"test":0.', '"test":1.'), /damaged or was edited/],
  ["another version", {}, (text) => text.replace('"version": 1', '"version": 2'), /has version 2/],
  ["another format", {}, () => "{}", /not a ritzbound-sweep file/],
])("a checkpoint with %s is refused and not overwritten", async (_, change, spoil, cause) => {
  const written = [];
  const options = { resume: spoil(straight.texts.at(-1)), onCheckpoint: (text) => written.push(text) };
  const refused = runSweep(job, { ...settings, ...change }, tasks, options);
  await expect(refused).rejects.toThrow(InputError);
  await expect(refused).rejects.toThrow(cause);
  expect(written).toEqual([]);
});

test("a job's failure reaches the caller", async () => {
  await expect(runSweep(job, { ...settings, batch: 0 }, tasks, { threads: 1 })).rejects.toThrow(/array length/i);
});
