import { describe, expect, it } from "vitest";
import { float64 } from "../../src/arithmetic/float64.js";
import { intervals } from "../../src/arithmetic/intervals/interval-arithmetic.js";
import { JetArithmetic } from "../../src/arithmetic/jet.js";
import { strip } from "../../src/arithmetic/strips/strip.js";
import { NetworkBounds } from "../../src/certify/h1/functions/network/bounds.js";
import { layersOf } from "../../src/certify/h1/functions/network/dense-layers.js";
import { withoutCopies } from "../../src/certify/h1/functions/network/without-copies.js";
import { networkFunction } from "../../src/certify/h1/functions/network-function.js";
import { combineRows } from "../../src/kernels/linear/row-combinations.js";
import { activationNames, activationTable } from "../../src/network/activations.js";
import { compileNetwork } from "../../src/network/forward.js";
import { complex, uniformDraws } from "../support/complex-numbers.js";
import { uniformNetwork } from "../support/networks.js";

const CELLS = import.meta.env.MODE === "slow" ? 200 : 25;
const SINGULAR_AT_ZERO = ["ln", "sqrt", "reciprocal"];
const exact = intervals(60);
const nodesAt = (...points) => ({ high: Float64Array.from(points), low: new Float64Array(points.length), error: 0 });
const neuron = (activation, sources, weights, bias = 0) => ({ activation, sources, weights, bias });
const graph = (dimension, ...neurons) => ({ dimension, neurons });

/** Two layers of this activation, with a skip connection, a product and a decimal weight. */
function randomGraph(activation, draw) {
  const bias = () => (SINGULAR_AT_ZERO.includes(activation) ? draw(5, 6) : draw(-1, 1));
  // Smaller weights keep clear of the singularity, and of towers of exponentials whose size alone exceeds the allowed error.
  const reach = SINGULAR_AT_ZERO.includes(activation) || activation === "exp" ? 0.3 : 0.9;
  const reading = (...sources) =>
    neuron(
      activation,
      sources,
      sources.map(() => draw(-reach, reach)),
      bias(),
    );
  return graph(
    2,
    ...[reading(0, 1), reading(0, 1), reading(0), reading(2, 3, 4), reading(2, 3, 4), reading(1, 2, 5)],
    { sources: [6, 7], product: true },
    neuron("linear", [3, 5, 8], ["0.1", draw(-2, 2), draw(-2, 2)], 0.3),
  );
}

/** Complex numbers that also carry a real point's value, which chooses the branch of each relu. */
const continued = new Proxy(
  {},
  {
    get(_, name) {
      if (name === "max") return (a, b) => (a.real > b.real ? a : b);
      if (!(name in complex)) return undefined;
      return (...operands) => ({
        real: float64[name](...operands.map((operand) => operand.real ?? operand)),
        value: complex[name](...operands.map((operand) => operand.value ?? operand)),
      });
    },
  },
);

/** Checks one random cell, and tells whether it had a bound on its ellipse. */
function checkCell(network, modelled, draw, largestSide) {
  const cell = [draw(-1, 1), draw(-1, 1)].map((low) => [low, low + largestSide * draw(0.1, 1) ** 3]);
  const bounds = modelled.onCell(cell);
  const point = cell.map(([low, high]) => Math.min(high, Math.max(low, draw(2 * low - high, 2 * high - low))));
  const jets = new JetArithmetic(float64, 2, 1);
  const { value, gradient } = compileNetwork(network, jets)(jets.variables(point));
  for (const [index, [low, high]] of [bounds.range(), ...bounds.slopes()].entries()) {
    const truth = [value, ...gradient][index];
    expect(truth).toBeGreaterThanOrEqual(low - 1e-14);
    expect(truth).toBeLessThanOrEqual(high + 1e-14);
  }
  const axis = draw(0, 1) < 0.5 ? 0 : 1;
  const rho = 1 + 10 ** draw(-1, 1.3);
  const bound = bounds.ellipseBound(axis, rho);
  if (bound === Infinity) return false;
  const [low, high] = cell[axis];
  const forward = compileNetwork(network, continued);
  const at = (angle) => {
    const re = (low + high) / 2 + ((high - low) / 4) * (rho + 1 / rho) * Math.cos(angle);
    const im = ((high - low) / 4) * (rho - 1 / rho) * Math.sin(angle);
    return forward(point.map((real, other) => ({ real, value: other === axis ? [re, im] : [real, 0] }))).value;
  };
  for (const angle of [0, 0.8, Math.PI / 2, 2.4]) {
    expect(Math.hypot(...complex.sub(at(angle), at(angle + Math.PI)))).toBeLessThanOrEqual(2 * bound + 1e-14);
  }
  return true;
}

