import { exactValue, toDouble } from "../../arithmetic/exact/double.js";
import { bitLength, magnitude, powerOfTen } from "../../arithmetic/exact/integers.js";
import { Rational } from "../../arithmetic/exact/rational.js";
import { type RealInput, readRational, shown } from "../../arithmetic/exact/read-real.js";
import type { Side } from "../../arithmetic/taylor/taylor-arithmetic.js";
import { InputError, quote } from "../../core/input-error.js";

/** The exact ends of each side. */
export type ExactBox = readonly (readonly [low: Rational, high: Rational])[];

/** Ends for each input, or their text: "[[0,1],[-1/3,2]]". One pair serves every input. */
export type BoxInput = string | readonly (readonly RealInput[])[];

const HALF = Rational.of(1, 2);
const LARGEST = Rational.of(powerOfTen(100));

/** JSON would round 0.1 to a double, and would not take 1/3. */
function pairsIn(text: string): string[][] {
  const bare = text.replace(/["']/g, "").trim();
  const inner = /^\[\s*\[.*\]\s*,?\s*\]$/s.test(bare) ? bare.slice(1, -1) : bare;
  const pair = /\[([^[\]]*)\]\s*[,x×]?/g;
  if (inner.trim() === "" || inner.replace(pair, "").trim() !== "") {
    throw new InputError(`--box must give the ends of each side, as in "[[0,1],[-1,1]]", got ${quote(text)}.`);
  }
  return [...inner.matchAll(pair)].map(([, ends]) => ends.split(","));
}

export function readBox(given: BoxInput, dimension: number): ExactBox {
  const pairs = typeof given === "string" ? pairsIn(given) : given;
  if (!Array.isArray(pairs)) throw new InputError(`--box must be a list of [low, high] pairs, got ${shown(given)}.`);
  const box = pairs.map((ends, axis) => {
    const place = `side ${axis + 1} of --box`;
    if (!Array.isArray(ends) || ends.length !== 2)
      throw new InputError(`${place} must be [low, high], got ${shown(ends)}.`);
    const [low, high] = ends.map((end) => readRational(place, end));
    const written = `[${ends.map((end) => shown(String(end).trim())).join(", ")}]`;
    if (low.compare(high) >= 0) throw new InputError(`${place} is empty: it needs low < high, got ${written}.`);
    if ([low.abs(), high.abs(), high.sub(low).inverse()].some((size) => size.compare(LARGEST) > 0)) {
      throw new InputError(`${place} must lie within 1e100 of zero and be at least 1e-100 long, got ${written}.`);
    }
    return [low, high] as const;
  });
  if (box.length === dimension || box.length === 1)
    return Array.from({ length: dimension }, (_, axis) => box[axis] ?? box[0]);
  throw new InputError(`--box must have one side for each of the network's ${dimension} inputs, got ${box.length}.`);
}

export const sidesOf = (box: ExactBox): Side[] =>
  box.map(([low, high]) => ({ centre: low.add(high).mul(HALF), radius: high.sub(low).mul(HALF) }));

export const endsOf = (sides: readonly Side[]): ExactBox =>
  sides.map(({ centre, radius }) => [centre.sub(radius), centre.add(radius)]);

export function halves(sides: readonly Side[], axis: number): Side[][] {
  const { centre } = sides[axis];
  const radius = sides[axis].radius.mul(HALF);
  return [centre.sub(radius), centre.add(radius)].map((middle) => sides.with(axis, { centre: middle, radius }));
}

export const clamp = (x: Rational, [low, high]: ExactBox[number]): Rational => x.max(low).min(high);

/** The point with local coordinates t, moved into the box if rounding left it just outside. */
export function pointAt(sides: readonly Side[], t: readonly number[], box: ExactBox): Rational[] {
  return sides.map(({ centre, radius }, axis) => {
    const x = centre.add(radius.mul(exactValue(t[axis])));
    return clamp(x, box[axis]);
  });
}

/** A decimal if one is exact, else a fraction. */
export function exactText(value: Rational): string {
  const places = bitLength(value.den);
  if (value.isInteger() || powerOfTen(places) % value.den !== 0n) return value.toString();
  const digits = `${(magnitude(value.num) * powerOfTen(places)) / value.den}`.padStart(places + 1, "0");
  return `${value.num < 0n ? "-" : ""}${digits.slice(0, -places)}.${digits.slice(-places).replace(/0+$/, "")}`;
}

/** Roughly where a box is, for a message. */
export function placeOf(sides: readonly Side[]): string {
  const rough = sides.map(({ centre, radius }) => {
    const x = toDouble(centre);
    return Math.abs(x) < 1e-20 && Math.abs(x) < 4 * toDouble(radius) ? 0 : Number(x.toPrecision(9));
  });
  return rough.length === 1 ? `x = ${rough[0]}` : `x = (${rough.join(", ")})`;
}
