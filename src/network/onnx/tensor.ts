// Tensors for one point. Along the axis of the batch every row is the same function of its own point, so one row is
// held, whatever the size of the batch. An operation that would tell the rows apart is refused.
import { upTo } from "../../core/arrays.js";
import { ModelFault, mixesRows } from "./faults.js";
import { type Budget, checkRank } from "./limits.js";
import type { Term } from "./terms.js";

export interface Layout {
  /** The axis of the batch has size 1 here. */
  readonly shape: readonly number[];
  readonly batchAxis?: number;
}

export interface Tensor<Entry = Term> extends Layout {
  /** With the last axis running fastest. */
  readonly entries: readonly Entry[];
}

/** What flows between operators. */
export interface Value extends Tensor {
  readonly isInteger: boolean;
}

export const sizeOf = (shape: readonly number[]) => shape.reduce((size, length) => size * length, 1);

/** Charges for a tensor of this shape, and gives its number of entries. */
export function reserve(budget: Budget, shape: readonly number[]): number {
  checkRank(shape.length);
  if (!shape.every((length) => Number.isInteger(length) && length >= 0)) throw new ModelFault(`[${shape}] is no shape`);
  // An empty tensor is charged for its other axes, since a reduction over the empty one fills them.
  budget.spend("entries in all its tensors", sizeOf(shape.map((length) => Math.max(length, 1))));
  return sizeOf(shape);
}

/** An index that may count from the end. */
export function indexWithin(index: number, length: number, what: string): number {
  if (index < -length || index >= length) throw new ModelFault(`its ${what} ${index} is out of range`);
  return index < 0 ? index + length : index;
}

export function distinctAxes(axes: readonly number[], rank: number): number[] {
  const distinct = [...new Set(axes.map((axis) => indexWithin(axis, rank, "axis")))];
  if (distinct.length < axes.length) throw new ModelFault("it names an axis twice");
  return distinct;
}

/** The entry at an index, broadcast as NumPy does: the axes are aligned at the end, and one of size 1 is repeated. */
export function entryAt<Entry>({ shape, entries }: Tensor<Entry>, index: readonly number[]): Entry {
  const skipped = index.length - shape.length;
  let offset = 0;
  for (let axis = 0; axis < shape.length; axis++) {
    if (shape[axis] > 1) offset = offset * shape[axis] + index[skipped + axis];
  }
  return entries[offset];
}

/** The layout whose axes are these of another, in this order. `undefined` stands for a new axis of size 1. */
export function layoutOf({ shape, batchAxis }: Layout, axes: readonly (number | undefined)[]): Layout {
  return {
    shape: axes.map((axis) => (axis === undefined ? 1 : shape[axis])),
    batchAxis: batchAxis === undefined ? undefined : axes.indexOf(batchAxis),
  };
}

/** The same entries, with an axis of size 1 at each of these positions of the result. */
export function unsqueezed<Entry>(tensor: Tensor<Entry>, positions: readonly number[]): Tensor<Entry> {
  const rank = tensor.shape.length + positions.length;
  checkRank(rank);
  const added = distinctAxes(positions, rank);
  let next = 0;
  const axes = upTo(rank).map((position) => (added.includes(position) ? undefined : next++));
  return { ...layoutOf(tensor, axes), entries: tensor.entries };
}

export function otherAxes({ shape, batchAxis }: Layout, axes: readonly number[]): number[] {
  if (batchAxis !== undefined && axes.includes(batchAxis)) throw mixesRows();
  return upTo(shape.length).filter((axis) => !axes.includes(axis));
}

/** The one axis of the batch among several tensors, counted in a result of this rank. */
export function commonBatchAxis(layouts: readonly Layout[], rank: number): number | undefined {
  const axes = new Set(
    layouts.flatMap(({ shape, batchAxis }) => (batchAxis === undefined ? [] : [batchAxis + rank - shape.length])),
  );
  if (axes.size > 1) throw mixesRows();
  return [...axes].at(0);
}

/** Stands for the size of a batch that may have any. It is prime, and larger than any axis that can be stored. */
export const ANY_ROWS = 2 ** 31 - 1;

/** The operations that make new entries, for a model with this many rows in its batch. */
export class Tensors {
  constructor(
    private readonly budget: Budget,
    readonly rows: number,
  ) {}

