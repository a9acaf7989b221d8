// The ways to check a claim. Users know this module as `checks`.
import { InputError } from "../../core/input-error.js";
import { checkedLater, readOptions } from "../../core/options.js";
import type { RandomStream } from "../../core/random.js";
import type { Calculator, Scalar, Value } from "./calculator.js";
import type { Draw } from "./draw.js";
import type { RangeInequality } from "./inequality.js";

/** A value, or the ends of a range that holds it: an enclosure, or a confidence interval. */
export type Side<T> = Value<T> | readonly [Value<T>, Value<T>];

export interface Comparison<T> {
  /** Tells a claim's comparisons apart. Each label has its own largest ratio, so keep it the same from case to case. */
  readonly label?: string;
  readonly left: Side<T>;
  /** "<=" unless stated. */
  readonly relation?: "<=" | "=";
  readonly right: Side<T>;
}

/** Both sides at one case, or undefined when the case is outside the hypotheses. It asserts nothing. */
export type Sides<Data> = <T extends Scalar>(
  data: Data,
  at: Calculator<T>,
) => Comparison<T> | readonly Comparison<T>[] | undefined;

export interface Context {
  /** Fixed by the seed, the claim and the case. */
  readonly random: RandomStream;
  readonly runs: number;
}

/** An input is plain JSON, so that it can be printed and replayed. */
interface Measurement<Input, Data> {
  /** The cases covered, in words that complete "Checked on ...". */
  readonly scope: string;
  /** Slow or asynchronous work, done once for each case. `sides` gets its result, or else the input. */
  readonly prepare?: (input: Input, context: Context) => Data | Promise<Data>;
  readonly sides: Sides<Data>;
}

interface Sampling<Input> {
  /** Cases that are always tried, such as those where the bound should be nearly attained. */
  readonly extremal?: readonly Input[];
  readonly generate?: (draw: Draw) => Input;
  /** Generated cases for each of `runs`; 1 by default. Half are drawn afresh, and half climb from the worst so far. */
  readonly effort?: number;
}

export interface RunnableCheck<Input = unknown, Data = unknown> extends Measurement<Input, Data>, Sampling<Input> {
  readonly method: "exhaustive" | "search" | "statistical" | "counterexample";
  readonly cases?: () => Iterable<Input>;
  /** Stored inputs, each of which must refute the claim. */
  readonly witnesses?: readonly Input[];
  /** Whether float64 may screen the generated cases. */
  readonly floats?: boolean;
  readonly confidence?: string;
}

/** Inequalities between formulas, for the prover. They are worked out when the claim is run. */
export interface ProofCheck {
  readonly method: "proof";
  readonly scope: string;
  readonly inequalities: () => readonly RangeInequality[];
}

export type Check = RunnableCheck | ProofCheck | { readonly method: "none"; readonly reason: string };

const anyValue = { read: checkedLater<unknown>() };
const measurementFields = { scope: anyValue, prepare: anyValue, sides: anyValue };
const samplingFields = {
  ...measurementFields,
  extremal: anyValue,
  generate: anyValue,
  effort: anyValue,
  floats: anyValue,
};

/** `caseFields` are the fields that can supply cases, of which the check must have at least one. */
function validated<Input, Data>(check: RunnableCheck<Input, Data>, ...caseFields: (keyof RunnableCheck)[]): Check {
  const refuse = (need: string) => new InputError(`checks.${check.method} needs ${need}.`);
  if (typeof check.sides !== "function") throw refuse("sides, a function that returns { left, right }");
  if (typeof check.scope !== "string") throw refuse("scope, which says in words what cases it covers");
  if (caseFields.every((name) => check[name] === undefined)) throw refuse(caseFields.join(" or "));
  return check as unknown as RunnableCheck;
}

/** Decides every case of a finite family, exactly or by enclosures. Never give it a sample: it reports `proved`. */
export function exhaustive<Input, Data = Input>(
  check: Measurement<Input, Data> & { readonly cases: () => Iterable<Input> },
): Check {
  readOptions({ ...measurementFields, cases: anyValue }, check);
  return validated({ ...check, method: "exhaustive" }, "cases");
}

/** Pushes left/right upward. Set `floats: false` where float64 cannot evaluate the sides. */
export function search<Input, Data = Input>(
  check: Measurement<Input, Data> & Sampling<Input> & { readonly floats?: boolean },
): Check {
  readOptions(samplingFields, check);
  return validated({ floats: true, ...check, method: "search" }, "generate", "extremal");
}

/** Sides that are confidence intervals or measurements; `confidence` says how likely they are to miss. */
export function statistical<Input, Data = Input>(
  check: Measurement<Input, Data> & Sampling<Input> & { readonly confidence: string; readonly floats?: boolean },
): Check {
  readOptions({ ...samplingFields, confidence: anyValue }, check);
  return validated({ ...check, method: "statistical" }, "generate", "extremal");
}

/** Replays stored witnesses, each of which must separate the two sides. */
export function counterexample<Input, Data = Input>(
  check: Measurement<Input, Data> & { readonly witnesses: readonly Input[] },
): Check {
  readOptions({ ...measurementFields, witnesses: anyValue }, check);
  return validated({ ...check, method: "counterexample" }, "witnesses");
}

export function notCheckable(reason: string): Check {
  if (typeof reason !== "string" || reason.trim() === "") throw new InputError("checks.notCheckable needs a reason.");
  return { method: "none", reason };
}
