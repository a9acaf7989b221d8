import { Decimal } from "decimal.js";
import { expect, test } from "vitest";
import { EXPONENTIAL_ERROR, pairExponential } from "../../../src/certify/h1/functions/network/pair-exponential.js";
import { asShallowTanh, shallowTanhValues } from "../../../src/certify/h1/functions/network/shallow-tanh.js";
import { networkFunction } from "../../../src/certify/h1/functions/network-function.js";
import { indicesBelow } from "../../../src/certify/h1/polynomials/cells.js";
import { exactSum } from "../../../src/certify/h1/polynomials/pairs.js";
import { uniformDraws } from "../../support/complex-numbers.js";

const Precise = Decimal.clone({ precision: 45 });
const precise = (x) => new Precise(typeof x === "number" ? x.toPrecision(45) : x);
const neuron = (activation, sources, weights, bias = 0) => ({ activation, sources, weights, bias });
const nodesAt = (...points) => ({ high: Float64Array.from(points), low: new Float64Array(points.length), error: 0 });

function sumOf(dimension, hidden, coefficients, bias = 0) {
  const sources = hidden.map((_, index) => dimension + index);
  return { dimension, neurons: [...hidden, neuron("linear", sources, coefficients, bias)] };
}

function trueValue({ neurons }, point) {
  const values = [...point];
  for (const { activation, sources, weights, bias } of neurons) {
    const z = sources.reduce((sum, node, at) => sum.plus(precise(weights[at]).times(values[node])), precise(bias));
    values.push(activation === "tanh" ? precise(1).minus(precise(2).div(z.times(2).exp().plus(1))) : z);
  }
  return values.at(-1);
}

/** The true points lie at the far end of the nodes' errors. */
function expectEnclosed(network, nodes, { midpoints, radii }, largestRadius) {
  for (const [at, indices] of indicesBelow(nodes.map(({ high }) => high.length)).entries()) {
    const point = nodes.map(({ high, low, error }, axis) =>
      precise(high[indices[axis]]).plus(precise(low[indices[axis]])).plus(precise(error)),
    );
    expect(trueValue(network, point).minus(precise(midpoints[at])).abs().toNumber()).toBeLessThanOrEqual(radii[at]);
    expect(radii[at]).toBeLessThan(largestRadius);
  }
}

test("the exponential of a pair is within its error of decimal.js's", () => {
  const draw = uniformDraws("exponential");
  const halfway = Array.from({ length: 100 }, () => (Math.round(draw(-3000, 3000)) + draw(0.49, 0.51)) / 1024);
  const anywhere = Array.from({ length: 100 }, () => draw(-100, 100));
  for (const high of [0, -100, 100, 1e-300, 2 ** -11 - 2 ** -64, -(2 ** -11), ...halfway, ...anywhere]) {
    const x = exactSum(high, high * draw(-1, 1) * 2 ** -55);
    const found = pairExponential(x);
    const truth = precise(x.high).plus(precise(x.low)).exp();
    const error = precise(found.high).plus(precise(found.low)).div(truth).minus(1);
    expect(error.abs().toNumber()).toBeLessThanOrEqual(EXPONENTIAL_ERROR);
  }
});

test.each([
  [[3, 4], 1, 1e-15],
  [[3, 4], 1e8, 1e-12],
  [[2, 3, 2], 1e8, 1e-12],
  [[3, 4], 1e14, 1e-6],
])("a grid of %j nodes is enclosed when coefficients of %d cancel", (counts, size, largestRadius) => {
  const draw = uniformDraws(`${counts} ${size}`);
  const axes = [...counts.keys()];
  const hidden = [axes, axes.toReversed(), [1]].flatMap((sources) => {
    const weights = sources.map(() => draw(-3, 3));
    const bias = draw(-2, 2);
    const nearby = weights.map((weight) => (weight + 1 / size).toFixed(18));
    return [neuron("tanh", sources, weights, bias), neuron("tanh", sources, nearby, bias)];
  });
  const network = sumOf(counts.length, hidden, [size, -size, `${size}.1`, -size, -size, size], "0.3");
  const nodes = counts.map((count) => ({
    high: Float64Array.from({ length: count }, () => draw(-1, 1)),
    low: Float64Array.from({ length: count }, () => draw(-1e-17, 1e-17)),
    error: 0,
  }));
  expectEnclosed(network, nodes, shallowTanhValues(asShallowTanh(network), nodes), largestRadius);
});

test("the nodes' own errors are carried to the values", () => {
  const network = sumOf(2, [neuron("tanh", [0, 1], [2, 3])], [5]);
  const nodes = [0, 1].map(() => ({ ...nodesAt(0, 0.01), error: 1e-9 }));
  expectEnclosed(network, nodes, shallowTanhValues(asShallowTanh(network), nodes), 3e-8);
});

test.each([
  ["a steep neuron", sumOf(2, [neuron("tanh", [0, 1], [900, -900], 0.2)], [1])],
  ["a tiny coefficient", sumOf(2, [neuron("tanh", [0, 1], [1, 2])], [1e-200])],
  ["an input that is read twice", sumOf(2, [neuron("tanh", [0, 0], [1, 2])], [1])],
  ["a linear neuron", sumOf(2, [neuron("linear", [0, 1], [1, 2])], [1])],
  ["a second layer", sumOf(2, [neuron("tanh", [0, 1], [1, 2]), neuron("tanh", [2], [3])], [1, 1])],
])("a network with %s still gets its values", (_, network) => {
  const nodes = [nodesAt(0.5, 0.9), nodesAt(0.5, 0.7)];
  expectEnclosed(network, nodes, networkFunction(network).valuesAt(nodes, 1e-9), 1e-9);
});
