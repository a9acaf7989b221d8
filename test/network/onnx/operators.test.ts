// Expected values are worked out from the ONNX specification's description of each operator.
import { describe, expect, test } from "vitest";
import { InputError } from "../../../src/core/input-error.js";
import { evaluateNetwork } from "../../../src/network/evaluation/evaluate.js";
import { readAnyNetwork } from "../../../src/network/files/read-any.js";
import { inputDimension, isGraph } from "../../../src/network/network.js";
import { doubles, externalDoubles, integers, onnxModel } from "../../support/onnx.js";

const tensors = {
  zero: integers([0]),
  one: integers([1]),
  minusOne: integers([-1]),
  farBelow: integers([-100]),
  three: doubles([], [3]),
  tenth: doubles([], [0.1]),
  twenty: doubles([], [20]),
  pair: doubles([2], [10, 20]),
  matrix: doubles([2, 2], [1, 2, 3, 4]),
  equalRows: doubles([3, 1], [5, 5, 5]),
  unequalRows: doubles([3, 1], [5, 5, 6]),
};

function valuesOf(bytes, count, digits = 12) {
  return Array.from({ length: count }, (_, index) => {
    const network = readAnyNetwork(bytes, count > 1 ? { output: index + 1 } : {});
    const point = [2, -0.5, 4, 1].slice(0, inputDimension(network));
    return evaluateNetwork({ network, points: [point], digits }).points[0].value;
  });
}

describe("at the point (2, -0.5)", () => {
  test.each([
    [
      "Gemm scales and transposes",
      [["y = Gemm x matrix pair", { alpha: { float: 2 }, beta: { float: 0.5 }, transB: 1 }]],
      [7, 18],
    ],
    ["Gemm takes the batch in columns", ["t = Transpose x", ["y = Gemm t matrix", { transA: 1 }]], [0.5, 2]],
    ["MatMul takes a vector", ["y = MatMul x pair"], [10]],
    ["MatMul takes the weights first", ["t = Transpose x", "y = MatMul matrix t"], [1, 4]],
    ["a column broadcasts against a row", ["c = Unsqueeze x minusOne", "y = Sub pair c"], [8, 18, 10.5, 20.5]],
    ["Slice runs backwards", ["y = Slice x minusOne farBelow one minusOne"], [-0.5, 2]],
    ["Gather counts from the end", [["y = Gather x minusOne", { axis: 1 }]], [-0.5]],
    ["a reduction over no axes may do nothing", [["y = ReduceSum x", { noop_with_empty_axes: 1 }]], [2, -0.5]],
    ["axes may be an attribute", [["y = ReduceProd x", { axes: [-1], keepdims: 0 }]], [-1]],
    ["a negative base has whole powers", ["y = Pow x three"], [8, -0.125]],
    ["Max and Min broadcast", ["m = Max tenth x", "y = Min m three"], [2, 0.1]],
    [
      "integers divide toward zero",
      ["two = Add one one", "q = Div minusOne two", ["y = Gather x q", { axis: 1 }]],
      [2],
    ],
    [
      "Concat joins along an inner axis, and skips an empty part",
      [
        "c = Unsqueeze x minusOne",
        "r = Mul c pair",
        "e = Slice r zero zero minusOne",
        ["y = Concat r e c", { axis: 2 }],
      ],
      [20, 40, 2, -5, -10, -0.5],
    ],
    ["an output may be an input", ["y = Identity x"], [2, -0.5]],
    ["an output may be a constant", ["y = Identity three"], [3]],
  ])("%s", (_, nodes, expected) => {
    expect(valuesOf(onnxModel(nodes, tensors), expected.length).map(Number)).toEqual(expected);
  });

  test("nothing is rounded, not even between constants", () => {
    const quotient = onnxModel(["y = Div x three"], tensors);
    expect(valuesOf(quotient, 2, 25)[0]).toBe("0.6666666666666666666666667");
    // The double nearest to 0.1 is 0.1000000000000000055511151231257827...
    expect(valuesOf(onnxModel(["y = Mul tenth three"], tensors), 1, 25)).toEqual(["0.3000000000000000166533454"]);
    expect(valuesOf(onnxModel(["y = Add tenth three"], tensors), 1, 25)).toEqual(["3.100000000000000005551115"]);
  });

  test("a fixed batch may meet a constant with equal rows, and one point needs no batch", () => {
    expect(valuesOf(onnxModel(["y = Mul x equalRows"], tensors, { shape: [3, 2] }), 2).map(Number)).toEqual([10, -2.5]);
    expect(valuesOf(onnxModel(["y = ReduceSum x"], tensors, { shape: [3] }), 1).map(Number)).toEqual([5.5]);
  });

  test("a point at which the network has no value is named as that", () => {
    expect(() => valuesOf(onnxModel(["y = Log x"], tensors), 2)).toThrow(/takes ln of a number that is not positive/);
  });
});

function expectRefused(bytes, cause, options = {}) {
  const read = () => readAnyNetwork(bytes, { place: "net.onnx", output: 1, ...options });
  expect(read).toThrow(cause);
  expect(read).toThrow(InputError);
}

