// The fast path of exact evaluation. It has tanh, relu, sums and products.

import type { Weight } from "../network.js";
import type { SlopedArithmetic } from "../neuron-arithmetic.js";
import { UNIT_ROUNDOFF } from "./rounding.js";
import { powerOfTwoAbove, SPLIT_ERROR, SplitBlock, splitWeight } from "./split-doubles.js";
import { splitTanh, TANH_ERROR, TANH_LOW } from "./split-tanh.js";

/** The error of a sum grows as the square of its length, so a longer one is summed in groups. */
const LONGEST_SUM = 64;

type Combination = (inputs: readonly SplitBlock[]) => SplitBlock;

/** Adds four terms from `first` on. `factors` holds, for each term, its weight's leading part, the rest, and the whole. */
function addFour({ high, low }: SplitBlock, terms: readonly SplitBlock[], factors: Float64Array, first: number): void {
  const { high: aHigh, low: aLow } = terms[first];
  const { high: bHigh, low: bLow } = terms[first + 1];
  const { high: cHigh, low: cLow } = terms[first + 2];
  const { high: dHigh, low: dLow } = terms[first + 3];
  const at = 3 * first;
  const aLead = factors[at];
  const aRest = factors[at + 1];
  const aWhole = factors[at + 2];
  const bLead = factors[at + 3];
  const bRest = factors[at + 4];
  const bWhole = factors[at + 5];
  const cLead = factors[at + 6];
  const cRest = factors[at + 7];
  const cWhole = factors[at + 8];
  const dLead = factors[at + 9];
  const dRest = factors[at + 10];
  const dWhole = factors[at + 11];
  for (let lane = 0; lane < high.length; lane++) {
    const a = aHigh[lane];
    const b = bHigh[lane];
    const c = cHigh[lane];
    const d = dHigh[lane];
    high[lane] += aLead * a + bLead * b + (cLead * c + dLead * d);
    low[lane] +=
      aRest * a +
      bRest * b +
      (cRest * c + dRest * d) +
      (aWhole * aLow[lane] + bWhole * bLow[lane] + (cWhole * cLow[lane] + dWhole * dLow[lane]));
  }
}

/**
 * About 20 digits with a proved error bound, for a block of points at once, at a few times the cost of float64.
 * High parts are multiplied and summed exactly (after Ozaki, Ogita, Oishi and Rump, 2012); only low parts are rounded.
 */
export class SplitArithmetic implements SlopedArithmetic<SplitBlock> {
  private readonly spare: SplitBlock[] = [];
  private readonly factors = new Float64Array(3 * (LONGEST_SUM + 3));
  private readonly terms: SplitBlock[] = [];
  private readonly zero: SplitBlock;

  constructor(private readonly lanes: number) {
    this.zero = this.fresh().renormalise(0, 0);
  }

  private fresh(): SplitBlock {
    return this.spare.pop() ?? new SplitBlock(this.lanes);
  }

  release(block: SplitBlock): void {
    this.spare.push(block);
  }

  /** The block of these numbers; the last fills the lanes that are left. */
  from(numbers: readonly Weight[]): SplitBlock {
    const out = this.fresh();
    let peak = 0;
    for (let lane = 0; lane < this.lanes; lane++) {
      [out.high[lane], out.low[lane]] = splitWeight(numbers[Math.min(lane, numbers.length - 1)]);
      peak = Math.max(peak, Math.abs(out.high[lane]));
    }
    return out.renormalise(Number.EPSILON * peak, SPLIT_ERROR * peak);
  }

  private inGroups(weights: readonly Weight[], bias: Weight): Combination {
    const part = <Entry>(list: readonly Entry[], group: number) =>
      list.slice(group * LONGEST_SUM, (group + 1) * LONGEST_SUM);
    const ones = new Array<number>(Math.ceil(weights.length / LONGEST_SUM)).fill(1);
    const groups = ones.map((_, group) => this.linearCombination(part(weights, group), 0));
    const total = this.linearCombination(ones, bias);
    return (inputs) => {
      const sums = groups.map((combine, group) => combine(part(inputs, group)));
      const sum = total(sums);
      for (const block of sums) this.release(block);
      return sum;
    };
  }

  linearCombination(weights: readonly Weight[], bias: Weight): Combination {
    if (weights.length > LONGEST_SUM) return this.inGroups(weights, bias);
    const parts: number[] = [];
    for (const weight of [...weights, bias]) parts.push(...splitWeight(weight));
    return (inputs) => this.combine(parts, inputs);
  }

