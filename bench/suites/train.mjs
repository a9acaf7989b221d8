import { duration, inProject, ritzbound, scratchFolder } from "../measure.mjs";

const SEEDS = [1, 2, 3];

function timedRun(example, flags) {
  const out = scratchFolder();
  const words = ["train", inProject(`examples/${example}.yaml`), "--out", out, "--format", "json", ...flags.split(" ")];
  const start = performance.now();
  const { errors } = JSON.parse(ritzbound(words));
  return { ...errors, seconds: (performance.now() - start) / 1000 };
}

export default async function* rows() {
  for (const example of ["interval", "square", "disc", "poisson", "regression"]) {
    const runs = SEEDS.map((seed) => timedRun(example, `--seed ${seed}`));
    const seconds = Math.max(...runs.map((run) => run.seconds));
    const error = Math.max(...runs.map((run) => run.relativeH1));
    yield {
      job: `\`train examples/${example}.yaml\`, worst of ${SEEDS.length} seeds`,
      ours: `${duration(seconds)}, relative H¹ error ${error.toPrecision(2)}`,
      target: "under 0.1 within 20 s",
      met: error < 0.1 && seconds < 20,
    };
  }
  for (const network of ["--layers 32:relu2 --steps 8000", "--layers 32,32 --steps 40000"]) {
    const flags = `--loss ritz --penalty 500 --schedule cosine ${network}`;
    const { seconds, relativeL2 } = timedRun("laplace-10d", flags);
    yield {
      job: `\`train examples/laplace-10d.yaml ${flags}\``,
      ours: `${duration(seconds)}, relative L² error ${relativeL2.toExponential(1)}`,
      target: "at most 4.4e-3",
      met: relativeL2 <= 4.4e-3,
    };
  }
}
