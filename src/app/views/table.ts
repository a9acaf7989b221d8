// What `table` shows: the list of tables, or one table, with its standing alone or with all its notes.
import { Decimal } from "decimal.js";
import { readRational } from "../../arithmetic/exact/read-real.js";
import { type Standing, standingLabels } from "../../core/standing.js";
import { listed } from "../../core/wording.js";
import type { TableCell, TableColumn, TableResult } from "../../workflows/tables/definition.js";
import type { TableSummary } from "../../workflows/tables/table.js";
import { numberCell, quantityCell } from "./cells.js";
import { type Column, type Document, type Inline, joined, pieces, plainText, type Table } from "./document.js";
import { withFormulasTypeset } from "./prose-formulas.js";
import { nextCommand, paragraph } from "./screen.js";

type Grid = Pick<Table, "columns" | "rows">;

/** With more values than this in a row, the modes read better one below the other. */
const MOST_VALUES_SIDE_BY_SIDE = 6;

export function variedInputs({ columns, rows }: TableResult): TableColumn[] {
  return columns.filter(({ key, role }) => role === "input" && rows.some((row) => row[key] !== rows[0][key]));
}

const outputsOf = ({ columns }: TableResult) => columns.filter(({ role }) => role === "output");

export function modesOf(columns: readonly TableColumn[]): string[] {
  return [...new Set(columns.flatMap(({ mode }) => mode ?? []))];
}

/** The modes share their symbols, so the first column of each name stands for the others. */
const firstOfEachName = (columns: readonly TableColumn[]) =>
  columns.filter((column) => columns.find(({ name }) => name === column.name) === column);

function cellOf(cell: TableCell): Inline {
  if (cell === null) return "";
  return typeof cell === "string" ? numberCell(cell) : quantityCell(cell);
}

function fractionOf(cell: TableCell): string {
  if (cell === null || typeof cell === "string") return "";
  return cell.exact ?? "";
}

/** Nobody can count the zeros of 1000000000000000. */
function withoutLongZeros(cell: TableCell): TableCell {
  if (cell === null || typeof cell === "string" || !/^\d+0{6}$/.test(cell.value)) return cell;
  return { ...cell, value: new Decimal(cell.value).toExponential() };
}

function cellOnPage({ key, fractions }: TableColumn, row: TableResult["rows"][number]): Inline {
  const decimal = cellOf(withoutLongZeros(row[key]));
  const fraction = fractions && fractionOf(row[key]);
  if (!fraction) return decimal;
  const isExact = readRational(key, fraction).equals(readRational(key, plainText(decimal)));
  return joined([numberCell(fraction), decimal], isExact ? " = " : " ≈ ");
}

function columnOf({ key, symbol, role }: TableColumn): Column {
  return { key, label: symbol, align: "right", stub: role === "input" };
}

function modeHeading({ columns }: TableResult, mode: string): string {
  return columns.some((column) => column.mode === mode && column.ours) ? `${mode} (ours)` : mode;
}

function modesSideBySide(result: TableResult): Grid {
  const shown = [...variedInputs(result), ...outputsOf(result)];
  const hasSeveralModes = modesOf(shown).length > 1;
  const groupOf = ({ mode }: TableColumn) => (hasSeveralModes && mode ? modeHeading(result, mode) : undefined);
  return {
    columns: shown.map((column) => ({ ...columnOf(column), group: groupOf(column) })),
    rows: result.rows.map((row) => shown.map((column) => cellOnPage(column, row))),
  };
}

/** A row for each mode that has a value at those inputs. */
function modesInRows(result: TableResult): Grid {
  const inputs = variedInputs(result);
  const outputs = outputsOf(result);
  const headings = firstOfEachName(outputs);
  const modes = modesOf(outputs).map((mode) => {
    const own = outputs.filter((column) => column.mode === mode);
    const ownThenShared = [...own, ...outputs.filter((column) => column.mode === undefined)];
    const values = headings.map(({ name }) => ownThenShared.find((column) => column.name === name));
    return { heading: modeHeading(result, mode), own, values };
  });
  const rows = result.rows.flatMap((row) => {
    const point = inputs.map((column) => cellOnPage(column, row));
    const applying = modes.filter(({ own }) => own.some(({ key }) => row[key] !== null));
    if (applying.length === 0) return [point];
    return applying.map(({ heading, values }) => [
      ...point,
      heading,
      ...values.map((column) => (column ? cellOnPage(column, row) : "")),
    ]);
  });
  const modeColumn = { key: "mode", label: "mode", stub: true };
  return { columns: [...inputs.map(columnOf), modeColumn, ...headings.map(columnOf)], rows };
}

function gridOnPage(result: TableResult): Grid {
  const outputs = outputsOf(result);
  const rowsSaveColumns = firstOfEachName(outputs).length + 1 < outputs.length;
  return outputs.length > MOST_VALUES_SIDE_BY_SIDE && rowsSaveColumns ? modesInRows(result) : modesSideBySide(result);
}

/** In a table of constructions, the standing goes with the quantity and not with the mode. */
function standingFollowsMode({ columns }: TableResult): boolean {
  return columns.every(({ mode, standing }) => standing === columns.find((other) => other.mode === mode)?.standing);
}

/** A spreadsheet has no notes, so every input has a column, and so has each standing. */
function spreadsheet(result: TableResult): Grid {
  const byMode = standingFollowsMode(result);
  const parts = result.columns.flatMap((source) => {
    const { key, mode, standing, fractions } = source;
    const column: Column = { ...columnOf(source), group: byMode ? mode : undefined, standing };
    const value = { column, key, show: cellOf };
    return fractions ? [value, { column: { ...column, key: `${key}_fraction` }, key, show: fractionOf }] : value;
  });
  const columns = parts.map(({ column }) => column);
  const rows = result.rows.map((row) => parts.map(({ key, show }) => show(row[key])));
  if (byMode) return { columns, rows };
  return {
    columns: [...columns, { key: "standing", label: "standing" }],
    rows: rows.map((row) => [...row, result.standing]),
  };
}

