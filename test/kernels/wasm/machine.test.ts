import { spawnSync } from "node:child_process";
import { describe, expect, onTestFinished, test } from "vitest";
import { InputError } from "../../../src/core/input-error.js";
import {
  broadcast,
  equal,
  type Int,
  load,
  loop,
  routine,
  store,
  times,
  when,
} from "../../../src/kernels/wasm/assembler.js";
import { createMachine } from "../../../src/kernels/wasm/machine.js";
import { add, constant } from "../../../src/kernels/wasm/pairs.js";
import { startPool } from "../../../src/kernels/wasm/pool.js";
import { commandPath, scratchFolder } from "../../support/command.js";

const LARGE_JOB = 1e9;
const TASKS = 64;
const ON_WORKERS = 16 * TASKS;

/** Slow enough that a worker gets a share. */
const increment = (at: Int) => loop(0, 1000, 1, () => store(at, 0, add(load(at), 1)));
const write = () => ({
  count: routine((task, thread) => {
    increment(times(task, 16));
    when(thread, () => store(ON_WORKERS, 0, constant(1)));
  }),
  trapOnWorkers: routine((task, thread) =>
    when(
      equal(thread, 0),
      () => increment(times(task, 16)),
      () => store(0, 0, broadcast(2 ** 31)),
    ),
  ),
});

async function machineWith(threads) {
  const machine = await createMachine({ key: "test", write, bytes: 4096, threads });
  onTestFinished(machine.dispose);
  return machine;
}

/** Workers start in their own time, so a test repeats its job until one has joined. */
function repeatUntil(done, job) {
  let rounds = 0;
  for (const end = Date.now() + 60_000; !done() && Date.now() < end; rounds++) job();
  return rounds;
}

test("a disposed machine hands its memory to the next one that it fits, and to no other", async () => {
  const open = (bytes, threads = 1) => createMachine({ key: "test", write, bytes, threads, recycled: true });
  // This takes whatever an earlier test has left.
  await open(2 ** 16);
  const first = await open(2 ** 18);
  first.dispose();
  const second = await open(2 ** 17);
  expect(second.numbers.buffer).toBe(first.numbers.buffer);
  // A second disposal must not offer what is in use again.
  first.dispose();
  expect((await open(2 ** 17)).numbers.buffer).not.toBe(second.numbers.buffer);
  second.dispose();
  const larger = await open(2 ** 19);
  expect([larger.numbers.byteLength, second.numbers.byteLength]).toEqual([2 ** 19, 2 ** 18]);
  larger.dispose();
  expect((await open(2 ** 17, 2)).numbers.buffer).toBeInstanceOf(SharedArrayBuffer);
});

describe("threads", () => {
  test("workers take tasks, and every task of every job runs exactly once", async () => {
    const { run, numbers } = await machineWith(3);
    const job = () => run("count", TASKS, LARGE_JOB);
    const rounds = repeatUntil(() => numbers[ON_WORKERS / 8] === 1, job);
    for (let round = 0; round < 200; round++) job();
    expect(numbers[ON_WORKERS / 8]).toBe(1);
    expect(new Set(numbers.subarray(0, 2 * TASKS))).toEqual(new Set([1000 * (rounds + 200)]));
  });

  test("workers pass to the next machine with the same kernels and memory, and else end", async () => {
    // Node announces a worker in the next tick, and those of earlier tests must not count.
    const announcements = () => new Promise((resume) => process.nextTick(resume));
    await announcements();
    const workers = [];
    const note = (worker) => workers.push(worker);
    process.on("worker", note);
    onTestFinished(() => void process.off("worker", note));
    async function workersAfterJob(key) {
      const { run, numbers, dispose } = await createMachine({ key, write, bytes: 4096, threads: 2, recycled: true });
      numbers.fill(0);
      const job = () => run("count", TASKS, LARGE_JOB);
      const rounds = repeatUntil(() => numbers[ON_WORKERS / 8] === 1, job);
      expect(new Set(numbers.subarray(0, 2 * TASKS))).toEqual(new Set([1000 * rounds]));
      await announcements();
      dispose();
      return workers.length;
    }
    expect(await workersAfterJob("one")).toBe(1);
    expect(await workersAfterJob("one")).toBe(1);
    expect(await workersAfterJob("two")).toBe(2);
    await expect.poll(() => workers.map(({ threadId }) => threadId), { timeout: 20_000 }).toEqual([-1, -1]);
  });

  test("a kernel that fails on a worker throws in the caller, and the next job runs", async () => {
    const { run, numbers } = await machineWith(2);
    const failing = () => run("trapOnWorkers", TASKS, LARGE_JOB);
    expect(() => repeatUntil(() => false, failing)).toThrow(/kernel failed/);
    numbers.fill(0);
    run("count", TASKS, LARGE_JOB);
    expect(new Set(numbers.subarray(0, 2 * TASKS))).toEqual(new Set([1000]));
  });

  test("when no thread can start, the caller does all the work", () => {
    class Refused {
      constructor() {
        throw new Error("EAGAIN");
      }
    }
    const done = [];
    startPool(Refused, {}, [(task, thread) => done.push([task, thread])], 4).run(0, 2);
    expect(done).toEqual([
      [0, 0],
      [1, 0],
    ]);
  });
});

describe("bundled workers run without error, and let the process end", () => {
  /** Holds the process until the worker is up, then long enough to hear of its failure. */
  const watch = `process.on("worker", (worker) => {
    const hold = setInterval(() => {}, 1000);
    worker.on("error", (error) => console.error("worker:", String(error)));
    worker.on("online", () => { console.error("worker: online"); setTimeout(() => clearInterval(hold), 200); });
  });`;
  function expectOneWorker(words) {
    const hook = `data:text/javascript,${encodeURIComponent(watch)}`;
    const { status, stderr } = spawnSync(process.execPath, ["--import", hook, ...words], {
      encoding: "utf8",
      timeout: 60_000,
    });
    expect({ status, events: stderr.match(/^worker:.*/gm) }).toEqual({ status: 0, events: ["worker: online"] });
  }

  test("in the library, with an engine that nobody disposes of", () => {
    const script = `
      import { openTraining } from "./dist/index.js";
      const problem = { domain: { cube: 2 }, w: 1, h: "x", neumann: 0 };
      const sizes = { subnetworks: 16, width: 8, depth: 3, samples: 1000, eta: 1, stepSize: 1e-6 };
      const training = await openTraining(problem, { ...sizes, threads: 2 });
      for (let step = 0; step < 10; step++) training.advance();`;
    expectOneWorker(["--input-type=module", "-e", script]);
  });

  test("in the command", () => {
    const sizes = "--subnetworks 16 --width 8 --depth 3 --samples 1000 --eta 1 --step-size 1e-6 --steps 10 --threads 2";
    expectOneWorker([commandPath, "train", "examples/square.yaml", ...sizes.split(" "), "--out", scratchFolder()]);
  });
});

test("more than 4 GiB is refused before anything is allocated", async () => {
  await expect(createMachine({ key: "test", write, bytes: 2 ** 33, threads: 1 })).rejects.toThrow(InputError);
});
