import { readFileSync } from "node:fs";
import { audit } from "../../dist/index.js";
import { duration, inProject } from "../measure.mjs";

const inequalitiesIn = (name) => JSON.parse(readFileSync(inProject(`test/fixtures/prover/${name}.json`), "utf8"));

/** How many get the verdict, and the most CPU time that one of those takes. */
async function row(job, inequalities, verdict, least) {
  const times = [];
  for (const { claim, for: conditions, integers } of inequalities) {
    const start = process.cpuUsage();
    const { claims } = await audit({ claim, for: conditions, integer: integers });
    if (claims[0].verdict === verdict) times.push(process.cpuUsage(start).user / 1e6);
  }
  const slowest = Math.max(...times);
  return {
    job,
    ours: `${times.length} of ${inequalities.length}, the slowest in ${duration(slowest)}`,
    target: `${least}, 3 s each`,
    met: times.length >= least && slowest < 3,
  };
}

export default async function* rows() {
  const designed = inequalitiesIn("inequalities");
  const whereTruthIs = (wanted) => designed.filter(({ truth }) => truth === wanted);
  yield await row("`audit --claim`, true inequalities proved", whereTruthIs(true), "proved-on-range", 49);
  yield await row("`audit --claim`, false inequalities refuted", whereTruthIs(false), "refuted", 12);
  yield await row(
    "`audit --claim`, classical inequalities proved",
    inequalitiesIn("literature"),
    "proved-on-range",
    23,
  );
}
