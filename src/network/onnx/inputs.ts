// A model's inputs, as the coordinates of one point.
import { quote } from "../../core/input-error.js";
import { MOST_GRAPH_INPUTS } from "../files/check-graph.js";
import { elementType } from "./elements.js";
import { ModelFault } from "./faults.js";
import type { Message } from "./message.js";
import { AXIS, SHAPE, TENSOR_TYPE, TYPE, VALUE } from "./schema.js";
import { ANY_ROWS, type Layout, sizeOf } from "./tensor.js";

interface Input extends Layout {
  readonly name: string;
  readonly rows: number;
}

/** The batch runs along the axis that may have any size. If all are fixed, it is the first of two or more. */
function readInput(declaration: Message): Input {
  const name = declaration.text(VALUE.name);
  const fault = (text: string) => new ModelFault(`its input ${quote(name)} ${text}`);
  const type = declaration.message(VALUE.type)?.message(TYPE.tensor);
  const axes = type?.message(TENSOR_TYPE.shape)?.messages(SHAPE.axes);
  if (!type || !axes) throw fault("is no tensor of a stated shape");
  if (elementType(type.integer(TENSOR_TYPE.element)).isInteger) throw fault("holds integers, not coordinates");
  const sizes = axes.map((axis) => {
    const size = axis.integer(AXIS.size) ?? -1;
    return size < 0 ? ANY_ROWS : size;
  });
  if (sizes.includes(0)) throw fault("is empty");
  const free = sizes.indexOf(ANY_ROWS);
  if (free !== sizes.lastIndexOf(ANY_ROWS)) throw fault("has two axes of any size, and only the batch may");
  const isOnePoint = free < 0 && (sizes.length < 2 || sizes[0] === 1);
  if (isOnePoint) return { name, shape: sizes, rows: 1 };
  const batchAxis = Math.max(free, 0);
  return { name, shape: sizes.with(batchAxis, 1), batchAxis, rows: sizes[batchAxis] };
}

/** Several inputs, such as x and t, give their coordinates in turn. */
export function readInputs(declarations: readonly Message[]): { inputs: Input[]; rows: number; dimension: number } {
  const inputs = declarations.map(readInput);
  if (inputs.length === 0) throw new ModelFault("it has no input");
  const { rows } = inputs[0];
  if (inputs.some((input) => input.rows !== rows)) throw new ModelFault("its inputs differ in the size of their batch");
  const dimension = inputs.reduce((count, { shape }) => count + sizeOf(shape), 0);
  if (dimension > MOST_GRAPH_INPUTS) {
    throw new ModelFault(`it takes ${dimension} coordinates, and the limit is ${MOST_GRAPH_INPUTS}`);
  }
  return { inputs, rows, dimension };
}
