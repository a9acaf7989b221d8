// A typed claim declares no variables, so any name in it becomes one. Text that would then be read as another
// statement than its author meant is refused, since the verdict is printed beside that text.
import { namesIn } from "../../certify/prover/statement.js";
import { InputError, quote } from "../../core/input-error.js";
import { type Place, phrase } from "../../core/phrase.js";
import type { FormulaComparison } from "../../formula/expression.js";

/** As a variable, "or" would turn "x < 1 or x > 5" into the chain x < 1*or*x > 5. */
const WORDS =
  /^(and|or|xor|not|if|iff|then|else|implies|unless|when|whenever|where|with|for|forall|all|exists|in|is|mod)$/i;
const INFINITY = /^(inf|infty|infinity|oo)$/i;
/** Such as "0 < x, y < 1", which may put both variables between both ends. */
const SHARED_ENDS = /(?:^|[,;]| and ) ?-?[\d.][\d./e-]* ?[<>≤≥]=? ?(\p{L}\w*) ?, ?(?!\1\b)\p{L}\w* ?[<>≤≥]/u;

function faultOfName(name: string, allNames: ReadonlySet<string>): string | undefined {
  if (WORDS.test(name)) return "is a word, which a comparison cannot hold. State each comparison, or case, by itself";
  if (INFINITY.test(name)) return "is no number. Leave an infinite end out";
  const letters = [...name];
  if (letters.length > 1 && letters.every((letter) => allNames.has(letter))) {
    return `may be a product or a variable of its own. Write ${letters.join("*")}, or choose another name`;
  }
  return undefined;
}

/** `allNames` are those of the claim and its conditions together. */
export function checkNames(place: Place, comparisons: readonly FormulaComparison[], allNames: readonly string[]): void {
  const known = new Set(allNames);
  for (const name of namesIn(comparisons)) {
    const fault = faultOfName(name, known);
    if (fault) throw new InputError(phrase`${place}: ${quote(name)} ${fault}.`);
  }
}

/** A condition such as "e > 0" takes a constant for a variable. */
export function checkConstants(place: Place, conditions: readonly FormulaComparison[]): void {
  for (const condition of conditions) {
    if (namesIn([condition]).length > 0) continue;
    for (const side of [condition.left, condition.right]) {
      if (side.kind !== "constant") continue;
      throw new InputError(phrase`${place}: ${side.name} is a constant, and takes no range. Choose another name.`);
    }
  }
}

export function checkCommas(place: Place, conditions: string): void {
  if (!SHARED_ENDS.test(conditions)) return;
  throw new InputError(
    phrase`${place}: ${quote(conditions)} has two readings. Write "0 < x < 1, 0 < y < 1" for ends that two variables share, and "x > 0, y < 1" for one end each.`,
  );
}
