// Lists, describes and evaluates the bounds of the catalogue by their ids.
import { digitsOption } from "../../arithmetic/common-options.js";
import { unknownChoice } from "../../core/choice.js";
import { InputError, quote } from "../../core/input-error.js";
import { type OptionsOf, type OptionTable, readOptions, yesOrNo } from "../../core/options.js";
import { phrase } from "../../core/phrase.js";
import { isMapping } from "../../core/structure.js";
import { AssumptionError } from "../engine/checks.js";
import { withMeaning } from "../engine/definition.js";
import {
  type BoundDescription,
  type BoundHeader,
  describeDefinition,
  type Equation,
  headerOf,
} from "../engine/describe.js";
import { type BoundResult, computeBound } from "../engine/evaluate.js";
import { programFor } from "../engine/program.js";
import type { GivenInputs } from "../engine/read-inputs.js";
import { isSuperseded, readInfiniteExponent } from "../infinite-exponent.js";
import type { Theorem } from "../theorems/theorem.js";
import { withoutUnusedInputs } from "../theorems/unused-inputs.js";
import { type Entry, exampleCommand, requiredInputs } from "./entry.js";
import { entries, findEntry, sections } from "./registry.js";

export interface ListedBound extends BoundHeader {
  readonly section: string;
  /** The inputs that have no default. */
  readonly needs: readonly string[];
}

export interface BoundList {
  readonly bounds: readonly ListedBound[];
}

/** What the catalogue adds to a bound's description and to its result. */
export interface CatalogueDetails {
  /** What each output is. */
  readonly legend: readonly Pick<Equation, "name" | "symbol" | "meaning">[];
  /** The formulas of the outputs, with the steps behind them where those are few. */
  readonly formulas: readonly Equation[];
  /** On a printed entry and on its repairs: what is wrong with the printed form. */
  readonly fault?: string;
  /** The ids of all the repairs of a printed entry. */
  readonly repairedForms?: readonly string[];
}

export type DescribedBound = BoundDescription & CatalogueDetails & { readonly example: Entry["example"] };
export type EvaluatedBound = BoundResult & CatalogueDetails;

export const boundOptions = {
  digits: digitsOption,
  explain: { read: yesOrNo, help: "show the derivation, step by step" },
  lenient: { read: yesOrNo, help: "evaluate the formula even where an assumption fails; the exit code is then 1" },
} satisfies OptionTable;

export type BoundOptions = OptionsOf<typeof boundOptions>;

/** A longer run of steps from one bound is left to the derivation. */
const MOST_STEPS_SHOWN = 12;
const longBounds = new Set(
  [...entries.values()].flatMap(({ bound }) => (bound.steps.length > MOST_STEPS_SHOWN ? bound.title : [])),
);

/** Two bounds that an entry draws on may share an assumption. */
function withDistinctAssumptions<Result extends Pick<BoundDescription, "assumptions">>(result: Result): Result {
  const byCondition = new Map(result.assumptions.map((assumption) => [JSON.stringify(assumption), assumption]));
  return { ...result, assumptions: [...byCondition.values()] };
}

/** The formulas of the outputs and the short runs of steps behind them, grouped by the bound that they come from. */
function formulasToShow(equations: readonly Equation[], ofOutputs: readonly unknown[]): Equation[] {
  const ownCount = equations.filter(({ within }) => !within).length;
  const isInShortRun = ({ within }: Equation) =>
    within ? !longBounds.has(within.title) : ownCount <= MOST_STEPS_SHOWN;
  const shown = equations.filter((step) => ofOutputs.includes(step) || isInShortRun(step));
  const otherBounds = [...new Set(shown.flatMap(({ within }) => within?.title ?? []))];
  const borrowed = otherBounds.flatMap((title) => shown.filter(({ within }) => within?.title === title));
  return [...borrowed, ...shown.filter(({ within }) => !within)];
}

function detailsOf({ bound, fault }: Entry, { inputs, equations, outputs }: BoundDescription): CatalogueDetails {
  // A bound that this one draws on may use the same letter for something else.
  const nearestFirst = [...inputs, ...equations.filter(({ within }) => !within), ...equations.toReversed()];
  const ofOutputs = outputs.flatMap((output) => nearestFirst.find(({ name }) => name === output) ?? []);
  const legend = ofOutputs.map(({ name, symbol, meaning }) => ({ name, symbol, meaning }));
  const formulas = formulasToShow(equations, ofOutputs);
  const repairedForms = [...entries].filter(([, other]) => other.bound.repairs === bound.id).map(([id]) => id);
  return { legend, formulas, ...(fault && { fault }), ...(bound.repairedBy && { repairedForms }) };
}

/** The id of an entry, or a theorem of the caller's own. */
export type Subject = string | Theorem;

export const isTheorem = (subject: unknown): subject is Theorem => isMapping(subject) && isMapping(subject.bound);

