import { expect, test } from "vitest";
import { parseJson } from "../../src/core/structure.js";
import { readNetwork } from "../../src/network/files/read.js";

test.each([
  ['{"interior": [[0.5]],\n "interior" : [[0.25]]}', /file, line 2, column 2: the key "interior" is given twice/],
  ['{"a": {"b": 1}, "c": [{"d": 1, "e": {}, "d": 1}]}', /the key "d"/],
  ['{"a": 1, "\\u0061": 2}', /the key "a"/],
  ['{"a": "\\\\", "b": "}", "a": 2}', /the key "a"/],
])("refuses the duplicate key in %s", (text, message) => {
  expect(() => parseJson(text, "file")).toThrow(message);
});

test("a key may recur in other objects, and in strings", () => {
  const data = { a: { a: "a", b: ["a", "a"] }, b: [{ a: 1 }, { a: '", "a": {' }], '"a': "\\" };
  expect(parseJson(JSON.stringify(data), "file")).toEqual(data);
});

test("a layer with two activations is refused", () => {
  const layer = '{"weights": [[1]], "biases": [0], "activation": "tanh", "activation": "linear"}';
  const text = `{"format": "ritzbound-network", "version": 1, "subnetworks": [{"coefficient": 1, "layers": [${layer}]}]}`;
  expect(() => readNetwork(text)).toThrow(/the key "activation" is given twice/);
});
