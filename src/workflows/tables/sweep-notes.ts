// The notes under a table of bounds: the standing, defaults and assumptions of each mode.
import type { Entry } from "../../bounds/catalogue/entry.js";
import { stated, symbolOf } from "../../bounds/engine/describe.js";
import type { InputCheck, Program } from "../../bounds/engine/program.js";
import { citationText } from "../../core/citation.js";
import { standingLabels } from "../../core/standing.js";
import { type Inline, joined, plainText, type Typeset } from "../../core/typeset.js";
import { toLatex } from "../../formula/latex.js";
import { parseFormula } from "../../formula/parse.js";
import { toText } from "../../formula/text.js";

interface DescribedMode {
  readonly name: string;
  readonly entry: Entry;
  readonly program: Program;
}

const isAssumed = ({ input }: InputCheck) => input.unknownConstant === true;
const isOrdinary = (check: InputCheck) => check.own && !isAssumed(check);

/** "mu = 0.1" for each input of this kind that was left at its default. */
function defaults({ inputs }: Program, isOfKind: (check: InputCheck) => boolean): Typeset[] {
  const symbols = Object.fromEntries(inputs.map(({ entry }) => [entry.name, symbolOf(entry).latex]));
  return inputs
    .filter((check) => check.defaulted && isOfKind(check))
    .map(({ entry, input }) => {
      const expression = parseFormula(input.default ?? entry.name);
      const { text, latex } = symbolOf(entry);
      return { text: `${text} = ${toText(expression)}`, latex: `${latex} = ${toLatex(expression, { symbols })}` };
    });
}

function sentence(opening: string, items: readonly Inline[]): Inline[] {
  return items.length > 0 ? [[opening, ...joined(items, ", "), "."]] : [];
}

function statements({ entry: { bound }, program }: DescribedMode, given: readonly string[]): Inline[] {
  // A bound that is used at other values, such as max(M, 1), does not speak of this table's symbols.
  const conditions = program.assumptions
    .filter(({ scope }) => Object.keys(scope.at).length === 0)
    .map((assumption) => stated(assumption).condition);
  const ignored = given.filter((name) => !Object.hasOwn(bound.inputs, name));
  return [
    `${citationText(bound.source)}, ${standingLabels[program.standing]}.`,
    ...sentence("Assumed, since the paper gives no value: ", defaults(program, isAssumed)),
    ...sentence("Defaults: ", defaults(program, isOrdinary)),
    ...sentence("Needs ", [...new Map(conditions.map((condition) => [condition.text, condition])).values()]),
    ...sentence("It takes no account of ", ignored),
    ...bound.notes,
  ];
}

/** "Mode printed: ", or "Modes printed, repaired and sharp: ". */
function headingFor(modes: readonly DescribedMode[]): string {
  const names = modes.map(({ name }) => name);
  if (names.length === 1) return `Mode ${names[0]}: `;
  return `Modes ${names.slice(0, -1).join(", ")} and ${names.at(-1)}: `;
}

/** Standing, defaults and assumptions, each said once under the names of the modes that share it. */
export function sweepNotes(modes: readonly DescribedMode[], given: readonly string[], named: boolean): Inline[] {
  const said = modes.map((mode) => statements(mode, given));
  const distinct = new Map(said.flat().map((statement) => [plainText(statement), statement]));
  const byOwners = new Map<string, Inline[]>();
  for (const [text, statement] of distinct) {
    const owners = modes.filter((_, index) => said[index].some((other) => plainText(other) === text));
    const heading = named ? headingFor(owners) : "";
    byOwners.set(heading, [...(byOwners.get(heading) ?? []), statement]);
  }
  const faults = new Set(
    modes.flatMap(({ entry: { fault, bound } }) =>
      fault && bound.repairedBy ? [`On the printed form: ${fault}`] : [],
    ),
  );
  const paragraphs = [...byOwners].map(([heading, list]) => [heading, ...joined(list, " ")].filter(Boolean));
  return [...paragraphs, ...faults];
}
