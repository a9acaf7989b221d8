// The operators that pick entries, or join tensors.
import { sumOf, upTo } from "../../../core/arrays.js";
import { ModelFault, mixesRows } from "../faults.js";
import { checkRank } from "../limits.js";
import {
  ANY_ROWS,
  commonBatchAxis,
  distinctAxes,
  entryAt,
  indexWithin,
  reserve,
  sizeOf,
  type Tensor,
  type Tensors,
} from "../tensor.js";
import { ROW_COUNT, type Term } from "../terms.js";
import { type Call, type Operator, type Operators, wholeNumberOf } from "./call.js";

const axisOf = (call: Call, usual?: number) =>
  indexWithin(call.integer("axis", usual), call.input(0).shape.length, "axis");

function sliced(tensors: Tensors, data: Tensor, axis: number, start: number, end: number, step: number): Tensor {
  if (step === 0) throw new ModelFault("its step is zero");
  const length = tensors.fullShape(data)[axis];
  const clamped = (index: number, least: number, most: number) =>
    Math.min(Math.max(index < 0 ? index + length : index, least), most);
  const first = clamped(start, 0, step > 0 ? length : length - 1);
  const last = step > 0 ? clamped(end, 0, length) : clamped(end, -1, length - 1);
  const count = Math.max(0, Math.ceil((last - first) / step));
  if (count === length && step === 1) return data;
  return tensors.picked(data, axis, count, (index) => first + index * step);
}

const slice: Operator = {
  mostInputs: 5,
  attributes: ["starts", "ends", "axes"],
  run(call, { tensors }) {
    let data: Tensor = call.input(0);
    const starts = call.requiredIntegers("starts", 1);
    const axes = distinctAxes(call.integers("axes", 3) ?? upTo(starts.length), data.shape.length);
    const steps = call.integers("steps", 4) ?? starts.map(() => 1);
    // The batch's own axis may be taken up to its size.
    const ends =
      call
        .optionalInput(2)
        ?.entries.map((end, index) =>
          end === ROW_COUNT && axes[index] === data.batchAxis ? ANY_ROWS : wholeNumberOf(end),
        ) ?? call.requiredIntegers("ends", 2);
    if ([ends, axes, steps].some(({ length }) => length !== starts.length)) {
      throw new ModelFault("its starts, ends, axes and steps differ in number");
    }
    for (const [index, axis] of axes.entries())
      data = sliced(tensors, data, axis, starts[index], ends[index], steps[index]);
    return data;
  },
};

/** Where the batch's axis goes when `count` axes from `axis` on are replaced by `added` others. */
function batchAxisAfter({ batchAxis }: Tensor, axis: number, count: number, added: number): number | undefined {
  if (batchAxis === undefined || batchAxis < axis) return batchAxis;
  if (batchAxis < axis + count) throw mixesRows();
  return batchAxis - count + added;
}

function indicesOf(call: Call): Tensor<number> {
  const { shape, batchAxis, entries } = call.input(1);
  if (batchAxis !== undefined) throw mixesRows();
  return { shape, entries: entries.map(wholeNumberOf) };
}

const gather: Operator = {
  mostInputs: 2,
  attributes: ["axis"],
  run(call, { tensors }) {
    const data = call.input(0);
    const axis = axisOf(call, 0);
    const indices = indicesOf(call);
    checkRank(data.shape.length - 1 + indices.shape.length);
    const batchAxis = batchAxisAfter(data, axis, 1, indices.shape.length);
    const positionOf = (index: number) => indexWithin(indices.entries[index], data.shape[axis], "index");
    const { entries } = tensors.picked(data, axis, indices.entries.length, positionOf);
    return { shape: data.shape.toSpliced(axis, 1, ...indices.shape), batchAxis, entries };
  },
};

/** The last axis of the indices lists positions along the leading axes of the data. */
const gatherNd: Operator = {
  mostInputs: 2,
  attributes: ["batch_dims"],
  run(call, { tensors }) {
    const data = call.input(0);
    const indices = indicesOf(call);
    const depth = indices.shape.at(-1) ?? 0;
    if (call.integer("batch_dims", 0) !== 0) throw new ModelFault("its batch_dims must be 0");
    if (depth < 1 || depth > data.shape.length) throw new ModelFault("its indices do not fit its data");
    const outer = indices.shape.slice(0, -1);
    const layout = {
      shape: [...outer, ...data.shape.slice(depth)],
      batchAxis: batchAxisAfter(data, 0, depth, outer.length),
    };
    return tensors.build(layout, (index) => {
      const which = index.slice(0, outer.length);
      const leading = upTo(depth).map((axis) =>
        indexWithin(entryAt(indices, [...which, axis]), data.shape[axis], "index"),
      );
      return entryAt(data, [...leading, ...index.slice(outer.length)]);
    });
  },
};

const split: Operator = {
  mostInputs: 2,
  attributes: ["axis", "split", "num_outputs"],
  run(call, { tensors }) {
    const data = call.input(0);
    const axis = axisOf(call, 0);
    if (axis === data.batchAxis) throw mixesRows();
    const length = data.shape[axis];
    // If equal parts do not fit, the last is smaller.
    const usual = Math.ceil(length / call.outputCount);
    const sizes =
      call.integers("split", 1) ??
      upTo(call.outputCount).map((part) => Math.max(0, Math.min(usual, length - part * usual)));
    const isCountRight =
      sizes.length === call.outputCount && call.integer("num_outputs", sizes.length) === sizes.length;
    if (!isCountRight || sumOf(sizes) !== length) throw new ModelFault("its parts do not fit its data and its outputs");
    let start = 0;
    return sizes.map((size) => {
      const part = tensors.picked(data, axis, size, (index) => start + index);
      start += size;
      return part;
    });
  },
};

/** Cuts each part into this many equal runs of entries, and lists the first run of each, then the second, and so on. */
function interleaved(parts: readonly Tensor[], runs: number): Term[] {
  const lists = parts.map(({ entries }) => entries).filter(({ length }) => length > 0);
  const joined: Term[] = [];
  for (let run = 0; run < runs; run++) {
    for (const list of lists) {
      const length = list.length / runs;
      for (let offset = 0; offset < length; offset++) joined.push(list[run * length + offset]);
    }
  }
  return joined;
}

const concat: Operator = {
  mostInputs: Infinity,
  attributes: ["axis"],
  run(call, { budget, tensors }) {
    const axis = axisOf(call);
    const rank = call.input(0).shape.length;
    const misfit = () => new ModelFault("its inputs differ in shape along another axis than the one that it joins");
    if (call.inputs().some(({ shape }) => shape.length !== rank)) throw misfit();
    const batchAxis = commonBatchAxis(call.inputs(), rank);
    if (batchAxis === axis) throw mixesRows();
    const parts = call.inputs().map((part) => (batchAxis === undefined ? part : tensors.withOneRow(part, batchAxis)));
    const shape = parts[0].shape.with(axis, sumOf(parts.map((part) => part.shape[axis])));
    if (parts.some((part) => part.shape.some((size, other) => other !== axis && size !== shape[other]))) throw misfit();
    reserve(budget, shape);
    return { shape, batchAxis, entries: interleaved(parts, sizeOf(shape.slice(0, axis))) };
  },
};

export const selectionOperators: Operators = {
  Slice: slice,
  Gather: gather,
  GatherND: gatherNd,
  Split: split,
  Concat: concat,
};
