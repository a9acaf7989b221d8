// Draws a table's outputs against one of its inputs.
import { choose } from "../../../core/choice.js";
import { InputError } from "../../../core/input-error.js";
import { optionName } from "../../../core/phrase.js";
import { listed } from "../../../core/wording.js";
import type { TableColumn, TableResult } from "../../../workflows/tables/definition.js";
import type { Figure, Panel, Series } from "../plot/figure.js";
import { BLACK, SHAPE_COUNT } from "../plot/series.js";
import { modesOf, tableNotes, tableSummary, variedInputs } from "../table.js";
import { type FittedAxis, fitAxis, inputScale, isDwarfed, outputScale, type ScaleName } from "./sweep-axes.js";
import { axisName, readable } from "./sweep-labels.js";

const MOST_CURVES = 16;
const MOST_LINES_OF_SEVERAL_MODES = 9;

interface SweepChoices {
  readonly against?: string;
  readonly xScale?: ScaleName;
  readonly yScale?: ScaleName;
}

/** The rows of one combination of the other inputs, from left to right. */
interface Curve {
  readonly label: string;
  readonly rows: TableResult["rows"];
}

interface Output extends TableColumn {
  /** What tells it from the other columns of its quantity: its mode, its name, or both. */
  readonly variant: string;
}

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return [...groups.values()];
}

const cellsOf = ({ rows }: TableResult, columns: readonly TableColumn[]) =>
  columns.flatMap(({ key }) => rows.map((row) => row[key]));

function inputAcross(result: TableResult, varied: readonly TableColumn[], against?: string): TableColumn {
  if (varied.length === 0) throw new InputError("a plot needs an input with at least two values, as in 1..10.");
  const countOf = (column: TableColumn) => new Set(cellsOf(result, [column])).size;
  const keys = varied.map(({ key }) => key);
  const across =
    against === undefined
      ? varied.reduce((best, column) => (countOf(column) >= countOf(best) ? column : best))
      : varied[keys.indexOf(choose(optionName("against"), against, keys))];
  if (cellsOf(result, [across]).includes("inf"))
    throw new InputError(`a plot cannot place ${across.key} = inf on an axis; sweep invp = 1/p instead.`);
  return across;
}

function curvesOf(result: TableResult, across: TableColumn, others: readonly TableColumn[], x: FittedAxis): Curve[] {
  const labelOf = (row: Curve["rows"][number]) =>
    others.map(({ key, symbol }) => `${readable(symbol)} = ${row[key]}`).join(", ");
  const groups = grouped(result.rows, labelOf);
  if (groups.length > MOST_CURVES) {
    const advice = `give fewer values of ${others.map(({ key }) => key).join(" or ")}`;
    throw new InputError(
      `a plot draws at most ${MOST_CURVES} curves against ${across.key}, got ${groups.length}; ${advice}.`,
    );
  }
  return groups.map((rows) => ({
    label: labelOf(rows[0]),
    rows: rows.sort((a, b) => x.place(a[across.key]) - x.place(b[across.key])),
  }));
}

/** The columns of one quantity. A column of no mode belongs to all the modes that have none of their own. */
function withVariants(columns: readonly TableColumn[], allModes: readonly string[]): Output[] {
  const owners = modesOf(columns);
  const sharers = listed(allModes.filter((mode) => !owners.includes(mode))) || (owners.length > 0 ? "other modes" : "");
  const needsNames = grouped(columns, ({ mode }) => mode ?? "").length < columns.length;
  return columns.map((column) => ({
    ...column,
    variant: [column.mode ?? sharers, needsNames && readable(column.symbol)].filter(Boolean).join(": "),
  }));
}

/** The columns of one quantity in one panel, or in several if their modes would crowd or dwarf each other. */
function splitByMode(result: TableResult, outputs: Output[], curveCount: number, mayDwarf: boolean): Output[][] {
  const byMode = grouped(outputs, ({ mode }) => mode ?? "");
  if (curveCount * outputs.length > MOST_LINES_OF_SEVERAL_MODES) return byMode;
  const all = cellsOf(result, outputs);
  const dwarfed = mayDwarf ? byMode.filter((own) => isDwarfed(cellsOf(result, own), all)).flat() : [];
  if (dwarfed.length === 0 || dwarfed.length === outputs.length) return [outputs];
  const rest = outputs.filter((output) => !dwarfed.includes(output));
  const parts = [rest, ...splitByMode(result, dwarfed, curveCount, mayDwarf)];
  return parts.sort((a, b) => outputs.indexOf(a[0]) - outputs.indexOf(b[0]));
}

