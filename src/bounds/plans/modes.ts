import type { RealInput } from "../../arithmetic/exact/read-real.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { choose } from "../../core/choice.js";
import { explicitTheorem } from "../drm/chain/explicit-theorem.js";
import { printedTheorem } from "../drm/chain/printed-theorem.js";
import { type Norm, norms, type Variant } from "../drm/chain/variant.js";
import { type Bound, step } from "../engine/definition.js";
import { runnableTheorem } from "../runnable/theorem.js";
import type { PlanOptions } from "./options.js";

interface Mode {
  readonly summary: string;
  /** Each defines the sizes of a plan, `fail`, `operations`, and `trivial`: the eps from which it says nothing. */
  readonly bounds: Readonly<Record<Norm, Bound>>;
  /** The condition that these options break, if any. Each is known to lie in its range. */
  readonly brokenCondition?: (real: RealArithmetic, options: PlanOptions) => string | undefined;
}

/** The sizes that Theorem 1 sets. */
const sizes = ["W", "L", "zeta", "B", "eta", "m", "T", "lambda", "Ns"];

const summarySteps = [
  step("h1Error", "sqrt(eps)", "the H^1 error itself", "\\sqrt{\\varepsilon}"),
  step("years", "operations/(1e18*31557600)", "years at 10^18 operations a second"),
];

function planBound(bound: Bound, quantities: readonly string[]): Bound {
  const outputs = [...quantities, "eps", "h1Error", "fail", "operations", "years", "trivial"];
  return { ...bound, steps: [...bound.steps, ...summarySteps], outputs };
}

function explicitMode(variant: Variant, summary: string): Mode {
  const details = [...sizes, "N", "mbar", "R", "Q", "delta", "p0", "tau", "xi"];
  const { H, sup } = explicitTheorem[variant];
  return { summary, bounds: { H: planBound(H, details), sup: planBound(sup, details) } };
}

const printed = planBound(printedTheorem, [...sizes, "C1", "C2", "C3"]);
const runnable = planBound(runnableTheorem, runnableTheorem.outputs);

function offTheCube(real: RealArithmetic, { dim, smoothness, volume, surface }: PlanOptions): string | undefined {
  const [d, n] = [dim, smoothness].map((order) => Math.round(real.approximate(real.read("an order", order))));
  const isBelow = (flag: string, given: RealInput | undefined, least: number) =>
    given !== undefined && real.less(real.read(flag, given), real.fromNumber(least));
  if (d > 3) return `it needs d <= 3, got --dim ${d}`;
  if (n < d) return `it needs n >= d, got --smoothness ${n} with d = ${d}`;
  if (isBelow("--volume", volume, 1)) return `it needs the unit cube, whose volume is 1, got --volume ${volume}`;
  if (isBelow("--surface", surface, 2 * d))
    return `it needs the unit cube, whose surface is ${2 * d}, got --surface ${surface}`;
  return undefined;
}

export type ModeName = "printed" | "repaired" | "sharp" | "runnable";

export const planModes: Readonly<Record<ModeName, Mode>> = {
  printed: { summary: "Theorem 1 as the paper states it", bounds: { H: printed, sup: printed } },
  repaired: explicitMode("repaired", "the paper's argument, mended, with every constant written out"),
  sharp: explicitMode("sharp", "the same argument with each step tightened"),
  runnable: {
    summary: "our own theorem, for descent from a dictionary of tanh networks",
    bounds: { H: runnable, sup: runnable },
    brokenCondition: offTheCube,
  },
};

export const modeNames = Object.keys(planModes) as ModeName[];

export const readNorm = ({ norm = "H" }: Pick<PlanOptions, "norm">): Norm => choose("--norm", norm, norms);

/** The modes that were asked for, in their usual order; undefined if the choice is left open. */
export function readModes({ mode }: Pick<PlanOptions, "mode">): ModeName[] | undefined {
  if (mode === undefined) return undefined;
  const words = String(mode).split(",");
  const chosen = words.map((word) => choose("--mode", word, [...modeNames, "all"]));
  return chosen.includes("all") ? undefined : modeNames.filter((name) => chosen.includes(name));
}
