import { duration, peer } from "../measure.mjs";
import { against, named, stepTimer } from "../step-timing.mjs";

/** (d, m, W, L, N_s). The kernels were not tuned on the second group. */
const pgdShapes = {
  tuned: [
    [1, 16, 4, 3, 256],
    [2, 64, 8, 4, 2048],
    [3, 512, 8, 4, 4096],
    [5, 128, 16, 5, 2048],
    [10, 64, 32, 6, 2048],
  ],
  untuned: [
    [2, 200, 5, 2, 1024],
    [4, 30, 11, 7, 1536],
    [50, 10, 20, 3, 1024],
    [3, 3, 70, 4, 1024],
  ],
};

const geometricMean = (ratios) => Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

export default async function* rows() {
  const time = await stepTimer();
  for (const [group, shapes] of Object.entries(pgdShapes)) {
    const ratios = { fastest: [], idiomatic: [] };
    for (const shape of shapes) {
      const [d, m, W, L, n] = shape;
      const { seconds } = time({ kind: "pgd", d, m, W, L, n });
      const jax = peer("pgd_step.py", ["jax", ...shape]);
      const torch = peer("pgd_step.py", ["torch", ...shape]);
      const versus = jax && against([...named("JAX", jax), ...named("PyTorch", torch)], seconds, 1);
      yield {
        job: `PGD step, (d, m, W, L, N_s) = (${shape.join(", ")})`,
        ours: duration(seconds),
        target: "1x",
        ...versus,
      };
      if (!jax) continue;
      ratios.fastest.push(versus.ratio);
      ratios.idiomatic.push(jax.idiomatic / seconds);
    }
    for (const [form, least] of ratios.fastest.length > 0 ? Object.entries({ fastest: 2, idiomatic: 5 }) : []) {
      const ratio = geometricMean(ratios[form]);
      const job = `PGD step, geometric mean over the ${group} shapes`;
      yield { job, ours: "", peer: `the ${form} form`, ratio, target: `${least}x`, met: ratio >= least };
    }
  }
}
