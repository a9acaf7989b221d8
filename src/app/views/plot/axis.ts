// Fits an axis to its data: where each value lies on it, and which ticks it has.
import { scaleLinear } from "d3-scale";
import type { Axis } from "./figure.js";

export interface Tick {
  /** From 0 at the start of the axis to 1 at its end. */
  readonly at: number;
  /** Minor ticks have none. */
  readonly label?: string;
}

export interface Scale {
  /** A value's place from 0 to 1; not finite if the axis cannot show it. */
  readonly place: (value: number) => number;
  readonly ticks: readonly Tick[];
}

const TICK_COUNT = 5;
const MARGIN = 0.04;

const minus = (text: string) => text.replaceAll("-", "−");

function scientific(digits: string, exponent: number): string {
  const power = `10^{${exponent}}`;
  if (digits === "1") return minus(power);
  return minus(digits === "-1" ? `-${power}` : `${digits}×${power}`);
}

function numberLabels(values: readonly number[]): string[] {
  const largest = Math.max(...values.map(Math.abs));
  return values.map((value) => {
    const tidy = Number(value.toPrecision(15));
    if (tidy === 0 || (largest < 1e6 && largest >= 1e-3)) return minus(String(tidy));
    const [digits, exponent] = tidy.toExponential().split("e");
    return scientific(digits, Number(exponent));
  });
}

function linearTicks(low: number, high: number, whole: boolean): Tick[] {
  const longest = (labels: string[]) => Math.max(...labels.map((label) => label.length));
  const ticksFor = (count: number) =>
    scaleLinear([low, high], [0, 1])
      .ticks(count)
      .filter((value) => !whole || Number.isInteger(value));
  const usual = ticksFor(TICK_COUNT);
  const isCrowded = usual.length > 4 && longest(numberLabels(usual)) > 7;
  const values = isCrowded ? ticksFor(3) : usual;
  return numberLabels(values).map((label, index) => ({ at: values[index], label }));
}

/** Ticks between two logarithms. */
function logTicks(low: number, high: number, whole: boolean): Tick[] {
  const decades = high - low;
  if (decades < 0.7 && Math.abs(low) < 300) {
    return linearTicks(10 ** low, 10 ** high, whole).map(({ at, label }) => ({ at: Math.log10(at), label }));
  }
  if (decades > 7 || Math.abs(low) > 1e12) {
    return linearTicks(low, high, true).map(({ at }) => ({ at, label: scientific("1", at) }));
  }
  const ticks: Tick[] = [];
  const plain = low > -3.5 && high < 4.5;
  for (let exponent = Math.floor(low); exponent <= high; exponent++) {
    for (let digit = 1; digit <= 9; digit++) {
      const labelled = digit === 1 || (decades < 2 && (digit === 2 || digit === 5));
      const label = plain ? String(Number(`${digit}e${exponent}`)) : scientific(String(digit), exponent);
      ticks.push({ at: exponent + Math.log10(digit), label: labelled ? label : undefined });
    }
  }
  return ticks.filter(({ at }) => at >= low && at <= high);
}

/** Of the finite values after `transform`; [Infinity, -Infinity] if there is none. */
export function extent(data: readonly ArrayLike<number>[], transform = (value: number) => value): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (const values of data) {
    for (let index = 0; index < values.length; index++) {
      const value = transform(values[index]);
      if (!Number.isFinite(value)) continue;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return [low, high];
}

function widened([low, high]: readonly [number, number], margin: number): [number, number] {
  if (low > high) return [0, 1];
  const size = Math.max(Math.abs(low), Math.abs(high));
  const hasSpread = high - low > 1e-13 * size;
  const padAroundOneValue = 0.1 * size || 1;
  const pad = hasSpread ? margin * (high - low) : padAroundOneValue;
  return [low - pad, high + pad];
}

/** A raised text cannot hold another, so a long exponent is written as in 10^{5e9}. */
function powerLabel(exponent: number): string {
  const tidy = Number(exponent.toPrecision(12));
  const written = Math.abs(tidy) < 1e7 ? String(tidy) : tidy.toExponential().replace("+", "");
  return minus(`10^{${written}}`);
}

export function fitScale(axis: Axis, data: readonly ArrayLike<number>[], margin = MARGIN): Scale {
  const takesLogs = axis.scale === "log" && extent([...data, axis.domain ?? []])[0] >= 0;
  const transform = takesLogs ? Math.log10 : (value: number) => value;
  const [low, high] = widened(extent(axis.domain ? [axis.domain] : data, transform), axis.domain ? 0 : margin);
  const [, largestFraction] = extent(data, (value) => Math.abs(value % 1));
  const whole = !axis.domain && largestFraction === 0;
  const ticks =
    takesLogs || axis.scale === "log10" ? logTicks(low, high, takesLogs && whole) : linearTicks(low, high, whole);
  const share = (value: number) => (value - low) / (high - low);
  function labelOf({ at, label }: Tick): string | undefined {
    if (!label || !axis.exponents) return label;
    const value = takesLogs ? 10 ** at : at;
    return powerLabel(axis.exponents === "negated" ? -value : value);
  }
  return {
    place: (value) => share(transform(value)),
    ticks: ticks.map((tick) => ({ at: share(tick.at), label: labelOf(tick) })),
  };
}
