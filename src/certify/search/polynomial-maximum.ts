import type { NaturalRange } from "../../arithmetic/taylor/natural-range.js";
import { above, below, twoTo, up } from "../../arithmetic/taylor/outward.js";

/** Each coefficient may be off by a few roundings. A monomial is axis, exponent, axis, exponent, ... */
export interface Polynomial {
  readonly coefficients: readonly number[];
  readonly monomials: readonly (readonly number[])[];
}

/** The maximum is at most `upper`, and the value at `point` is at least `lower`. */
interface Maximum {
  readonly upper: number;
  readonly lower: number;
  readonly point: readonly number[];
}

interface Effort {
  /** An upper bound at or below this needs no refining. */
  readonly enough: number;
  /** Nor does one within `gap + share * |lower|` of the lower bound. */
  readonly gap: number;
  readonly share: number;
  readonly mostParts: number;
}

interface Part {
  readonly low: number[];
  readonly high: number[];
  /** What moving to a face may have lost. */
  loss: number;
  upper: number;
  axis: number;
}

/** Covers the rounding in any value, derivative or mean value form on [-1, 1]^d, and a point that is one ulp off. */
function roundingOf({ coefficients, monomials }: Polynomial, dimension: number): number {
  let total = 0;
  let highest = 0;
  for (const [term, factors] of monomials.entries()) {
    let degree = 0;
    for (let n = 1; n < factors.length; n += 2) degree += factors[n];
    highest = Math.max(highest, degree);
    total += Math.abs(coefficients[term]) * (1 + degree);
  }
  return up(up(total) * ((coefficients.length + 2 * highest + dimension + 16) * twoTo(-50)));
}

function power(x: number, exponent: number): number {
  let result = 1;
  for (let k = 0; k < exponent; k++) result *= x;
  return result;
}

function valueAt({ coefficients, monomials }: Polynomial, point: readonly number[]): number {
  let sum = 0;
  for (let term = 0; term < coefficients.length; term++) {
    const factors = monomials[term];
    let product = 1;
    for (let n = 0; n < factors.length; n += 2) product *= power(point[factors[n]], factors[n + 1]);
    sum += coefficients[term] * product;
  }
  return sum;
}

/** Where a t + b t^2 is highest. */
function summitOf(a: number, b: number, low: number, high: number): number {
  if (b < 0) return Math.max(low, Math.min(high, -a / (2 * b)));
  return a + b * (low + high) >= 0 ? high : low;
}

/**
 * Term by term: the top of the polynomial's range on a part, and the ranges of its derivatives. The terms in t_i and
 * t_i^2 are maximised together, at `summit`.
 */
function survey({ coefficients, monomials }: Polynomial, { low, high }: Part) {
  const least = low.map(() => 0);
  const most = low.map(() => 0);
  const [linear, square] = [low.map(() => 0), low.map(() => 0)];
  let top = 0;
  for (let term = 0; term < coefficients.length; term++) {
    const factors = monomials[term];
    const isSimple = factors.length === 2 && factors[1] <= 2;
    if (isSimple) (factors[1] === 1 ? linear : square)[factors[0]] += coefficients[term];
    for (let derived = isSimple ? 0 : -2; derived < factors.length; derived += 2) {
      if (derived >= 0 && low[factors[derived]] === high[factors[derived]]) continue;
      let from = 1;
      let to = 1;
      for (let n = 0; n < factors.length; n += 2) {
        const axis = factors[n];
        const exponent = factors[n + 1] - (n === derived ? 1 : 0);
        if (exponent === 0) continue;
        let a = power(low[axis], exponent);
        let b = power(high[axis], exponent);
        if (exponent % 2 === 0 && low[axis] < 0 && high[axis] > 0) {
          b = Math.max(a, b);
          a = 0;
        }
        const next = Math.min(from * a, from * b, to * a, to * b);
        to = Math.max(from * a, from * b, to * a, to * b);
        from = next;
      }
      const c = coefficients[term] * (derived < 0 ? 1 : factors[derived + 1]);
      if (derived < 0) top += c * (c > 0 ? to : from);
      else {
        least[factors[derived]] += c * (c > 0 ? from : to);
        most[factors[derived]] += c * (c > 0 ? to : from);
      }
    }
  }
  const summit = low.map((end, axis) => summitOf(linear[axis], square[axis], end, high[axis]));
  for (const [axis, t] of summit.entries()) top += t * (linear[axis] + square[axis] * t);
  return { top, least, most, summit };
}

const PASSES = 3;

/** Encloses the maximum over a box in [-1, 1]^d by monotonicity, the mean value form and bisection. */
export function maximumOf(polynomial: Polynomial, box: readonly NaturalRange[], effort: Effort): Maximum {
  const rounding = roundingOf(polynomial, box.length);
  let best = -Infinity;
  let point = box.map(([low]) => low);
  const tolerance = () => effort.gap + effort.share * Math.abs(best);

  function visit(at: number[]): number {
    const value = valueAt(polynomial, at);
    if (value > best) [best, point] = [value, at];
    return value;
  }

  function bound(part: Part): Part {
    const { low, high } = part;
    for (let pass = 0, moved = true; moved && pass < PASSES; pass++) {
      const { top, least, most, summit } = survey(polynomial, part);
      const middle = low.map((end, axis) => (end + high[axis]) / 2);
      const swings = middle.map(
        (x, axis) => Math.max(-least[axis], most[axis]) * Math.max(high[axis] - x, x - low[axis]),
      );
      const meanValue = swings.reduce((sum, swing) => sum + swing, visit(middle));
      // On a grid, so that the worst point has few digits.
      visit(summit.map((t, axis) => Math.max(low[axis], Math.min(high[axis], Math.round(t * 256) / 256))));
      visit(middle.map((_, axis) => (least[axis] + most[axis] >= 0 ? high[axis] : low[axis])));
      part.upper = Math.min(part.upper, above(above(Math.min(top, meanValue) + rounding) + part.loss));
      if (part.upper <= Math.max(effort.enough, best + tolerance())) break;
      moved = false;
      part.axis = -1;
      for (let axis = 0; axis < low.length; axis++) {
        if (low[axis] === high[axis]) continue;
        // Where the polynomial is monotone, or nearly, its maximum lies on a face.
        const against = up(Math.max(0, Math.min(-least[axis], most[axis]) + rounding) * (high[axis] - low[axis]));
        if (against > tolerance() / (4 * low.length)) {
          if (part.axis < 0 || swings[axis] > swings[part.axis]) part.axis = axis;
          continue;
        }
        if (-least[axis] <= most[axis]) low[axis] = high[axis];
        else high[axis] = low[axis];
        part.loss = up(part.loss + against);
        moved = true;
      }
    }
    return part;
  }

  const whole = { low: box.map(([low]) => low), high: box.map(([, high]) => high), loss: 0, upper: Infinity, axis: -1 };
  const parts = [bound(whole)];
  for (;;) {
    const top = parts.reduce((a, b) => (b.upper > a.upper ? b : a));
    const { low, high, axis, upper } = top;
    if (axis < 0 || upper <= Math.max(effort.enough, best + tolerance()) || parts.length >= effort.mostParts) {
      return { upper, lower: below(best - rounding), point };
    }
    const middle = (low[axis] + high[axis]) / 2;
    parts[parts.indexOf(top)] = bound({ ...top, low: [...low], high: high.with(axis, middle) });
    parts.push(bound({ ...top, low: low.with(axis, middle), high: [...high] }));
  }
}