function expectEnclosed(network, point, allowedError) {
  const { midpoints, radii } = networkFunction(network).valuesAt(
    point.map((x) => nodesAt(x)),
    allowedError,
  );
  const truth = compileNetwork(network, exact)(point.map((x) => exact.fromNumber(x)));
  expect(exact.abs(exact.sub(truth, exact.fromNumber(midpoints[0]))).hi.toNumber()).toBeLessThanOrEqual(radii[0]);
  expect(radii[0]).toBeLessThanOrEqual(allowedError);
}

describe.each(activationNames())("a graph of %s", (activation) => {
  it("has its values, slopes and complex values within the bounds", () => {
    const draw = uniformDraws(activation);
    let analytic = 0;
    for (let count = 0; count < CELLS; count++) {
      const network = randomGraph(activation, draw);
      if (checkCell(network, networkFunction(network), draw, 0.5)) analytic++;
    }
    expect(analytic).toBeGreaterThan(CELLS * (activationTable[activation].kinks.length > 0 ? 0.3 : 0.6));
  });

  it("has its values enclosed in float64", () => {
    const draw = uniformDraws(activation);
    for (let count = 0; count < CELLS / 5; count++) {
      expectEnclosed(randomGraph(activation, draw), [draw(-1, 1), draw(-1, 1)], 1e-9);
    }
  });
});

describe("an affine form", () => {
  const square = { sources: [0, 0], product: true };
  // Each function is so simple that its form is nearly tight, and a missing term of the remainder shows at a corner.
  it.each([
    ["tanh", graph(1, neuron("tanh", [0], [1]))],
    ["tanh less its argument", graph(1, neuron("tanh", [0], [0.2]), neuron("linear", [0, 1], [-0.2, 1]))],
    ["tanh at its sharpest bend", graph(1, neuron("tanh", [0], [0.05], 0.66), neuron("linear", [0, 1], [-0.033, 1]))],
    ["exp", graph(1, neuron("exp", [0], [1]))],
    ["a product", graph(1, square)],
    ["an unshared remainder", graph(1, square, neuron("linear", [1], [-3]))],
    ["a shared remainder", graph(1, square, neuron("linear", [1], [2]), neuron("linear", [1, 2], [1, 1]))],
  ])("holds the corners and edges of its strip through %s", (_, network) => {
    const draw = uniformDraws("corners");
    const bounds = new NetworkBounds(network, layersOf(network));
    const forward = compileNetwork(network, continued);
    let worst = -Infinity;
    for (let count = 0; count < 4 * CELLS; count++) {
      const centre = draw(-1.5, 1.5);
      const width = draw(0, 1) ** 3;
      const height = draw(0, 1) ** 3;
      const { lo, hi, im } = bounds.onRegion([strip(centre - width, centre + width, height)]);
      expect(im).toBeLessThan(Infinity);
      for (const real of [centre - width, centre, centre + width]) {
        for (const imaginary of [0, height]) {
          const [x, y] = forward([{ real, value: [real, imaginary] }]).value;
          worst = Math.max(worst, lo - x, x - hi, Math.abs(y) - im);
        }
      }
    }
    expect(worst).toBeLessThan(1e-14);
  });

  it("holds the error of an activation that cancels at the centre", () => {
    // From mpmath. Float64 finds 1 + erf(-7 / sqrt(2)) to about four digits.
    const truth = -8.9586878072008e-12;
    const network = graph(1, neuron("gelu", [0], [1]));
    const { lo, hi } = new NetworkBounds(network, layersOf(network)).onRegion([strip(-7)]);
    expect(lo).toBeLessThanOrEqual(truth);
    expect(hi).toBeGreaterThanOrEqual(truth);
  });

  // tanh bends most near 0.66, where its slope is 0.665. With the linear part taken off, the quadratic terms decide.
  const bent = (sources, weights) => neuron("tanh", sources, weights, 0.66);
  it.each([
    ["two inputs", graph(2, bent([0, 1], [0.02, -0.03]), neuron("linear", [0, 1, 2], [-0.0133, 0.01995, 1]))],
    [
      "squares that cancel",
      graph(2, bent([0, 1], [0.02, 0.03]), bent([0, 1], [0.02, -0.03]), neuron("linear", [1, 2, 3], [-0.0399, 1, -1])),
    ],
    [
      "an argument with a remainder",
      graph(
        2,
        { sources: [0, 1], product: true },
        bent([0, 2], [0.02, 0.02]),
        neuron("linear", [0, 2, 3], [-0.0133, -0.0133, 1]),
      ),
    ],
    ["a cubic term", graph(2, neuron("tanh", [0, 1], [0.05, 0.001]), neuron("linear", [0, 1, 2], [-0.05, -0.001, 1]))],
  ])("holds the quadratic terms of tanh with %s", (_, network) => {
    const draw = uniformDraws("quadratic");
    const bounds = new NetworkBounds(network, layersOf(network));
    const forward = compileNetwork(network, continued);
    const pointsOf = ({ lo, hi, im }) =>
      [lo, 0, hi].flatMap((real) => [-im, 0, im].map((y) => ({ real, value: [real, y] })));
    let worst = -Infinity;
    for (let count = 0; count < CELLS; count++) {
      const region = [draw(0.1, 1), draw(0.1, 1)].map((width) => strip(-width, width, Math.max(0, draw(-1, 1))));
      const { lo, hi, im } = bounds.onRegion(region);
      expect(hi - lo).toBeLessThan(0.01);
      for (const first of pointsOf(region[0])) {
        for (const second of pointsOf(region[1])) {
          const [x, y] = forward([first, second]).value;
          worst = Math.max(worst, lo - x, x - hi, Math.abs(y) - im);
        }
      }
    }
    expect(worst).toBeLessThan(1e-14);
  });
});

