import { trainRunnable } from "../../dist/index.js";
import { problemsFor, sizeTable } from "../../test/support/runnable.mjs";
import { commandPath, duration, inProject, peakMegabytes, ritzbound, scratchFolder, sideBySide } from "../measure.mjs";

const MOST_SAMPLES = 2e6;
const MOST_SECONDS = 5;
/** Holding the larger run's points alone would take 72 MB more. */
const MOST_GROWTH = 1.15;

async function* commandRows(folder) {
  const words = (flags) => [
    ...["train", inProject("examples/runnable.yaml"), "--out", folder, "--overwrite"],
    ...`--plan runnable --data-bound 2 ${flags}`.split(" "),
  ];
  const usual = words("--smoothness 3 --eps 0.01");
  const [seconds] = await sideBySide([() => ritzbound(usual)], 3);
  yield {
    job: "`train --plan runnable`, d = 2, n = 3, eps = 0.01: m = 16, N_s = 273,276, T = 21,070",
    ours: duration(seconds),
    target: `under ${MOST_SECONDS} s`,
    met: seconds < MOST_SECONDS,
  };
  const few = peakMegabytes([commandPath, ...usual]);
  const many = peakMegabytes([commandPath, ...words("--smoothness 4 --eps 0.001")]);
  yield {
    job: "Its peak memory at m = 16, with N_s = 273,276 and 1,767,109",
    ours: `${few.toFixed(0)} MB and ${many.toFixed(0)} MB`,
    target: "no growth with N_s (within 15%)",
    met: many <= MOST_GROWTH * few,
  };
}

export default async function* rows() {
  const folder = scratchFolder();
  yield* commandRows(folder);
  for (const row of sizeTable.filter(({ Ns }) => Ns <= MOST_SAMPLES)) {
    const { dim, smoothness, eps } = row;
    const runs = [];
    const start = performance.now();
    for (const problem of Object.values(problemsFor(row))) {
      runs.push(await trainRunnable(problem, { smoothness, eps, dataBound: 2 }));
    }
    const shares = runs.map(({ errors }) => errors.h1 ** 2 / eps);
    const each = duration((performance.now() - start) / 1000 / runs.length);
    yield {
      job: `\`trainRunnable\`, d = ${dim}, n = ${smoothness}, eps = ${eps}: squared errors on three problems`,
      ours: `${shares.map((share) => share.toPrecision(2)).join(", ")} times eps; ${each} each`,
      target: "at most eps, with a guarantee",
      met: shares.every((share) => share <= 1) && runs.every(({ guarantee, steps }) => guarantee && steps === row.T),
    };
  }
}
