import { type Arbitrary, integer } from "fast-check";
import type { RandomStream } from "../../core/random.js";
import { ChoiceRandom } from "./choice-random.js";

/** The numbers in [0, 1) behind a generated case. Any change to them gives another valid case, so a search can climb. */
export type Choices = readonly number[];

const LAST = 1 - 2 ** -53;

/** What a claim's generator draws from. */
export class Draw {
  readonly choices: number[] = [];

  /** Follows `given`, and goes on at random where that ends. */
  constructor(
    private readonly random: RandomStream,
    private readonly given: Choices = [],
  ) {}

  private choose(): number {
    const choice = this.given[this.choices.length] ?? this.random.uniform();
    this.choices.push(choice);
    return choice;
  }

  /** A value of any fast-check arbitrary. */
  from<Item>(arbitrary: Arbitrary<Item>): Item {
    return arbitrary.generate(new ChoiceRandom(() => this.choose()), undefined).value;
  }

  /** Both ends are included. */
  integer(min: number, max: number): number {
    return this.from(integer({ min, max }));
  }

  /** A multiple of 2^-bits. Such a number prints exactly, and is spread evenly, as fast-check's doubles are not. */
  grid(min: number, max: number, bits = 6): number {
    return this.integer(Math.ceil(min * 2 ** bits) + 0, Math.floor(max * 2 ** bits) + 0) / 2 ** bits;
  }

  /** A positive number from 2^least to 2^most, with four significant bits and an evenly spread logarithm. */
  scale(least: number, most: number): number {
    const eighths = this.integer(8 * least, 8 * most);
    return 2 ** (eighths >> 3) * (1 + (eighths & 7) / 8);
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
  for (let changes = 1 + Math.floor(choices.length * random.uniform() ** 6); changes > 0; changes--) {
    const place = random.index(choices.length);
    const nudged = next[place] + random.normal() * 2 ** -random.uniform(1, 8);
    const moved = [0, 1, random.uniform(), nudged, nudged, nudged][random.index(6)];
    next[place] = Math.min(LAST, Math.max(0, moved));
  }
  return next;
}
