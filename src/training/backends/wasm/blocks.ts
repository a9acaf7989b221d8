// The caller's thread only copies runs of points and data into the memory, as they are. Each thread then unpacks
// the block that it is about to work on, into one column for each point.
import {
  broadcast,
  clear,
  less,
  load,
  loadInt,
  loop,
  minus,
  plus,
  type Routine,
  routine,
  store,
  times,
  variable,
  when,
} from "../../../kernels/wasm/assembler.js";
import type { Machine } from "../../../kernels/wasm/machine.js";
import { firstLanes } from "../../../kernels/wasm/pairs.js";
import { TILE_BYTES } from "../../../kernels/wasm/tiles.js";
import { type DerivativeOrder, type Field, orderOf, type PerPoint, type Term } from "../backend.js";
import { DATA, HAS, HEADER, type Layout, SOURCE } from "./layout.js";

/** Kernels work on whole tiles of this many points. */
const TILE = TILE_BYTES / 8;
const wholeTiles = (count: number) => Math.ceil(count / TILE) * TILE;

/** Consecutive summands of a term: those from `first` on, which go to the staged blocks from `block` on. */
interface Run {
  block: number;
  first: number;
  count: number;
  rows?: Int32Array;
}

/** Copies the `size` numbers of each chosen point. Indices stay integers, for speed. */
function gather(numbers: Float64Array, to: number, source: Float64Array, size: number, rows: Int32Array, run: Run) {
  const { first, count } = run;
  for (let axis = 0; axis < size; axis++) {
    for (let point = 0, next = (to + axis) | 0; point < count; point++, next += size) {
      numbers[next] = source[(Math.imul(rows[first + point], size) + axis) >>> 0];
    }
  }
}

/** Copies `count` consecutive numbers to places that lie `step` apart. */
function scatter(target: Float64Array, to: number, step: number, numbers: Float64Array, from: number, count: number) {
  for (let index = 0; index < count; index++) target[to + index * step] = numbers[from + index];
}

