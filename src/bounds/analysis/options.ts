// The options of the analyses. They stand apart, so that a command can list its flags without loading the analyses.
import { digitsOption } from "../../arithmetic/common-options.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { InputError, quote } from "../../core/input-error.js";
import { checkedLater, type OptionTable, yesOrNo } from "../../core/options.js";
import { optionName, type Place, phrase } from "../../core/phrase.js";
import { isMapping } from "../../core/structure.js";

/** Formulas by the names of the steps, or texts such as "Q=1; R=2*M". */
export type Replacements = Readonly<Record<string, RealInput>> | string | readonly string[];

function readReplacements(place: Place, given: Replacements): Record<string, string> {
  if (isMapping(given)) return Object.fromEntries(Object.entries(given).map(([name, value]) => [name, String(value)]));
  const formulas = new Map<string, string>();
  for (const text of [given].flat().flatMap((texts) => String(texts).replace(/;\s*$/, "").split(";"))) {
    const [name, formula, ...others] = text.split("=").map((part) => part.trim());
    if (!name || !formula || others.length > 0) {
      throw new InputError(
        phrase`${place} must be NAME=FORMULA, such as "Q=1", with ; between two, got ${quote(text)}.`,
      );
    }
    if (formulas.has(name)) throw new InputError(phrase`${place} sets ${name} twice.`);
    formulas.set(name, formula);
  }
  return Object.fromEntries(formulas);
}

export const whatIfOptions = {
  set: {
    read: readReplacements,
    placeholder: "step=formula",
    help: "replace a step, and show the values before and after; may be repeated",
  },
  sensitivity: { read: yesOrNo, help: "show which quantities make up the logarithm of each result" },
} satisfies OptionTable;

export const planAnalysisOptions = {
  ...whatIfOptions,
  rates: { read: yesOrNo, help: "give each size as eps^-p log(1/eps)^q" },
} satisfies OptionTable;

export const theoremPlanOptions = {
  eps: { read: checkedLater<RealInput>(), placeholder: "eps", help: "the error to reach", required: true },
  digits: digitsOption,
  explain: { read: yesOrNo, help: "show the derivation, step by step" },
  ...planAnalysisOptions,
} satisfies OptionTable;

const trimmed = (_place: Place, given: string) => String(given).trim();

export const solveOptions = {
  solve: { read: trimmed, placeholder: "input", help: "find the least value of this input that meets the target" },
  target: { read: checkedLater<RealInput>(), placeholder: "value", help: "the most that the output may be" },
  output: {
    read: trimmed,
    placeholder: "name",
    help: phrase`the output that ${optionName("target")} limits`,
    derivedDefault: "error, bound, or the only one",
  },
  greatest: { read: yesOrNo, help: "find the greatest such value instead" },
} satisfies OptionTable;
