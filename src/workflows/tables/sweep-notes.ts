import { type Inline, joined, plainText, type Typeset } from "../../app/views/document.js";
import type { Entry } from "../../bounds/catalogue/entry.js";
import { stated, symbolOf } from "../../bounds/engine/describe.js";
import type { Program } from "../../bounds/engine/program.js";
import { citationText } from "../../core/citation.js";
import { standingLabels } from "../../core/standing.js";
import { toLatex } from "../../formula/latex.js";
import { parseFormula } from "../../formula/parse.js";
import { toText } from "../../formula/text.js";

interface DescribedMode {
  readonly name: string;
  readonly entry: Entry;
  readonly program: Program;
}

function defaults({ inputs }: Program, unknown: boolean): Typeset[] {
  const symbols = Object.fromEntries(inputs.map(({ entry }) => [entry.name, symbolOf(entry).latex]));
  return inputs
    .filter(
      ({ defaulted, own, input }) => defaulted && (unknown ? input.unknownConstant : own && !input.unknownConstant),
    )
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
    ...sentence("Assumed, since the paper gives no value: ", defaults(program, true)),
    ...sentence("Defaults: ", defaults(program, false)),
    ...sentence("Needs ", [...new Map(conditions.map((condition) => [condition.text, condition])).values()]),
    ...sentence("It takes no account of ", ignored),
    ...bound.notes,
  ];
}

/** Standing, defaults and assumptions, each said once under the names of the modes that share it. */
export function sweepNotes(modes: readonly DescribedMode[], given: readonly string[], named: boolean): Inline[] {
  const said = modes.map((mode) => statements(mode, given));
  const distinct = new Map(said.flat().map((statement) => [plainText(statement), statement]));
  const byOwners = new Map<string, Inline[]>();
  for (const [text, statement] of distinct) {
    const owners = modes.filter((_, index) => said[index].some((other) => plainText(other) === text));
    const names = owners
      .map(({ name }) => name)
      .join(", ")
      .replace(/, (?=[^,]+$)/, " and ");
    const heading = !named ? "" : `${owners.length > 1 ? "Modes" : "Mode"} ${names}: `;
    byOwners.set(heading, [...(byOwners.get(heading) ?? []), statement]);
  }
  const faults = new Set(
    modes.flatMap(({ entry: { fault, bound } }) =>
      fault && bound.repairedBy ? [`On the printed form: ${fault}`] : [],
    ),
  );
  return [...[...byOwners].map(([heading, list]) => [heading, ...joined(list, " ")].filter(Boolean)), ...faults];
}
