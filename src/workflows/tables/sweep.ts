import { readDigits } from "../../arithmetic/number-readers.js";
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import { inputOptions as adviceOptions } from "../../bounds/deeper-or-wider/options.js";
import { symbolOf } from "../../bounds/engine/describe.js";
import { boundQuantities, type ComputeOptions } from "../../bounds/engine/evaluate.js";
import { programFor } from "../../bounds/engine/program.js";
import { readInfiniteExponent } from "../../bounds/infinite-exponent.js";
import { inputOptions as planOptions } from "../../bounds/plans/options.js";
import { InputError } from "../../core/input-error.js";
import { weakestStanding } from "../../core/standing.js";
import type { TableBody, TableCell, TableColumn, TableDefinition, TableOptions } from "./definition.js";
import { type Grid, type Point, readGrid } from "./grid.js";
import { chooseModes, type Mode, type SweepDefinition } from "./modes.js";
import { DECIMAL_COMMA_HINT } from "./range.js";
import { sweepNotes } from "./sweep-notes.js";

type Row = Record<string, TableCell>;

const inputsOf = ({ entry }: Mode, point: Point) =>
  readInfiniteExponent(
    entry.bound,
    Object.fromEntries(Object.entries(point).filter(([name]) => Object.hasOwn(entry.bound.inputs, name))),
  );

function valuesAt(mode: Mode, point: Point, options: ComputeOptions): Record<string, Quantity> | InputError {
  try {
    return boundQuantities(mode.entry.bound, inputsOf(mode, point), options);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/**
 * Runs before any row is computed, so that a bad value late in a range is refused at once. A value that only some of
 * the modes refuse, such as eps = 2, leaves a gap instead.
 */
function checkInputs(modes: readonly Mode[], { names, points, placeOf, given }: Grid): void {
  const options = { outputs: [], lenient: true, placeOf };
  for (const point of points) {
    const outcomes = modes.map((mode) => valuesAt(mode, point, options));
    const accepting = modes.filter((_, index) => !(outcomes[index] instanceof InputError));
    for (const error of outcomes.filter((outcome) => outcome instanceof InputError)) {
      const culprit = names.find((name) => error.message.startsWith(`${placeOf(name)} must`)) ?? "";
      if (accepting.some(({ entry }) => Object.hasOwn(entry.bound.inputs, culprit))) continue;
      throw /(^|,)0,\d/.test(String(given[culprit])) ? new InputError(`${error.message} ${DECIMAL_COMMA_HINT}`) : error;
    }
  }
}

/** Fills in one mode's cells, and returns why some rows have none: an assumption fails, or a size is past the limit. */
function fill(
  rows: readonly Row[],
  mode: Mode,
  columns: readonly TableColumn[],
  grid: Grid,
  digits: number,
): InputError[] {
  const options = { digits, outputs: mode.outputs, placeOf: grid.placeOf };
  const gaps: InputError[] = [];
  grid.points.forEach((point, index) => {
    const values = valuesAt(mode, point, options);
    if (values instanceof InputError) gaps.push(values);
    else for (const { key, name } of columns) rows[index][key] = values[name];
  });
  return gaps;
}

/** The papers' letters collide: --samples is M in one, where the other's M is an l1 radius. */
const optionsFor = (modes: readonly Mode[]) =>
  modes.some(({ entry }) => entry.bound.source.paper === "dow") ? { ...adviceOptions, ...planOptions } : planOptions;

function compute(definition: SweepDefinition, { digits, mode, norm, columns, ...ranges }: TableOptions): TableBody {
  const shownDigits = readDigits(digits);
  const chosen = chooseModes(definition, { mode, norm, columns });
  const hasModes = Object.keys(definition.modes).length > 1;
  const isGuest = ({ name }: Mode) => definition.guests?.includes(name) === true;
  const inputs = new Map(chosen.flatMap(({ entry }) => Object.entries(entry.bound.inputs)));
  const fixed = Object.entries(chosen[0].entry.example).filter(([name]) => !definition.ranges?.[name]);
  const lists = [...inputs.keys()].filter((name) => inputs.get(name)?.list);
  const grid = readGrid(
    ranges,
    [...inputs.keys()],
    { ...Object.fromEntries(fixed), ...definition.ranges },
    lists,
    optionsFor(chosen),
  );
  checkInputs(chosen, grid);

  const modes = chosen.map((one) => {
    const program = programFor(one.entry.bound, Object.keys(inputsOf(one, grid.points[0])), one.outputs);
    const outputs = program.outputs.map(([name, entry]): TableColumn => {
      const own = hasModes && (isGuest(one) || !definition.shared?.includes(name));
      return {
        key: own ? `${one.name}_${name}` : name,
        ...{ name, symbol: symbolOf(entry), meaning: entry.meaning, role: "output" },
        ...(own && { mode: one.name, standing: program.standing }),
        ...(definition.fractions?.includes(name) && { fractions: true }),
        ...(definition.panels?.[name] && { panel: definition.panels[name] }),
      };
    });
    return { ...one, program, columns: outputs.filter(({ key }) => !grid.names.includes(key)) };
  });
  const inputColumns = grid.names.map((name): TableColumn => {
    const { meaning = name, latex } = inputs.get(name) ?? {};
    return { key: name, name, symbol: symbolOf({ name, meaning, latex }), meaning, role: "input" };
  });
  const outputColumns = [
    ...new Map(modes.flatMap((one) => one.columns).map((column) => [column.key, column])).values(),
  ];
  const blank = Object.fromEntries(outputColumns.map(({ key }) => [key, null]));
  const rows = grid.points.map((point): Row => ({ ...point, ...blank }));

  const gaps = modes.map((one) => fill(rows, one, one.columns, grid, shownDigits));
  if (gaps.every((errors) => errors.length === rows.length)) throw gaps[0][0];
  const gapNotes = gaps.flatMap((errors, index) =>
    errors.length === 0
      ? []
      : `${hasModes ? `Mode ${modes[index].name} has` : "There is"} no value in ${errors.length} of ${rows.length} rows. In the first: ${errors[0].message}`,
  );
  const absent = modes.filter((one, index) => isGuest(one) && gaps[index].length === rows.length);
  const empty = absent.flatMap((one) => one.columns);
  for (const row of rows) for (const { key } of empty) delete row[key];
  return {
    ...(!hasModes && { title: chosen[0].entry.bound.title }),
    standing: modes.map(({ program }) => program.standing).reduce((a, b) => weakestStanding(a, b)),
    columns: [...inputColumns, ...outputColumns.filter((column) => !empty.includes(column))],
    rows,
    notes: [
      ...sweepNotes(
        modes.filter((one) => !absent.includes(one)),
        grid.names,
        hasModes,
      ),
      ...(definition.notes ?? []),
      ...gapNotes,
    ],
  };
}

/** A table of one or more bounds, side by side, over every combination of their inputs' values. */
export function sweep(definition: SweepDefinition): TableDefinition {
  return { compute: (options) => compute(definition, options) };
}
