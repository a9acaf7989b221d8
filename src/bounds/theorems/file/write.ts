// Writes a bound out as a theorem file, which gives the same values and can then be edited.
import { stringify } from "yaml";
import { citationText } from "../../../core/citation.js";
import { type Subject, theoremOf } from "../../catalogue/catalogue.js";
import { entries } from "../../catalogue/registry.js";
import { type Bound, type Named, namesDefinedBy, type Step, type UseStep } from "../../engine/definition.js";
import { determines } from "../../engine/program.js";
import { inheritedNotes } from "../cautions.js";
import { inputKeys } from "./inputs.js";

type Data = Record<string, unknown>;

/** Without its empty entries. */
function tidy(data: Data): Data {
  const isEmpty = (value: unknown) => !value || (typeof value === "object" && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(data).filter(([, value]) => !isEmpty(value)));
}

const partName = (index: number) => `part${index + 1}`;
const words = ({ meaning, lemma }: Named) => ({ meaning, lemma });

/** An entry may draw on a bound that is not listed, or on a variant of one that is. */
function isListed(bound: Bound): boolean {
  const listed = entries.get(bound.id)?.bound;
  return listed?.steps === bound.steps && listed.assumes === bound.assumes && listed.inputs === bound.inputs;
}

function definitionsOf(step: Step, nameOfBound: (step: UseStep) => string): [string, Data][] {
  switch (step.kind) {
    case "formula":
      return [[step.name, { formula: step.formula, ...words(step) }]];
    case "use":
      return Object.entries(step.take).map(([name, take]) => [name, { from: nameOfBound(step), take, at: step.at }]);
    case "recurrence":
      return step.variables.map((variable, index) => {
        const turns = index === 0 ? { times: step.times } : { alongside: step.variables[0].name };
        return [variable.name, { start: variable.start, next: variable.next, ...turns, ...words(variable) }];
      });
    case "search":
      return [
        [
          step.name,
          { leastWith: `${step.falling} <= ${step.target}`, fallingFrom: step.decreasingFrom, ...words(step) },
        ],
      ];
    case "minimum":
      return [[step.name, { minimises: step.of, ...words(step) }]];
    case "lattice":
      return [
        [
          step.name,
          { sum: step.term, square: step.square, dimension: step.dimension, last: step.last, ...words(step) },
        ],
      ];
    case "length":
      return [[step.name, { length: step.of, ...words(step) }]];
  }
}

/** Adds to `parts` the bounds that it draws on and that no id names, each after those that it draws on in turn. */
function dataOf(bound: Bound, sizes: readonly string[], parts: Map<Bound, Data>): Data {
  const nameOfBound = ({ bound: used }: UseStep) => {
    if (isListed(used)) return used.id;
    if (!parts.has(used)) parts.set(used, dataOf(used, [], parts));
    return partName([...parts.keys()].indexOf(used));
  };
  const isInUse = (name: string) => !Object.hasOwn(bound.inputs, name) && determines(bound, name);
  const steps = bound.steps
    .filter((step) => namesDefinedBy(step).some(isInUse))
    .flatMap((step) => definitionsOf(step, nameOfBound))
    .filter(([name]) => isInUse(name));
  const inputs = Object.entries(bound.inputs).map(([name, input]) => {
    return [name, tidy(Object.fromEntries(inputKeys.map((key) => [key, input[key]])))] as const;
  });
  return tidy({
    title: bound.title,
    source: bound.source.paper === "user" ? bound.source.place : `adapted from ${citationText(bound.source)}`,
    inputs: Object.fromEntries(inputs.filter(([name]) => !sizes.includes(name))),
    sizes: Object.fromEntries(inputs.filter(([name]) => sizes.includes(name))),
    assumes: bound.assumes.map((assumption) =>
      assumption.reason || assumption.limits ? assumption : assumption.condition,
    ),
    steps: Object.fromEntries(steps.map(([name, definition]) => [name, tidy(definition)])),
    outputs: bound.outputs,
    notes: inheritedNotes(bound),
  });
}

/** The text of a theorem file for a catalogue entry, or for a theorem. */
export function writeTheorem(subject: Subject): string {
  const { bound, sizes, claims } = theoremOf(subject);
  // Formulas are text whatever they look like, so a number needs no quotes.
  const asText = (_key: unknown, value: unknown) => (typeof value === "object" ? value : String(value));
  const options = { schema: "failsafe", lineWidth: 0, aliasDuplicateObjects: false };
  const used = new Map<Bound, Data>();
  const data = dataOf(bound, sizes, used);
  const parts = Object.fromEntries([...used.values()].map((part, index) => [partName(index), part]));
  return stringify(tidy({ ...data, claims, parts }), asText, options);
}