/** One formula if both sides are typeset, so that LaTeX spaces the sign. */
function equationOf(symbol: Inline, value: Inline): Inline {
  const sides = [...pieces(symbol), ...pieces(value)];
  const formulas = sides.filter((side) => typeof side !== "string");
  if (sides.length !== 2 || formulas.length !== 2) return joined([symbol, value], " = ");
  const [left, right] = formulas;
  return { text: `${left.text} = ${right.text}`, latex: `${left.latex} = ${right.latex}` };
}

function fixedInputs(result: TableResult, shown: readonly TableColumn[]): Inline[] {
  const fixed = result.columns
    .filter((column) => column.role === "input" && !shown.includes(column))
    .map(({ key, symbol }) => equationOf(symbol, cellOf(result.rows[0][key])));
  return fixed.length > 0 ? [["With ", ...joined(fixed, ", "), "."]] : [];
}

function meaningsOf(shown: readonly TableColumn[]): Inline[] {
  const meanings = firstOfEachName(shown)
    .filter(({ meaning }) => meaning !== "")
    .map(({ symbol, meaning }) => joined([symbol, meaning], ": "));
  return meanings.length > 0 ? [[...joined(meanings, "; "), "."]] : [];
}

/** The inputs that have no column, what the symbols mean, and the result's own notes. */
export function tableNotes(result: TableResult, shown: readonly TableColumn[]): Inline[] {
  return [...fixedInputs(result, shown), ...meaningsOf(shown), ...result.notes];
}

function standingSentence(result: TableResult): string {
  const byMode = standingFollowsMode(result);
  const owners = new Map<Standing, Set<string>>();
  for (const { standing, mode = "", symbol } of result.columns) {
    if (standing) owners.set(standing, (owners.get(standing) ?? new Set()).add(byMode ? mode : plainText(symbol)));
  }
  if (owners.size <= 1) {
    const [standing = result.standing] = owners.keys();
    const modes = modesOf(result.columns);
    return `The values${modes.length === 1 ? ` of mode ${modes[0]}` : ""} are ${standingLabels[standing]}.`;
  }
  const clauses = [...owners].map(
    ([standing, names]) => `${listed([...names])} ${names.size > 1 ? "are" : "is"} ${standingLabels[standing]}`,
  );
  return `Of the ${byMode ? "modes" : "columns"}, ${clauses.join("; ")}.`;
}

/** The inputs that have one value, the standing and the source: the least that goes with the numbers. */
export function tableSummary(result: TableResult): Inline {
  const source = result.source ? [`Source: ${result.source}.`] : [];
  return joined([...fixedInputs(result, variedInputs(result)), standingSentence(result), ...source], " ");
}

/** The numbers, their symbols and their standing. `typed` holds the words that the user gave. */
export function tableScreen(result: TableResult, typed: readonly string[]): Document {
  const hasGaps = result.rows.some((row) => Object.values(row).includes(null));
  const details = hasGaps ? "the assumptions, and why some values are missing" : "the assumptions";
  return [
    { kind: "table", caption: result.title, ...gridOnPage(result) },
    ...meaningsOf([...variedInputs(result), ...outputsOf(result)]).map(paragraph),
    paragraph(joined([tableSummary(result), ...(result.caveats ?? [])], " ")),
    nextCommand(`--format latex sets it for a paper. For ${details}:`, [...typed, "--explain"]),
  ];
}

/** A user's words stay as they are, so a table that may hold some has no formulas looked for in its prose. */
function typesetter({ standing, columns }: TableResult): (prose: Inline) => Inline {
  if (standing === "supplied") return (prose) => prose;
  const symbols = columns.flatMap(({ name, symbol }) => {
    const [first] = pieces(symbol);
    return typeof first === "string" ? [] : [[name, first.latex] as const];
  });
  return (prose) => withFormulasTypeset(prose, new Map(symbols));
}

/** The table with all its notes. An input with one value moves to the notes, except in a spreadsheet. */
export function tableDocument(result: TableResult, forSpreadsheet = false, label = defaultLabel(result.id)): Document {
  const typeset = typesetter(result);
  return [
    {
      kind: "table",
      caption: typeset(result.title),
      label,
      ...(forSpreadsheet ? spreadsheet(result) : gridOnPage(result)),
      notes: tableNotes(result, [...variedInputs(result), ...outputsOf(result)]).map(typeset),
      standing: result.standing,
    },
  ];
}

/** drm/theorem-1 gives tab:drm-theorem-1. */
function defaultLabel(id: string): string {
  const words = id.replace(/\.(ya?ml|json)\b/gi, "").match(/[a-z\d]+/gi) ?? ["theorem"];
  return `tab:${words.join("-")}`;
}

export function tableListDocument(summaries: readonly TableSummary[]): Document {
  return [
    {
      kind: "table",
      caption: "Tables and figures",
      columns: [
        { key: "id", label: "Id" },
        { key: "title", label: "Shows" },
      ],
      rows: summaries.map(({ id, title }) => [id, title]),
      notes: [
        "Each runs with no flags: ritzbound table drm/theorem-1. Add --plot out.svg to draw it.",
        'Any bound can be swept too: ritzbound table drm/lemma-7 L=2..5 "B=1,10".',
      ],
    },
  ];
}
