import { Undecided } from "../../arithmetic/faults.js";
import type { Real } from "../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { decide } from "../../arithmetic/reals/settle.js";

const LARGEST_TRUSTED_GUESS = 1e12;
/** Up to here only whole numbers are tried, so `falling` need not be smooth there. */
const LAST_WHOLE_TRIAL = 128;
const MOST_REMEMBERED = 1000;
const MOST_SECANT_STEPS = 60;
const LEVEL_RISE = 0.1;
const LAST_LEVEL_START = 1e15;
/** The digits of the secant's root to distrust, in the order tried. */
const DOUBTFUL_DIGITS = [3, 7, 13, 21];

/** Finds the least integer from 1 on with falling(N) <= target, for any target. */
export type IntegerSearch<T> = (target: T) => T;

/** A sweep of targets returns to the same trials again and again. */
function remembered<Value>(compute: (trial: number) => Value): (trial: number) => Value {
  const known = new Map<number, Value>();
  return (trial) => {
    if (known.size > MOST_REMEMBERED) known.clear();
    if (!known.has(trial)) known.set(trial, compute(trial));
    return known.get(trial) as Value;
  };
}

/** As far as floats can tell; Infinity if they cannot. */
export function searchInFloats(falling: (trial: number) => number, decreasingFrom: number): IntegerSearch<number> {
  const at = remembered(falling);
  return (target) => {
    for (let trial = 1; trial <= decreasingFrom; trial++) if (at(trial) <= target) return trial;
    return firstHolding((trial) => at(trial) <= target, decreasingFrom, 2 * decreasingFrom);
  };
}

/** The least integer above `from` with a property that then stays true. The search doubles from `guess`. */
export function firstHolding(holds: (trial: number) => boolean, from: number, guess: number): number {
  let [fails, works] = [from, guess];
  while (works < Number.POSITIVE_INFINITY && !holds(works)) [fails, works] = [works, 2 * works];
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
  const of = (value: number) => real.fromNumber(value);
  const at = remembered((trial) => falling(of(trial)));
  const holdsAt = (trial: number, target: Real) => real.lessOrEqual(at(trial), target);
  let atStart: Real | undefined;

  return (target) => {
    const surely = (trial: number) => decide(holdsAt(trial, target), "whether a tolerance is met");
    // Where `falling` may not be monotone, each trial is made, unless one enclosure rules them all out.
    atStart ??= decreasingFrom === 1 ? at(1) : falling(real.hull(of(1), of(decreasingFrom)));
    if (real.lessOrEqual(atStart, target) !== false) {
      for (let trial = 1; trial <= decreasingFrom; trial++) if (surely(trial)) return of(trial);
    }

    const holds = (trial: Real) => real.lessOrEqual(falling(trial), target);
    const straddled = (fails: Real, works: Real) => holds(works) === true && holds(fails) === false;
    const guess = guessFor(real.approximate(target));
    const guessed = guess > decreasingFrom && guess < LARGEST_TRUSTED_GUESS && of(guess);
    if (guessed && holdsAt(guess, target) && holdsAt(guess - 1, target) === false) return guessed;

    const smoothFrom = Math.max(decreasingFrom, LAST_WHOLE_TRIAL);
    if (surely(smoothFrom)) return of(firstHolding(surely, decreasingFrom, smoothFrom));

    const excess = (logarithm: Real) => real.ln(real.div(falling(real.exp(logarithm)), target));
    const start = Math.log(Number.isFinite(guess) ? Math.max(guess, smoothFrom) : smoothFrom);
    const root = secantRoot(real, excess, of(start), of(Math.log(smoothFrom)));
    const near = (logarithm: Real) => real.midpoint(real.exp(logarithm));
    for (const doubtful of DOUBTFUL_DIGITS) {
      const margin = real.mul(root, real.powInt(of(10), doubtful - real.precision));
      if (!real.less(margin, of(1))) break;
      const fails = real.max(of(decreasingFrom), real.floor(near(real.sub(root, margin))));
      const works = real.ceil(near(real.add(root, margin)));
      if (straddled(fails, works)) return real.hull(real.add(fails, of(1)), works);
    }
    throw new Undecided("where a tolerance is first met");
  };
}

/** A power law is a line in logarithms, so the correct digits multiply with each step, however large the root. */
function secantRoot(real: RealArithmetic, excess: (point: Real) => Real, start: Real, least: Real): Real {
  const zero = real.fromNumber(0);
  let [earlier, earlierExcess] = [start, excess(start)];
  let point = real.add(start, real.fromNumber(1));
  for (let steps = 0; steps < MOST_SECANT_STEPS; steps++) {
    const pointExcess = excess(point);
    const rise = real.sub(pointExcess, earlierExcess);
    // A function of P + N is level while N is far below P, and a secant from there would leap out of range.
    if (steps === 0 && Math.abs(real.approximate(rise)) < LEVEL_RISE && real.approximate(start) < LAST_LEVEL_START) {
      if (real.sign(pointExcess) === 1) return secantRoot(real, excess, real.add(point, point), least);
    }
    if (!real.compare(pointExcess, zero) || !real.compare(rise, zero)) break;
    const correction = real.div(real.mul(pointExcess, real.sub(point, earlier)), rise);
    [earlier, earlierExcess] = [point, pointExcess];
    point = real.midpoint(real.max(least, real.sub(point, correction)));
  }
  return point;
}