/** A quantity that is split has its panels one above the other. Those that are whole follow. */
function inRows(quantities: readonly Output[][][]): { panels: Output[][]; columns?: number } {
  const split = quantities.filter((parts) => parts.length > 1);
  const whole = quantities.filter((parts) => parts.length === 1);
  const rowCount = Math.max(0, ...split.map((parts) => parts.length));
  const rows = Array.from({ length: rowCount }, (_, row) => split.flatMap((parts) => parts.slice(row, row + 1)));
  const columns = split.length === 2 || split.length === 4 ? 2 : undefined;
  return { panels: [...rows.flat(), ...whole.flat()], columns };
}

/** The dashes tell the variants apart. The colour and the marker tell the curves apart, or the variants of one curve. */
function penFor(variant: number, curve: number, curveCount: number): Pick<Series, "colour" | "dashes" | "hollow"> {
  return {
    colour: curveCount > 1 ? curve : variant,
    dashes: variant + Math.floor(curve / SHAPE_COUNT),
    hollow: variant % 2 === 1,
  };
}

/** Series without points, which list the curves and the variants once each, and not every pair of them. */
function legendKeys(outputs: readonly Output[], variants: readonly string[], curves: readonly Curve[]): Series[] {
  const key = { x: [], y: [], style: "line-points" } as const;
  const ofVariants = outputs.map(({ variant }) => {
    const pen = penFor(variants.indexOf(variant), 0, curves.length);
    return { ...key, ...pen, label: variant };
  });
  if (curves.length === 1) return ofVariants;
  return [
    ...curves.map(({ label }, curve) => ({ ...key, ...penFor(0, curve, curves.length), label })),
    ...ofVariants.map((series): Series => ({ ...series, colour: BLACK, shape: 0 })),
  ];
}

/** A panel for each quantity, and in it a line for each of its columns and each combination of the other inputs. */
export function sweepFigure(result: TableResult, choices: SweepChoices = {}): Figure {
  const varied = variedInputs(result);
  const across = inputAcross(result, varied, choices.against);
  const xScale = choices.xScale ?? inputScale(cellsOf(result, [across]));
  const x = fitAxis(axisName(across), cellsOf(result, [across]), xScale);
  const others = varied.filter((column) => column !== across);
  const curves = curvesOf(result, across, others, x);

  const holdsWords = (column: TableColumn) => cellsOf(result, [column]).some((cell) => typeof cell === "string");
  const drawn = result.columns.filter((column) => column.role === "output" && !holdsWords(column));
  const modes = modesOf(drawn);
  const quantities = grouped(drawn, ({ name, panel }) => panel ?? name).map((columns) => withVariants(columns, modes));
  const placeOfMode = ({ mode }: Output) => (mode ? modes.indexOf(mode) : modes.length);
  const byMode = quantities.flat().sort((a, b) => placeOfMode(a) - placeOfMode(b));
  const variants = [...new Set(byMode.map(({ variant }) => variant))];
  const scaleOf = (outputs: Output[]) => choices.yScale ?? outputScale(cellsOf(result, outputs), xScale);
  const { panels, columns } = inRows(
    quantities.map((outputs) => splitByMode(result, outputs, curves.length, scaleOf(outputs) === "log")),
  );

  function panelOf(outputs: Output[]): Panel {
    const y = fitAxis(axisName(outputs[0]), cellsOf(result, outputs), scaleOf(outputs));
    const lines = outputs.flatMap(({ key, variant }) =>
      curves.map(
        ({ rows }, curve): Series => ({
          // A gap has no place, so that it does not stretch the axis.
          x: rows.map((row) => (row[key] === null ? NaN : x.place(row[across.key]))),
          y: rows.map((row) => y.place(row[key])),
          style: "line-points",
          ...penFor(variants.indexOf(variant), curve, curves.length),
        }),
      ),
    );
    const isWhole = quantities.some((quantity) => outputs.length > 1 && quantity === outputs);
    // The legend names a lone mode.
    const title = isWhole || variants.length === 1 ? undefined : listed(modesOf(outputs)) || outputs[0].variant;
    return { title, x: x.axis, y: y.axis, series: [...lines, ...legendKeys(outputs, variants, curves)] };
  }

  return {
    title: readable(result.title),
    panels: panels.map(panelOf),
    columns,
    standing: readable(tableSummary(result)),
    notes: tableNotes(result, [...varied, ...drawn]).map(readable),
  };
}
