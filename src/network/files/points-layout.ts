// Finds, among the rows of a table, where the points start and which columns hold their coordinates.
import { InputError, quote } from "../../core/input-error.js";
import { optionName, type Place, phrase } from "../../core/phrase.js";
import { mismatch } from "../../core/structure.js";
import { counted } from "../../core/wording.js";

type Row = readonly string[];

/** A column's name in the header, or its position counted from 1. */
export type Column = string | number;

export interface Table {
  readonly rows: readonly Row[];
  /** A space stands for any run of blanks. */
  readonly separator: string;
  /** Names the file in messages. */
  readonly place: Place;
}

export interface Layout {
  /** The first row of points. */
  readonly start: number;
  readonly columns: readonly number[];
  /** The most cells in a row. */
  readonly width: number;
}

const COLUMNS = optionName("columns");
const REFERENCE = optionName("reference");
export const COLUMNS_HINT = phrase`${COLUMNS} picks columns by name or position.`;

/** How far down a header is looked for. */
const MOST_TITLE_ROWS = 100;
const LETTERS = ["x", "y", "z"];
export const COMMENT_MARK = /^\s*(?:[#%!]+|\/\/)\s*/;
/** What was meant as a number, even if it is not one. A row of these is never skipped as a title. */
const NUMBER_LIKE = /^[-+−]?(?:[.,]?\d\S*|nan|n\/?a|none|null|inf(?:inity)?)$/i;
/** A spreadsheet's #N/A or #DIV/0! is a bad cell, not a comment. */
const SHEET_ERROR = /^#[¡¿]?\p{Lu}[\p{Lu}/][\p{Lu}/0!?]*$/u;
/** The name of any function before its bracket, as in tanh(1) or Sqrt[2]. A single letter is a heading, as in u(1). */
const FUNCTION_NAME = /[A-Za-z]\w+(?=\()|\b[A-Z][a-z]\w*(?=\[)/g;
/** The other letters that a formula for a number may hold: modules, pi, and e alone or in an exponent. */
const FORMULA_WORDS = /\b(?:np|numpy|math)\.|pi|π|\be\b|(?<=[\d.])e/gi;

/** The number of the coordinate that a heading such as "x2", "Y" or "x (m)" names. */
function axisNamed(heading: string): number | undefined {
  const name = heading
    .normalize("NFKC")
    .toLowerCase()
    .replace(/"|\s*[([][a-zµμ ]*[)\]]$/g, "");
  const numbered = /^x[_ ]?(\d+)$/.exec(name);
  if (numbered) return Number(numbered[1]);
  return LETTERS.includes(name) ? LETTERS.indexOf(name) + 1 : undefined;
}

const isAxis = (heading: string) => axisNamed(heading) !== undefined;
export const isComment = ([first = ""]: Row) => COMMENT_MARK.test(first) && !SHEET_ERROR.test(first);
const isNumberLike = (cell: string) => NUMBER_LIKE.test(cell) || SHEET_ERROR.test(cell);
const isLoneE = (cell: string) => cell.toLowerCase() === "e";

/** Such as "pi/2", "sqrt(2)" or "(0.5". */
function isFormula(cell: string): boolean {
  const rest = cell.replace(FUNCTION_NAME, "").replace(FORMULA_WORDS, "");
  return /\p{N}|pi|π|\be\b/iu.test(cell) && !/\p{L}/u.test(rest) && !isLoneE(cell);
}

const isValue = (cell: string) => isNumberLike(cell) || isFormula(cell);

function isMostly(row: Row, test: (cell: string) => boolean): boolean {
  const filled = row.filter((cell) => cell !== "");
  return filled.length > 0 && 2 * filled.filter(test).length >= filled.length;
}

/** Beside other names, a lone e is a name too, as in the header "E,nu". */
const isMeantAsPoint = (cells: Row) => isMostly(cells, isValue) || cells.every(isLoneE);

/** The names 0, 1, 2, ... that pandas gives to unnamed columns. */
const countsFromZero = (row: Row) => row.length > 0 && row.every((cell, column) => cell === String(column));
const holdsOnlyIntegers = (row: Row) => row.every((cell) => /^[-+−]?\d+$/.test(cell));
const holdsCells = (row: Row) => row.length > 0 && !isComment(row);

/** A row's cells as names of columns: without a comment mark, and with each unit joined to its name. */
function headingsOf(row: Row, separator: string): Row {
  if (row.length === 0) return row;
  const first = row[0].replace(COMMENT_MARK, "");
  const markStandsAlone = first === "" && row[0] !== "" && /\s/.test(separator);
  const cells = markStandsAlone ? row.slice(1) : [first, ...row.slice(1)];
  if (separator === " ") return cells.join(" ").split(/[,;]? (?![([])/);
  // NumPy writes a header as it was typed, whatever separates the numbers.
  const words = first.split(/[\s,;]+/);
  return cells.length === 1 && words.every(isAxis) ? words : cells;
}

/** The last row above the numbers whose headings pass the test, or -1. A comment counts only if no other row does. */
function findHeader({ rows, separator }: Table, test: (headings: Row) => boolean): number {
  const top = rows.slice(0, MOST_TITLE_ROWS);
  const firstNumbers = top.findIndex((row) => row.length > 0 && row.every(isNumberLike));
  const titles = firstNumbers < 0 ? top : top.slice(0, firstNumbers);
  const passes = (row: Row) => test(headingsOf(row, separator));
  const plain = titles.findLastIndex((row) => !isComment(row) && !isMostly(row, isNumberLike) && passes(row));
  return plain >= 0 ? plain : titles.findLastIndex((row) => isComment(row) && passes(row));
}

/** The layout under a header, in whose headings `pick` finds the columns. */
function underHeader(table: Table, header: number, pick: (headings: Row) => number[]): Layout {
  const { rows, separator, place } = table;
  const headings = headingsOf(rows[header], separator);
  const columns = pick(headings);
  // A name of two words, or a mark before the names, moves every later name off its column.
  const namesMayMove = separator === " " || isComment(rows[header]);
  const skipsColumns = Math.max(...columns) >= columns.length;
  const below = rows.find((row, index) => index > header && holdsCells(row));
  // Between blanks, a row with no cell for the other names may lack a coordinate instead.
  const mayLackCoordinate = separator === " " && !isComment(rows[header]) && below?.length === columns.length;
  const mayBeMisaligned = (namesMayMove && skipsColumns) || mayLackCoordinate;
  if (mayBeMisaligned && below && below.length !== headings.length) {
    throw new InputError(
      phrase`${place}, row ${header + 1}: the header has ${counted(headings.length, "name")} over ${counted(below.length, "column")}, so it is ambiguous which is which. Give ${COLUMNS} the positions of the coordinates.`,
    );
  }
  return { start: header + 1, columns, width: headings.length };
}

/** The column of each coordinate, by names such as x1 and x2. */
function axisColumns(headings: Row, dimension: number, place: Place): number[] {
  const axes = headings.map(axisNamed);
  const first = axes.includes(0) ? 0 : 1;
  const columns = Array.from({ length: dimension }, (_, axis) => axes.indexOf(first + axis));
  const names = headings.filter(isAxis);
  if (names.length === dimension && !columns.includes(-1)) return columns;
  const expected = dimension === 1 ? "x1" : `x1 to x${dimension}, each once`;
  throw new InputError(
    phrase`${place}: the header must name the network's inputs, ${expected}, but it names ${quote(names.join(", "))}. ${COLUMNS_HINT}`,
  );
}

/** The first row of points, judged by these columns or by all, and the row of names above it if there may be one. */
function findPoints({ rows, place }: Table, dimension: number, columns?: readonly number[]) {
  const top = rows.slice(0, MOST_TITLE_ROWS);
  const isPandasHeader = (row: Row, index: number) =>
    row[0] === "" && countsFromZero(row.slice(1)) && Boolean(rows[index + 1]?.[0]);
  const start = top.findIndex((row, index) => {
    const cells = columns?.map((column) => row[column] ?? "") ?? row;
    return holdsCells(row) && isMeantAsPoint(cells) && !isPandasHeader(row, index);
  });
  if (start < 0) {
    const where = columns ? " in the chosen columns" : "";
    throw new InputError(phrase`${place} has no points${where}; expected a row of ${dimension} numbers for each.`);
  }
  const first = rows[start];
  const above = top.slice(0, start).findLast(holdsCells) ?? [];
  // A lone 0 starts most grids in one dimension. Listing every column in order says that the row is a point.
  const listsEveryColumn = columns?.join() === first.join();
  if (first.length > 1 && countsFromZero(first) && above.length !== first.length && !listsEveryColumn) {
    const later = rows.slice(start + 1).filter(holdsCells);
    if (later.length > 0 && !later.some(holdsOnlyIntegers)) {
      throw new InputError(
        phrase`${place}, row ${start + 1}: ${quote(first.join())} is ambiguous. It is the only row of integers, so it may be the header that pandas writes for unnamed columns. Delete it if it is. If it is a point, write its 0 as 0.0, or give ${COLUMNS} every position in order.`,
      );
    }
  }
  return { start, first, above };
}

/** Whether the first cells are distinct whole numbers, as row numbers are even after sorting or filtering. */
function startWithRowNumbers(rows: readonly Row[]): boolean {
  const firstCells = rows.filter(holdsCells).map(([cell]) => cell);
  return firstCells.every((cell) => /^\d+$/.test(cell)) && new Set(firstCells).size === firstCells.length;
}

/** Without names to go by, the table has one column for each coordinate, after any row numbers. */
function unnamedLayout(table: Table, dimension: number): Layout {
  const { start, first, above } = findPoints(table, dimension);
  // R's write.table and the to_string of pandas put no heading over the row numbers.
  const isOneNameShort = above.length > 0 && above.length === first.length - 1;
  if (isOneNameShort && first.length === dimension && startWithRowNumbers(table.rows.slice(start))) {
    throw new InputError(
      phrase`${table.place} has ${counted(above.length, "name")} over ${dimension} columns, so the first column is ambiguous: it may hold row numbers. Give ${COLUMNS} the positions of the coordinates.`,
    );
  }
  const margin = first.findIndex((cell) => cell !== "");
  // A blank heading over the first column marks the row numbers that pandas and R write.
  const numbered = above.length === first.length && ["", "Unnamed: 0"].includes(above[margin]);
  const skipped = numbered ? margin + 1 : margin;
  if (numbered && first.length - skipped < dimension) {
    throw new InputError(
      phrase`${table.place} has row numbers and ${counted(first.length - skipped, "column")}, but the network has ${dimension} inputs. ${COLUMNS_HINT}`,
    );
  }
  return { start, columns: Array.from({ length: dimension }, (_, axis) => skipped + axis), width: skipped + dimension };
}

/** A position as an index from 0, and a name as itself. */
function readColumn(given: Column, place: Place = phrase`each entry of ${COLUMNS}`): Column {
  const text = String(given).trim();
  if (typeof given === "string" && !/^-?\d*$/.test(text)) return text;
  if (/^[1-9]\d*$/.test(text)) return Number(text) - 1;
  throw mismatch(place, "a name, or a position counted from 1", given);
}

function chosenLayout(table: Table, dimension: number, given: readonly Column[]): Layout {
  const { separator, place } = table;
  if (!Array.isArray(given) || given.length !== dimension) {
    throw mismatch(COLUMNS, `a list of ${dimension}, one for each input of the network`, given);
  }
  const chosen = given.map((column) => readColumn(column));
  const names = chosen.filter((column) => typeof column === "string");
  if (names.length === 0) {
    const columns = chosen.map(Number);
    const { start, above } = findPoints(table, dimension, columns);
    // Cells past the end of a header betray decimal commas.
    const hasHeader = separator === "," && above.length > Math.max(...columns);
    return { start, columns, width: hasHeader ? above.length : Infinity };
  }
  const header = findHeader(table, (headings) => names.every((name) => headings.includes(name)));
  if (header < 0) {
    throw new InputError(
      phrase`${place} has no header with the names ${quote(names.join(", "))} that ${COLUMNS} gives.`,
    );
  }
  return underHeader(table, header, (headings) => {
    const repeated = names.find((name) => headings.indexOf(name) !== headings.lastIndexOf(name));
    if (repeated)
      throw new InputError(phrase`${place} has two columns named ${quote(repeated)}. Give ${COLUMNS} a position.`);
    return chosen.map((column) => (typeof column === "string" ? headings.indexOf(column) : column));
  });
}

export function layoutOf(table: Table, dimension: number, columns?: readonly Column[]): Layout {
  if (columns !== undefined) return chosenLayout(table, dimension, columns);
  const header = findHeader(table, (headings) => headings.some(isAxis));
  if (header < 0) return unnamedLayout(table, dimension);
  return underHeader(table, header, (headings) => axisColumns(headings, dimension, table.place));
}

/** The column of reference values, and the first row under its name if it is given by one. */
function findReference(table: Table, given: Column): { start: number; column: number } {
  const reference = readColumn(given, REFERENCE);
  if (typeof reference === "number") return { start: 0, column: reference };
  if (findHeader(table, (headings) => headings.includes(reference)) < 0) {
    throw new InputError(
      phrase`${table.place} has no header with the name ${quote(reference)} that ${REFERENCE} gives.`,
    );
  }
  const { start, columns } = chosenLayout(table, 1, [reference]);
  return { start, column: columns[0] };
}

/** The layout of the coordinates, with a column of reference values after theirs. */
export function layoutWithReference(
  table: Table,
  dimension: number,
  reference: Column,
  chosen?: readonly Column[],
): Layout {
  const { start, column } = findReference(table, reference);
  const isUnnamed = chosen === undefined && findHeader(table, (headings) => headings.some(isAxis)) < 0;
  // With no names to go by, the coordinates are the other columns.
  const layout = isUnnamed ? unnamedLayout(table, dimension + 1) : layoutOf(table, dimension, chosen);
  const coordinates = layout.columns.filter((other) => other !== column);
  if (coordinates.length !== dimension) {
    throw new InputError(
      phrase`${table.place}: ${REFERENCE} must give a column beside the ${dimension} of the coordinates, got column ${column + 1}. ${COLUMNS_HINT}`,
    );
  }
  return { start: Math.max(start, layout.start), columns: [...coordinates, column], width: layout.width };
}
