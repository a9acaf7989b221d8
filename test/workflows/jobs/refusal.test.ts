import { writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join, resolve } from "node:path";
import workerThreads from "node:worker_threads";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { asFlag } from "../../../src/app/flag-spelling.js";
import { InputError } from "../../../src/core/input-error.js";
import { runSweep } from "../../../src/workflows/jobs/sweep.js";
import { expectRefusal, scratchFolder } from "../../support/command.js";

const REFUSING_JOB = `
  import { InputError } from "../../core/input-error.js";
  import { optionName, phrase } from "../../core/phrase.js";
  export async function runJob() {
    throw new InputError(phrase\`\${optionName("stepSize", 0.5)} is too large for \${optionName("initRange")}.\`);
  }`;

/** The real program of a thread, with a job that blames options. The real jobs have theirs checked beforehand. */
async function refusingWorker() {
  const outfile = join(scratchFolder(), "worker.mjs");
  const replaceJobs = {
    name: "replace-jobs",
    setup: (builder) => builder.onLoad({ filter: /[\\/]jobs\.ts$/ }, () => ({ contents: REFUSING_JOB })),
  };
  const entryPoints = [resolve("src/workflows/jobs/worker.ts")];
  await build({ entryPoints, outfile, bundle: true, platform: "node", format: "esm", plugins: [replaceJobs] });
  return outfile;
}

/** Until the test ends, every new thread runs this file. */
function startThreadsFrom(file) {
  const { Worker } = workerThreads;
  workerThreads.Worker = class extends Worker {
    constructor(_file, options) {
      super(file, options);
    }
  };
  syncBuiltinESMExports();
  onTestFinished(() => {
    workerThreads.Worker = Worker;
    syncBuiltinESMExports();
  });
}

test("a refusal leaves a thread with its options still data, which the command spells as flags", async () => {
  startThreadsFrom(await refusingWorker());
  const error = await runSweep("dow/table-2", {}, [{}], { threads: 1 }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.option).toBe("stepSize");
  expect(error.message).toBe("stepSize: 0.5 is too large for initRange.");
  expect(error.spelled(asFlag)).toBe("--step-size 0.5 is too large for --init-range.");
});

test("the command treats a refusal from a thread as bad input", () => {
  // The checks before the runs take too few points to meet the gap in h, but a pilot run meets it.
  const file = join(scratchFolder(), "gap.yaml");
  writeFileSync(file, "domain: {cube: 1}\nw: 1\nh: 1 + 1e-30*sqrt(x - 1e-3)\nneumann: 0\nexact: 1\n");
  expectRefusal(["calibrate", file, "--eps", "0.1", "--threads", "1"], /^calibrate: h = .* at /m);
});
