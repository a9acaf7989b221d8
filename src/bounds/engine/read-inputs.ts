// Reads the values that a caller gives for a bound's inputs, and checks their ranges.
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { refusal } from "../../arithmetic/number-readers.js";
import type { Real } from "../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { InputError } from "../../core/input-error.js";
import { type Place, phrase } from "../../core/phrase.js";
import { Checks } from "./checks.js";
import { Computation } from "./computation.js";
import type { Graph } from "./graph.js";
import type { InputCheck, Program } from "./program.js";

export type GivenInputs = Readonly<Record<string, RealInput | readonly RealInput[] | undefined>>;

export interface CheckOptions {
  /** What messages call an input, such as the option dim for d. */
  readonly placeOf?: (name: string) => Place;
  /** Reports a failed assumption instead of refusing it. The inputs' ranges are still enforced. */
  readonly lenient?: boolean;
}

const LONGEST_LIST = 1000;
const MOST_REMEMBERED = 1000;

/** The entries of an array, or of a text such as "10,10", "10 10" or "[10, 10]". */
function listEntries(place: Place, given: unknown): string[] {
  const text = String(given).trim();
  const bare = /^(\[.*\]|\(.*\))$/s.test(text) ? text.slice(1, -1) : text;
  const parts = bare.split(/[,;]/).map((part) => part.trim());
  if (parts.includes("")) throw refusal(place, "be a list of numbers with none missing, as in 10,10", text);
  const entries = parts.flatMap((part) => part.split(/\s+/));
  if (entries.length <= LONGEST_LIST) return entries;
  throw new InputError(phrase`${place} must have at most ${LONGEST_LIST} entries, got ${entries.length}.`);
}

/** A bound's lists are read side by side. */
function requireEqualLengths([first, ...others]: readonly GivenList[]) {
  const odd = others.find(({ entries }) => entries.length !== first.entries.length);
  if (odd === undefined) return;
  const expected = phrase`as many entries as ${first.place}, which has ${first.entries.length}`;
  throw new InputError(phrase`${odd.place} must have ${expected}, got ${odd.entries.length}.`);
}

/** The values that were read, by the input's name and then by what was given. */
type ValuesRead = Map<string, Map<unknown, Real | Real[]>>;

/** An input that is given again must be the same object, for the steps that depend on it to be remembered. */
const alreadyRead = new WeakMap<Graph, WeakMap<RealArithmetic, ValuesRead>>();

function valuesReadFor(graph: Graph, real: RealArithmetic): ValuesRead {
  const byArithmetic = alreadyRead.get(graph) ?? new WeakMap<RealArithmetic, ValuesRead>();
  const values: ValuesRead = byArithmetic.get(real) ?? new Map();
  alreadyRead.set(graph, byArithmetic.set(real, values));
  return values;
}

interface GivenList {
  readonly check: InputCheck;
  readonly place: Place;
  readonly entries: readonly string[];
}

function readList(graph: Graph, real: RealArithmetic, { check, place, entries }: GivenList): Real[] {
  return entries.map((entry, index) => {
    const where = phrase`entry ${index + 1} of ${place}`;
    const value = real.read(where, entry);
    new Checks(real, new Computation(graph, real, () => value)).requireInRange(check, where, entry);
    return value;
  });
}

/** A computation whose inputs are known to lie in their ranges. */
export function checkedInputs(program: Program, real: RealArithmetic, given: GivenInputs, options: CheckOptions) {
  const { placeOf = (name: string) => name, lenient } = options;
  const lists = program.inputs
    .filter(({ input, own, defaulted }) => input.list && own && !defaulted)
    .map((check) => {
      const place = placeOf(check.entry.name);
      return { check, place, entries: listEntries(place, given[check.entry.name]) };
    });
  requireEqualLengths(lists);

  const valuesRead = valuesReadFor(program.graph, real);
  const readInput = (name: string): Real | Real[] => {
    const list = lists.find(({ check }) => check.entry.name === name);
    // A list is known by its entries, since the caller may have changed the array since it was last read.
    const key = list ? String(list.entries) : given[name];
    const known = valuesRead.get(name) ?? new Map<unknown, Real | Real[]>();
    const earlier = known.get(key);
    if (earlier !== undefined) return earlier;
    const value = list ? readList(program.graph, real, list) : real.read(placeOf(name), key as RealInput);
    if (list || known.size >= MOST_REMEMBERED) known.clear();
    valuesRead.set(name, known.set(key, value));
    return value;
  };
  const computation = new Computation<Real>(program.graph, real, readInput);
  const checks = new Checks(real, computation);
  const requireInRange = (check: InputCheck) => {
    const { name, scope, node } = check.entry;
    if (check.input.list) computation.values(node);
    else if (check.own) checks.requireInRange(check, placeOf(name), given[name] as RealInput | undefined);
    else checks.requireInRange(check, `${name} of ${scope.bound.id}`);
  };
  for (const check of program.inputs) if (check.own) requireInRange(check);
  // The inputs of the bounds that it uses may take a whole search to find, which is wasted where it does not apply.
  for (const assumption of lenient ? [] : program.assumptions) {
    if (assumption.onInputs && assumption.limits === undefined) checks.requireAssumption(assumption);
  }
  for (const check of program.inputs) if (!check.own) requireInRange(check);
  return { computation, checks };
}