describe.each([["n"], [2], [3]])("with a batch of %s, rows are not mixed", (rows) => {
  test.each([
    ["by a sum over all axes", ["y = ReduceSum x"]],
    ["by a mean over the batch", ["m = ReduceMean x zero", "y = Sub x m"]],
    ["by picking one", ["y = Gather x zero"]],
    ["by a slice", ["y = Slice x zero one zero"]],
    ["by reversing them", ["y = Slice x minusOne farBelow zero minusOne"]],
    ["by joining them", [["y = Concat x x", { axis: 0 }]]],
    ["by flattening them", ["y = Reshape x minusOne"]],
    ["by a product over the batch", ["t = Transpose x", "y = MatMul t x"]],
    ["by a product of all pairs", ["t = Transpose x", "y = MatMul x t"]],
    ["by broadcasting a column against a vector", ["c = ReduceSum x one", "v = Squeeze c one", "y = Mul c v"]],
    ["by a constant that differs between them", ["y = Mul x unequalRows"]],
  ])("%s", (_, nodes) => {
    expectRefused(onnxModel(nodes, tensors, { shape: [rows, 2] }), /rows of the batch/);
  });
});

test.each([
  [/net.onnx: ritzbound does not read the ONNX operators "Conv", "Floor"/, ["c = Conv x", "y = Floor c"]],
  [/at the Tanh node "y", its attribute "alpha"/, [["y = Tanh x", { alpha: 1 }]]],
  [/number of rows/, ["s = Shape x", ["f = Cast s", { to: 11 }], "y = Div x f"]],
  [/may make the network jump/, ["g = Greater x three", "y = Where g x three"]],
  [/may make the network jump/, ["g = Greater x three", "s = Softplus x", "y = Where g x s"]],
  [/may make the network jump/, ["g = Greater x twenty", "s = Softplus x", "n = Neg x", "y = Where g n s"]],
  [
    /may make the network jump/,
    ["z = Mul x three", "g = Greater z twenty", "s = Softplus z", "q = Div s twenty", "y = Where g x q"],
  ],
  [/may make the network jump/, [["y = Cast x", { to: 7 }]]],
  [/has a cycle/, ["a = Add x y", "y = Tanh a"]],
  [/"y" is given twice/, ["y = Tanh x", "y = Sin x"]],
  [/do not broadcast/, ["t = Transpose equalRows", "y = Add x t"]],
])("refuses with %s", (cause, nodes) => {
  expectRefused(onnxModel(nodes, tensors), cause);
});

test("refuses weights that are not finite, and operator sets that were not checked", () => {
  expectRefused(onnxModel(["y = Add x w"], { w: doubles([2], [1, Number.NaN]) }), /"w" holds NaN/);
  expectRefused(onnxModel(["y = Add x w"], { w: doubles([2], [1]) }), /"w" does not hold the 2 entries/);
  for (const opset of [6, 99]) expectRefused(onnxModel(["y = Tanh x"], {}, { opset }), /operator set/);
});

test("a small file cannot ask for a large computation", () => {
  const expanded = (sizes) => onnxModel(["y = Expand three sizes"], { ...tensors, sizes: integers(sizes) });
  expectRefused(expanded([100_000, 100_000]), /entries in all its tensors, the limit/);
  expectRefused(expanded([0, 100_000, 100_000]), /entries in all its tensors, the limit/);
  expectRefused(expanded(Array(17).fill(1)), /17 axes/);
  expectRefused(onnxModel(["y = Tanh x"], {}, { shape: ["n", 1e9] }), /coordinates, and the limit/);
});

test("a neuron that is read many times is held once", () => {
  const nodes = ["r = ReduceSum x one", "t = Tanh r", "e = Expand t wide", "y = ReduceSum e one"];
  const network = readAnyNetwork(onnxModel(nodes, { ...tensors, wide: integers([1, 1000]) }));
  expect(isGraph(network) && network.neurons).toHaveLength(2);
});

test("two stored tensors with one name are refused", () => {
  const bytes = Buffer.from(onnxModel(["y = Add x first"], { first: tensors.three, other: tensors.tenth }));
  bytes.write("first", bytes.indexOf("other"));
  expectRefused(bytes, /two of its tensors have one name/);
});

describe("external data", () => {
  const model = (entries) => onnxModel(["y = MatMul x w"], { w: externalDoubles([2], entries) });
  const data = new Uint8Array(Float64Array.of(7, 3, 4).buffer);

  test("is read from its offset", () => {
    const network = readAnyNetwork(model({ location: "sub/w.data", offset: "8" }), { readData: () => data });
    expect(evaluateNetwork({ network, points: [[1, 10]], digits: 2 }).points[0].value).toBe("43");
  });

  test.each(["../w.data", "a/../../w.data", "/w.data", "..\\w.data", "C:w.data"])("is not sought at %s", (location) => {
    expectRefused(model({ location }), /leaves the model's folder/, { readData: () => expect.unreachable() });
  });

  test("is named when it is missing or cut off", () => {
    expectRefused(model({ location: "w.data" }), /"w.data", whose bytes the option readData must give/);
    expectRefused(model({ location: "w.data", offset: "16" }), /"w.data" is cut off/, { readData: () => data });
  });
});

test.each([
  ["PK\x03\x04\0\0", /zip archive/],
  ["\x80\x02}q", /pickle/],
  ["\x08\x01\0\0\0\0\0\0{", /safetensors/],
])("a file of weights alone gets the line that exports a model", (start, kind) => {
  expectRefused(Buffer.from(start, "latin1"), kind);
  expectRefused(Buffer.from(start, "latin1"), /torch\.onnx\.export\(/);
});
