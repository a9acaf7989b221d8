// Boxes with exact ends: reading one, halving it, and naming a point of it.
import { exactValue, toDouble } from "../../arithmetic/exact/double.js";
import { bitLength, magnitude, powerOfTen } from "../../arithmetic/exact/integers.js";
import { Rational } from "../../arithmetic/exact/rational.js";
import { type RealInput, readRational, shown } from "../../arithmetic/exact/read-real.js";
import type { Side } from "../../arithmetic/taylor/taylor-arithmetic.js";
import { InputError, quote } from "../../core/input-error.js";
import { optionName, type Place, phrase } from "../../core/phrase.js";

/** The exact ends of each side. */
export type ExactBox = readonly (readonly [low: Rational, high: Rational])[];

/** Ends for each input, or their text: "[[0,1],[-1/3,2]]". One pair serves every input. */
export type BoxInput = string | readonly (readonly RealInput[])[];

const BOX = optionName("box");
const HALF = Rational.of(1, 2);
const LARGEST = Rational.of(powerOfTen(100));

/** Whether a side is a single point. */
export const isFlat = ([low, high]: ExactBox[number]): boolean => low.compare(high) === 0;

/** JSON would round 0.1 to a double, and would not take 1/3. */
function pairsIn(text: string): string[][] {
  const bare = text.replace(/["']/g, "").trim();
  const isListOfPairs = /^\[\s*\[.*\]\s*,?\s*\]$/s.test(bare);
  const inner = isListOfPairs ? bare.slice(1, -1) : bare;
  const pair = /\[([^[\]]*)\]\s*[,x×]?/g;
  if (inner.trim() === "" || inner.replace(pair, "").trim() !== "") {
    throw new InputError(phrase`${BOX} must give the ends of each side, as in "[[0,1],[-1,1]]", got ${quote(text)}.`);
  }
  return [...inner.matchAll(pair)].map(([, ends]) => ends.split(","));
}

function readSide(place: Place, ends: readonly RealInput[]): ExactBox[number] {
  if (!Array.isArray(ends) || ends.length !== 2) {
    throw new InputError(phrase`${place} must be [low, high], got ${shown(ends)}.`);
  }
  const low = readRational(place, ends[0]);
  const high = readRational(place, ends[1]);
  const written = `[${ends.map((end) => shown(String(end).trim())).join(", ")}]`;
  if (low.compare(high) > 0) throw new InputError(phrase`${place} is empty: it needs low <= high, got ${written}.`);
  const isTooFar = low.abs().max(high.abs()).compare(LARGEST) > 0;
  const isTooShort = !isFlat([low, high]) && high.sub(low).inverse().compare(LARGEST) > 0;
  if (isTooFar || isTooShort) {
    throw new InputError(
      phrase`${place} must lie within 1e100 of zero and be flat or at least 1e-100 long, got ${written}.`,
    );
  }
  return [low, high];
}

export function readBox(given: BoxInput, dimension: number): ExactBox {
  const pairs = typeof given === "string" ? pairsIn(given) : given;
  if (!Array.isArray(pairs)) {
    throw new InputError(phrase`${BOX} must be a list of [low, high] pairs, got ${shown(given)}.`);
  }
  const box = pairs.map((ends, axis) => readSide(phrase`side ${axis + 1} of ${BOX}`, ends));
  if (box.length === dimension) return box;
  if (box.length === 1) return Array.from({ length: dimension }, () => box[0]);
  throw new InputError(
    phrase`${BOX} must have one side for each of the network's ${dimension} inputs, got ${box.length}.`,
  );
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

/** The same box, half as wide along one axis, about the same centre. */
export const narrowed = (sides: readonly Side[], axis: number): Side[] =>
  sides.with(axis, { centre: sides[axis].centre, radius: sides[axis].radius.mul(HALF) });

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
  const sign = value.num < 0n ? "-" : "";
  const decimals = digits.slice(-places).replace(/0+$/, "");
  return `${sign}${digits.slice(0, -places)}.${decimals}`;
}

/** Roughly where a box is, for a message. */
export function placeOf(sides: readonly Side[]): string {
  const rough = sides.map(({ centre, radius }) => {
    const x = toDouble(centre);
    const isAtZero = Math.abs(x) < 1e-20 && Math.abs(x) < 4 * toDouble(radius);
    return isAtZero ? 0 : Number(x.toPrecision(9));
  });
  return rough.length === 1 ? `x = ${rough[0]}` : `x = (${rough.join(", ")})`;
}
