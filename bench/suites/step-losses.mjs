import { duration, judged, peer } from "../measure.mjs";
import { against, judgedStep, named, onThisNode, stepTimer, withMemory } from "../step-timing.mjs";

/** (d, W, L, N) of one network, one for each width. The kernels were not tuned on these. */
const sobolevShapes = [
  [1, 4, 4, 6144],
  [3, 8, 3, 5120],
  [2, 16, 4, 3072],
  [4, 32, 3, 2560],
  [6, 64, 4, 1536],
];
const adamShapes = [
  [2, 20, 2, 64],
  [2, 10, 5, 64],
];

export default async function* rows() {
  const time = await stepTimer();
  for (const [kind, name] of Object.entries({ h1: "H^1 regression", pinn: "PINN" })) {
    for (const shape of sobolevShapes) {
      const [d, W, L, n] = shape;
      const ours = time({ kind, d, m: 1, W, L, n });
      const jax = peer("sobolev_step.py", [kind, ...shape]);
      const versus = jax && against(named("JAX", jax), ours.seconds);
      const job = onThisNode(`${name} step, (d, W, L, N) = (${shape.join(", ")})`);
      yield { job, ours: withMemory(ours), ...versus, ...judgedStep(versus?.ratio, 2) };
    }
  }
  for (const shape of adamShapes) {
    const [d, W, L, n] = shape;
    const { seconds } = time({ kind: "adam", d, m: 1, W, L, n });
    const torch = peer("adam_step.py", shape);
    const versus = torch && against(named("PyTorch", torch), seconds);
    yield {
      job: onThisNode(`Adam step, ReLU, (d, W, L, batch) = (${shape.join(", ")})`),
      ours: duration(seconds),
      ...versus,
      ...judged(versus?.ratio, 10),
    };
  }
}
