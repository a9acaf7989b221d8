import { duration, peer } from "../measure.mjs";
import { against, judgedStep, named, onThisNode, stepTimer } from "../step-timing.mjs";

/** (d, m, W, L, N_s), one for each width. The kernels were not tuned on these. */
const shapes = [
  [3, 96, 4, 4, 2560],
  [4, 48, 8, 3, 3072],
  [2, 24, 16, 5, 1536],
  [6, 12, 32, 3, 2560],
  [5, 5, 64, 4, 1536],
];

const geometricMean = (ratios) => Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

export default async function* rows() {
  const time = await stepTimer();
  const ratios = { fastest: [], idiomatic: [] };
  for (const shape of shapes) {
    const [d, m, W, L, n] = shape;
    const { seconds } = time({ kind: "pgd", d, m, W, L, n });
    const jax = peer("pgd_step.py", shape);
    const versus = jax && against(named("JAX", jax), seconds);
    const job = onThisNode(`PGD step, (d, m, W, L, N_s) = (${shape.join(", ")})`);
    yield { job, ours: duration(seconds), ...versus, ...judgedStep(versus?.ratio, 1.5) };
    if (!jax) continue;
    ratios.fastest.push(versus.ratio);
    ratios.idiomatic.push(jax.idiomatic / seconds);
  }
  if (ratios.fastest.length === 0) return;
  const job = onThisNode("PGD step, geometric mean over widths 4 to 64");
  const ratio = geometricMean(ratios.fastest);
  yield { job, ours: "", peer: "JAX, the fastest form", ratio, ...judgedStep(ratio, 2.5) };
  yield { job, ours: "", peer: "JAX, the idiomatic form", ratio: geometricMean(ratios.idiomatic) };
}
