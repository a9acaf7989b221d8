// NumPy's .npy files: arrays of points to read, and values with gradients to write.
import { dump, parse } from "npyjs";
import { upTo } from "../../core/arrays.js";
import { InputError, quote } from "../../core/input-error.js";
import { type Place, phrase } from "../../core/phrase.js";
import type { ValuesAndGradients } from "../evaluation/float64-program.js";

const MAGIC = "\x93NUMPY";
const ZIP_MAGIC = "PK\x03\x04";
/** NumPy pads a header to 64 bytes, and puts the type first. */
const BYTES_TO_TYPE = 64;
/** The byte order, and then floats or integers with their size in bytes. */
const REAL_TYPE = /^[<>|](?:f[248]|[iu][1248])$/;

const startOf = (bytes: Uint8Array) => String.fromCharCode(...bytes.subarray(0, BYTES_TO_TYPE));

/** An .npz archive counts too, so that it is refused by name. */
export const isFromNumPy = (bytes: Uint8Array) => [MAGIC, ZIP_MAGIC].some((magic) => startOf(bytes).startsWith(magic));

const damaged = (place: Place, cause?: unknown) =>
  new InputError(phrase`${place} is cut off or damaged: it does not hold the array that its header describes.`, {
    cause,
  });

/** The type of the entries, such as "<f8", and where the header has it. */
function entryType(bytes: Uint8Array, place: Place): { type: string; at: number } {
  const start = startOf(bytes);
  if (!start.startsWith(MAGIC)) {
    throw new InputError(phrase`${place} is not an .npy file. Save one array with numpy.save, and not in an archive.`);
  }
  const [, before, type] = /^(.*?'descr':\s*'?)(\[|[^'\s]+(?='))/s.exec(start) ?? [];
  if (type === undefined) throw damaged(place);
  if (REAL_TYPE.test(type)) return { type, at: before.length };
  const held = type === "[" ? "records with named fields" : `entries of the type ${quote(type)}`;
  throw new InputError(phrase`${place} holds ${held}. Save an array of integers, or of floats with up to 64 bits.`);
}

function parseArray(bytes: Uint8Array, place: Place) {
  const { type, at } = entryType(bytes, place);
  const size = Number(type[2]);
  // The library reads only little-endian files, so a copy of any other is turned into one.
  const copy = new Uint8Array(bytes);
  copy[at] = "<".charCodeAt(0);
  const parseCopy = () => {
    try {
      return parse(copy.buffer);
    } catch (cause) {
      throw damaged(place, cause);
    }
  };
  const { data, shape, fortranOrder } = parseCopy();
  const entries = data as unknown as ArrayLike<number | bigint>;
  const isShape = shape.every((length) => Number.isInteger(length) && length >= 0);
  if (!isShape || entries.length !== shape.reduce((product, length) => product * length, 1)) throw damaged(place);
  if (!type.startsWith(">")) return { entries, shape, fortranOrder };
  for (let first = copy.length - size * entries.length; first < copy.length; first += size) {
    copy.subarray(first, first + size).reverse();
  }
  return { entries: parseCopy().data as unknown as typeof entries, shape, fortranOrder };
}

/** Columns are chosen by their positions, counted from 1. */
export interface ArrayColumns {
  readonly columns?: readonly (string | number)[];
  readonly reference?: string | number;
}

function columnAt(position: string | number, width: number, place: Place): number {
  const column = Number(position) - 1;
  if (Number.isInteger(column) && column >= 0 && column < width) return column;
  throw new InputError(
    phrase`${place} has no column ${quote(String(position))}. Its columns have no names, only the positions 1 to ${width}.`,
  );
}

/** The coordinates, point after point, of an array with a point in each row. With one input it may have one axis. */
export function readPointsNpy(
  bytes: Uint8Array,
  dimension: number,
  place: Place = "points",
  chosen: ArrayColumns = {},
): { points: Float64Array; reference?: Float64Array } {
  const { entries, shape, fortranOrder } = parseArray(bytes, place);
  const [rows, width = 1] = shape;
  const wrongShape = () =>
    new InputError(
      phrase`${place} has the shape (${shape.join(", ")}), and the network has d = ${dimension}. Save a row for each point, with a column for each coordinate.`,
    );
  if (entries.length === 0) throw new InputError(phrase`${place} has no points.`);
  if (shape.length === 0 || shape.length > 2) throw wrongShape();
  const reference = chosen.reference === undefined ? undefined : columnAt(chosen.reference, width, place);
  const axes =
    chosen.columns?.map((position) => columnAt(position, width, place)) ??
    (width <= dimension + 1 ? upTo(width).filter((column) => column !== reference) : []);
  if (new Set(axes).size !== axes.length || (chosen.columns && axes.length !== dimension)) {
    throw new InputError(phrase`${place}: choose ${dimension} different columns, one for each coordinate.`);
  }
  if (axes.length !== dimension) throw wrongShape();

  function take(columns: readonly number[]): Float64Array {
    const taken = new Float64Array(rows * columns.length);
    for (let row = 0; row < rows; row++) {
      for (let index = 0; index < columns.length; index++) {
        const column = columns[index];
        const entry = entries[fortranOrder ? column * rows + row : row * width + column];
        const number = Number(entry);
        if (typeof entry === "bigint" ? BigInt(number) !== entry : !Number.isFinite(number)) {
          throw new InputError(
            phrase`${place}, row ${row + 1}, column ${column + 1}: ${String(entry)} is not a finite number that float64 can hold.`,
          );
        }
        taken[row * columns.length + index] = number;
      }
    }
    return taken;
  }
  return { points: take(axes), ...(reference !== undefined && { reference: take([reference]) }) };
}

/** An array of float64 with a row for each point: the value, and then the partial derivatives. */
export function writeValuesNpy({ value, gradient }: ValuesAndGradients): Uint8Array {
  const dimension = gradient.length / value.length;
  const rows = new Float64Array(value.length + gradient.length);
  let next = 0;
  for (let point = 0; point < value.length; point++) {
    rows[next++] = value[point];
    for (let axis = 0; axis < dimension; axis++) rows[next++] = gradient[point * dimension + axis];
  }
  return new Uint8Array(dump(rows, [value.length, 1 + dimension]));
}
