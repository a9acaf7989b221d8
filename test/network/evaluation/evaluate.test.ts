import { readFileSync } from "node:fs";
import { Decimal } from "decimal.js";
import { describe, expect, test } from "vitest";
import { float64 } from "../../../src/arithmetic/float64.js";
import { JetArithmetic } from "../../../src/arithmetic/jet.js";
import { evaluateNetwork } from "../../../src/network/evaluation/evaluate.js";
import { precisionNeeded } from "../../../src/network/evaluation/precision.js";
import { readNetwork } from "../../../src/network/files/read.js";
import { compileNetwork } from "../../../src/network/forward.js";
import cases from "../../fixtures/network/values.json" with { type: "json" };
import { chainOf, uniformNetwork } from "../../support/networks.js";

const load = (path) => readNetwork(readFileSync(path, "utf8"));
const results = (network, points, digits?) =>
  evaluateNetwork({ network, points, digits }).points.map(({ value, gradient }) => [value, ...gradient]);

describe("values and gradients", () => {
  test.each(cases)("$path is rounded as mpmath's values are", ({ path, points, results: expected }) => {
    for (const digits of [1, 6, 12, 14, 17, 60]) {
      const rounded = expected.map((row) => row.map((text) => new Decimal(text).toPrecision(digits)));
      expect(results(load(path), points, digits)).toEqual(rounded);
    }
  });

  test("a point past the range of the quick method leaves no trace in later blocks of points", () => {
    const constant = chainOf([[[0, 0, 0, 0]], [1], "tanh"], [[[1]], [0], "tanh"]);
    const planes = [4, 5, 6].map((last) => chainOf([[[1, 2, 3, last]], [0], "linear"]));
    const network = { subnetworks: [constant, ...planes].flatMap(({ subnetworks }) => subnetworks) };
    const points = [[1e-100, 1, 1, 1], ...new Array(256).fill([1, 1, 1, 1])];
    // 33 + tanh(tanh(1)), by mpmath.
    expect(results(network, points)[256][0]).toBe("33.6420149920");
  });

  test("14 digits, which one double often cannot settle, agree with big integers at 40", () => {
    const network = uniformNetwork({ dimension: 2, subnetworks: 1, widths: [3, 3] });
    const points = Array.from({ length: 300 }, (_, index) => [index / 300, 1 - index / 170]);
    const rounded = results(network, points, 40).map((row) => row.map((text) => new Decimal(text).toPrecision(14)));
    expect(results(network, points, 14)).toEqual(rounded);
  });

  test("a point is on a kink only if it is exactly there", () => {
    const slopes = (network, points) => results(network, points, 3).map(([, slope]) => slope);
    const ramp = chainOf([[[1]], [0], "relu"]);
    expect(slopes(ramp, [["1e-200"], [1e-300], ["-1e-200"], [0]])).toEqual(["1.00", "1.00", "0", "0"]);
    const shifted = chainOf([[[10]], [-1], "relu"]);
    expect(slopes(shifted, [["0.1"], [`0.1${"0".repeat(300)}1`]])).toEqual(["0", "10.0"]);
    expect(slopes(chainOf([[[1]], [0], "tanh"], [[[1]], [0], "relu"]), [["1e-200"]])).toEqual(["1.00"]);
  });

  test("jets over the generic pass agree with mpmath", () => {
    const jets = new JetArithmetic(float64, 2);
    const { value, gradient } = compileNetwork(load(cases[0].path), jets)(jets.variables([0.7, 0.1]));
    expect([value, ...gradient]).toEqual(cases[0].results[1].map((text) => expect.closeTo(Number(text), 14)));
    const line = new JetArithmetic(float64, 1);
    expect(compileNetwork(chainOf([[[3]], [1], "tanh"]), line)(line.variables([0])).laplacian).toBeCloseTo(
      -5.757300076043,
      11,
    );
  });

  test("a saturated tanh keeps its digits, and a zero is exact only when it is proved", () => {
    expect(
      results(
        chainOf([[[1, 0]], [0], "tanh"]),
        [
          [30, 0],
          [1e6, 0],
          [0, 0],
        ],
        14,
      ),
    ).toEqual([
      ["1.0000000000000", "3.5026043050786e-26", "0"],
      ["1.0000000000000", "0e-114", "0"],
      ["0", "1.0000000000000", "0"],
    ]);
    expect(results(load("examples/product.json"), [[0, 0.5]])[0][0]).toBe("0e-112");
  });

  test("ties go away from zero, and a kink has slope 0", () => {
    expect(
      results(chainOf([[[1]], [0], "linear"]), [["0.15"], [-0.25], [0.15], ["9.5"]], 1).map(([value]) => value),
    ).toEqual(["0.2", "-0.3", "0.1", "1e+1"]);
    expect(results(chainOf([[[10]], [-1], "relu"]), [["0.1"], [0.1], [0]], 3)).toEqual([
      ["0e-103", "0"],
      ["5.55e-17", "10.0"],
      ["0", "0"],
    ]);
  });

  test("numbers past float64's range work, and endless growth is refused", () => {
    expect(results(chainOf([[["1e-400"]], [0], "tanh"], [[["3e800"]], [0], "linear"]), [[0.5]], 3)).toEqual([
      ["1.50e+400", "3.00e+400"],
    ]);
    expect(() => results(chainOf(...Array(60).fill([[[1]], [0], "relu2"])), [[3]])).toThrow(/grow past/);
  });

  test("bad points are named", () => {
    expect(() => results(load(cases[0].path), [[0, 0], [1]])).toThrow(/points\[1\] must be a list of 2/);
    expect(() => results(load(cases[0].path), [[0, Number.NaN]])).toThrow(/points\[0\]\[1\] must be a finite number/);
  });
});

