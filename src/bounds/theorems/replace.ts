// Defines some names of a bound anew, as `extends` does.
import { InputError } from "../../core/input-error.js";
import { type Bound, type Input, type Named, namesDefinedBy, type Step } from "../engine/definition.js";
import { formulaFrom } from "../engine/graph.js";

/** The names of a bound's inputs and steps. */
export function namesOf({ inputs, steps }: Pick<Bound, "inputs" | "steps">): string[] {
  return [...new Set([...Object.keys(inputs), ...steps.flatMap(namesDefinedBy)])];
}

/** What a bound says of a name, unless it takes that name from another bound. */
export function descriptionOf({ inputs, steps }: Bound, name: string): Omit<Named, "name"> | undefined {
  if (Object.hasOwn(inputs, name)) return inputs[name];
  const named = steps.flatMap((step): readonly Named[] => {
    if (step.kind === "use") return [];
    return step.kind === "recurrence" ? step.variables : [step];
  });
  return named.findLast((candidate) => candidate.name === name);
}

function without(names: ReadonlySet<string>, step: Step, id: string): Step[] {
  if (step.kind === "use") {
    const kept = Object.entries(step.take).filter(([name]) => !names.has(name));
    return kept.length > 0 ? [{ ...step, take: Object.fromEntries(kept) }] : [];
  }
  if (step.kind !== "recurrence") return names.has(step.name) ? [] : [step];

  const variables = step.variables.filter(({ name }) => !names.has(name));
  for (const removed of namesDefinedBy(step).filter((name) => names.has(name))) {
    const reader = variables.find(({ next }) => formulaFrom(next).variables.includes(removed));
    if (reader === undefined) continue;
    throw new InputError(`${id}: ${reader.name} reads ${removed} at each turn of a recurrence, so replace both.`);
  }
  return variables.length > 0 ? [{ ...step, variables }] : [];
}

/** The inputs and steps of `base`, with new ones in the place of those of the same names, of whichever kind. */
export function replacing(base: Bound, inputs: Readonly<Record<string, Input>>, steps: readonly Step[]) {
  const stepNames = new Set(steps.flatMap(namesDefinedBy));
  const names = new Set([...Object.keys(inputs), ...stepNames]);
  const keptInputs = Object.entries(base.inputs).filter(([name]) => !stepNames.has(name));
  return {
    inputs: { ...Object.fromEntries(keptInputs), ...inputs },
    steps: [...base.steps.flatMap((step) => without(names, step, base.id)), ...steps],
  };
}
