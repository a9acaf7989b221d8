// The four theorems that a plan can rest on, each as a bound whose outputs are the sizes of a plan.
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { choose } from "../../core/choice.js";
import { optionName, type Place, phrase, type Wording } from "../../core/phrase.js";
import { explicitTheorem } from "../drm/chain/explicit-theorem.js";
import { printedTheorem } from "../drm/chain/printed-theorem.js";
import type { Norm, Variant } from "../drm/chain/variant.js";
import { type Bound, step } from "../engine/definition.js";
import { runnableTheorem } from "../runnable/theorem.js";

/** The options on which it depends whether a mode applies. */
interface Setting {
  readonly dim: RealInput;
  readonly smoothness: RealInput;
  readonly volume?: RealInput;
  readonly surface?: RealInput;
}

interface Mode {
  readonly summary: string;
  /** Each defines the sizes of a plan, `fail`, `operations`, and `trivial`: the eps from which it says nothing. */
  readonly bounds: Readonly<Record<Norm, Bound>>;
  /** The condition that these options break, if any. Each is known to lie in its range. */
  readonly brokenCondition?: (real: RealArithmetic, setting: Setting) => Wording | undefined;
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

const printed = planBound(printedTheorem, [...sizes, "C1", "C2", "C3", "squaredError"]);
const runnable = planBound(runnableTheorem, runnableTheorem.outputs);

function brokenRunnableCondition(real: RealArithmetic, setting: Setting): Wording | undefined {
  const { volume, surface } = setting;
  const read = (option: string, given: RealInput) => real.read(optionName(option), given);
  const d = Math.round(real.approximate(read("dim", setting.dim)));
  const n = Math.round(real.approximate(read("smoothness", setting.smoothness)));
  if (d > 3) return phrase`it needs d <= 3, got ${optionName("dim", d)}`;
  if (n < d) return phrase`it needs n >= d, got ${optionName("smoothness", n)} with d = ${d}`;
  if (volume !== undefined && real.less(read("volume", volume), real.fromNumber(1))) {
    return phrase`it needs the unit cube, whose volume is 1, got ${optionName("volume", String(volume))}`;
  }
  if (surface !== undefined && real.less(read("surface", surface), real.fromNumber(2 * d))) {
    return phrase`it needs the unit cube, whose surface is ${2 * d}, got ${optionName("surface", String(surface))}`;
  }
  return undefined;
}

export type ModeName = "printed" | "repaired" | "sharp" | "runnable";

export const planModes: Readonly<Record<ModeName, Mode>> = {
  printed: { summary: "Theorem 1 as the paper states it", bounds: { H: printed, sup: printed } },
  repaired: explicitMode("repaired", "the paper's argument, mended, with every constant written out"),
  sharp: explicitMode("sharp", "the paper's argument with each step tightened"),
  runnable: {
    summary: "our own theorem, for descent from a dictionary of tanh networks",
    bounds: { H: runnable, sup: runnable },
    brokenCondition: brokenRunnableCondition,
  },
};

export const modeNames = Object.keys(planModes) as ModeName[];

/** The modes that were asked for, in their usual order; undefined for "all", which leaves the choice open. */
export function readModeList(place: Place, given: string | readonly string[]): ModeName[] | undefined {
  const words = String(given).split(",");
  const chosen = words.map((word) => choose(place, word, [...modeNames, "all"]));
  return chosen.includes("all") ? undefined : modeNames.filter((name) => chosen.includes(name));
}
