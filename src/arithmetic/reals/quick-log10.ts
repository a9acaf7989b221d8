import type { Decimal } from "decimal.js";
import type { Interval } from "../intervals/interval.js";

const MOST_PLACES = 12;
/** Over three times the error of `log10OfMantissa` and of the scaling below. */
const MARGIN = 1e-14;
const SCALES = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12];

/**
 * log10 of a positive enclosure to `places` decimals, if doubles suffice to be sure of them. A table prints tens of
 * thousands of these, and this is several times quicker than a logarithm in intervals.
 */
export function quickLog10({ lo, hi }: Interval, places: number): string | undefined {
  if (places > MOST_PLACES || lo.e !== hi.e) return undefined;
  const scale = SCALES[places];
  const decimals = Math.floor((log10OfMantissa(lo) - MARGIN) * scale + 0.5);
  if (decimals !== Math.floor((log10OfMantissa(hi) + MARGIN) * scale + 0.5)) return undefined;
  const whole = lo.e + (decimals === scale ? 1 : 0);
  const part = decimals % scale;
  const padded = (n: number) => `${n}`.padStart(places, "0");
  return whole >= 0 || part === 0 ? `${whole}.${padded(part)}` : `-${-whole - 1}.${padded(scale - part)}`;
}

/**
 * Uses only operations that IEEE 754 rounds correctly, unlike Math.log10. With u = 2^-53: the mantissa is off by 5u
 * relatively, its fourth root by 3u, so z < 0.281 by 2.5u and the series by 4u; times 8/ln 10 that stays under 3e-15.
 */
function log10OfMantissa(x: Decimal): number {
  // decimal.js keeps the digits in words of seven.
  const [first, second = 0, third = 0, fourth = 0] = x.d;
  const mantissa = (first + (second + (third + fourth / 1e7) / 1e7) / 1e7) / SCALES[((x.e % 7) + 7) % 7];
  const root = Math.sqrt(Math.sqrt(mantissa));
  const z = (root - 1) / (root + 1);
  let series = 0;
  for (let k = 31; k >= 1; k -= 2) series = series * z * z + 1 / k;
  return (8 * z * series) / Math.LN10;
}
