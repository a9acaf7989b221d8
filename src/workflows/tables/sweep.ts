// Computes one or more bounds, side by side, at every combination of their inputs' values.
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import { inputOptions as adviceInputOptions } from "../../bounds/deeper-or-wider/options.js";
import { InputRangeError } from "../../bounds/engine/checks.js";
import { readerSymbol } from "../../bounds/engine/describe.js";
import { boundQuantities, type ComputeOptions } from "../../bounds/engine/evaluate.js";
import { type Program, programFor } from "../../bounds/engine/program.js";
import { readInfiniteExponent } from "../../bounds/infinite-exponent.js";
import { inputOptions as planInputOptions } from "../../bounds/plans/options.js";
import { citationText } from "../../core/citation.js";
import { InputError } from "../../core/input-error.js";
import { librarySpelling, phrase, type Spelling } from "../../core/phrase.js";
import { weakestStanding } from "../../core/standing.js";
import type { ComputeTable, TableBody, TableCell, TableColumn } from "./definition.js";
import { type Grid, type Point, readGrid } from "./grid.js";
import { chooseModes, type Mode, type SweepDefinition } from "./modes.js";
import type { InputRanges, TableSettings } from "./options.js";
import { DECIMAL_COMMA_HINT } from "./range.js";
import { sweepNotes } from "./sweep-notes.js";

type Row = Record<string, TableCell>;

const ROUNDING = "Values are rounded to nearest.";

interface ModeWithColumns extends Mode {
  readonly program: Program;
  readonly columns: readonly TableColumn[];
  readonly isForeign: boolean;
}

function inputsOf({ entry: { bound } }: Mode, point: Point) {
  const own: Record<string, string> = {};
  for (const name in point) if (Object.hasOwn(bound.inputs, name)) own[name] = point[name];
  return readInfiniteExponent(bound, own);
}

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
function checkInputs(modes: readonly Mode[], { points, placeOf, given }: Grid): void {
  const options = { outputs: [], lenient: true, placeOf };
  for (const point of points) {
    const outcomes = modes.map((mode) => valuesAt(mode, point, options));
    const accepting = modes.filter((_, index) => !(outcomes[index] instanceof InputError));
    for (const error of outcomes.filter((outcome) => outcome instanceof InputError)) {
      if (!(error instanceof InputRangeError)) throw error;
      if (accepting.some(({ entry }) => Object.hasOwn(entry.bound.inputs, error.input))) continue;
      const mayHaveDecimalComma = /(^|,)0,\d/.test(String(given[error.input]));
      throw mayHaveDecimalComma ? new InputError(phrase`${error.wording} ${DECIMAL_COMMA_HINT}`) : error;
    }
  }
}

/** Fills in one mode's cells, and returns why some rows have none: an assumption fails, or a size is past the limit. */
function fillCells(rows: readonly Row[], mode: ModeWithColumns, grid: Grid, digits: number): InputError[] {
  const options = { digits, outputs: mode.outputs, placeOf: grid.placeOf };
  const gaps: InputError[] = [];
  for (const [index, point] of grid.points.entries()) {
    const values = valuesAt(mode, point, options);
    if (values instanceof InputError) gaps.push(values);
    else for (const { key, name } of mode.columns) rows[index][key] = values[name];
  }
  return gaps;
}

const inputsOfAny = (modes: readonly Mode[]) =>
  new Map(modes.flatMap(({ entry }) => Object.entries(entry.bound.inputs)));

function gridFor(definition: SweepDefinition, modes: readonly Mode[], ranges: InputRanges): Grid {
  const inputs = inputsOfAny(modes);
  const inputNames = [...inputs.keys()];
  const { example } = (modes.find(({ paper }) => paper !== "user") ?? modes[0]).entry;
  const fromExample = Object.entries(example).filter(([name]) => !definition.ranges?.[name]);
  // The papers' letters collide: the samples are M in one, where the other's M is an l1 radius.
  const isDeeperOrWider = modes.some(({ paper }) => paper === "dow");
  return readGrid(ranges, {
    inputNames,
    defaultRanges: { ...Object.fromEntries(fromExample), ...definition.ranges },
    listNames: inputNames.filter((name) => inputs.get(name)?.list),
    optionOf: isDeeperOrWider ? { ...adviceInputOptions, ...planInputOptions } : planInputOptions,
  });
}

