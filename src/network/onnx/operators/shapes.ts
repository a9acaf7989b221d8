// The operators that make constants, or change a tensor's shape or type and keep its entries.
import { upTo } from "../../../core/arrays.js";
import { elementType } from "../elements.js";
import { ModelFault, mixesRows } from "../faults.js";
import { ATTRIBUTE } from "../schema.js";
import {
  ANY_ROWS,
  distinctAxes,
  indexWithin,
  layoutOf,
  otherAxes,
  reserve,
  sizeOf,
  type Tensor,
  unsqueezed,
  type Value,
} from "../tensor.js";
import { isConstant, ROW_COUNT, type Term } from "../terms.js";
import type { Call, Operator, Operators, Result, Tools } from "./call.js";

const vector = (entries: readonly Term[], isInteger: boolean): Value => ({
  shape: [entries.length],
  entries,
  isInteger,
});

function storedValue(call: Call, { stored }: Tools): Value | undefined {
  const tensor = call.attribute("value")?.message(ATTRIBUTE.tensor);
  return tensor && stored.read(tensor);
}

const constant: Operator = {
  mostInputs: 0,
  attributes: ["value", "value_float", "value_floats", "value_int", "value_ints"],
  run(call, tools) {
    if (call.attribute("value_float")) return { shape: [], entries: [call.float("value_float", 0)], isInteger: false };
    if (call.attribute("value_int")) return { shape: [], entries: [call.integer("value_int")], isInteger: true };
    if (call.attribute("value_floats")) return vector(call.floats("value_floats"), false);
    const integers = call.integers("value_ints");
    const value = integers ? vector(integers, true) : storedValue(call, tools);
    if (!value) throw new ModelFault("it has no value");
    return value;
  },
};

/** A tensor of these sizes, one of which may be that of the batch, with the same term in every entry. */
function filled({ tensors }: Tools, sizes: readonly number[], term: Term): Tensor {
  const batchAxis = sizes.indexOf(ANY_ROWS);
  if (batchAxis !== sizes.lastIndexOf(ANY_ROWS)) throw mixesRows();
  return tensors.build(batchAxis < 0 ? { shape: sizes } : { shape: sizes.with(batchAxis, 1), batchAxis }, () => term);
}

const constantOfShape: Operator = {
  mostInputs: 1,
  attributes: ["value"],
  run(call, tools) {
    const { entries, isInteger } = storedValue(call, tools) ?? vector([0], false);
    if (entries.length !== 1) throw new ModelFault("its value must have one entry");
    return { ...filled(tools, call.sizes(0), entries[0]), isInteger };
  },
};

/** The entries in the same order, in a shape that counts the rows of the batch. Each row must stay one row. */
function reshaped({ budget, tensors }: Tools, data: Tensor, sizes: readonly number[]): Tensor {
  if (sizeOf(sizes) !== sizeOf(tensors.fullShape(data))) {
    throw data.batchAxis === undefined
      ? new ModelFault(`it cannot give ${data.entries.length} entries the shape [${sizes}]`)
      : mixesRows();
  }
  let batchAxis: number | undefined;
  if (data.batchAxis !== undefined) {
    const sizeBefore = sizeOf(data.shape.slice(0, data.batchAxis));
    batchAxis = sizes.findIndex((size, axis) => size === tensors.rows && sizeOf(sizes.slice(0, axis)) === sizeBefore);
    if (batchAxis < 0) throw mixesRows();
  }
  const shape = batchAxis === undefined ? sizes : sizes.with(batchAxis, 1);
  if (reserve(budget, shape) !== data.entries.length) throw mixesRows();
  return { shape, batchAxis, entries: data.entries };
}

const reshape: Operator = {
  mostInputs: 2,
  attributes: ["allowzero"],
  run(call, tools) {
    const data = call.input(0);
    const present = tools.tensors.fullShape(data);
    const copiesZeros = call.integer("allowzero", 0) === 0;
    const sizes = call.sizes(1).map((size, axis) => (size === 0 && copiesZeros ? (present.at(axis) ?? 0) : size));
    const free = sizes.indexOf(-1);
    if (free >= 0) sizes[free] = sizeOf(present) / sizeOf(sizes.with(free, 1));
    return reshaped(tools, data, sizes);
  },
};

