// Times one kind of training step in a process of its own, and prints { seconds, megabytes }.
// It reaches below the library's interface, so step-timing.mjs bundles it first.
import { randomStream } from "../src/core/random.js";
import { parameterCount } from "../src/network/flat.js";
import { orderOf } from "../src/training/backends/backend.js";
import { wasmBackend } from "../src/training/backends/wasm/backend.js";
import { Descent } from "../src/training/optimisers/descent.js";
import { adamStep } from "../src/training/optimisers/updates.js";
import { median } from "./measure.mjs";

const { kind, d, m, W, L, n, least = 3 } = JSON.parse(process.argv[2]);
const stream = randomStream(0, "step");
const uniform = (count, low = 0, high = 1) => new Float64Array(count).map(() => stream.uniform(low, high));
const term = (density, count = n) => ({ points: uniform(count * d), weight: 1 / n, density });
const misfit = (count) => ({ scale: 1, target: uniform(count) });

const hidden = Array(L - 1).fill({ width: W, activation: kind === "adam" ? "relu" : "tanh" });
const architecture = { dimension: d, subnetworks: m, hidden };
const size = parameterCount(architecture);
const range = kind === "adam" ? W ** -0.5 : 1;
const start = uniform(size, -range, range).map((value, index) => (index < size - m ? value : value / m));

// The data and the constants are those of the scripts in bench/peers.
const { terms, ...rules } = {
  pgd: () => ({
    terms: [
      term({ value: { scale: uniform(n, 0.5, 1) }, gradient: { scale: 0.5 }, linear: uniform(n, -1, 1) }),
      term({ linear: uniform(n, -2 * d, 2 * d) }),
    ],
    eta: 10,
    zeta: 1e3,
  }),
  h1: () => ({ terms: [term({ value: misfit(n), gradient: misfit(n * d) })] }),
  pinn: () => ({ terms: [term({ residual: misfit(n) }), term({ value: misfit(n) })] }),
  adam: () => ({
    terms: [{ ...term({ value: misfit(10_000) }, 10_000), rows: new Int32Array(n) }],
    update: adamStep(new Float64Array(2 * size), 1e-8),
  }),
}[kind]();

const engine = await wasmBackend.create(architecture, { order: orderOf(terms[0].density) });
const { rows } = terms[0];
function objective(point, gradient, step) {
  for (let index = 0; index < (rows?.length ?? 0); index++) rows[index] = stream.index(10_000);
  // The gradient at the start is not timed, and on the largest job would take seconds.
  return engine.lossAndGradient(point, step === 0 ? [] : terms, gradient);
}
// The step size changes no work. A tiny one keeps random data from diverging.
const descent = new Descent({ objective, centre: start.slice(0, -m), stepSize: 1e-12, ...rules }, start);

const times = [];
for (const end = performance.now() + 500; times.length < least || performance.now() < end; ) {
  const begin = performance.now();
  if (!descent.advance()) throw new Error("The descent diverged.");
  times.push((performance.now() - begin) / 1000);
}
console.log(JSON.stringify({ seconds: median(times), megabytes: process.resourceUsage().maxRSS / 1024 }));
