import type { Comparison } from "../../workflows/deep-vs-wide/comparison.js";
import type { EqualSizeCell, EqualSizeResult } from "../../workflows/deep-vs-wide/equal-size.js";
import type { Spread } from "../../workflows/deep-vs-wide/statistics.js";
import type { Table2Network, Table2Result } from "../../workflows/deep-vs-wide/table-2.js";
import { numberCell, rounded } from "./cells.js";
import type { Column, Document, Inline, Table } from "./document.js";

type Field<Row> = Column & { readonly of: (row: Row) => Inline };

/** Makes columns. A spreadsheet gets every digit. */
function fieldsFor<Row>(forSpreadsheet: boolean) {
  const numeric =
    (show: (value: number) => string) =>
    (key: string, label: string, of: (row: Row) => number | null | undefined, group?: string): Field<Row> => ({
      ...{ key, label, group, align: "right" },
      of: (row) => {
        const value = of(row) ?? undefined;
        return value === undefined ? "" : numberCell(forSpreadsheet ? value : show(value));
      },
    });
  const count = numeric(String);
  const error = numeric((value) => value.toExponential(2));
  const plain = numeric((value) => rounded(value, 3));
  return {
    count,
    error,
    plain,
    stub: (key: string, label: string, of: (row: Row) => number) => ({ ...count(key, label, of), stub: true }),
    spread: (prefix: string, of: (row: Row) => Spread) => [
      error(`${prefix}median`, "median", (row) => of(row).median),
      error(`${prefix}lower_quartile`, "25%", (row) => of(row).lowerQuartile),
      error(`${prefix}upper_quartile`, "75%", (row) => of(row).upperQuartile),
      error(`${prefix}mean`, "mean", (row) => of(row).mean),
      error(`${prefix}deviation`, "s.d.", (row) => of(row).deviation),
    ],
    comparison: (of: (row: Row) => Comparison, wide: string): Field<Row>[] => [
      plain("ratio", `deep/${wide}`, (row) => of(row).ratio),
      plain("ratio_from", "from", (row) => of(row).interval?.[0]),
      plain("ratio_to", "to", (row) => of(row).interval?.[1]),
      count("deep_wins", "deep wins", (row) => of(row).deepWins),
      plain("adjusted_p", "p", (row) => of(row).adjustedP),
      { key: "smaller_error", label: "smaller error", of: (row) => of(row).smaller.replace("wide", wide) },
    ],
  };
}

function tableOf<Row>(
  caption: string,
  fields: readonly Field<Row>[],
  rows: readonly Row[],
  notes: readonly string[],
): Table {
  const columns = fields.map(({ of: _, ...column }) => column);
  return { kind: "table", caption, columns, rows: rows.map((row) => fields.map(({ of }) => of(row))), notes };
}

const standingField = { key: "standing", label: "standing", of: () => "estimated" };

export function table2Document(result: Table2Result, forSpreadsheet = false): Document {
  type Row = Table2Result["regimes"][number] & Table2Network & { name: string };
  const rows = result.regimes.flatMap((regime): Row[] => [
    { ...regime, ...regime.wide, name: "shallow" },
    { ...regime, ...regime.deep, name: "deep" },
  ]);
  const { count, error, plain, stub, spread, comparison } = fieldsFor<Row>(forSpreadsheet);
  const samples = stub("samples", "samples", (row) => row.samples);
  const errors = [
    samples,
    { key: "network", label: "network", stub: true, of: (row: Row) => row.name },
    count("parameters", "W", (row) => row.parameters),
    ...spread("test_", (row) => row.test),
    error("training_median", "training", (row) => row.medianTrainingError),
    error("paper_mean", "mean", (row) => row.printed.mean, "paper"),
    error("paper_deviation", "s.d.", (row) => row.printed.deviation, "paper"),
  ];
  const tests = [
    count("steps", "steps", (row) => row.steps),
    ...comparison((row) => row.comparison, "shallow"),
    plain("paper_ratio", "paper's ratio", ({ deep, wide }) => deep.printed.mean / wide.printed.mean),
  ];
  const caption = "Table 2 of Deeper or Wider, run again: test errors (estimated)";
  if (forSpreadsheet) return [tableOf(caption, [...errors, ...tests, standingField], rows, [])];
  return [
    tableOf(caption, errors, rows, result.protocolNotes),
    tableOf(
      `Deep against shallow, paired over ${result.settings.targets} targets (estimated)`,
      [samples, ...tests],
      rows.filter(({ name }) => name === "deep"),
      result.comparisonNotes,
    ),
  ];
}

export function equalSizeDocument(
  { settings, cells, tally, limits, notes }: EqualSizeResult,
  forSpreadsheet = false,
): Document {
  const { plain, stub, spread, comparison } = fieldsFor<EqualSizeCell>(forSpreadsheet);
  const shapes = ["wide", "deep"] as const;
  const testErrors = (shape: (typeof shapes)[number]) =>
    forSpreadsheet
      ? spread(`${shape}_test_`, (cell) => cell[shape].test)
      : plain(shape, shape, (cell) => cell[shape].test.median, "test");
  const fields = [
    stub("order", "k", (cell) => cell.order),
    stub("parameters", "W", (cell) => cell.parameters),
    stub("samples", "M", (cell) => cell.samples),
    ...shapes.flatMap(testErrors),
    ...shapes.map((shape) =>
      plain(`${shape}_training_median`, shape, (cell) => cell[shape].medianTrainingError, "training"),
    ),
    ...comparison((cell) => cell.comparison, "wide"),
    { key: "smaller_bound", label: "smaller bound", of: (cell: EqualSizeCell) => cell.smallerBound },
    ...(forSpreadsheet ? [standingField] : []),
  ];
  const summary = `Cells in which the measured winner has the smaller bound: ${tally.agree}; the larger: ${tally.disagree}; undecided: ${tally.undecided}.`;
  const caption = `Deep and wide networks of equal size, d = ${settings.dim}, n = ${settings.smoothness} (estimated)`;
  return [tableOf(caption, fields, cells, [summary, ...limits, ...notes])];
}