  /** The shape as the model sees it. */
  fullShape({ shape, batchAxis }: Layout): readonly number[] {
    return batchAxis === undefined ? shape : shape.with(batchAxis, this.rows);
  }

  /** `entryOf` must not keep the index, which is reused. */
  build<Entry>({ shape, batchAxis }: Layout, entryOf: (index: readonly number[]) => Entry): Tensor<Entry> {
    const count = reserve(this.budget, shape);
    const index = shape.map(() => 0);
    const entries: Entry[] = [];
    while (entries.length < count) {
      entries.push(entryOf(index));
      for (let axis = shape.length - 1; axis >= 0 && ++index[axis] === shape[axis]; axis--) index[axis] = 0;
    }
    return { shape, batchAxis, entries };
  }

  map<Entry, Result>(tensor: Tensor<Entry>, apply: (entry: Entry) => Result): Tensor<Result> {
    return this.build(tensor, (index) => apply(entryAt(tensor, index)));
  }

  /** A constant that was exported with a row for each of a fixed batch, as one row. The rows must be equal. */
  withOneRow<Entry>(tensor: Tensor<Entry>, axis: number): Tensor<Entry> {
    if (axis < 0 || tensor.shape[axis] === 1) return tensor;
    if (tensor.shape[axis] !== this.rows) throw mixesRows();
    const rows = this.groups(tensor, [axis]);
    if (!rows.entries.every((group) => group.every((entry) => entry === group[0]))) throw mixesRows();
    return { shape: tensor.shape.with(axis, 1), entries: rows.entries.map(([first]) => first) };
  }

  /** Combines the entries of tensors that are broadcast against each other. */
  broadcast<Entry, Result>(given: readonly Tensor<Entry>[], combine: (entries: Entry[]) => Result): Tensor<Result> {
    const rank = given.reduce((most, { shape }) => Math.max(most, shape.length), 0);
    const batchAxis = commonBatchAxis(given, rank);
    const tensors = given.map((tensor) =>
      batchAxis === undefined ? tensor : this.withOneRow(tensor, batchAxis - rank + tensor.shape.length),
    );
    const shape = upTo(rank).map((axis) => {
      const lengths = new Set(tensors.map((tensor) => tensor.shape.at(axis - rank) ?? 1));
      lengths.delete(1);
      if (lengths.size > 1) throw new ModelFault(`axes of the sizes ${[...lengths].join(" and ")} do not broadcast`);
      return [...lengths].at(0) ?? 1;
    });
    this.budget.spend("entries in all its tensors", Math.max(0, given.length - 2) * sizeOf(shape));
    return this.build({ shape, batchAxis }, (index) => combine(tensors.map((tensor) => entryAt(tensor, index))));
  }

  /** Axis i of the result is axis order[i] of the tensor. */
  transposed<Entry>(tensor: Tensor<Entry>, order: readonly number[]): Tensor<Entry> {
    if (order.every((axis, position) => axis === position)) return tensor;
    const source = order.map(() => 0);
    return this.build(layoutOf(tensor, order), (index) => {
      for (let position = 0; position < order.length; position++) source[order[position]] = index[position];
      return entryAt(tensor, source);
    });
  }

  /** The tensor over the other axes, whose entries are the lists of those along `axes`. */
  groups<Entry>(tensor: Tensor<Entry>, axes: readonly number[]): Tensor<Entry[]> {
    const kept = otherAxes(tensor, axes);
    const { entries } = this.transposed(tensor, [...kept, ...axes]);
    this.budget.spend("entries in all its tensors", entries.length);
    // Each list takes about as much memory as a neuron.
    this.budget.spend("neurons", sizeOf(kept.map((axis) => tensor.shape[axis])));
    const length = sizeOf(axes.map((axis) => tensor.shape[axis]));
    let count = 0;
    return this.build(layoutOf(tensor, kept), () => entries.slice(length * count++, length * count));
  }

  /** The entries at these positions along one axis. */
  picked(tensor: Tensor, axis: number, count: number, positionOf: (index: number) => number): Tensor {
    if (axis === tensor.batchAxis) throw mixesRows();
    const layout = { shape: tensor.shape.with(axis, count), batchAxis: tensor.batchAxis };
    return this.build(layout, (index) => entryAt(tensor, index.with(axis, positionOf(index[axis]))));
  }
}
