import type { RealInput } from "../../arithmetic/exact/read-real.js";
import type { Real } from "../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { type Place, phrase } from "../../core/phrase.js";
import { Checks } from "./checks.js";
import { Computation } from "./computation.js";
import { listEntries, requireEqualLengths } from "./lists.js";
import type { InputCheck, Program } from "./program.js";

export type GivenInputs = Readonly<Record<string, RealInput | readonly RealInput[] | undefined>>;

export interface CheckOptions {
  /** What messages call an input, such as "--dim" for d. */
  readonly placeOf?: (name: string) => Place;
  /** Reports a failed assumption instead of refusing it. The inputs' ranges are still enforced. */
  readonly lenient?: boolean;
}

/** An input that is given again must be the same object, for the steps that depend on it to be remembered. */
const alreadyRead = new WeakMap<RealArithmetic, Map<string, Map<unknown, Real | Real[]>>>();
const MOST_REMEMBERED = 1000;

function readList(real: RealArithmetic, check: InputCheck, place: Place, entries: readonly string[]): Real[] {
  return entries.map((entry, index) => {
    const where = phrase`entry ${index + 1} of ${place}`;
    const value = real.read(where, entry);
    new Checks(real, new Computation(real, () => value)).requireInRange(check, where, entry);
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

  const byName = alreadyRead.get(real) ?? new Map<string, Map<unknown, Real | Real[]>>();
  alreadyRead.set(real, byName);
  const computation = new Computation<Real>(real, (name) => {
    const list = lists.find(({ check }) => check.entry.name === name);
    // The caller may have changed an array since it was last read.
    const key = list ? `[${list.entries}]` : given[name];
    const last = byName.get(name)?.get(key);
    if (last && Array.isArray(last) === (list !== undefined)) return last;
    const value = list
      ? readList(real, list.check, list.place, list.entries)
      : real.read(placeOf(name), key as RealInput);
    const known = list ? undefined : byName.get(name);
    byName.set(name, (known && known.size < MOST_REMEMBERED ? known : new Map()).set(key, value));
    return value;
  });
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
