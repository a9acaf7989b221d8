// The sizes of a planned run, from the theorem of docs/derivations/runnable.md. A plan that cannot be run is refused here.

import { boundQuantities } from "../../bounds/engine/evaluate.js";
import { givenTo, type PlanOptions } from "../../bounds/plans/options.js";
import { type Plan, plan } from "../../bounds/plans/plan.js";
import { runnableTheorem } from "../../bounds/runnable/theorem.js";
import { InputError } from "../../core/input-error.js";
import { optionName, phrase } from "../../core/phrase.js";
import type { Settings } from "../../training/run/settings.js";

const NETWORK_SIZES = ["d", "p", "m", "W", "L"] as const;
const TRAINING_SIZES = ["Ns", "T", "lambda", "zeta", "eps"] as const;
const DICTIONARY_SIZES = ["B0", "delta", "s", "tau", "J", "q"] as const;
const SIZES = [...NETWORK_SIZES, ...TRAINING_SIZES, ...DICTIONARY_SIZES];

/** In the theorem's letters. */
export type Sizes = Record<(typeof SIZES)[number], number>;

/** About a day's work, and about what one JSON file can hold. */
const MOST_OPERATIONS = 1e15;
const MOST_NEURONS = 2e6;

function requireAffordable({ m, W, Ns, T, operations }: Plan): void {
  if (Number(operations.value) <= MOST_OPERATIONS && Number(m.value) * Number(W.value) <= MOST_NEURONS) return;
  const demand = `${m.value} sub-networks of width ${W.value}, ${Ns.value} samples and ${T.value} steps`;
  const remedy = phrase`Raise ${optionName("eps")}, or ${optionName("smoothness")} if the solution allows it.`;
  throw new InputError(
    phrase`the runnable plan asks for ${demand}, past the limit of 1e15 operations and 2e6 neurons. ${remedy}`,
  );
}

/** Within this range, a product of two sizes is still far inside float64's. */
function asDouble(name: string, decimal: string): number {
  const value = Number(decimal);
  if (value > 1e-140 && value < 1e140) return value;
  throw new InputError(
    `the runnable plan works in float64 and needs ${name} between 1e-140 and 1e140, got ${decimal}; rescale the problem.`,
  );
}

export function prescribe(options: PlanOptions): { plan: Plan; sizes: Sizes } {
  const prescribed = plan({ ...options, mode: "runnable" }).plans.runnable as Plan;
  requireAffordable(prescribed);
  const values = boundQuantities(runnableTheorem, givenTo(runnableTheorem, options), { outputs: SIZES, digits: 20 });
  const sizes = Object.fromEntries(SIZES.map((name) => [name, asDouble(name, values[name].value)])) as Sizes;
  return { plan: prescribed, sizes };
}

/** The sizes under the names that every run's summary gives them. They describe the run, and do not steer it. */
export function asSettings({ d, m, W, L, Ns, T, lambda, zeta }: Sizes, seed: number): Settings {
  return {
    loss: "ritz",
    optimizer: "pgd",
    subnetworks: m,
    width: W,
    depth: L,
    activation: "tanh",
    layers: d === 1 ? `${W}:tanh` : `${W}:tanh,${d}:linear,${2 ** (d + 1)}:tanh`,
    samples: Ns,
    fresh: false,
    steps: T,
    schedule: "constant",
    seed,
    backend: "wasm",
    rescale: false,
    stepSize: lambda,
    eta: 0,
    zeta,
  };
}
