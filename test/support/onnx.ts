// Writes small ONNX models. The numbers of the fields are those of onnx.proto.
import { PbfWriter } from "pbf";

/** Each field is its number and an integer, a text, bytes, or `{ float }`. */
export function message(fields) {
  const writer = new PbfWriter();
  for (const [field, value] of fields) {
    if (typeof value === "number") writer.writeVarintField(field, value);
    else if (typeof value === "string") writer.writeStringField(field, value);
    else if (value instanceof Uint8Array) writer.writeBytesField(field, value);
    else writer.writeFloatField(field, value.float);
  }
  return writer.finish();
}

const repeated = (field, values) => values.map((value) => [field, value]);

export const doubles = (shape, values) => [
  ...repeated(1, shape),
  [2, 11],
  [9, new Uint8Array(Float64Array.from(values).buffer)],
];
export const integers = (values, shape = [values.length]) => [...repeated(1, shape), [2, 7], ...repeated(7, values)];

export function externalDoubles(shape, entries) {
  const listed = Object.entries(entries).map(([key, value]) =>
    message([
      [1, key],
      [2, value],
    ]),
  );
  return [...repeated(1, shape), [2, 11], ...repeated(13, listed), [14, 1]];
}

function attribute([name, value]) {
  if (Array.isArray(value)) return message([[1, name], ...repeated(8, value)]);
  const field = { number: 3, string: 4, object: 2 }[typeof value];
  return message([
    [1, name],
    [field, value],
  ]);
}

/** From a line such as "y = Add x b", and the attributes. */
function node(given) {
  const [line, attributes = {}] = [given].flat();
  const [outputs, [operator, ...inputs]] = line.split(" = ").map((side) => side.split(" "));
  return message([
    ...repeated(1, inputs),
    ...repeated(2, outputs),
    [4, operator],
    ...repeated(5, Object.entries(attributes).map(attribute)),
  ]);
}

function input(name, shape) {
  const axes = shape.map((size) => message([[typeof size === "number" ? 1 : 2, size]]));
  const tensorType = message([
    [1, 11],
    [2, message(repeated(1, axes))],
  ]);
  return message([
    [1, name],
    [2, message([[1, tensorType]])],
  ]);
}

/** A model from the input x to the output y. */
export function onnxModel(nodes, tensors = {}, { shape = ["n", 2], opset = 20 } = {}) {
  const initializers = Object.entries(tensors).map(([name, fields]) => message([...fields, [8, name]]));
  const graph = message([
    ...repeated(1, nodes.map(node)),
    ...repeated(5, initializers),
    [11, input("x", shape)],
    [12, message([[1, "y"]])],
  ]);
  return message([
    [1, 10],
    [7, graph],
    [8, message([[2, opset]])],
  ]);
}
