// The numbers of the fields that are read, from onnx.proto.
export const MODEL = { graph: 7, opsets: 8 };
export const OPSET = { domain: 1, version: 2 };
export const GRAPH = { nodes: 1, initializers: 5, inputs: 11, outputs: 12, sparseInitializers: 15 };
export const NODE = { inputs: 1, outputs: 2, name: 3, operator: 4, attributes: 5, domain: 7 };
export const ATTRIBUTE = { name: 1, float: 2, integer: 3, text: 4, tensor: 5, floats: 7, integers: 8 };
export const VALUE = { name: 1, type: 2 };
export const TYPE = { tensor: 1 };
export const TENSOR_TYPE = { element: 1, shape: 2 };
export const SHAPE = { axes: 1 };
export const AXIS = { size: 1 };
export const TENSOR = {
  shape: 1,
  element: 2,
  floats: 4,
  smallIntegers: 5,
  integers: 7,
  name: 8,
  raw: 9,
  doubles: 10,
  externalData: 13,
  location: 14,
};
export const ENTRY = { key: 1, value: 2 };

/** The value of `TENSOR.location` for data in another file. */
export const EXTERNAL = 1;

export const isStandardDomain = (domain: string) => domain === "" || domain === "ai.onnx";
