// Takes common factors out of a sum, which also clears its denominators.
import { gcd } from "../../../arithmetic/exact/integers.js";
import { Rational } from "../../../arithmetic/exact/rational.js";
import { encloseAtom, isPositiveAtom } from "./enclose.js";
import { type Atom, combined, MINUS_ONE, mapTerms, outerAtoms, type Powers, type Sum, term } from "./sum.js";
import { cached, spend } from "./workspace.js";

/** Multiplying out a bracket can bare further factors. */
const ROUNDS = 3;
const LARGEST_TRIAL_DIVISOR = 200n;

/** What is known of a factor. Only a positive one leaves the sign of a sum exactly as it was. */
export type FactorSign = "positive" | "nonnegative";

/** The sum as `common` times `rest`, where `common` holds the least power of each atom that has the given sign. */
export function commonFactor(sum: Sum, sign: FactorSign): { common: Powers; rest: Sum } {
  const common = new Map<Atom, Rational>();
  for (const atom of outerAtoms(sum)) {
    spend(1 + (sum.size >> 2));
    const exponents = [...sum.keys()].map(({ powers }) => powers.get(atom) ?? Rational.ZERO);
    const least = exponents.reduce((a, b) => a.min(b));
    if (least.sign() === 0) continue;
    const isNeverNegative = encloseAtom(atom).lo >= 0 || !least.isInteger();
    const isNeverZero = least.sign() < 0 || isPositiveAtom(atom);
    const isInEveryTermAlike = exponents.every((exponent) => exponent.equals(least));
    if (atom.kind === "prime" && !isInEveryTermAlike) continue;
    if (isNeverNegative && (isNeverZero || sign === "nonnegative")) common.set(atom, least);
  }
  if (common.size === 0) return { common, rest: sum };
  return {
    common,
    rest: mapTerms(sum, (powers, coefficient) => term(combined(powers, common, MINUS_ONE), coefficient)),
  };
}

function withoutFactors(sum: Sum, sign: FactorSign): Sum {
  let rest = sum;
  for (let round = 0; round < ROUNDS; round++) {
    const next = commonFactor(rest, sign).rest;
    if (next === rest) break;
    rest = next;
  }
  return rest;
}

/** It has the sign of the sum. */
export const withoutPositiveFactors = cached((sum: Sum) => withoutFactors(sum, "positive"));

/** Where it is at least 0, so is the sum. The converse fails where a factor is 0. */
export const withoutNonnegativeFactors = cached((sum: Sum) => withoutFactors(sum, "nonnegative"));

/** The positive fraction that leaves whole coefficients with no common divisor. The sum must not be 0. */
export function contentOf(sum: Sum): Rational {
  return [...sum.values()].reduce(
    (a, b) => Rational.of(gcd(a.num, b.num), (a.den / gcd(a.den, b.den)) * b.den),
    Rational.ZERO,
  );
}

/** A positive fraction as a product of powers of small primes, and of whatever these leave. */
export function primePowers({ num, den }: Rational): Map<bigint, Rational> {
  const powers = new Map<bigint, Rational>();
  const collect = (whole: bigint, exponent: Rational) => {
    const count = (divisor: bigint) => powers.set(divisor, exponent.add(powers.get(divisor) ?? Rational.ZERO));
    let rest = whole;
    for (let divisor = 2n; divisor < LARGEST_TRIAL_DIVISOR && rest > 1n; divisor++) {
      for (; rest % divisor === 0n; rest /= divisor) count(divisor);
    }
    if (rest > 1n) count(rest);
  };
  collect(num, Rational.ONE);
  collect(den, MINUS_ONE);
  return powers;
}
