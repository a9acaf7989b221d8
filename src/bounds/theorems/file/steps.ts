// Reads the steps of a theorem file. A step is a formula, or a mapping whose keys tell its kind.
import { wholeNumber } from "../../../arithmetic/common-options.js";
import { unknownChoice } from "../../../core/choice.js";
import { InputError } from "../../../core/input-error.js";
import { isMapping, mismatch, readMapping } from "../../../core/structure.js";
import { parseCondition } from "../../../formula/parse.js";
import { toText } from "../../../formula/text.js";
import { findEntry } from "../../catalogue/registry.js";
import type { Bound, Named, RecurrenceStep, Step, UseStep } from "../../engine/definition.js";
import { descriptionOf, namesOf } from "../replace.js";
import { type FormulaReader, readEntries, readName, readWords } from "./fields.js";

/** The keys of each kind of step, under the key that tells the kind. */
const keysOfKind = {
  formula: [],
  from: ["take", "at"],
  next: ["start", "times", "alongside"],
  leastWith: ["fallingFrom"],
  minimises: [],
  sum: ["square", "dimension", "last"],
  length: [],
} as const;

type Kind = keyof typeof keysOfKind;
type Fields = Partial<Record<string, unknown>>;

const kinds = Object.keys(keysOfKind) as Kind[];
const allKeys = ["meaning", "lemma", ...kinds, ...Object.values(keysOfKind).flat()];

const LAST_FALLING_FROM = 1000;

/** What a file's steps may draw on. */
export interface StepContext {
  readonly formulas: FormulaReader;
  /** The file's own lemmas, by name. */
  readonly parts: ReadonlyMap<string, Bound>;
  /** The entry that the file extends. */
  readonly base?: Bound;
}

export function findBoundAt(place: string, id: unknown): Bound {
  const text = readWords(place, id);
  try {
    return findEntry(text).bound;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}

function useStep(place: string, name: string, fields: Fields, { formulas, parts }: StepContext): UseStep {
  const bound = parts.get(String(fields.from)) ?? findBoundAt(`${place}.from`, fields.from);
  const usual = bound.outputs.length === 1 ? bound.outputs[0] : name;
  const taken = readWords(`${place}.take`, fields.take ?? usual);
  if (!namesOf(bound).includes(taken)) throw unknownChoice(`${place}.take: the output`, taken, bound.outputs);

  const inputs = Object.keys(bound.inputs);
  const at = readEntries(`${place}.at`, fields.at, "inputs to formulas").map(([input, formula]) => {
    if (!inputs.includes(input)) throw unknownChoice(`${place}.at: the input`, input, inputs);
    return [input, formulas.formula(`${place}.at.${input}`, formula)];
  });
  return { kind: "use", bound, at: Object.fromEntries(at), take: { [name]: taken } };
}

function searchStep(place: string, named: Named, fields: Fields, formulas: FormulaReader): Step {
  const condition = formulas.condition(`${place}.leastWith`, fields.leastWith);
  const [{ left, relation, right }, ...others] = parseCondition(condition);
  if (relation !== "<=" || others.length > 0) throw mismatch(`${place}.leastWith`, "of the form a <= b", condition);
  const fallingFrom = readWords(`${place}.fallingFrom`, fields.fallingFrom ?? 1);
  const decreasingFrom = wholeNumber(1, LAST_FALLING_FROM)(`${place}.fallingFrom`, fallingFrom);
  return { kind: "search", ...named, falling: toText(left), target: toText(right), decreasingFrom };
}

function latticeStep(place: string, named: Named, fields: Fields, formulas: FormulaReader): Step {
  const square = readName(`${place}.square`, readWords(`${place}.square`, fields.square));
  return {
    kind: "lattice",
    ...named,
    square,
    term: formulas.knowing(square).formula(`${place}.sum`, fields.sum),
    dimension: formulas.formula(`${place}.dimension`, fields.dimension),
    last: formulas.formula(`${place}.last`, fields.last),
  };
}

/** Starts a recurrence, or adds a variable to the one among `steps` that it runs alongside. */
function addRecurrence(place: string, named: Named, fields: Fields, formulas: FormulaReader, steps: Step[]): void {
  const start = formulas.formula(`${place}.start`, fields.start);
  const variable = { ...named, start, next: formulas.formula(`${place}.next`, fields.next) };
  if (fields.alongside === undefined) {
    steps.push({ kind: "recurrence", times: formulas.formula(`${place}.times`, fields.times), variables: [variable] });
    return;
  }
  if (fields.times !== undefined) throw new InputError(`${place} has both times and alongside. Keep one.`);
  const other = formulas.name(`${place}.alongside`, fields.alongside);
  const index = steps.findIndex(
    (step) => step.kind === "recurrence" && step.variables.some(({ name }) => name === other),
  );
  if (index < 0) throw mismatch(`${place}.alongside`, "a recurrence that stands above it", other);
  const recurrence = steps[index] as RecurrenceStep;
  steps[index] = { ...recurrence, variables: [...recurrence.variables, variable] };
}

function kindAndFields(place: string, value: unknown): { kind: Kind; fields: Fields } {
  if (!isMapping(value)) return { kind: "formula", fields: { formula: value } };
  const fields: Fields = readMapping(place, value, allKeys);
  const kind = kinds.find((key) => key in fields);
  if (kind === undefined) throw new InputError(`${place} needs one of the keys ${kinds.join(", ")}.`);
  return { kind, fields: readMapping(place, fields, ["meaning", "lemma", kind, ...keysOfKind[kind]]) };
}

/** A step that replaces one of `base` keeps its symbol, and its meaning unless it gives another. */
export function readSteps(file: string, entries: [string, unknown][], context: StepContext): Step[] {
  const { formulas, base } = context;
  const steps: Step[] = [];
  for (const [name, value] of entries) {
    const place = `${file}: steps.${name}`;
    const { kind, fields } = kindAndFields(place, value);
    const formula = (key: string) => formulas.formula(isMapping(value) ? `${place}.${key}` : place, fields[key]);
    const replaced = base && descriptionOf(base, name);
    const named: Named = {
      name,
      meaning: readWords(`${place}.meaning`, fields.meaning ?? replaced?.meaning ?? ""),
      ...(replaced?.latex && { latex: replaced.latex }),
      ...(fields.lemma !== undefined && { lemma: readWords(`${place}.lemma`, fields.lemma) }),
    };
    if (kind === "formula") steps.push({ kind, ...named, formula: formula(kind) });
    else if (kind === "from") steps.push(useStep(place, name, fields, context));
    else if (kind === "next") addRecurrence(place, named, fields, formulas, steps);
    else if (kind === "leastWith") steps.push(searchStep(place, named, fields, formulas));
    else if (kind === "minimises") steps.push({ kind: "minimum", ...named, of: formula(kind) });
    else if (kind === "sum") steps.push(latticeStep(place, named, fields, formulas));
    else steps.push({ kind, ...named, of: formulas.name(`${place}.length`, fields.length) });
  }
  return steps;
}
