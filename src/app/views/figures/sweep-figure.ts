// Draws a table's outputs against one of its inputs.
import { toDouble } from "../../../arithmetic/exact/double.js";
import { readScaled } from "../../../arithmetic/exact/read-real.js";
import { choose } from "../../../core/choice.js";
import { InputError } from "../../../core/input-error.js";
import { optionName } from "../../../core/phrase.js";
import type { TableCell, TableColumn, TableResult } from "../../../workflows/tables/definition.js";
import { plainText } from "../document.js";
import { extent } from "../plot/axis.js";
import type { Axis, Figure, Panel } from "../plot/figure.js";
import { tableNotes, variedInputs } from "../table.js";

const MOST_CURVES = 16;
const MOST_CURVES_WITH_MODES = 8;

/** Drawing needs only float64; `log10` is that of the size, and survives where `value` overflows. */
function approximate(cell: TableCell): { value: number; log10: number } {
  if (cell === null) return { value: NaN, log10: NaN };
  if (typeof cell !== "string") return { value: Number(cell.value), log10: Number(cell.log10 ?? NaN) };
  const { ratio, tens } = readScaled("an input", cell);
  const size = toDouble(ratio);
  return { value: size * 10 ** tens, log10: Math.log10(Math.abs(size)) + tens };
}

/** Linear for a narrow or signed range, else logarithmic, and doubly so when the exponents themselves spread widely. */
function axisFor(label: string, cells: readonly TableCell[]): { axis: Axis; place: (cell: TableCell) => number } {
  const numbers = cells.map(approximate);
  const [low, high] = extent([numbers.map(({ log10 }) => log10)]);
  // A value of 0 with a finite logarithm is a positive number that underflowed.
  const reachesZero = numbers.some(({ value, log10 }) => value < 0 || (value === 0 && !Number.isFinite(log10)));
  const largestExponent = Math.max(-low, high);
  const isNarrow = high - low < 1.5 && largestExponent < 300;
  const value = (cell: TableCell) => approximate(cell).value;
  const log10 = (cell: TableCell) => approximate(cell).log10;
  if (reachesZero || isNarrow) return { axis: { label }, place: value };
  if (low > 0 && high > 300) return { axis: { label: `log_{10} ${label}`, scale: "log" }, place: log10 };
  if (high < 0 && low < -300)
    return { axis: { label: `−log_{10} ${label}`, scale: "log" }, place: (cell) => -log10(cell) };
  if (largestExponent > 1e4) return { axis: { label: `log_{10} ${label}` }, place: log10 };
  return { axis: { label, scale: "log10" }, place: log10 };
}

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return [...groups];
}

/** A panel for each output and a curve for each combination of the other inputs. Modes share a panel if few curves result. */
export function sweepFigure(result: TableResult, against?: string): Figure {
  const varied = variedInputs(result);
  if (varied.length === 0) throw new InputError("a plot needs an input with at least two values, as in 1..10.");
  const countOf = ({ key }: TableColumn) => new Set(result.rows.map((row) => row[key])).size;
  const keys = varied.map(({ key }) => key);
  const across =
    against === undefined
      ? varied.reduce((best, column) => (countOf(column) >= countOf(best) ? column : best)).key
      : choose(optionName("against"), against, keys);
  if (result.rows.some((row) => row[across] === "inf"))
    throw new InputError(`a plot cannot place ${across} = inf on an axis; sweep invp = 1/p instead.`);
  const others = keys.filter((key) => key !== across);
  const x = axisFor(
    across,
    result.rows.map((row) => row[across]),
  );
  const curves = grouped(result.rows, (row) => others.map((key) => `${key} = ${row[key]}`).join(", "));
  if (curves.length > MOST_CURVES) {
    const advice = `give fewer values of ${others.join(" or ")}`;
    throw new InputError(
      `a plot draws at most ${MOST_CURVES} curves against ${across}, got ${curves.length}; ${advice}.`,
    );
  }
  for (const [, rows] of curves) rows.sort((a, b) => x.place(a[across]) - x.place(b[across]));

  const holdsWords = (key: string) => result.rows.some((row) => typeof row[key] === "string");
  const outputs = result.columns.filter(({ key, role }) => role === "output" && !holdsWords(key));
  const modes = [...new Set(outputs.flatMap(({ mode }) => mode ?? []))];
  const drawn = modes.length > 0 ? outputs.filter(({ mode }) => mode) : outputs;
  const modesSharePanels = curves.length * modes.length <= MOST_CURVES_WITH_MODES;
  const panels = grouped(drawn, ({ key, name, panel }) => (modesSharePanels ? (panel ?? name) : key)).map(
    ([, columns]): Panel => {
      const y = axisFor(
        columns[0].panel ?? columns[0].name,
        columns.flatMap(({ key }) => result.rows.map((row) => row[key])),
      );
      const series = columns.flatMap(({ key, mode }) =>
        curves.map(([label, rows], curve) => ({
          colour: (modesSharePanels && mode ? modes.indexOf(mode) * curves.length : 0) + curve,
          label: [modesSharePanels && mode, label].filter(Boolean).join(", "),
          x: rows.map((row) => x.place(row[across])),
          y: rows.map((row) => y.place(row[key])),
          style: "line-points" as const,
        })),
      );
      return { title: modesSharePanels ? undefined : columns[0].mode, x: x.axis, y: y.axis, series };
    },
  );
  return { title: result.title, panels, notes: tableNotes(result, [...varied, ...drawn]).map(plainText) };
}
