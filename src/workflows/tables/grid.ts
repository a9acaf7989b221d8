// Turns the ranges of a table's inputs into the points at which its rows are computed.
import { isInfinite } from "../../bounds/infinite-exponent.js";
import { inputOptions } from "../../bounds/plans/options.js";
import { unknownChoice } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { joined, optionName, type Place, phrase } from "../../core/phrase.js";
import type { InputRanges } from "./options.js";
import { itemsOf, MOST_ROWS, type Range, readRange } from "./range.js";

export type Point = Readonly<Record<string, string>>;

/** Every combination of the inputs' values. */
export interface Grid {
  readonly names: readonly string[];
  /** The last input changes fastest. */
  readonly points: readonly Point[];
  /** What messages call an input: the option or the symbol by which the user named it. */
  readonly placeOf: (name: string) => Place;
  /** The ranges as the user gave them. */
  readonly given: Readonly<Record<string, Range>>;
}

/** The p of a W^{n,p} norm may be infinite; that value comes last. */
function readExponents(place: Place, range: Range): string[] {
  const items = itemsOf(range);
  if (!items.some(isInfinite)) return readRange(place, range);
  const finite = items.filter((item) => !isInfinite(item));
  return [...(finite.length > 0 ? readRange(place, finite) : []), "inf"];
}

/** The inputs that a table takes. */
interface TableInputs {
  readonly inputNames: readonly string[];
  readonly defaultRanges: Readonly<Record<string, string>>;
  /** Inputs whose one value is a list, such as the widths of the layers. */
  readonly listNames?: readonly string[];
  /** The option that also names each input; by default that of `plan`. */
  readonly optionOf?: Readonly<Record<string, string>>;
}

/** The input that the user's `key` stands for, and what messages should call it. */
function inputNamed(key: string, { inputNames, optionOf = inputOptions }: TableInputs): { name: string; place: Place } {
  const supplied = Object.entries(optionOf).find(([, option]) => option === key)?.[0];
  if (inputNames.includes(key)) return { name: key, place: supplied === key ? optionName(key) : key };
  // The papers use m and M for different things, so letter case is not forgiven.
  if (supplied === undefined) throw unknownChoice("the input", key, inputNames);
  if (inputNames.includes(supplied)) return { name: supplied, place: optionName(key) };
  throw new InputError(
    phrase`${optionName(key)} does not enter this table, whose inputs are ${inputNames.join(", ")}.`,
  );
}

export function readGrid(ranges: InputRanges, inputs: TableInputs): Grid {
  const places = new Map<string, Place>();
  const given: Record<string, Range> = {};
  for (const [key, range] of Object.entries(ranges)) {
    if (range === undefined) continue;
    const { name, place } = inputNamed(key, inputs);
    if (places.has(name)) throw new InputError(`${name} is given twice; put its values in one list, as in 2,3,5.`);
    places.set(name, place);
    given[name] = range;
  }
  const placeOf = (name: string) => places.get(name) ?? name;

  const valuesOf = (name: string, range: Range): string[] => {
    if (inputs.listNames?.includes(name)) return [String(range)];
    if (name === "p" && inputs.inputNames.includes("invp")) return readExponents(placeOf(name), range);
    return readRange(placeOf(name), range);
  };
  const axes = Object.entries({ ...inputs.defaultRanges, ...given }).map(([name, range]) => ({
    name,
    values: valuesOf(name, range),
  }));
  const count = axes.reduce((product, { values }) => product * values.length, 1);
  if (count > MOST_ROWS) {
    const varied = axes.filter(({ values }) => values.length > 1);
    const factors = varied.map(({ name, values }) => phrase`${values.length} of ${placeOf(name)}`);
    throw new InputError(phrase`a table has at most ${MOST_ROWS} rows, got ${count} (${joined(factors, " times ")}).`);
  }

  let points: Point[] = [{}];
  for (const { name, values } of axes) {
    points = points.flatMap((point) => values.map((value) => ({ ...point, [name]: value })));
  }
  return { names: axes.map(({ name }) => name), points, placeOf, given };
}
