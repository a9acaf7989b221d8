// Tells whether a term stays above some positive constant, wherever the sizes lie in their ranges.
import { Undecided } from "../../../arithmetic/faults.js";
import type { Real } from "../../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../../arithmetic/reals/real-arithmetic.js";
import { InputError } from "../../../core/input-error.js";
import { operation } from "../../../formula/evaluate.js";
import { type Term, termFolder } from "../terms.js";

export type Comparison = readonly [smaller: Term, larger: Term];

/** These stand in for 0 and infinity, where a size has no constant end. */
const OPEN_ENDS = ["1e-100000", "1e100000"];

function rangeOf(real: RealArithmetic, name: string, comparisons: readonly Comparison[]): Real {
  let [lower, upper] = OPEN_ENDS.map((end) => real.read(name, end));
  const isSize = (term: Term) => term.kind === "input" && term.name === name;
  for (const [smaller, larger] of comparisons) {
    if (isSize(smaller) && larger.kind === "constant") upper = real.min(upper, larger.value);
    if (isSize(larger) && smaller.kind === "constant") lower = real.max(lower, smaller.value);
  }
  return real.hull(lower, upper);
}

/** False if an enclosure over the constant ends among `comparisons` does not show it. */
export function staysPositive(real: RealArithmetic, term: Term, comparisons: readonly Comparison[]): boolean {
  const enclosureOf = termFolder<Real>((part, operands) => {
    if (part.kind === "constant") return part.value;
    return part.kind === "input" ? rangeOf(real, part.name, comparisons) : operation(part.kind, real)(...operands);
  });
  try {
    return real.sign(enclosureOf(term)) === 1;
  } catch (error) {
    if (error instanceof Undecided || error instanceof InputError) return false;
    throw error;
  }
}