  /** `parts` holds the high and the low part of each weight, and then of the bias. */
  private combine(parts: readonly number[], inputs: readonly SplitBlock[]): SplitBlock {
    const { factors, terms } = this;
    const bias = parts[2 * inputs.length];
    let total = Math.abs(bias);
    let error = 0;
    for (let term = 0; term < inputs.length; term++) {
      total += Math.abs(parts[2 * term]) * inputs[term].size;
      error += Math.abs(parts[2 * term]) * inputs[term].error;
    }
    // Every product of leading parts is a multiple of this grid, and every sum of them is below 2^52 times it.
    const grid = powerOfTwoAbove(total) * 4 * Number.EPSILON;
    const biasLead = bias === 0 ? 0 : Math.round(bias / grid) * grid;
    const biasRest = bias - biasLead + parts[2 * inputs.length + 1];
    let lowSize = Math.abs(biasRest);
    let count = 0;
    for (let term = 0; term < inputs.length; term++) {
      const input = inputs[term];
      if (input.size === 0) continue;
      const weight = parts[2 * term];
      const unit = grid / input.grid;
      const lead = Math.round(weight / unit) * unit;
      const rest = weight - lead + parts[2 * term + 1];
      lowSize += Math.abs(rest) * input.size + Math.abs(weight) * input.grid;
      factors[3 * count] = lead;
      factors[3 * count + 1] = rest;
      factors[3 * count + 2] = weight;
      terms[count++] = input;
    }
    const out = this.fresh();
    out.high.fill(biasLead);
    out.low.fill(biasRest);
    for (; count % 4 !== 0; count++) {
      terms[count] = this.zero;
      // An earlier sum may have left NaN here, which zero would not cancel.
      for (let part = 0; part < 3; part++) factors[3 * count + part] = 0;
    }
    for (let first = 0; first < count; first += 4) addFour(out, terms, factors, first);
    // A low term is rounded in `rest`, in its product, three times within its four, and once for each four.
    return out.renormalise(lowSize, error + (count / 4 + 6) * UNIT_ROUNDOFF * lowSize + SPLIT_ERROR * total);
  }

  /** start + sign a b. The product of the high parts is exact; the caller sees to it that their sum with `start` is. */
  private product(a: SplitBlock, b: SplitBlock, start: number, sign: number): SplitBlock {
    const out = this.fresh();
    const { high, low } = out;
    const { high: aHigh, low: aLow } = a;
    const { high: bHigh, low: bLow } = b;
    for (let lane = 0; lane < high.length; lane++) {
      high[lane] = start + sign * aHigh[lane] * bHigh[lane];
      low[lane] = sign * (aHigh[lane] * bLow[lane] + aLow[lane] * (bHigh[lane] + bLow[lane]));
    }
    const lowSize = a.size * b.grid + a.grid * b.size;
    return out.renormalise(lowSize, a.size * b.error + a.error * (b.size + b.error) + 3 * UNIT_ROUNDOFF * lowSize);
  }

  mul(a: SplitBlock, b: SplitBlock): SplitBlock {
    return this.product(a, b, 0, 1);
  }

  tanh(z: SplitBlock): SplitBlock {
    const out = this.fresh();
    splitTanh(z.high, z.low, out.high, out.low);
    return out.renormalise(TANH_LOW, z.error + TANH_ERROR + 2 * UNIT_ROUNDOFF * z.grid, 1);
  }

  /** The grid of a tanh is at least 2^-25, so 1 - high^2 is exact. */
  tanhSlope(tanh: SplitBlock): SplitBlock {
    return this.product(tanh, tanh, 1, -1);
  }

  /** Nothing is known of the result, which sends its points to fixed-point balls. */
  elementary() {
    return (): SplitBlock => {
      const out = this.fresh();
      out.high.fill(0);
      out.low.fill(0);
      return out.renormalise(0, Infinity);
    };
  }

  relu(z: SplitBlock): SplitBlock {
    const out = this.fresh();
    for (let lane = 0; lane < this.lanes; lane++) {
      const positive = Number(z.high[lane] + z.low[lane] > 0);
      out.high[lane] = positive * z.high[lane];
      out.low[lane] = positive * z.low[lane];
    }
    return out.renormalise(z.grid, z.error);
  }

  step(z: SplitBlock): SplitBlock {
    const out = this.fresh();
    let error = 0;
    for (let lane = 0; lane < this.lanes; lane++) {
      const value = z.high[lane] + z.low[lane];
      if (!(Math.abs(value) >= 2 * z.error)) error = 1;
      out.high[lane] = Number(value > 0);
    }
    out.low.fill(0);
    return out.renormalise(0, error);
  }
}
