// Reads a theorem file, and refuses whatever the engine could not evaluate.
import { citationText, cite } from "../../../core/citation.js";
import { InputError, quote } from "../../../core/input-error.js";
import { isMapping, readMapping } from "../../../core/structure.js";
import { parseFormula } from "../../../formula/parse.js";
import { type Assumption, type Bound, type Input, step } from "../../engine/definition.js";
import { cautionsAbout, inheritedNotes } from "../cautions.js";
import { descriptionOf, namesOf, replacing } from "../replace.js";
import type { Theorem } from "../theorem.js";
import { checkTheorem } from "./checks.js";
import { FormulaReader, isBlank, readEntries, readItems, readName, readWords } from "./fields.js";
import { readInput } from "./inputs.js";
import { parseTheoremFile } from "./parse.js";
import { findBoundAt, readSteps } from "./steps.js";

const keys = [
  "title",
  "source",
  "extends",
  "parts",
  "inputs",
  "sizes",
  "assumes",
  "steps",
  "outputs",
  "error",
  "cost",
  "claims",
  "notes",
] as const;

const partKeys = ["title", "source", "inputs", "assumes", "steps", "outputs", "notes"] as const;

type Fields = Partial<Record<(typeof keys)[number], unknown>>;
type Entries = [name: string, value: unknown][];
type Definitions = Record<"inputs" | "sizes" | "steps", Entries>;

const MOST_OF_EACH = { inputs: 100, sizes: 12, steps: 500 };
const MOST_PARTS = 20;

function readDefinitions(file: string, fields: Fields): Definitions {
  const sectionOf = new Map<string, string>();
  const read = (section: keyof Definitions) => {
    const place = `${file}: ${section}`;
    const entries = readEntries(place, fields[section], "names to their definitions");
    if (entries.length > MOST_OF_EACH[section]) {
      throw new InputError(`${place} has ${entries.length} entries, past the limit of ${MOST_OF_EACH[section]}.`);
    }
    for (const [name] of entries) {
      const earlier = sectionOf.get(readName(place, name));
      if (earlier) throw new InputError(`${file} defines ${name} twice, in ${earlier} and in ${section}.`);
      sectionOf.set(name, section);
    }
    return entries;
  };
  return { inputs: read("inputs"), sizes: read("sizes"), steps: read("steps") };
}

function readInputs(file: string, definitions: Definitions, formulas: FormulaReader, base?: Bound) {
  const inputs: Record<string, Input> = {};
  for (const section of ["inputs", "sizes"] as const) {
    for (const [name, value] of definitions[section]) {
      const { meaning = "", latex } = (base && descriptionOf(base, name)) ?? {};
      const inherited = base?.inputs[name] ?? { meaning, ...(latex && { latex }) };
      inputs[name] = readInput(`${file}: ${section}.${name}`, value, formulas, inherited);
    }
  }
  return inputs;
}

function readAssumption(place: string, value: unknown, formulas: FormulaReader): Assumption {
  if (!isMapping(value)) return { condition: formulas.condition(place, value) };
  const { condition, reason, limits } = readMapping(place, value, ["condition", "reason", "limits"]);
  return {
    condition: formulas.condition(place, condition),
    ...(reason !== undefined && { reason: readWords(`${place}, reason`, reason) }),
    ...(limits !== undefined && { limits: formulas.name(`${place}, limits`, limits) }),
  };
}

function readClaims(file: string, value: unknown, formulas: FormulaReader): Record<string, string> {
  const claims = readEntries(`${file}: claims`, value, "ids to comparisons").map(([id, claim]) => {
    if (/^[\p{L}\d][\p{L}\d_./ -]{0,99}$/u.test(id)) return [id, formulas.condition(`${file}: claims.${id}`, claim)];
    throw new InputError(`${file}: claims: an id has up to 100 letters, digits and _ . / -, got ${quote(id)}.`);
  });
  return Object.fromEntries(claims);
}

/** The formulas of the keys `error` and `cost`, but for one that only names a step of its own name. */
function readGoals(file: string, fields: Fields, names: readonly string[], sizes: readonly string[]): Entries {
  const goals: Entries = [];
  for (const name of ["error", "cost"] as const) {
    const given = fields[name];
    const isDefined = names.includes(name);
    if (isBlank(given)) {
      if (name === "cost" && !isDefined && sizes.length > 0) goals.push([name, sizes.join("*")]);
    } else if (!isDefined) goals.push([name, given]);
    else if (given !== name) throw new InputError(`${file} defines ${name} twice: as a key, and as a step or input.`);
  }
  return goals;
}

