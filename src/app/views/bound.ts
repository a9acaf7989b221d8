// What `bound` shows: the list of formulas, one formula described, or its values.

import type { Quantity } from "../../arithmetic/reals/quantity.js";
import type { BoundList, CatalogueDetails, DescribedBound, EvaluatedBound } from "../../bounds/catalogue/catalogue.js";
import { exampleCommand } from "../../bounds/catalogue/entry.js";
import type { BoundHeader, Equation, StatedAssumption } from "../../bounds/engine/describe.js";
import type { BoundResult } from "../../bounds/engine/evaluate.js";
import { citationText } from "../../core/citation.js";
import { standingLabels } from "../../core/standing.js";
import { numberCell, quantityCell } from "./cells.js";
import { derivationBlocks } from "./derivation.js";
import type { Block, Column, Document, Inline, Table } from "./document.js";
import { paragraph } from "./screen.js";

export interface BoundViewOptions {
  /** Adds each formula's LaTeX source, for a format that does not typeset it. */
  readonly latexSource?: boolean;
}

const column = (key: string, align?: Column["align"]): Column => ({ key, label: key, align });
const titledList = (title: string, items: readonly Inline[]): Block[] =>
  items.length > 0 ? [paragraph(title), { kind: "list", items }] : [];

export function boundListView({ bounds }: BoundList): Document {
  return [
    {
      kind: "table",
      caption: "The formulas. Evaluate one with: ritzbound bound ID NAME=VALUE ...",
      columns: [column("id"), column("title"), column("standing")],
      rows: bounds.map(({ id, title, standing }) => [id, title, standingLabels[standing]]),
    },
  ];
}

export function provenance({ source, standing }: BoundHeader): string {
  return `Source: ${citationText(source)}. Standing: ${standingLabels[standing]}.`;
}

function assumptionText({ condition, reason, holds }: StatedAssumption & { holds?: boolean }): Inline {
  return [holds === false ? "FAILS: " : "", condition, reason ? ` (${reason})` : ""];
}

function formulaBlocks(formulas: readonly Equation[], { latexSource }: BoundViewOptions): Block[] {
  const source = latexSource ? formulas.map(({ equation }) => equation.latex) : [];
  return [paragraph("Formulas:"), ...derivationBlocks(formulas), ...titledList("In LaTeX:", source)];
}

export function repairRemarks({ fault, repairs, repairedForms }: BoundHeader & CatalogueDetails): string[] {
  const link = repairs ? `Repairs ${repairs}.` : `Repaired by ${repairedForms?.join(", ")}.`;
  return fault ? [`${link} ${fault}`] : [];
}

const remarksOn = (bound: BoundHeader & CatalogueDetails) => [...repairRemarks(bound), ...bound.notes];

export const titleOf = ({ id, title }: BoundHeader) => (id === title ? id : `${id}: ${title}`);

export function headingOf(bound: BoundHeader): Block {
  return { kind: "heading", text: titleOf(bound) };
}

export function assumptionNotes({ assumptions }: Pick<BoundResult, "assumptions">): Inline[] {
  return assumptions.map((assumption) => ["Assumes ", assumptionText(assumption)].flat());
}

export function inputsTable({ inputs }: Pick<BoundResult, "inputs">): Table {
  return {
    kind: "table",
    caption: "Inputs",
    columns: [column("name"), column("value", "right"), column("origin"), column("meaning")],
    rows: inputs.map(({ symbol, value, origin, meaning }) => [symbol, quantityCell(value), origin, meaning]),
  };
}

export function derivationSection({ derivation }: Pick<BoundResult, "derivation">): Block[] {
  return derivation ? [{ kind: "heading", text: "Derivation" }, ...derivationBlocks(derivation)] : [];
}

const OUT_OF_RANGE = "The inputs are outside the bound's range";
const NO_BOUND = "Values of the formula, which is no bound here";

export const vacuityText = (trivial: Quantity, samples: Quantity): Inline => [
  "The bound is vacuous: it exceeds ",
  quantityCell(trivial),
  ", which holds without any sample. ",
  "It stops being vacuous at M = ",
  quantityCell(samples),
  ".",
];

