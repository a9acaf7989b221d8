import { isInfinite } from "../../bounds/infinite-exponent.js";
import { inputOptions } from "../../bounds/plans/options.js";
import { unknownChoice } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import type { Place } from "../../core/phrase.js";
import { flagOf } from "../../core/wording.js";
import { MOST_ROWS, type Range, readRange } from "./range.js";

export type Point = Readonly<Record<string, string>>;

/** Every combination of the inputs' values. */
export interface Grid {
  readonly names: readonly string[];
  /** The last input changes fastest. */
  readonly points: readonly Point[];
  /** What messages call an input: the flag or the name that the user chose. */
  readonly placeOf: (name: string) => Place;
  /** The ranges as the user gave them. */
  readonly given: Readonly<Record<string, Range>>;
}

/** The p of a W^{n,p} norm may be infinite; that value comes last. */
function readExponents(place: Place, range: Range): string[] {
  const items = typeof range === "string" ? range.split(",") : [range].flat();
  if (!items.some(isInfinite)) return readRange(place, range);
  const finite = items.filter((item) => !isInfinite(item));
  return [...(finite.length > 0 ? readRange(place, finite) : []), "inf"];
}

/** `known` lists the inputs that may be given, and `usual` the ranges of those that need one. A list input has one value. */
export function readGrid(
  options: Readonly<Record<string, Range | undefined>>,
  known: readonly string[],
  usual: Readonly<Record<string, string>>,
  lists: readonly string[] = [],
  optionOf: Readonly<Record<string, string>> = inputOptions,
): Grid {
  const places = new Map<string, string>();
  const given: Record<string, Range> = {};
  for (const [key, range] of Object.entries(options)) {
    if (range === undefined) continue;
    const flagged = Object.entries(optionOf).find(([, option]) => option === key)?.[0];
    const name = known.includes(key) ? key : (flagged ?? key);
    const place = name === flagged ? flagOf(key) : key;
    if (!known.includes(name)) {
      // The papers use m and M for different things, so letter case is not forgiven.
      if (flagged === undefined) throw unknownChoice("the input", key, known);
      throw new InputError(`${flagOf(key)} does not enter this table, whose inputs are ${known.join(", ")}.`);
    }
    if (places.has(name)) throw new InputError(`${name} is given twice; put its values in one list, as in 2,3,5.`);
    places.set(name, place);
    given[name] = range;
  }
  const placeOf = (name: string) => places.get(name) ?? name;
  const ranges = Object.entries({ ...usual, ...given }).map(([name, range]) => ({
    name,
    values: lists.includes(name)
      ? [String(range)]
      : (name === "p" && known.includes("invp") ? readExponents : readRange)(placeOf(name), range),
  }));
  const count = ranges.reduce((product, { values }) => product * values.length, 1);
  if (count > MOST_ROWS) {
    const varied = ranges.filter(({ values }) => values.length > 1);
    const factors = varied.map(({ name, values }) => `${values.length} of ${placeOf(name)}`).join(" times ");
    throw new InputError(`a table has at most ${MOST_ROWS} rows, got ${count} (${factors}).`);
  }
  const points = ranges.reduce<Point[]>(
    (outer, { name, values }) => outer.flatMap((point) => values.map((value) => ({ ...point, [name]: value }))),
    [{}],
  );
  return { names: ranges.map(({ name }) => name), points, placeOf, given };
}