/** A part is a small theorem inside the file, which steps can take at several values of its inputs. */
function readParts(file: string, value: unknown): Map<string, Bound> {
  const entries = readEntries(`${file}: parts`, value, "names to theorems");
  if (entries.length > MOST_PARTS) throw new InputError(`${file}: parts has more than ${MOST_PARTS} entries.`);
  const parts = new Map<string, Bound>();
  for (const [name, data] of entries) {
    const place = `${file}: parts.${readName(`${file}: parts`, name)}`;
    parts.set(name, theoremFrom(place, { title: name, ...readMapping(place, data, partKeys) }, parts).bound);
  }
  return parts;
}

function sourceOf(file: string, fields: Fields, base?: Bound): string {
  if (!isBlank(fields.source)) return readWords(`${file}: source`, fields.source).replace(/\.$/, "");
  return base ? `${file}, which changes ${citationText(base.source)}` : file;
}

function theoremFrom(file: string, fields: Fields, parts: ReadonlyMap<string, Bound>): Theorem {
  const base = isBlank(fields.extends) ? undefined : findBoundAt(`${file}: extends`, fields.extends);
  const definitions = readDefinitions(file, fields);
  const namesIn = (entries: Entries) => entries.map(([name]) => name);
  const sizes = namesIn(definitions.sizes);
  const ownNames = Object.values(definitions).flatMap(namesIn);
  const baseNames = base ? namesOf(base) : [];
  const goals = readGoals(file, fields, ownNames, sizes);
  const formulas = new FormulaReader(new Set([...ownNames, ...baseNames, ...namesIn(goals)]));

  const inputs = readInputs(file, definitions, formulas, base);
  const goalSteps = goals.map(([name, formula]) => step(name, formulas.formula(`${file}: ${name}`, formula), ""));
  const steps = [...readSteps(file, definitions.steps, { formulas, parts, base }), ...goalSteps];
  const assumes = readItems(fields.assumes).map((value, index) =>
    readAssumption(`${file}: assumption ${index + 1}`, value, formulas),
  );
  const notes = readItems(fields.notes).map((note) => readWords(`${file}: notes`, note));

  // A goal that is the default, or another name for a step, would only repeat a value.
  const ownGoals = goalSteps.filter(({ name, formula }) => name in fields && parseFormula(formula).kind !== "variable");
  const everyStep = [...(base?.outputs ?? []), ...namesIn(definitions.steps), ...ownGoals.map(({ name }) => name)];
  const chosen = readItems(fields.outputs).map((output) => formulas.name(`${file}: outputs`, output));
  const drawnOn = steps.flatMap((step) => (step.kind === "use" ? [step.bound] : []));
  const usualTitle = base ? `${base.title} (changed)` : file;
  const bound: Bound = {
    id: file,
    title: isBlank(fields.title) ? usualTitle : readWords(`${file}: title`, fields.title),
    source: cite("user", sourceOf(file, fields, base)),
    standing: "supplied",
    ...(base ? replacing(base, inputs, steps) : { inputs, steps }),
    assumes: [...(base?.assumes ?? []), ...assumes],
    outputs: [...new Set(chosen.length > 0 ? chosen : everyStep)],
    notes: [...new Set([...drawnOn.flatMap(cautionsAbout), ...(base ? inheritedNotes(base) : []), ...notes])],
  };
  checkTheorem({ ...bound, outputs: [...bound.outputs, ...ownNames, ...namesIn(goals)] });

  const replaced = ownNames.filter((name) => baseNames.includes(name));
  const claims = readClaims(file, fields.claims, formulas);
  return { bound, sizes, claims, ...(base && { base: { bound: base, replaced } }) };
}

/** A theorem from the data of a file, as an object. `name` is what messages and results call it. */
export function defineTheorem(data: unknown, name = "theorem"): Theorem {
  const file = readWords("the theorem's name", name);
  if (isMapping(data) && "domain" in data) {
    throw new InputError(`${file} is a problem file, since it has a domain; expected a theorem file.`);
  }
  const fields: Fields = readMapping(file, data, keys);
  return theoremFrom(file, fields, readParts(file, fields.parts));
}

/** A theorem from the text of its file. `name` is what messages and results call it. */
export function readTheorem(text: string, name = "theorem"): Theorem {
  if (typeof text !== "string") throw new InputError(`${name} must be the text of a file, got ${typeof text}.`);
  return defineTheorem(parseTheoremFile(text, name), name);
}