export function blockCopier(layout: Layout, { numbers, integers }: Pick<Machine<string>, "numbers" | "integers">) {
  const { dimension, blockPoints } = layout;
  /** Of the run being copied: its table of sources, the table's end, and the first free number. */
  let table = 0;
  let tableEnd = 0;
  let free = 0;

  /** The last tile is filled up with copies of the last point, which overflow only if it does. */
  function put(run: Run, row: number, source: PerPoint = 0, size = 1): void {
    const { first, count, rows } = run;
    const entry = tableEnd >>> 2;
    tableEnd += SOURCE.bytes;
    integers[entry + SOURCE.address] = 8 * free;
    integers[entry + SOURCE.step] = typeof source === "number" ? 0 : 8 * size;
    integers[entry + SOURCE.row] = dimension + row;
    integers[entry + SOURCE.size] = size;
    if (typeof source === "number") {
      for (let axis = 0; axis < size; axis++) numbers[free++] = source;
      return;
    }
    if (rows) gather(numbers, free, source, size, rows, run);
    else if (source.length < (first + count) * size) throw new RangeError("A term has fewer data than points.");
    else numbers.set(source.subarray(first * size, (first + count) * size), free);
    const end = free + wholeTiles(count) * size;
    for (free += count * size; free < end; free++) numbers[free] = numbers[free - size];
  }

  function begin(run: Run, points: Float64Array): void {
    table = layout.stage + run.block * layout.blockBytes;
    tableEnd = table;
    free = (table + SOURCE.tableBytes) >>> 3;
    put(run, -dimension, points, dimension);
  }

  function putHeaders({ block, count }: Run, order: DerivativeOrder, parts: number): void {
    let header = (layout.headers + block * HEADER.bytes) >>> 2;
    for (let first = 0; first < count; first += blockPoints, header += HEADER.bytes >>> 2) {
      const length = Math.min(blockPoints, count - first);
      integers[header + HEADER.span] = 8 * wholeTiles(length);
      integers[header + HEADER.order] = order;
      integers[header + HEADER.parts] = parts;
      integers[header + HEADER.filled] = 8 * length;
      integers[header + HEADER.first] = first;
      integers[header + HEADER.table] = table;
      integers[header + HEADER.tableEnd] = tableEnd;
    }
  }

  return {
    putPoints(points: Float64Array, first: number, count: number, order: DerivativeOrder): void {
      const run = { block: 0, first, count, rows: undefined };
      begin(run, points);
      putHeaders(run, order, HAS.gradient);
    },

    putTerm(block: number, { points, weight, density, rows }: Term, first: number, count: number): void {
      const { value, gradient, residual, linear } = density;
      const run = { block, first, count, rows };
      begin(run, points);
      put(run, DATA.weight, weight);
      let parts = 0;
      if (value) {
        parts |= HAS.value;
        put(run, DATA.valueScale, value.scale);
        put(run, DATA.valueTarget, value.target);
      }
      if (gradient) {
        parts |= HAS.gradient;
        put(run, DATA.gradientScale, gradient.scale);
        put(run, DATA.gradientTarget, gradient.target, dimension);
      }
      if (residual) {
        parts |= HAS.residual;
        put(run, DATA.residualScale, residual.scale);
        put(run, DATA.reaction, residual.reaction);
        put(run, DATA.residualTarget, residual.target);
      }
      if (linear !== undefined) {
        parts |= HAS.linear;
        put(run, DATA.linear, linear);
      }
      putHeaders(run, orderOf(density), parts);
    },

    /** Copies the field of the first `count` staged points to the entries from `first` on. */
    takeField({ value, gradient, laplacian }: Field, first: number, count: number): void {
      const axes = gradient.length > 0 ? dimension : 0;
      const row = layout.stride >>> 3;
      for (let done = 0, block = 0; done < count; done += blockPoints, block++) {
        const start = (layout.fields >>> 3) + block * (dimension + 2) * row;
        const length = Math.min(blockPoints, count - done);
        const point = first + done;
        scatter(value, point, 1, numbers, start, length);
        for (let axis = 0; axis < axes; axis++) {
          scatter(gradient, point * dimension + axis, dimension, numbers, start + (axis + 1) * row, length);
        }
        if (laplacian.length > 0) scatter(laplacian, point, 1, numbers, start + (dimension + 1) * row, length);
      }
    },
  };
}

/** A routine of (header, block), which writes the block that a staged header describes. */
export function unpackRoutine({ dimension, stride }: Layout): Routine {
  return routine((header, block) => {
    const fromHeader = (name: keyof typeof HEADER) => variable(loadInt(header, 4 * HEADER[name]));
    const span = fromHeader("span");
    const filled = fromHeader("filled");
    const first = fromHeader("first");
    store(block, 0, load(header));
    loop(fromHeader("table"), fromHeader("tableEnd"), SOURCE.bytes, (entry) => {
      const step = variable(loadInt(entry, 4 * SOURCE.step));
      loop(0, loadInt(entry, 4 * SOURCE.size), 1, (axis) => {
        const from = variable(plus(loadInt(entry, 4 * SOURCE.address), times(first, step), times(axis, 8)));
        const to = variable(plus(block, HEADER.bytes, times(plus(loadInt(entry, 4 * SOURCE.row), axis), stride)));
        loop(to, plus(to, span), TILE_BYTES, (tile) => {
          for (let offset = 0; offset < TILE_BYTES; offset += 16) {
            store(tile, offset, firstLanes(broadcast(from), broadcast(plus(from, step))));
            from.set(plus(from, times(step, 2)));
          }
        });
      });
    });
    const weights = plus(block, HEADER.bytes + (dimension + DATA.weight) * stride);
    when(less(filled, span), () => clear(plus(weights, filled), minus(span, filled)));
  });
}