describe("a network on a cell", () => {
  it.each([
    ["deep", { subnetworks: 1, widths: [12, 12, 12, 12], range: 0.7 }],
    ["a sum of sub-networks", { subnetworks: 5, widths: [4, 4, 4] }],
    ["wider than the symbols that are kept", { subnetworks: 1, widths: [520, 3, 3], range: 0.2 }],
  ])("is bounded when it is %s", (_, shape) => {
    const network = uniformNetwork({ dimension: 2, ...shape });
    const modelled = networkFunction(network);
    const draw = uniformDraws("cells");
    let analytic = 0;
    for (let count = 0; count < CELLS / 2; count++) if (checkCell(network, modelled, draw, 0.3)) analytic++;
    expect(analytic).toBeGreaterThan(CELLS / 4);
  });

  it("cancels the error of a neuron that two paths read", () => {
    const twice = [neuron("linear", [1], [1000]), neuron("linear", [1], [999])];
    const network = graph(1, neuron("tanh", [0], [1]), ...twice, neuron("linear", [2, 3], [1, -1]));
    const [low, high] = networkFunction(network)
      .onCell([[0, 1]])
      .range();
    expect(high - low).toBeLessThan(1.1);
  });

  it("has no bound on an ellipse that reaches a pole", () => {
    const bounds = networkFunction(graph(1, neuron("tanh", [0], [1]))).onCell([[-1, 1]]);
    // The pole i pi / 2 lies on the ellipse with rho = 3.433.
    expect(bounds.ellipseBound(0, 3.2)).toBeLessThan(Infinity);
    expect(bounds.ellipseBound(0, 3.44)).toBe(Infinity);
  });

  it("is analytic up to a kink and along it, and Lipschitz across it", () => {
    const hinge = [neuron("relu", [0], [2], -1), neuron("relu", [2], [3]), neuron("linear", [1, 3], [1, 1])];
    const modelled = networkFunction(graph(2, ...hinge));
    const on = (side) => modelled.onCell([side, [0, 1]]);
    expect(on([0.5, 1]).ellipseBound(0, 50)).toBeLessThan(60);
    expect(on([0, 0.5]).ellipseBound(0, 50)).toBeLessThan(1);
    expect(on([0, 1]).ellipseBound(0, 1.1)).toBe(Infinity);
    expect(on([0, 1]).ellipseBound(1, 50)).toBeLessThan(20);
    const [low, high] = on([0, 1]).slopes()[0];
    expect(low).toBeLessThanOrEqual(0);
    expect(high).toBeGreaterThanOrEqual(6);
    expect(high - low).toBeLessThan(9.1);
  });
});

