// The options with which `audit` takes a user's own formulas.
import { wholeNumber } from "../../arithmetic/common-options.js";
import type { Theorem } from "../../bounds/theorems/theorem.js";
import { USUAL_BUDGET } from "../../certify/prover/decide.js";
import type { OptionReader, OptionTable } from "../../core/options.js";
import type { Place } from "../../core/phrase.js";
import { isMapping, mismatch } from "../../core/structure.js";
import { checkCommas } from "./misreading.js";

/** The search keeps what it works out, at some hundreds of bytes a step. */
const LARGEST_BUDGET = 10_000_000;

function readLine(place: Place, given: string): string {
  if (typeof given !== "string" || given.trim() === "") throw mismatch(place, "a formula as text", given);
  return given.replace(/\s+/g, " ").trim();
}

/** Splits at each comma, semicolon or "and" that is outside brackets. */
function itemsIn(text: string): string[] {
  const items = [""];
  let depth = 0;
  for (const piece of text.split(/([()[\],;]| and )/)) {
    if (piece === "(" || piece === "[") depth++;
    if (piece === ")" || piece === "]") depth--;
    if (depth === 0 && [",", ";", " and "].includes(piece)) items.push("");
    else items[items.length - 1] += piece;
  }
  return items.map((item) => item.trim()).filter((item) => item !== "");
}

const readItems: OptionReader<string | readonly string[], string[]> = (place, given) =>
  [given].flat().flatMap((text) => {
    const line = readLine(place, text);
    checkCommas(place, line);
    return itemsIn(line);
  });

function readTheoremOption(place: Place, given: Theorem): Theorem {
  if (isMapping(given as unknown) && isMapping(given.bound) && isMapping(given.claims)) return given;
  throw mismatch(place, "what readTheorem or defineTheorem returns", given);
}

export const suppliedOptions = {
  claim: { read: readLine, placeholder: "comparison", help: 'a claim of your own to prove, such as "tanh(x) <= x"' },
  for: {
    read: readItems,
    placeholder: "conditions",
    help: 'where the claim is to hold, such as "0 < x <= 1, n >= 2"',
    derivedDefault: "all real values",
  },
  integer: { read: readItems, placeholder: "names", help: 'the variables that take only whole values, such as "n,k"' },
  /** Its claims are proved, in place of the papers'. */
  theorem: { read: readTheoremOption },
  budget: {
    read: wholeNumber(1, LARGEST_BUDGET),
    placeholder: "steps",
    help: "steps that the prover may take for each inequality",
    default: USUAL_BUDGET,
  },
} satisfies OptionTable;
