// The results of the two experiments as tables.
import { counted } from "../../core/wording.js";
import { type Comparison, comparisonNotes } from "../../workflows/deep-vs-wide/comparison.js";
import type { EqualSizeCell, EqualSizeResult } from "../../workflows/deep-vs-wide/equal-size.js";
import type { Spread } from "../../workflows/deep-vs-wide/statistics.js";
import type { Table2Network, Table2Regime, Table2Result } from "../../workflows/deep-vs-wide/table-2.js";
import { numberCell, rounded } from "./cells.js";
import { type Column, columnsOf, type Document, type Inline, type Table } from "./document.js";
import { explainCommand, paragraph } from "./screen.js";

/** A column, with the way to make its cell in a row. */
type Field<Row> = Column & { readonly cellOf: (row: Row) => Inline };

type NumberOf<Row> = (row: Row) => number | null | undefined;

const numberStyles = {
  whole: String,
  exponential: (value: number) => value.toExponential(2),
  rounded: (value: number) => rounded(value, 3),
};

const winnerOf = ({ smaller }: Comparison, wideName: string) => (smaller === "wide" ? wideName : smaller);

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
    return [
      this.number("rounded", "ratio", `deep/${wideName}`, (row) => comparisonOf(row).ratio),
      this.number("rounded", "ratio_from", "from", (row) => comparisonOf(row).interval?.[0]),
      this.number("rounded", "ratio_to", "to", (row) => comparisonOf(row).interval?.[1]),
      this.number("whole", "deep_wins", "deep wins", (row) => comparisonOf(row).deepWins),
      this.number("rounded", "adjusted_p", "p", (row) => comparisonOf(row).adjustedP),
      { key: "smaller_error", label: "smaller error", cellOf: (row) => winnerOf(comparisonOf(row), wideName) },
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

/** The standing, and the warning if there were too few targets to decide anything. */
function screenNotes(comparisons: number, targets: number): string[] {
  const [_method, ...warnings] = comparisonNotes(comparisons, targets);
  return [
    `Standing: estimated. Errors are medians on fresh points, over ${counted(targets, "random target")}. Undecided means that a paired test at the 5% level finds no winner, and not that the two are equal.`,
    ...warnings,
  ];
}

const detailsCommand = (typed: readonly string[]) =>
  explainCommand("spreads, tests and the protocol (it trains again, unless --checkpoint kept the runs)", typed);

export function table2Screen({ regimes, settings }: Table2Result, typed: readonly string[]): Document {
  const verdicts = regimes.map(({ samples, comparison }) =>
    comparison.smaller === "undecided"
      ? `With ${samples} samples, it is undecided which network has the smaller error.`
      : `With ${samples} samples, the ${winnerOf(comparison, "shallow")} network has the smaller error.`,
  );
  const table: Table = {
    kind: "table",
    caption: "Table 2 of Deeper or Wider, run again: test errors, beside the means that the paper prints",
    columns: columnsOf([], ["samples", "shallow", "deep", "paper's shallow", "paper's deep"]),
    rows: regimes.map(({ samples, wide, deep }) => [
      String(samples),
      ...[wide.test.median, deep.test.median, wide.printed.mean, deep.printed.mean].map(numberStyles.exponential),
    ]),
    notes: [
      ...screenNotes(regimes.length, settings.targets),
      "The paper states no metric or optimiser. Its networks differ in size, so this does not test the theory.",
    ],
  };
  return [paragraph(verdicts.join(" ")), table, detailsCommand(typed)];
}

export function equalSizeScreen(
  { settings, cells, tally, limits }: EqualSizeResult,
  typed: readonly string[],
): Document {
  const table: Table = {
    kind: "table",
    caption: `Test errors of networks of equal size, in dimension ${settings.dim}, for smoothness ${settings.smoothness}`,
    columns: columnsOf([], ["loss order", "parameters", "samples", "wide", "deep", "smaller error", "smaller bound"]),
    rows: cells.map(({ order, parameters, samples, wide, deep, comparison, smallerBound }) => [
      ...[order, parameters, samples].map(String),
      ...[wide.test.median, deep.test.median].map(numberStyles.rounded),
      comparison.smaller,
      smallerBound,
    ]),
    notes: [...screenNotes(cells.length, settings.targets), ...limits],
  };
  const answer = `The network with the smaller bound trained to the smaller error in ${tally.agree} of ${counted(cells.length, "setting")}, and to the larger in ${tally.disagree}. Undecided: ${tally.undecided}.`;
  return [paragraph(answer), table, detailsCommand(typed)];
}
