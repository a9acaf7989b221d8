import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../src/core/input-error.js";
import { circuitOf } from "../../../src/network/circuit.js";
import { readNetwork } from "../../../src/network/files/read.js";
import { writeNetwork } from "../../../src/network/files/write.js";
import { flatten, unflatten } from "../../../src/network/flat.js";
import { sizesOf } from "../../../src/network/sizes.js";
import { chainOf } from "../../support/networks.js";

const stored = readFileSync("test/fixtures/network/version-1.json", "utf8");

describe("network files", () => {
  test("a stored file of version 1 is written back byte for byte", () => {
    expect(writeNetwork(readNetwork(stored))).toBe(stored);
  });

  test("the writer refuses what the reader would", () => {
    expect(() => writeNetwork(chainOf([[[Number.NaN]], [0], "linear"]))).toThrow(
      /weights\[0\]\[0\] must be a finite number/,
    );
  });

  test.each([
    ["[0.5,-1]", "[NaN,-1]", /n\.json, line 3, column 19: expected a finite number, got NaN/],
    ["[0.5,-1]", "[null,-1]", /subnetworks\[0\]\.layers\[0\]\.weights\[0\]\[0\] must be a finite number/],
    ["[0.5,-1]", '["NaN",-1]', /must be a decimal.*got "NaN"/],
    ["[0.5,-1]", "[1e999,-1]", /overflows float64/],
    ["[0.5,-1]", '["1e999999999",-1]', /exponent of at most 10000/],
    ["[0.5,-1]", "[0.5 -1]", /line 3, column 23: not valid JSON/],
    ["[0,-0.0]", "[0]", /weights\[2\] must be a list of 2 .*got a list of 1/],
    ["[0,0.25,1]", "[0,0.25]", /biases must be a list of 3/],
    ["[[1,1], [1,-1]]", "[[1], [1]]", /subnetworks\[1\]\.layers\[0\]\.weights\[0\] must be a list of 2/],
    ["[[0.3,-0.2]]", "[[0.3,-0.2,1]]", /one weight for each output of the layer before/],
    ['[[0.3,-0.2]], "biases": [0]', '[[1,1],[1,1]], "biases": [0,0]', /must have one output, got 2/],
    ['"relu2"', '"mish"', /activation "mish" is unknown/],
    ['"biases"', '"bias"', /Did you mean biases/],
    ['"coefficient": -2, ', "", /coefficient must be .*got nothing/],
    ['"version": 1', '"version": 2, "later": 0', /newer ritzbound/],
    ["ritzbound-network", "onnx", /format must be "ritzbound-network", got "onnx"/],
  ])("refuses %s changed to %s", (before, after, message) => {
    const read = () => readNetwork(stored.replace(before, after), "n.json");
    expect(read).toThrow(message);
    expect(read).toThrow(InputError);
  });

  test("a file cut off anywhere says so", () => {
    for (let length = 1; length < stored.length - 1; length++) {
      expect(() => readNetwork(stored.slice(0, length))).toThrow(/cut off/);
    }
  });
});

describe("shapes", () => {
  test("sizes are the largest over the sub-networks", () => {
    expect(sizesOf(readNetwork(stored))).toMatchObject({
      dimension: 2,
      subnetworks: 2,
      width: 3,
      depth: 3,
      parameters: 30,
      largestWeight: 3,
    });
    expect(sizesOf(chainOf([[["1e400", "-2e400", 1e300]], [0], "linear"])).largestWeight).toBe("2e400");
  });

  test("the flat vector holds rows, biases, and last the coefficients", () => {
    const architecture = { dimension: 2, subnetworks: 2, hidden: [{ width: 2, activation: "tanh" }] };
    const parameters = Float64Array.from({ length: 20 }, (_, index) => index);
    const network = unflatten(architecture, parameters);
    expect(network.subnetworks[1]).toEqual({
      coefficient: 19,
      layers: chainOf(
        [
          [
            [9, 10],
            [11, 12],
          ],
          [13, 14],
          "tanh",
        ],
        [[[15, 16]], [17], "linear"],
      ).subnetworks[0].layers,
    });
    expect(flatten(network)).toEqual({ architecture, parameters });
    expect(() => flatten(readNetwork(stored))).toThrow(/must have one shape/);
  });

  test("a circuit drops padding and shares equal neurons, but not a double and its decimal", () => {
    const [padded] = chainOf(
      [[[0.1], ["0.1"], [7]], [0, 0, 0], "tanh"],
      [[[1, 1, "0.0e5"]], [0], "linear"],
    ).subnetworks;
    const { neurons } = circuitOf({ subnetworks: [padded, padded] });
    expect(neurons.map(({ sources }) => sources)).toEqual([[0], [0], [1, 2], [3, 3]]);
  });
});
