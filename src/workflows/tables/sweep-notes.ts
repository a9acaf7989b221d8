// The notes under a table of bounds: the standing, defaults and assumptions of each mode.
import type { Entry } from "../../bounds/catalogue/entry.js";
import { coveringConstantSteps } from "../../bounds/drm/chain/printed-theorem.js";
import { namesDefinedBy } from "../../bounds/engine/definition.js";
import { plainName, readerSymbol, stated, symbolOf } from "../../bounds/engine/describe.js";
import type { InputCheck, Program } from "../../bounds/engine/program.js";
import { type Citation, citationText } from "../../core/citation.js";
import { standingLabels } from "../../core/standing.js";
import { type Inline, joined, plainText, type Typeset } from "../../core/typeset.js";
import { listed } from "../../core/wording.js";
import { toLatex } from "../../formula/latex.js";
import { parseFormula } from "../../formula/parse.js";
import { toText } from "../../formula/text.js";

interface DescribedMode {
  readonly name: string;
  readonly entry: Entry;
  readonly program: Program;
  readonly paper: Citation["paper"];
  readonly shortNotes?: readonly string[];
}

const COVERING_CONSTANTS = coveringConstantSteps.flatMap(namesDefinedBy);

/** "mu = 0.1". */
function defaultOf({ entry, input }: InputCheck, { program, paper }: DescribedMode): Typeset {
  const symbols = Object.fromEntries(program.inputs.map((other) => [other.entry.name, symbolOf(other.entry).latex]));
  const expression = parseFormula(input.default ?? entry.name);
  const { text, latex } = readerSymbol(entry, paper);
  return { text: `${text} = ${toText(expression)}`, latex: `${latex} = ${toLatex(expression, { symbols })}` };
}

function sentence(opening: string, items: readonly Inline[]): Inline[] {
  return items.length > 0 ? [[opening, ...joined(items, ", "), "."]] : [];
}

/** The inputs that were left at their defaults: the paper's unknown constants first. */
function defaults(mode: DescribedMode): Inline[] {
  const defaulted = mode.program.inputs.filter((check) => check.defaulted);
  const unknown = defaulted.filter(({ input }) => input.unknownConstant);
  const covering = unknown.filter(({ input }) => COVERING_CONSTANTS.includes(input.default ?? ""));
  const assumed: Inline[] = unknown.filter((check) => !covering.includes(check)).map((check) => defaultOf(check, mode));
  if (covering.length > 0) {
    const constants = covering.map(({ entry }) => readerSymbol(entry));
    const verb = covering.length > 1 ? "cover" : "covers";
    assumed.push(["the least ", ...joined(constants, " and "), ` that ${verb} its proof (derived here)`]);
  }
  const ordinary = defaulted.filter((check) => check.own && !unknown.includes(check));
  return [
    ...sentence("Assumed, since the paper gives no value: ", assumed),
    ...sentence(
      "Defaults: ",
      ordinary.map((check) => defaultOf(check, mode)),
    ),
  ];
}

function statements(mode: DescribedMode, given: readonly string[]): Inline[] {
  const { entry, program, shortNotes } = mode;
  const { bound } = entry;
  // A bound that is used at other values, such as max(M, 1), does not speak of this table's symbols.
  const conditions = program.assumptions
    .filter(({ scope }) => Object.keys(scope.at).length === 0)
    .map((assumption) => stated(assumption).condition);
  const needs = sentence("Needs ", [...new Map(conditions.map((condition) => [condition.text, condition])).values()]);
  const ignored = given.filter((name) => !Object.hasOwn(bound.inputs, name));
  const amendsPaper = bound.standing === "derived" && ["drm", "dow"].includes(bound.source.paper);
  return [
    `${amendsPaper ? "Our version of " : ""}${citationText(bound.source)}, ${standingLabels[program.standing]}.`,
    ...defaults(mode),
    ...sentence("It takes no account of ", mode.paper === "user" ? ignored : ignored.map(plainName)),
    ...(shortNotes ?? [...needs, ...bound.notes]),
  ];
}

/** "Mode printed: ", or "Modes printed, repaired and sharp: ". */
function headingFor(modes: readonly DescribedMode[]): string {
  return `${modes.length > 1 ? "Modes" : "Mode"} ${listed(modes.map(({ name }) => name))}: `;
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