describe("a network's values", () => {
  it.each([
    ["tanh", "1e8", "1.00000001"],
    ["tanh", "1e40", `1.${"0".repeat(39)}1`],
    ["gelu", "1e12", "1.000000000001"],
  ])("keep their digits when %s cancels by %s", (activation, size, nearOne) => {
    const pair = [neuron(activation, [0], [nearOne]), neuron(activation, [0], [1])];
    expectEnclosed(graph(1, ...pair, neuron("linear", [1, 2], [size, `-${size}`])), [0.7], 1e-11);
  });

  it("come in the order of the grid, over several blocks", () => {
    const counting = (length) => nodesAt(...Array.from({ length }, (_, index) => index));
    const modelled = networkFunction(graph(2, neuron("linear", [0, 1], [23, 1])));
    expect([...modelled.valuesAt([counting(17), counting(23)], 1).midpoints]).toEqual([...counting(17 * 23).high]);
  });

  it.each([1, 1e-9, 1e-30])("take in both parts of a node, and its error, when %s is allowed", (allowedError) => {
    const node = { high: Float64Array.of(1), low: Float64Array.of(2 ** -54), error: 2 ** -60 };
    const modelled = networkFunction(graph(1, neuron("linear", [0], [2 ** 40], -(2 ** 40))));
    const { midpoints, radii } = modelled.valuesAt([node], allowedError);
    expect(Math.abs(midpoints[0] - 2 ** -14) + 2 ** -20).toBeLessThanOrEqual(radii[0]);
  });

  it("are unknown where an exponential is past float64's range", () => {
    const network = graph(1, neuron("exp", [0], [1]), neuron("ln", [1], [1]));
    const { radii } = networkFunction(network).valuesAt([nodesAt(300, 2e5)], 1e-9);
    expect(radii[0]).toBeLessThan(1e-9);
    expect(radii[1]).toBe(Infinity);
  });

  it("stay wide but true after the deadline", () => {
    const pair = [neuron("sin", [0], ["1.000000000001"]), neuron("sin", [0], [1])];
    const modelled = networkFunction(graph(1, ...pair, neuron("linear", [1, 2], [1e12, -1e12])));
    const { midpoints, radii } = modelled.valuesAt([nodesAt(0.5)], 1e-11, 0);
    expect(radii[0]).toBeGreaterThan(1e-6);
    expect(Math.abs(midpoints[0] - 0.5 * Math.cos(0.5))).toBeLessThan(radii[0]);
  });

  it("are unknown where the network has none", () => {
    const { radii } = networkFunction(graph(1, neuron("ln", [0], [1]))).valuesAt([nodesAt(2, -1)], 1e-9);
    expect(radii[0]).toBeLessThan(1e-9);
    expect(radii[1]).toBe(Infinity);
  });
});

it("combines rows to the same bits before and after WebAssembly takes over", () => {
  const draw = uniformDraws("rows");
  const random = (length) => Float64Array.from({ length }, () => draw(-1, 1));
  const matrix = { rows: 37, columns: 41, entries: random(37 * 41) };
  const inputs = Array.from({ length: 41 }, (_, term) => random(501 - 3 * term));
  const expected = Array.from({ length: 37 }, (_, row) =>
    Float64Array.from({ length: 510 }, (_, index) =>
      inputs.reduce((sum, input, term) => sum + matrix.entries[41 * row + term] * (input[index] ?? 0), 0),
    ),
  );
  for (const repeats of [1, 20]) {
    const outputs = expected.map(() => random(510));
    for (let count = 0; count < repeats; count++) combineRows(matrix, inputs, outputs);
    expect(outputs).toEqual(expected);
  }
});

it("reads through neurons that only copy another", () => {
  const copy = (source) => neuron("linear", [source], [1]);
  const shifted = neuron("linear", [2], [1], 1);
  const network = graph(1, neuron("tanh", [0], [1]), copy(1), shifted, { sources: [2, 3], product: true }, copy(4));
  expect(withoutCopies(network).neurons).toHaveLength(4);
  expectEnclosed(network, [0.7], 1e-13);
});
