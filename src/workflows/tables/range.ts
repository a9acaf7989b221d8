// Reads the ranges of a table's inputs, exactly.
import { Rational } from "../../arithmetic/exact/rational.js";
import { type RealInput, readScaled } from "../../arithmetic/exact/read-real.js";
import { compareScaled, expand, type Scaled, scaled, withoutTens } from "../../arithmetic/exact/scaled.js";
import { refusal } from "../../arithmetic/number-readers.js";
import { type Place, phrase } from "../../core/phrase.js";

/** A number, a list, or text such as `2,3,5`, `1..10`, `0.1..0.5:0.1`, `2..64:x2` or `1e-1..1e-10`. */
export type Range = RealInput | readonly RealInput[];

export const MOST_ROWS = 20_000;
const MOST_DIGITS_IN_VALUE = 1000;
const SPAN = /^([^:]+?)\.\.(?!\.)([^:]+)(?::\s*([x*×])?(.+))?$/i;

export const DECIMAL_COMMA_HINT = "A comma separates values; write decimals with a point (0.1).";

/** Exact, and a decimal wherever there is one: `250`, `0.001`, `1e-10`, `1/3`. */
function exactText(value: Scaled): string {
  const { ratio, tens } = withoutTens(value);
  // A fraction that has a finite decimal has no more places than its denominator has bits.
  const places = ratio.den.toString(2).length;
  const shifted = ratio.mul(Rational.of(10n ** BigInt(places)));
  if (!shifted.isInteger()) return Math.abs(tens) < 20 ? String(expand(value)) : `${ratio.num}e${tens}/${ratio.den}`;
  const decimal = withoutTens(scaled(shifted, tens - places));
  const digits = String(decimal.ratio.abs().num);
  const sign = ratio.sign() < 0 ? "-" : "";
  const point = digits.length + decimal.tens;
  if (point < -3 || decimal.tens > 5) {
    return `${sign}${digits[0]}${digits.length > 1 ? `.${digits.slice(1)}` : ""}e${point > 0 ? "+" : ""}${point - 1}`;
  }
  if (decimal.tens >= 0) return sign + digits + "0".repeat(decimal.tens);
  return sign + (point > 0 ? `${digits.slice(0, point)}.${digits.slice(point)}` : `0.${"0".repeat(-point)}${digits}`);
}

type Refuse = (expectation: string) => Error;

const TOO_MANY = `have at most ${MOST_ROWS} values (a ratio, as in 1..1e6:x10, gives fewer)`;
const TOO_LONG = `have values of at most ${MOST_DIGITS_IN_VALUE} digits`;

function withStep(first: Scaled, last: Scaled, step: Scaled, refuse: Refuse): Scaled[] {
  if ([first, last, step].some(({ tens }) => Math.abs(tens) > MOST_DIGITS_IN_VALUE)) throw refuse(TOO_LONG);
  if (step.ratio.sign() === 0) throw refuse("have a step other than 0");
  const start = expand(first);
  const stride = expand(step);
  const steps = expand(last).sub(start).div(stride).floor();
  if (steps < 0n) throw refuse("run from low to high, or have a negative step (as in 10..1:-1)");
  if (steps >= MOST_ROWS) throw refuse(TOO_MANY);
  return Array.from({ length: Number(steps) + 1 }, (_, index) => scaled(start.add(stride.mul(Rational.of(index)))));
}

function withRatio(first: Scaled, last: Scaled, ratio: Scaled, refuse: Refuse): Scaled[] {
  const direction = compareScaled(ratio, scaled(Rational.ONE));
  if (direction === 0 || [first, last, ratio].some((value) => value.ratio.sign() <= 0)) {
    throw refuse("have positive ends and a positive ratio other than 1");
  }
  if (compareScaled(first, last) === direction) throw refuse("have a ratio that leads from its start to its end");
  const values: Scaled[] = [];
  let value = first;
  while (compareScaled(value, last) !== direction) {
    values.push(value);
    if (values.length > MOST_ROWS) throw refuse(TOO_MANY);
    if (String(value.ratio).length > MOST_DIGITS_IN_VALUE) throw refuse(TOO_LONG);
    value = withoutTens(scaled(value.ratio.mul(ratio.ratio), value.tens + ratio.tens));
  }
  return values;
}

function readItem(place: Place, item: RealInput): Scaled[] {
  if (/^\s*\d[\d.]*\s*[-–:]\s*\d/.test(String(item)) && !String(item).includes("..")) {
    throw refusal(place, "write a range with two dots, as in 1..10", item);
  }
  if (typeof item !== "string" || !item.includes("..")) return [readScaled(place, item)];
  const refuse: Refuse = (expectation) => refusal(phrase`the range of ${place}`, expectation, item);
  const [, from, to, times, by] = SPAN.exec(item.trim()) ?? [];
  if (from === undefined || to.includes("..")) throw refuse("look like 1..10, 1..10:3 or 1..1000:x10");
  const read = (text: string) => withoutTens(readScaled(place, text));
  const first = read(from);
  const last = read(to);
  if (times) return withRatio(first, last, read(by), refuse);
  if (by !== undefined) return withStep(first, last, read(by), refuse);

  const whole = [first, last].every(({ ratio, tens }) => ratio.isInteger() && tens >= 0);
  const powersOfTen = [first, last].every(({ ratio }) => ratio.equals(Rational.ONE));
  // 1..100 counts, while 1e2..1e6 and 0.1..0.001 go by decades.
  const writtenAsPowers = [from, to].every((end) => /e|10\s*(\^|\*\*)/i.test(end));
  if (powersOfTen && (!whole || writtenAsPowers)) {
    return withRatio(first, last, scaled(Rational.ONE, last.tens < first.tens ? -1 : 1), refuse);
  }
  if (!whole) throw refuse("state a step (as in 0.1..0.5:0.1) or a ratio (as in 0.5..8:x2)");
  return withStep(first, last, scaled(Rational.ONE), refuse);
}

/** The numbers and spans that a range lists. */
export function itemsOf(range: Range): readonly RealInput[] {
  if (typeof range === "string") return range.split(",");
  return Array.isArray(range) ? range : [range as RealInput];
}

/** The exact values of a range, in the order given and each once. `place` names it in messages. */
export function readRange(place: Place, range: Range): string[] {
  const items = itemsOf(range);
  if (items.length === 0 || items.some((item) => String(item).trim() === "")) {
    throw refusal(place, "be a number, a list such as 2,3,5 or a range such as 1..10, with no empty item", range);
  }
  if (typeof range === "string" && /\d,0\d/.test(range)) {
    throw refusal(
      place,
      "use commas only between values: write 0.01 with a decimal point, and 1000 without a comma",
      range,
    );
  }
  const values = new Set<string>();
  for (const item of items) {
    for (const value of readItem(place, item)) values.add(exactText(value));
    if (values.size > MOST_ROWS) throw refusal(place, TOO_MANY, range);
  }
  return [...values];
}