function entryOf(subject: Subject): Entry {
  if (!isTheorem(subject)) return findEntry(subject);
  const { bound } = subject;
  return { bound, example: Object.fromEntries(requiredInputs(bound).map((name) => [name, "..."])) };
}

export function theoremOf(subject: Subject): Theorem {
  return isTheorem(subject) ? subject : { bound: findEntry(subject).bound, sizes: [], claims: {} };
}

/** The theorem, asking only for the inputs that its `outputs` need. `open` names inputs whose values are yet to be found. */
export function theoremAt(
  theorem: Theorem,
  given: GivenInputs,
  open: readonly string[] = [],
  outputs?: readonly string[],
): Theorem {
  const names = isMapping(given) ? Object.keys(given).filter((name) => given[name] !== undefined) : [];
  const kept = [...names, ...open];
  // A misspelt name is then compared with all the inputs.
  if (!names.every((name) => Object.hasOwn(theorem.bound.inputs, name))) return theorem;
  return { ...theorem, bound: withoutUnusedInputs(theorem.bound, kept, outputs) };
}

/** Refuses an input that the bound does not have, and the lack of one that it needs, unless that is left `open`. */
export function checkNames(subject: Subject, given: GivenInputs, open: readonly string[] = []): void {
  const entry = entryOf(subject);
  const { id, inputs } = entry.bound;
  if (!isMapping(given)) {
    throw new InputError(`the inputs of ${id} must be an object of names and values, got ${quote(String(given))}.`);
  }
  const names = Object.keys(inputs);
  for (const name of Object.keys(given).filter((name) => given[name] !== undefined && !names.includes(name))) {
    // The papers use m and M, n and N for different things, so letter case is never forgiven.
    const alike = names.find((known) => known.toLowerCase() === name.toLowerCase());
    if (alike === undefined) throw unknownChoice(`${id}: input`, name, names);
    throw new InputError(`${id} has no input ${quote(name)}. Did you mean ${withMeaning(alike, inputs[alike])}?`);
  }
  const missing = requiredInputs(entry.bound).filter((name) => given[name] === undefined && !open.includes(name));
  if (missing.length === 0) return;
  const optional = names.filter((name) => inputs[name].default !== undefined && !open.includes(name));
  const width = Math.max(...missing.map((name) => name.length));
  const lines = [
    `${id} needs a value for`,
    ...missing.map((name) => `  ${name.padEnd(width)}  ${inputs[name].meaning}`.trimEnd()),
  ];
  const defaults = optional.map((name) => `${name}=${inputs[name].default}`);
  if (defaults.length > 0) lines.push(`Optional: ${defaults.join(" ")}`);
  if (open.length === 0) lines.push(`Example: ${exampleCommand(id, entry.example)}`);
  throw new InputError(lines.join("\n"));
}

/** The formulas of both papers, or those whose id is `prefix` or lies below it, such as "drm" or "drm/lemma-20". */
export function listBounds(prefix = ""): BoundList {
  const folder = String(prefix).trim().toLowerCase().replace(/\/$/, "");
  const bounds = sections.flatMap(({ title: section, entries }) =>
    entries
      .filter(({ bound }) => folder === "" || `${bound.id}/`.startsWith(`${folder}/`))
      .map((entry) => {
        const header = headerOf(entry.bound, programFor(entry.bound, Object.keys(entry.bound.inputs)));
        return { ...header, section, needs: requiredInputs(entry.bound) };
      }),
  );
  return bounds.length > 0 ? { bounds } : listBounds(findEntry(prefix).bound.id);
}

/** A formula with its inputs, assumptions and standing, and inputs at which it can be evaluated. */
export function describeBound(subject: Subject): DescribedBound {
  const entry = entryOf(subject);
  const description = withDistinctAssumptions(describeDefinition(entry.bound));
  return { ...description, ...detailsOf(entry, description), example: entry.example };
}

/** Evaluates a formula with every digit right. A string such as "0.1", "1/3" or "1e-400" is read exactly. */
export function evaluateBound(asked: Subject, inputs: GivenInputs = {}, options: BoundOptions = {}): EvaluatedBound {
  const subject = isTheorem(asked) ? theoremAt(asked, inputs) : asked;
  const entry = entryOf(subject);
  const { bound } = entry;
  const { digits, explain, lenient } = readOptions(boundOptions, options);
  checkNames(subject, inputs);
  const given = readInfiniteExponent(bound, inputs);
  try {
    const result = withDistinctAssumptions(computeBound(bound, given, { digits, explain, lenient }));
    const used = result.inputs.filter(({ name }) => !isSuperseded(name, given));
    return { ...result, inputs: used, ...detailsOf(entry, describeDefinition(bound)) };
  } catch (error) {
    if (!(error instanceof AssumptionError) || bound.repairedBy === undefined) throw error;
    throw new InputError(phrase`${error.wording} See ${bound.repairedBy}.`);
  }
}
