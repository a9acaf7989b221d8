// Conversions between balls and the other kinds of number.
import type { Decimal } from "decimal.js";
import type { Scaled } from "../../exact/scaled.js";
import { firstWordTens } from "../../intervals/directed.js";
import type { Interval } from "../../intervals/interval.js";
import type { IntervalArithmetic } from "../../intervals/interval-arithmetic.js";
import { addBalls, divBalls, normalised, type RealBall, ROUNDING, rawBall } from "./ball.js";

export function ballOfInteger(n: bigint, tens: number): RealBall | undefined {
  const high = Number(n);
  if (!Number.isFinite(high)) return undefined;
  return normalised(rawBall(high, Number.isSafeInteger(high) ? 0 : Number(n - BigInt(high)), tens, ROUNDING));
}

export function ballOfScaled({ ratio, tens }: Scaled): RealBall | undefined {
  const top = ballOfInteger(ratio.num, tens);
  if (top === undefined || ratio.den === 1n) return top;
  const bottom = ballOfInteger(ratio.den, 0);
  return bottom && divBalls(top, bottom);
}

/** From six words of seven digits, in exact pairs; the words left out are below 1e-35 of the value. */
function ballOfDecimal(x: Decimal): RealBall | undefined {
  const { d: words, s: sign } = x;
  const pair = (at: number) => {
    const digits = words[at] * 1e7 + (words[at + 1] ?? 0);
    return rawBall(sign * digits, 0, firstWordTens(x) - 7 * (at + 1), ROUNDING);
  };
  let sum = normalised(pair(0));
  for (let at = 2; at < 6 && at < words.length; at += 2) sum = sum && addBalls(sum, pair(at));
  return sum;
}

export function ballOfInterval({ lo, hi }: Interval): RealBall | undefined {
  const a = ballOfDecimal(lo);
  const b = ballOfDecimal(hi);
  if (a === undefined || b === undefined || a.tens !== b.tens) return undefined;
  const width = Math.abs((b.high - a.high + (b.low - a.low)) / a.high);
  return normalised(rawBall(a.high, a.low, a.tens, (width + a.error + b.error + ROUNDING) * 1.000001));
}

export function intervalOfBall(ball: RealBall, intervals: IntervalArithmetic): Interval {
  const { centre, radius, bits } = fixedPointOf(ball);
  return intervals.fromFixed(centre, radius, bits, ball.tens);
}

/** The ball as (centre ± radius) / 2^bits * 10^tens. */
export function fixedPointOf({ high, low, error }: RealBall): { centre: bigint; radius: bigint; bits: number } {
  const bits = 104 - Math.floor(Math.log2(Math.abs(high)));
  const unit = Number(1n << BigInt(bits));
  const centre = BigInt(high * unit) + BigInt(Math.round(low * unit));
  return { centre, radius: BigInt(Math.ceil(Math.abs(high) * unit * error * 1.000001 + 1)), bits };
}