describe("the precision that a network needs", () => {
  const cube = (dimension) => Array(dimension).fill([0, 1]);
  /** x^2 by a second difference of tanh at 1. */
  const square = (step) => {
    const weight = 1 / (-2 * Math.tanh(1) * (1 - Math.tanh(1) ** 2) * step ** 2);
    return chainOf([[[step], [-step], [0]], [1, 1, 1], "tanh"], [[[weight, weight, -2 * weight]], [0], "linear"]);
  };

  test.each([
    [{ dimension: 2, subnetworks: 64, widths: [8, 8, 8] }, "derived"],
    [{ dimension: 10, subnetworks: 2, widths: [32, 32, 32, 32, 32] }, "estimated"],
    [{ dimension: 2, subnetworks: 1, widths: [16, 16, 16], activation: "relu2" }, "estimated"],
  ])("float64 is enough for the ordinary network %j", (shape, standing) => {
    expect(precisionNeeded(uniformNetwork(shape), cube(shape.dimension))).toMatchObject({
      float64Suffices: true,
      standing,
      digits: 16,
    });
  });

  test.each([1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-8, 1e-20])("at step %d the error given is above the real one", (step) => {
    const network = square(step);
    const { float64Error, float64Suffices, digits } = precisionNeeded(network, cube(1));
    const points = Array.from({ length: 101 }, (_, index) => [index / 100]);
    const plain = compileNetwork(network, float64);
    const real = Math.max(
      ...results(network, points, 17).map(([value], index) => Math.abs(value - plain(points[index]))),
    );
    expect(float64Error).toBeGreaterThan(real);
    expect(float64Suffices).toBe(step >= 1e-4);
    expect(digits).toBeGreaterThanOrEqual(Math.log10(1e6 / step ** 2));
  });

  test("a tolerance is absolute, and weights past float64's range never pass", () => {
    expect(precisionNeeded(square(1e-3), cube(1), 1e-12).float64Suffices).toBe(false);
    const huge = precisionNeeded(chainOf([[["1e-400"]], [0], "tanh"], [[["1e400"]], [0], "linear"]), cube(1));
    expect(huge).toMatchObject({ float64Suffices: false, float64Error: Infinity });
    expect(huge.digits).toBeGreaterThanOrEqual(406);
  });
});
