// Finds the least integer at which a falling function meets a target, however large that integer is.
import { Undecided } from "../../arithmetic/faults.js";
import type { Real } from "../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { decide } from "../../arithmetic/reals/settle.js";
import { remembered } from "./remembered.js";

const LARGEST_TRUSTED_GUESS = 1e12;
/** Up to here only whole numbers are tried, so `falling` need not be smooth there. */
const LAST_WHOLE_TRIAL = 128;
/** A sweep of targets returns to the same trials again and again. */
const MOST_REMEMBERED = 1000;
const MOST_SECANT_STEPS = 60;
const LEVEL_RISE = 0.1;
const LAST_LEVEL_START = 1e15;
/** How many of the last digits of the secant's root may be wrong, in the order tried. */
const GUARD_DIGITS = [3, 7, 13, 21];

/** Finds the least integer from 1 on with falling(N) <= target, for any target. */
export type IntegerSearch<T> = (target: T) => T;

/** As far as floats can tell; Infinity if they cannot. */
export function searchInFloats(falling: (trial: number) => number, decreasingFrom: number): IntegerSearch<number> {
  const at = remembered(MOST_REMEMBERED, falling);
  return (target) => {
    for (let trial = 1; trial <= decreasingFrom; trial++) if (at(trial) <= target) return trial;
    return firstHolding((trial) => at(trial) <= target, decreasingFrom, 2 * decreasingFrom);
  };
}

/** The least integer above `from` with a property that then stays true. The search doubles from `guess`. */
export function firstHolding(holds: (trial: number) => boolean, from: number, guess: number): number {
  let fails = from;
  let works = guess;
  while (works < Number.POSITIVE_INFINITY && !holds(works)) {
    fails = works;
    works *= 2;
  }
  for (;;) {
    const middle = Math.floor(fails / 2 + works / 2);
    if (middle <= fails || middle >= works) return works;
    if (holds(middle)) works = middle;
    else fails = middle;
  }
}

/**
 * Rigorously: exact where the precision tells neighbours apart, and otherwise enclosed. The floats and the secant only
 * propose; an answer rests on one trial that fails and one that works.
 */
export function searchInReals(
  real: RealArithmetic,
  falling: (trial: Real) => Real,
  decreasingFrom: number,
  guessFor: IntegerSearch<number>,
): IntegerSearch<Real> {
  const whole = (value: number) => real.fromNumber(value);
  const at = remembered(MOST_REMEMBERED, (trial: number) => falling(whole(trial)));
  const holdsAt = (trial: number, target: Real) => real.lessOrEqual(at(trial), target);
  let atStart: Real | undefined;

  return (target) => {
    const surelyHoldsAt = (trial: number) => decide(holdsAt(trial, target), "whether a tolerance is met");
    // Where `falling` may not be monotone, each trial is made, unless one enclosure rules them all out.
    atStart ??= decreasingFrom === 1 ? at(1) : falling(real.hull(whole(1), whole(decreasingFrom)));
    if (real.lessOrEqual(atStart, target) !== false) {
      for (let trial = 1; trial <= decreasingFrom; trial++) if (surelyHoldsAt(trial)) return whole(trial);
    }

    const holds = (trial: Real) => real.lessOrEqual(falling(trial), target);
    const straddled = (fails: Real, works: Real) => holds(works) === true && holds(fails) === false;
    const guess = guessFor(real.approximate(target));
    const isWorthTrying = guess > decreasingFrom && guess < LARGEST_TRUSTED_GUESS;
    if (isWorthTrying && holdsAt(guess, target) && holdsAt(guess - 1, target) === false) return whole(guess);

    const smoothFrom = Math.max(decreasingFrom, LAST_WHOLE_TRIAL);
    if (surelyHoldsAt(smoothFrom)) return whole(firstHolding(surelyHoldsAt, decreasingFrom, smoothFrom));

    // The secant works on the logarithms of the trial and of falling/target.
    const excess = (logarithm: Real) => real.ln(real.div(falling(real.exp(logarithm)), target));
    const start = Math.log(Number.isFinite(guess) ? Math.max(guess, smoothFrom) : smoothFrom);
    const root = secantRoot(real, excess, whole(start), whole(Math.log(smoothFrom)));
    const near = (logarithm: Real) => real.midpoint(real.exp(logarithm));
    for (const guardDigits of GUARD_DIGITS) {
      const margin = real.mul(root, real.powInt(whole(10), guardDigits - real.precision));
      if (!real.less(margin, whole(1))) break;
      const fails = real.max(whole(decreasingFrom), real.floor(near(real.sub(root, margin))));
      const works = real.ceil(near(real.add(root, margin)));
      if (straddled(fails, works)) return real.hull(real.add(fails, whole(1)), works);
    }
    throw new Undecided("where a tolerance is first met");
  };
}

/** A power law is a line in logarithms, so the correct digits multiply with each step, however large the root. */
function secantRoot(real: RealArithmetic, excess: (point: Real) => Real, start: Real, least: Real): Real {
  const zero = real.fromNumber(0);
  let earlier = start;
  let earlierExcess = excess(start);
  let point = real.add(start, real.fromNumber(1));
  for (let steps = 0; steps < MOST_SECANT_STEPS; steps++) {
    const pointExcess = excess(point);
    const rise = real.sub(pointExcess, earlierExcess);
    // A function of P + N is level while N is far below P, and a secant from there would leap out of range.
    const startsLevel = steps === 0 && Math.abs(real.approximate(rise)) < LEVEL_RISE;
    if (startsLevel && real.approximate(start) < LAST_LEVEL_START && real.sign(pointExcess) === 1) {
      return secantRoot(real, excess, real.add(point, point), least);
    }
    // Once either cannot be told from 0, this precision has no more to give.
    if (!real.compare(pointExcess, zero) || !real.compare(rise, zero)) break;
    const correction = real.div(real.mul(pointExcess, real.sub(point, earlier)), rise);
    earlier = point;
    earlierExcess = pointExcess;
    point = real.midpoint(real.max(least, real.sub(point, correction)));
  }
  return point;
}
