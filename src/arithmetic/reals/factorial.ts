// Factorials and binomial coefficients of any size: multiplied out while small, and by Stirling's series beyond.

import type { Arithmetic } from "../arithmetic.js";
import { rangeProduct } from "../exact/integers.js";
import { Rational, type Sign } from "../exact/rational.js";
import { DomainError, Undecided } from "../faults.js";
import { hull, type Interval, ZERO } from "../intervals/interval.js";
import type { IntervalArithmetic } from "../intervals/interval-arithmetic.js";
import { enclosed, exactInteger, type Real } from "./real.js";

/** The part of the arithmetic of reals that these functions use. */
interface RealOperations extends Arithmetic<Real> {
  readonly precision: number;
  readonly intervals: IntervalArithmetic;
  enclose(a: Real): Interval;
  sign(a: Real): Sign | undefined;
  less(a: Real, b: Real): boolean | undefined;
  lessOrEqual(a: Real, b: Real): boolean | undefined;
}

/** Up to this many factors are multiplied out; beyond, Stirling's series gains over three digits a term. */
const MOST_FACTORS = 5000;

export function factorial(real: RealOperations, n: Real): Real {
  const count = smallCount(real, n, "A factorial");
  if (count === undefined) return real.exp(lnFactorial(real, n));
  return real.fromRational(Rational.of(rangeProduct(1n, count)));
}

/** The number of ways to choose k of n; zero when k > n. */
export function binomial(real: RealOperations, n: Real, k: Real): Real {
  const total = smallCount(real, n, "A binomial coefficient");
  const chosen = smallCount(real, k, "A binomial coefficient");
  if (real.less(n, k)) return exactInteger(0);
  const rest = real.sub(n, k);
  if (total !== undefined && chosen !== undefined) {
    const fewer = 2n * chosen < total ? chosen : total - chosen;
    return real.fromRational(Rational.of(rangeProduct(total - fewer + 1n, total) / rangeProduct(1n, fewer)));
  }
  if (real.lessOrEqual(k, n) === undefined) throw new Undecided("whether k <= n in a binomial coefficient");
  const factors = chosen ?? smallCount(real, rest, "A binomial coefficient");
  if (factors === undefined) {
    return real.exp(real.sub(lnFactorial(real, n), real.add(lnFactorial(real, k), lnFactorial(real, rest))));
  }
  let product = exactInteger(1);
  for (let i = 0n; i < factors; i++) {
    product = real.div(real.mul(product, real.sub(n, exactInteger(i))), exactInteger(i + 1n));
  }
  return product;
}

/** The whole number n, or undefined when it is above MOST_FACTORS. One too large to be exact is taken as whole. */
function smallCount(real: RealOperations, n: Real, name: string): bigint | undefined {
  const { lo, hi } = real.enclose(n);
  const exact = n.rational();
  const isFractional = lo.ceil().gt(hi) || exact?.isInteger() === false;
  if (real.sign(n) === -1 || isFractional) {
    throw new DomainError(`${name} needs whole numbers of at least zero.`);
  }
  if (lo.gt(MOST_FACTORS)) return undefined;
  if (exact === undefined) throw new Undecided(`whether ${name.toLowerCase()} is given whole numbers`);
  return exact.num;
}

/** Stirling's series. What it leaves out lies between zero and the first omitted term (DLMF 5.11.ii). */
function lnFactorial(real: RealOperations, n: Real): Real {
  const half = real.fromRational(Rational.of(1, 2));
  const main = real.sub(real.mul(real.add(n, half), real.ln(n)), n);
  let sum = real.add(main, real.mul(half, real.ln(real.mul(exactInteger(2), real.pi()))));
  const { intervals } = real;
  let power = intervals.powInt(real.enclose(n), -1);
  const inverseSquare = intervals.mul(power, power);
  const tangents = tangentNumbers(Math.ceil(real.precision / real.enclose(n).lo.e) + 2);
  for (const [index, tangent] of tangents.entries()) {
    // B_2k / (2k (2k - 1)) = (-1)^(k-1) T_k / ((2k - 1) 4^k (4^k - 1)), with k = index + 1.
    const powerOfFour = 4n ** BigInt(index + 1);
    const top = intervals.fromRational(Rational.of(index % 2 === 0 ? tangent : -tangent));
    const bottom = intervals.fromRational(Rational.of(BigInt(2 * index + 1) * powerOfFour * (powerOfFour - 1n)));
    const term = intervals.mul(intervals.div(top, bottom), power);
    sum = real.add(sum, enclosed(index === tangents.length - 1 ? hull(ZERO, term) : term));
    power = intervals.mul(power, inverseSquare);
  }
  return sum;
}

/** 1, 2, 16, 272, ...: Brent and Harvey, "Fast computation of Bernoulli, tangent and secant numbers". */
function tangentNumbers(count: number): bigint[] {
  const numbers = [1n];
  for (let k = 1; k < count; k++) numbers.push(BigInt(k) * numbers[k - 1]);
  for (let k = 1; k < count; k++) {
    for (let j = k; j < count; j++) numbers[j] = BigInt(j - k) * numbers[j - 1] + BigInt(j - k + 2) * numbers[j];
  }
  return numbers;
}