function inputColumns(modes: readonly Mode[], grid: Grid): TableColumn[] {
  const inputs = inputsOfAny(modes);
  const paperOf = (name: string) => modes.findLast(({ entry }) => Object.hasOwn(entry.bound.inputs, name))?.paper;
  return grid.names.map((name) => {
    const { meaning = name, latex } = inputs.get(name) ?? {};
    return { key: name, name, symbol: readerSymbol({ name, meaning, latex }, paperOf(name)), meaning, role: "input" };
  });
}

const hasSeveralModes = (definition: SweepDefinition) => Object.keys(definition.modes).length > 1;

function withColumns(definition: SweepDefinition, mode: Mode, grid: Grid): ModeWithColumns {
  const isForeign = definition.foreignModes?.includes(mode.name) ?? false;
  const program = programFor(mode.entry.bound, Object.keys(inputsOf(mode, grid.points[0])), mode.outputs);
  const outputs = program.outputs.map(([name, entry]): TableColumn => {
    const isShared = !isForeign && definition.shared?.includes(name);
    const belongsToMode = hasSeveralModes(definition) && !isShared;
    return {
      key: belongsToMode ? `${mode.name}_${name}` : name,
      name,
      symbol: readerSymbol(entry, mode.paper),
      meaning: entry.meaning,
      role: "output",
      ...(belongsToMode && { mode: mode.name, standing: program.standing }),
      ...(isForeign && { ours: true }),
      ...(definition.fractions?.includes(name) && { fractions: true }),
      ...(definition.panels?.[name] && { panel: definition.panels[name] }),
    };
  });
  return { ...mode, program, isForeign, columns: outputs.filter(({ key }) => !grid.names.includes(key)) };
}

function gapNote(subject: string, gaps: readonly InputError[], rowCount: number, spelling: Spelling): string {
  return `${subject} no value in ${gaps.length} of ${rowCount} rows. In the first: ${gaps[0].spelled(spelling)}`;
}

function compute(definition: SweepDefinition, settings: TableSettings, ranges: InputRanges): TableBody {
  const { digits, spelling = librarySpelling } = settings;
  const namesModes = hasSeveralModes(definition);
  const chosen = chooseModes(definition, settings, Object.keys(ranges));
  if (chosen.length === 0) throw new InputError("the table has no column, since the theorem has no steps.");
  const grid = gridFor(definition, chosen, ranges);
  checkInputs(chosen, grid);

  const modes = chosen.map((mode) => withColumns(definition, mode, grid));
  const outputColumns = new Map(modes.flatMap((mode) => mode.columns).map((column) => [column.key, column]));
  const blank = Object.fromEntries([...outputColumns.keys()].map((key) => [key, null]));
  const rows = grid.points.map((point): Row => ({ ...point, ...blank }));
  const gapsByMode = modes.map((mode) => fillCells(rows, mode, grid, digits));
  if (gapsByMode.every((gaps) => gaps.length === rows.length)) throw gapsByMode[0][0];

  const shownModes: ModeWithColumns[] = [];
  const gapNotes: string[] = [];
  for (const [index, mode] of modes.entries()) {
    const gaps = gapsByMode[index];
    const subject = namesModes ? `Mode ${mode.name} has` : "There is";
    if (gaps.length > 0) gapNotes.push(gapNote(subject, gaps, rows.length, spelling));
    if (mode.isForeign && gaps.length === rows.length) {
      for (const { key } of mode.columns) {
        outputColumns.delete(key);
        for (const row of rows) delete row[key];
      }
    } else {
      shownModes.push(mode);
    }
  }
  const shownNames = shownModes.map(({ name }) => name);
  const title = namesModes ? definition.title?.(shownNames) : chosen[0].entry.bound.title;
  const caveats = [...shownNames.flatMap((name) => definition.caveats?.[name] ?? []), ROUNDING];
  const described = shownModes.map((mode) => ({ ...mode, shortNotes: definition.shortNotes?.[mode.name] }));
  return {
    ...(title && { title }),
    ...(!namesModes && { source: citationText(chosen[0].entry.bound.source) }),
    standing: modes.map(({ program }) => program.standing).reduce((a, b) => weakestStanding(a, b)),
    columns: [...inputColumns(chosen, grid), ...outputColumns.values()],
    rows,
    caveats,
    notes: [
      ...sweepNotes(described, grid.names, namesModes),
      caveats.join(" "),
      ...(definition.notes ?? []),
      ...gapNotes,
    ],
  };
}

export function sweep(definition: SweepDefinition): ComputeTable {
  return (settings, ranges) => compute(definition, settings, ranges);
}