const flatten: Operator = {
  mostInputs: 1,
  attributes: ["axis"],
  run(call, tools) {
    const data = call.input(0);
    const sizes = tools.tensors.fullShape(data);
    const given = call.integer("axis", 1);
    const axis = given === sizes.length ? given : indexWithin(given, sizes.length, "axis");
    return reshaped(tools, data, [sizeOf(sizes.slice(0, axis)), sizeOf(sizes.slice(axis))]);
  },
};

const squeeze: Operator = {
  mostInputs: 2,
  attributes: ["axes"],
  run(call, { tensors }) {
    const data = call.input(0);
    const sizes = tensors.fullShape(data);
    const listed = call.integers("axes", 1) ?? upTo(sizes.length).filter((axis) => sizes[axis] === 1);
    const axes = distinctAxes(listed, sizes.length);
    const kept = otherAxes(data, axes);
    if (axes.some((axis) => sizes[axis] !== 1)) throw new ModelFault("it removes an axis whose size is not 1");
    return { ...layoutOf(data, kept), entries: data.entries };
  },
};

const transpose: Operator = {
  mostInputs: 1,
  attributes: ["perm"],
  run(call, { tensors }) {
    const data = call.input(0);
    const rank = data.shape.length;
    const order = distinctAxes(call.integers("perm") ?? upTo(rank).reverse(), rank);
    if (order.length !== rank) throw new ModelFault("its permutation leaves an axis out");
    return tensors.transposed(data, order);
  },
};

/** A cast to a float would only round, and nothing is rounded. */
function cast({ tensors }: Tools, data: Value, toInteger: boolean): Result {
  if (data.isInteger === toInteger) return data;
  const converted = tensors.map(data, (term) => {
    if (toInteger && !isConstant(term))
      throw new ModelFault("it rounds to an integer, which may make the network jump");
    if (!isConstant(term)) return term;
    if (!Number.isSafeInteger(Math.trunc(term))) throw new ModelFault("it converts an integer past 2^53");
    return Math.trunc(term);
  });
  return { ...converted, isInteger: toInteger };
}

const CAST_ATTRIBUTES = ["saturate", "round_mode"];

export const shapeOperators: Operators = {
  Constant: constant,
  ConstantOfShape: constantOfShape,
  Identity: { mostInputs: 1, run: (call) => call.input(0) },
  Cast: {
    mostInputs: 1,
    attributes: ["to", ...CAST_ATTRIBUTES],
    run(call, tools) {
      const { name, isInteger } = elementType(call.integer("to"));
      if (name === "bool") throw new ModelFault("a cast to bool is not one that ritzbound reads");
      return cast(tools, call.input(0), isInteger);
    },
  },
  CastLike: {
    mostInputs: 2,
    attributes: CAST_ATTRIBUTES,
    run(call, tools) {
      // Integers and truth values are not told apart here, and the two casts differ.
      if (call.input(1).isInteger && !call.input(0).isInteger) throw new ModelFault("it casts a float to an integer");
      return cast(tools, call.input(0), call.input(1).isInteger);
    },
  },
  Shape: {
    mostInputs: 1,
    attributes: ["start", "end"],
    run(call, { tensors }) {
      const sizes = tensors.fullShape(call.input(0)).slice(call.integer("start", 0), call.integer("end", Infinity));
      return vector(
        sizes.map((size) => (size === ANY_ROWS ? ROW_COUNT : size)),
        true,
      );
    },
  },
  Expand: {
    mostInputs: 2,
    run: (call, tools) => tools.tensors.broadcast([call.input(0), filled(tools, call.sizes(1), 0)], ([entry]) => entry),
  },
  Reshape: reshape,
  Flatten: flatten,
  Squeeze: squeeze,
  Unsqueeze: {
    mostInputs: 2,
    attributes: ["axes"],
    run: (call) => unsqueezed(call.input(0), call.requiredIntegers("axes", 1)),
  },
  Transpose: transpose,
};
