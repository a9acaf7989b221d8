// Generates a claim's cases from recorded choices, so that a search can mutate a case and then simplify it.
import { type Arbitrary, integer } from "fast-check";
import type { RandomStream } from "../../core/random.js";
import { ChoiceRandom } from "./choice-random.js";

/** The numbers in [0, 1) behind a generated case. Any change to them gives another valid case, so a search can climb. */
export type Choices = readonly number[];

/** How one draw is simplified: which of fast-check's simpler values to take, then which of that value's, and so on. */
type ShrinkPath = readonly number[];

const LARGEST_CHOICE = 1 - 2 ** -53;

/** What a claim's generator draws from. Its `choices` and `shrinkPaths` replay the case. */
export class Draw {
  readonly choices: number[] = [];
  /** One for each value drawn. A path is cut short where fast-check has no such simpler value. */
  readonly shrinkPaths: ShrinkPath[] = [];

  /** Follows the `given` choices, and goes on at random where they end. */
  constructor(
    private readonly random: RandomStream,
    private readonly given: Choices = [],
    private readonly givenPaths: readonly ShrinkPath[] = [],
  ) {}

  private choose(): number {
    const choice = this.given[this.choices.length] ?? this.random.uniform();
    this.choices.push(choice);
    return choice;
  }

  /** A value of any fast-check arbitrary. */
  from<Item>(arbitrary: Arbitrary<Item>): Item {
    let drawn = arbitrary.generate(new ChoiceRandom(() => this.choose()), undefined);
    const followed: number[] = [];
    for (const proposal of this.givenPaths[this.shrinkPaths.length] ?? []) {
      const simpler = arbitrary.shrink(drawn.value_, drawn.context).drop(proposal).next();
      if (simpler.done) break;
      drawn = simpler.value;
      followed.push(proposal);
    }
    this.shrinkPaths.push(followed);
    return drawn.value;
  }

  /** Both ends are included. */
  integer(min: number, max: number): number {
    return this.from(integer({ min, max }));
  }

  /** A multiple of 2^-bits. Such a number prints exactly, and is spread evenly, as fast-check's doubles are not. */
  grid(min: number, max: number, bits = 6): number {
    // Adding 0 turns -0 into 0.
    return this.integer(Math.ceil(min * 2 ** bits) + 0, Math.floor(max * 2 ** bits) + 0) / 2 ** bits;
  }

  /** A positive number from 2^least to 2^most, with four significant bits and an evenly spread logarithm. */
  scale(least: number, most: number): number {
    const eighths = this.integer(8 * least, 8 * most);
    const exponent = Math.floor(eighths / 8);
    const fraction = eighths / 8 - exponent;
    return 2 ** exponent * (1 + fraction);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.integer(0, items.length - 1)];
  }

  list<Item>(length: number, item: (index: number) => Item): Item[] {
    return Array.from({ length }, (_, index) => item(index));
  }

  vector(length: number, min: number, max: number, bits = 6): number[] {
    return this.list(length, () => this.grid(min, max, bits));
  }
}

/** A few choices nudged, redrawn or sent to an end of their range, where bounds tend to be attained. */
export function mutated(choices: Choices, random: RandomStream): Choices {
  const next = [...choices];
  // The sixth power makes small numbers of changes the likeliest.
  const changes = 1 + Math.floor(choices.length * random.uniform() ** 6);
  for (let change = 0; change < changes; change++) {
    const place = random.index(choices.length);
    const nudged = next[place] + random.normal() * 2 ** -random.uniform(1, 8);
    const moves = [0, 1, random.uniform(), nudged, nudged, nudged];
    next[place] = Math.min(LARGEST_CHOICE, Math.max(0, moves[random.index(moves.length)]));
  }
  return next;
}
