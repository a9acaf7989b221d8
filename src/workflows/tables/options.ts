// The options of `table`. Any other key that a caller gives is an input of the table, with its range.
import { digitsOption } from "../../arithmetic/common-options.js";
import { assumptionOptions } from "../../bounds/plans/options.js";
import { checkedLater, type OptionsOf, type OptionTable, spellingOption, type ValuesOf } from "../../core/options.js";
import type { Place, Spelling } from "../../core/phrase.js";
import type { Range } from "./range.js";

/** The names in an array, or in a text with commas, each once. A comma inside a formula's brackets parts nothing. */
function readNames(_place: Place, given: string | readonly string[]): string[] {
  const words = [""];
  let depth = 0;
  for (const character of String(given)) {
    if (character === "(") depth++;
    if (character === ")") depth--;
    if (character === "," && depth <= 0) words.push("");
    else words[words.length - 1] += character;
  }
  return [...new Set(words.map((word) => word.trim()))];
}

const { mode, norm, ...assumedInputs } = assumptionOptions;

export const tableOptions = {
  mode: { ...mode, read: readNames, help: "which of the table's modes to show side by side, with commas" },
  // It stays unset unless it is given, since most tables refuse it.
  norm: { read: norm.read, placeholder: norm.placeholder, help: norm.help, derivedDefault: norm.default },
  columns: {
    read: readNames,
    placeholder: "names",
    help: 'the values to show, such as "m,T,lambda": any step of the formula, or NAME=FORMULA for one of your own',
  },
  digits: digitsOption,
  spelling: spellingOption,
} satisfies OptionTable;

/** The usual inputs under the names that `plan` and `advise` give them. Each table checks those that it takes. */
export const tableInputOptions = {
  dim: { read: checkedLater<Range>(), placeholder: "d", help: "dimension of the domain" },
  smoothness: { read: checkedLater<Range>(), placeholder: "n", help: "Sobolev order of the solution" },
  order: {
    read: checkedLater<Range>(),
    placeholder: "k",
    help: "for dow tables: order of the derivatives in the loss",
  },
  parameters: { read: checkedLater<Range>(), placeholder: "W", help: "for dow tables: number of parameters" },
  samples: { read: checkedLater<Range>(), placeholder: "M", help: "for dow tables: number of samples" },
  eps: {
    read: checkedLater<Range>(),
    placeholder: "eps",
    help: "target error; for drm/theorem-1, the squared H^1 error",
  },
  ...assumedInputs,
} satisfies OptionTable;

/** An input is named as in its bound (`d`, `M`) or as an option of `plan` or `advise` (`dim`, `normBound`). */
export type TableOptions = OptionsOf<typeof tableOptions> & {
  readonly [input: string]: Range | Spelling | undefined;
};

export type TableSettings = ValuesOf<typeof tableOptions>;

export type InputRanges = Readonly<Record<string, Range | undefined>>;
