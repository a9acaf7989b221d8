import { Random } from "fast-check";

const CHOICE_BITS = 53;
/** One choice serves a range of up to 2^32 integers. Its other bits keep their chances even. */
const SPARE_BITS = 21;

/**
 * A generator for fast-check that reads choices in [0, 1). A larger choice gives a larger integer, so that a search can
 * climb; the base class takes remainders, which turn a nudge into a leap.
 */
export class ChoiceRandom extends Random {
  /** Clones share `made`, so that each goes on with the same choices. */
  constructor(
    private readonly choose: () => number,
    private readonly made: number[] = [],
    private position = 0,
  ) {
    // The inherited methods draw from these words, and so from the same choices.
    const words = {
      next: () => this.nextInt(),
      clone: () => words,
      getState: () => [this.position],
    };
    super(words);
  }

  private nextChoice(): number {
    if (this.position === this.made.length) this.made.push(this.choose());
    return this.made[this.position++];
  }

  override clone(): Random {
    return new ChoiceRandom(this.choose, this.made, this.position);
  }

  override nextInt(min = -(2 ** 31), max = 2 ** 31 - 1): number {
    const count = max - min + 1;
    if (count > 2 ** (CHOICE_BITS - SPARE_BITS)) return Number(this.nextBigInt(BigInt(min), BigInt(max)));
    return min + Math.floor(this.nextChoice() * count);
  }

  /** Joins choices into one binary fraction, long enough to reach every integer of the range. */
  override nextBigInt(min: bigint, max: bigint): bigint {
    const count = max - min + 1n;
    let numerator = 0n;
    let denominator = 1n;
    while (denominator < count << BigInt(SPARE_BITS)) {
      numerator = (numerator << BigInt(CHOICE_BITS)) + BigInt(Math.floor(this.nextChoice() * 2 ** CHOICE_BITS));
      denominator <<= BigInt(CHOICE_BITS);
    }
    return min + (numerator * count) / denominator;
  }
}
