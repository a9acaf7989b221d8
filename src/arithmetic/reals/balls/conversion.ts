import type { Decimal } from "decimal.js";
import type { Scaled } from "../../exact/scaled.js";
import type { Interval } from "../../intervals/interval.js";
import { addBalls, checked, divBalls, type RealBall, ROUNDING, rawBall } from "./ball.js";

export function ballOfInteger(n: bigint, tens: number): RealBall | undefined {
  const high = Number(n);
  if (!Number.isFinite(high)) return undefined;
  return checked(rawBall(high, Number.isSafeInteger(high) ? 0 : Number(n - BigInt(high)), tens, ROUNDING));
}

export function ballOfScaled({ ratio, tens }: Scaled): RealBall | undefined {
  const top = ballOfInteger(ratio.num, tens);
  if (top === undefined || ratio.den === 1n) return top;
  const bottom = ballOfInteger(ratio.den, 0);
  return bottom && divBalls(top, bottom);
}

/** From six words of seven digits, in exact pairs; the words left out are below 1e-35 of the value. */
function ballOfDecimal({ d: words, e, s }: Decimal): RealBall | undefined {
  const tens = e - (((e % 7) + 7) % 7) - 7;
  const pair = (at: number) => rawBall(s * (words[at] * 1e7 + (words[at + 1] ?? 0)), 0, tens - 7 * at, ROUNDING);
  let sum = checked(pair(0));
  for (let at = 2; at < 6 && at < words.length; at += 2) sum = sum && addBalls(sum, pair(at));
  return sum;
}

export function ballOfInterval({ lo, hi }: Interval): RealBall | undefined {
  const [a, b] = [ballOfDecimal(lo), ballOfDecimal(hi)];
  if (a === undefined || b === undefined || a.tens !== b.tens) return undefined;
  const width = Math.abs((b.high - a.high + (b.low - a.low)) / a.high);
  return checked(rawBall(a.high, a.low, a.tens, (width + a.error + b.error + ROUNDING) * 1.000001));
}

/** The ball as (centre ± radius) / 2^bits * 10^tens. */
export function fixedPointOf({ high, low, error }: RealBall): { centre: bigint; radius: bigint; bits: number } {
  const bits = 104 - Math.floor(Math.log2(Math.abs(high)));
  const unit = Number(1n << BigInt(bits));
  const centre = BigInt(high * unit) + BigInt(Math.round(low * unit));
  return { centre, radius: BigInt(Math.ceil(Math.abs(high) * unit * error * 1.000001 + 1)), bits };
}
