// tanh to 67 bits from a table of Taylor polynomials, with no call of Math.tanh, whose accuracy nobody promises.
import { tanhFixed } from "../../arithmetic/intervals/fixed-point.js";
import { twoTo } from "../../arithmetic/taylor/outward.js";

const NODES_PER_UNIT = 256;
/** 1 - tanh(24) < 2^-68. */
const SATURATION = 24;
const DEGREE = 7;
/** The value and the slope in two parts each, then the other coefficients. */
const ENTRY = DEGREE + 3;
const BITS = 96;
/** Adding and subtracting this rounds to a multiple of 2^-28. */
const OFFSET_ROUNDER = 1.5 * 0x1000000;

/**
 * The offset from a node is at most 2^-9. Since |tanh| <= 1 where |Im z| <= pi/4, Cauchy's estimate bounds the tail by
 * 2^-69. The quadratic term is below 0.39 * 2^-18 and suffers ten roundings, which is 2^-69 again; the rest is smaller.
 */
export const TANH_ERROR = twoTo(-67);
/** A bound on the low part of a result. */
export const TANH_LOW = twoTo(-18);

let table: Float64Array | undefined;

/** A multiple of 2^-24, and the rest. */
function parts(fixed: bigint): [number, number] {
  const dropped = BigInt(BITS - 24);
  const high = fixed >> dropped;
  return [Number(high) / 0x1000000, Number(fixed - (high << dropped)) / Number(1n << BigInt(BITS))];
}

function taylorEntry(node: number): number[] {
  const one = 1n << BigInt(BITS);
  const tanh = tanhFixed((BigInt(node) * one) / BigInt(NODES_PER_UNIT), BITS);
  const value = parts(tanh);
  const slope = parts(one - (tanh * tanh) / one);
  const series = [value[0] + value[1], slope[0] + slope[1]];
  // From tanh' = 1 - tanh^2.
  for (let k = 1; k < DEGREE; k++)
    series.push(-series.reduce((sum, term, i) => sum + term * series[k - i], 0) / (k + 1));
  return [...value, ...slope, ...series.slice(2)];
}

/** Writes tanh(high + low) as two parts. The caller's `high` has at most 26 bits. */
export function splitTanh(high: Float64Array, low: Float64Array, outHigh: Float64Array, outLow: Float64Array): void {
  table ??= new Float64Array((SATURATION * NODES_PER_UNIT + 1) * ENTRY).fill(Number.NaN);
  const taylor = table;
  for (let lane = 0; lane < high.length; lane++) {
    const z = high[lane] + low[lane];
    const sign = 2 * Number(z >= 0) - 1;
    if (!(sign * z < SATURATION)) {
      outHigh[lane] = sign;
      outLow[lane] = 0;
      continue;
    }
    const node = (sign * z * NODES_PER_UNIT + 0.5) | 0;
    const at = node * ENTRY;
    if (Number.isNaN(taylor[at])) taylor.set(taylorEntry(node), at);
    const exactPart = sign * high[lane] - node / NODES_PER_UNIT;
    const offset = exactPart + sign * low[lane];
    const leading = offset + OFFSET_ROUNDER - OFFSET_ROUNDER;
    const trailing = exactPart - leading + sign * low[lane];
    const tail = taylor[at + 7] + offset * (taylor[at + 8] + offset * taylor[at + 9]);
    const curve = taylor[at + 4] + offset * (taylor[at + 5] + offset * (taylor[at + 6] + offset * tail));
    // Both terms are multiples of 2^-52 and the sum is below 2, so this is exact.
    outHigh[lane] = sign * (taylor[at] + taylor[at + 2] * leading);
    outLow[lane] =
      sign * (taylor[at + 1] + taylor[at + 2] * trailing + taylor[at + 3] * offset + offset * offset * curve);
  }
}
