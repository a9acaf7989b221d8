// What if a step were another? Changes a theorem, and says what changed.
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import { unknownChoice } from "../../core/choice.js";
import { citationText, cite } from "../../core/citation.js";
import { InputError } from "../../core/input-error.js";
import { optionName, phrase } from "../../core/phrase.js";
import { type Bound, step, withMeaning } from "../engine/definition.js";
import { boundQuantities } from "../engine/evaluate.js";
import { determines } from "../engine/program.js";
import type { GivenInputs } from "../engine/read-inputs.js";
import { inheritedNotes } from "./cautions.js";
import { checkTheorem } from "./file/checks.js";
import { FormulaReader } from "./file/fields.js";
import { descriptionOf, namesOf, replacing } from "./replace.js";
import type { Theorem } from "./theorem.js";

/** A name that was defined anew. Each formula is left out if the name is an input, or another kind of step. */
export interface Change {
  readonly name: string;
  readonly meaning: string;
  readonly lemma?: string;
  readonly before?: string;
  readonly after?: string;
}

/** The bound with these formulas for steps, new or old. It is then the user's, and no longer a paper's or ours. */
export function withFormulas(bound: Bound, formulas: Readonly<Record<string, string>>, option: string): Bound {
  const reader = new FormulaReader(new Set([...namesOf(bound), ...Object.keys(formulas)]));
  const steps = Object.entries(formulas).map(([name, formula]) => {
    const { meaning = "", latex } = descriptionOf(bound, name) ?? {};
    try {
      return step(name, reader.formula(name, formula), meaning, latex);
    } catch (error) {
      throw error instanceof InputError ? new InputError(phrase`${optionName(option)} ${error.wording}`) : error;
    }
  });
  const changed = { ...bound, ...replacing(bound, {}, steps) };
  checkTheorem({ ...changed, outputs: [...bound.outputs, ...Object.keys(formulas)] });
  if (bound.standing === "supplied") return changed;
  const { title, inputs, assumes, outputs } = changed;
  const notes = inheritedNotes(bound);
  const source = cite("user", `your change to ${citationText(bound.source)}`);
  const id = `${bound.id} (changed)`;
  return { id, title, source, standing: "supplied", inputs, assumes, steps: changed.steps, outputs, notes };
}

export const isStepOf = (bound: Bound, name: string) => !Object.hasOwn(bound.inputs, name) && determines(bound, name);

/** Only a step can be set: a misspelt name would change nothing. */
export function withReplacedSteps(theorem: Theorem, formulas?: Readonly<Record<string, string>>): Theorem {
  if (formulas === undefined) return theorem;
  const { bound } = theorem;
  const replaced = Object.keys(formulas);
  for (const name of replaced.filter((name) => !isStepOf(bound, name))) {
    if (Object.hasOwn(bound.inputs, name)) {
      const input = withMeaning(name, bound.inputs[name]);
      throw new InputError(phrase`${optionName("set")} replaces steps, but ${input} is an input. Give it as one.`);
    }
    const steps = namesOf(bound).filter((other) => isStepOf(bound, other));
    throw unknownChoice(phrase`${optionName("set")}: in ${bound.id}, the step`, name, steps);
  }
  return { ...theorem, bound: withFormulas(bound, formulas, "set"), base: { bound, replaced } };
}

function formulaOf({ inputs, steps }: Bound, name: string): string | undefined {
  const found = steps.findLast((step) => step.kind === "formula" && step.name === name);
  return found?.kind === "formula" && !Object.hasOwn(inputs, name) ? found.formula : undefined;
}

export function changesIn({ bound, base }: Theorem): Change[] {
  return (base?.replaced ?? []).flatMap((name) => {
    if (base === undefined || (Object.hasOwn(bound.inputs, name) && Object.hasOwn(base.bound.inputs, name))) return [];
    const { meaning = "", lemma } = descriptionOf(base.bound, name) ?? {};
    const before = formulaOf(base.bound, name);
    const after = formulaOf(bound, name);
    return { name, meaning, ...(lemma && { lemma }), ...(before && { before }), ...(after && { after }) };
  });
}

/** Undefined where the unchanged theorem has no answer at these inputs. */
export function unlessRefused<Result>(compute: () => Result): Result | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The outputs of the bound that a theorem changes, at the same inputs, and with the theorem's own defaults. */
export function outputsBefore(
  theorem: Theorem,
  given: GivenInputs,
  digits: number,
): Record<string, Quantity> | undefined {
  const { bound, base } = theorem;
  if (base === undefined) return undefined;
  const inputs = Object.entries(base.bound.inputs).map(([name, input]) => [name, bound.inputs[name] ?? input]);
  const unchanged = { ...base.bound, inputs: Object.fromEntries(inputs) };
  const shared = Object.entries(given).filter(([name]) => Object.hasOwn(unchanged.inputs, name));
  const outputs = bound.outputs.filter((name) => determines(unchanged, name));
  return unlessRefused(() => boundQuantities(unchanged, Object.fromEntries(shared), { digits, outputs }));
}
