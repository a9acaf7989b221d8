// The results of the two experiments as tables.
import type { Comparison } from "../../workflows/deep-vs-wide/comparison.js";
import type { EqualSizeCell, EqualSizeResult } from "../../workflows/deep-vs-wide/equal-size.js";
import type { Spread } from "../../workflows/deep-vs-wide/statistics.js";
import type { Table2Network, Table2Regime, Table2Result } from "../../workflows/deep-vs-wide/table-2.js";
import { numberCell, rounded } from "./cells.js";
import type { Column, Document, Inline, Table } from "./document.js";

/** A column, with the way to make its cell in a row. */
type Field<Row> = Column & { readonly cellOf: (row: Row) => Inline };

type NumberOf<Row> = (row: Row) => number | null | undefined;

const numberStyles = {
  whole: String,
  exponential: (value: number) => value.toExponential(2),
  rounded: (value: number) => rounded(value, 3),
};

/** Makes the columns of numbers for one kind of row. A spreadsheet gets every digit, whatever the style. */
class NumberFields<Row> {
  constructor(private readonly forSpreadsheet: boolean) {}

  number(
    style: keyof typeof numberStyles,
    key: string,
    label: string,
    numberOf: NumberOf<Row>,
    group?: string,
  ): Field<Row> {
    const cellOf = (row: Row): Inline => {
      const value = numberOf(row);
      if (value === null || value === undefined) return "";
      return numberCell(this.forSpreadsheet ? value : numberStyles[style](value));
    };
    return { key, label, group, align: "right", cellOf };
  }

  /** A whole number that names its row. */
  stub(key: string, label: string, numberOf: NumberOf<Row>): Field<Row> {
    return { ...this.number("whole", key, label, numberOf), stub: true };
  }

  spread(prefix: string, spreadOf: (row: Row) => Spread): Field<Row>[] {
    return [
      this.number("exponential", `${prefix}median`, "median", (row) => spreadOf(row).median),
      this.number("exponential", `${prefix}lower_quartile`, "25%", (row) => spreadOf(row).lowerQuartile),
      this.number("exponential", `${prefix}upper_quartile`, "75%", (row) => spreadOf(row).upperQuartile),
      this.number("exponential", `${prefix}mean`, "mean", (row) => spreadOf(row).mean),
      this.number("exponential", `${prefix}deviation`, "s.d.", (row) => spreadOf(row).deviation),
    ];
  }

  /** `wideName` is what the table calls the wide network. */
  comparison(comparisonOf: (row: Row) => Comparison, wideName: string): Field<Row>[] {
    const winnerOf = (row: Row) => {
      const { smaller } = comparisonOf(row);
      return smaller === "wide" ? wideName : smaller;
    };
    return [
      this.number("rounded", "ratio", `deep/${wideName}`, (row) => comparisonOf(row).ratio),
      this.number("rounded", "ratio_from", "from", (row) => comparisonOf(row).interval?.[0]),
      this.number("rounded", "ratio_to", "to", (row) => comparisonOf(row).interval?.[1]),
      this.number("whole", "deep_wins", "deep wins", (row) => comparisonOf(row).deepWins),
      this.number("rounded", "adjusted_p", "p", (row) => comparisonOf(row).adjustedP),
      { key: "smaller_error", label: "smaller error", cellOf: winnerOf },
    ];
  }
}

function tableOf<Row>(
  caption: string,
  fields: readonly Field<Row>[],
  rows: readonly Row[],
  notes: readonly string[],
): Table {
  const columns = fields.map(({ cellOf: _cellOf, ...column }) => column);
  const cells = rows.map((row) => fields.map(({ cellOf }) => cellOf(row)));
  return { kind: "table", caption, columns, rows: cells, notes };
}

/** A spreadsheet has no caption to say this. */
const standingField = { key: "standing", label: "standing", cellOf: () => "estimated" };

interface Table2Row {
  regime: Table2Regime;
  name: "shallow" | "deep";
  network: Table2Network;
}

export function table2Document(result: Table2Result, forSpreadsheet = false): Document {
  const rows = result.regimes.flatMap((regime): Table2Row[] => [
    { regime, name: "shallow", network: regime.wide },
    { regime, name: "deep", network: regime.deep },
  ]);
  const fields = new NumberFields<Table2Row>(forSpreadsheet);
  const samplesField = fields.stub("samples", "samples", ({ regime }) => regime.samples);
  const errorFields: Field<Table2Row>[] = [
    samplesField,
    { key: "network", label: "network", stub: true, cellOf: ({ name }) => name },
    fields.number("whole", "parameters", "W", ({ network }) => network.parameters),
    ...fields.spread("test_", ({ network }) => network.test),
    fields.number("exponential", "training_median", "training", ({ network }) => network.medianTrainingError),
    fields.number("exponential", "paper_mean", "mean", ({ network }) => network.printed.mean, "paper"),
    fields.number("exponential", "paper_deviation", "s.d.", ({ network }) => network.printed.deviation, "paper"),
  ];
  const printedRatio = ({ regime }: Table2Row) => regime.deep.printed.mean / regime.wide.printed.mean;
  const testFields = [
    fields.number("whole", "steps", "steps", ({ regime }) => regime.steps),
    ...fields.comparison(({ regime }) => regime.comparison, "shallow"),
    fields.number("rounded", "paper_ratio", "paper's ratio", printedRatio),
  ];
  const caption = "Table 2 of Deeper or Wider, run again: test errors (estimated)";
  if (forSpreadsheet) return [tableOf(caption, [...errorFields, ...testFields, standingField], rows, [])];

  const testCaption = `Deep against shallow, paired over ${result.settings.targets} targets (estimated)`;
  const oneRowPerRegime = rows.filter(({ name }) => name === "deep");
  return [
    tableOf(caption, errorFields, rows, result.protocolNotes),
    tableOf(testCaption, [samplesField, ...testFields], oneRowPerRegime, result.comparisonNotes),
  ];
}

export function equalSizeDocument(
  { settings, cells, tally, limits, notes }: EqualSizeResult,
  forSpreadsheet = false,
): Document {
  const fields = new NumberFields<EqualSizeCell>(forSpreadsheet);
  const testErrors = (shape: "wide" | "deep") =>
    forSpreadsheet
      ? fields.spread(`${shape}_test_`, (cell) => cell[shape].test)
      : [fields.number("rounded", shape, shape, (cell) => cell[shape].test.median, "test")];
  const trainingError = (shape: "wide" | "deep") =>
    fields.number("rounded", `${shape}_training_median`, shape, (cell) => cell[shape].medianTrainingError, "training");
  const allFields: Field<EqualSizeCell>[] = [
    fields.stub("order", "k", (cell) => cell.order),
    fields.stub("parameters", "W", (cell) => cell.parameters),
    fields.stub("samples", "M", (cell) => cell.samples),
    ...testErrors("wide"),
    ...testErrors("deep"),
    trainingError("wide"),
    trainingError("deep"),
    ...fields.comparison((cell) => cell.comparison, "wide"),
    { key: "smaller_bound", label: "smaller bound", cellOf: (cell) => cell.smallerBound },
  ];
  if (forSpreadsheet) allFields.push(standingField);
  const summary = `Cells in which the measured winner has the smaller bound: ${tally.agree}; the larger: ${tally.disagree}; undecided: ${tally.undecided}.`;
  const caption = `Deep and wide networks of equal size, d = ${settings.dim}, n = ${settings.smoothness} (estimated)`;
  return [tableOf(caption, allFields, cells, [summary, ...limits, ...notes])];
}