export function vacuityNotes({ vacuous, outputs, standing }: EvaluatedBound): Inline[] {
  // In a user's formula, nothing says that M0 is still where the bound meets the trivial one.
  const isKnownVacuous = vacuous && outputs.M0 && standing !== "supplied";
  return isKnownVacuous ? [vacuityText(outputs.trivial, outputs.M0)] : [];
}

/** What the values mean, if an assumption fails. */
export function failureCaption({ assumptions, legend, outputs }: EvaluatedBound): string | undefined {
  if (assumptions.every(({ holds }) => holds)) return undefined;
  return `${legend.every(({ name }) => name in outputs) ? NO_BOUND : OUT_OF_RANGE}: an assumption fails`;
}

function valuesTable(result: EvaluatedBound): Table {
  const fractions = Object.values(result.outputs).some(({ exact }) => exact?.includes("/"));
  const legend = result.legend.filter(({ name }) => name in result.outputs);
  return {
    kind: "table",
    caption: failureCaption(result) ?? "Values",
    columns: [
      column("name"),
      column("value", "right"),
      ...(fractions ? [column("exact", "right")] : []),
      column("meaning"),
    ],
    rows: legend.map(({ name, symbol, meaning }) => {
      const value = result.outputs[name];
      return [symbol, quantityCell(value), ...(fractions ? [numberCell(value.exact ?? "")] : []), meaning];
    }),
    standing: result.standing,
    notes: [...vacuityNotes(result), provenance(result), ...assumptionNotes(result)],
  };
}

export function boundView(result: EvaluatedBound, options: BoundViewOptions = {}): Document {
  return [
    headingOf(result),
    valuesTable(result),
    inputsTable(result),
    ...formulaBlocks(result.formulas, options),
    ...titledList("Notes:", remarksOn(result)),
    ...derivationSection(result),
  ];
}

function rangeText({ integer, above, atLeast, below, atMost }: DescribedBound["inputs"][number]): string {
  const ends = [above && `> ${above}`, atLeast && `>= ${atLeast}`, below && `< ${below}`, atMost && `<= ${atMost}`];
  return [integer && "integer", ...ends].filter(Boolean).join(", ");
}

/** The steps that define the names in the formulas. */
function otherStepBlocks({ equations, formulas }: DescribedBound): Block[] {
  const others = equations.filter((equation) => !equation.within && !formulas.includes(equation));
  return others.length > 0 ? [paragraph("The steps behind them:"), ...derivationBlocks(others)] : [];
}

export function describedBoundView(bound: DescribedBound, options: BoundViewOptions = {}): Document {
  return [
    headingOf(bound),
    paragraph(provenance(bound)),
    ...formulaBlocks(bound.formulas, options),
    ...otherStepBlocks(bound),
    {
      kind: "table",
      caption: "Inputs",
      columns: ["name", "symbol", "meaning", "range", "default"].map((key) => column(key)),
      rows: bound.inputs.map((input) => {
        const preset = `${input.default ?? ""}${input.unknownConstant ? " (assumed)" : ""}`;
        return [input.name, input.symbol, input.meaning, rangeText(input), preset];
      }),
    },
    ...titledList("Assumptions:", bound.assumptions.map(assumptionText)),
    ...titledList("Notes:", remarksOn(bound)),
    paragraph(`Example: ${exampleCommand(bound.id, bound.example)}`),
  ];
}

/** An entry in a few lines, for the reference page. */
export function boundSummaryView(bound: DescribedBound): Document {
  const inputs = bound.inputs.map(({ name, default: preset }) => (preset ? `${name} (${preset})` : name));
  const items: Inline[] = [
    ...bound.formulas.map(({ equation, meaning }) => [equation, `: ${meaning}`]),
    ...bound.assumptions.map((assumption) => ["Assumes ", assumptionText(assumption)].flat()),
  ];
  return [
    headingOf(bound),
    paragraph(`${provenance(bound)} Inputs: ${inputs.join(", ")}.`),
    { kind: "list", items },
    ...(remarksOn(bound).length > 0 ? [paragraph(remarksOn(bound).join(" "))] : []),
  ];
}
