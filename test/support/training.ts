import { readFileSync } from "node:fs";
import { intervals } from "../../src/arithmetic/intervals/interval-arithmetic.js";
import { JetArithmetic } from "../../src/arithmetic/jet.js";
import { randomStream } from "../../src/core/random.js";
import { flatten } from "../../src/network/flat.js";
import { compileNetwork } from "../../src/network/forward.js";
import { readProblem } from "../../src/problems/read.js";

export const fixturePath = (name) => `test/fixtures/${name}`;
export const fixture = (name) => JSON.parse(readFileSync(fixturePath(name), "utf8"));
export const problemAt = (path) => readProblem(readFileSync(path, "utf8"));
export const weightsOf = (network) => flatten(network).parameters;

export function largestGap(a, b) {
  if (a.length !== b.length) return Infinity;
  return Array.from(a).reduce((most, entry, i) => Math.max(most, Math.abs(entry - b[i])), 0);
}

export function uniforms(seed) {
  const stream = randomStream(seed, "test");
  return (count, low = -1, high = 1) => new Float64Array(count).map(() => stream.uniform(low, high));
}

/** A term with every part that the order allows, and random data. */
export function randomTerm(draw, dimension, count, order) {
  const density = {
    linear: draw(count),
    value: { scale: draw(count, 0, 1), target: draw(count) },
    gradient: order > 0 ? { scale: draw(count, 0, 1), target: draw(count * dimension) } : undefined,
    residual: order > 1 ? { scale: draw(count, 0, 1), reaction: draw(count), target: draw(count) } : undefined,
  };
  return { points: draw(count * dimension), weight: draw(count, 0, 1), density };
}

const exact = intervals(40);

/** The loss of a `randomTerm` to 40 digits, by the generic forward pass over jets. It shares no code with a backend. */
export function preciseLoss(network, { points, weight, density: { linear, value, gradient, residual } }) {
  const dimension = points.length / weight.length;
  const jets = new JetArithmetic(exact, dimension, 2);
  const forward = compileNetwork(network, jets);
  const of = (number) => exact.fromNumber(number);
  let total = of(0);
  for (let i = 0; i < weight.length; i++) {
    const u = forward(jets.variables(Array.from(points.subarray(i * dimension, (i + 1) * dimension), of)));
    const square = (scale, left, target) => exact.mul(of(scale[i]), exact.powInt(exact.sub(left, of(target)), 2));
    const parts = [exact.mul(of(linear[i]), u.value), square(value.scale, u.value, value.target[i])];
    if (gradient)
      parts.push(
        ...u.gradient.map((slope, axis) => square(gradient.scale, slope, gradient.target[i * dimension + axis])),
      );
    if (residual)
      parts.push(
        square(
          residual.scale,
          exact.sub(u.laplacian, exact.mul(of(residual.reaction[i]), u.value)),
          residual.target[i],
        ),
      );
    for (const part of parts) total = exact.add(total, exact.mul(of(weight[i]), part));
  }
  return total.lo;
}

/** A central difference over a step of 2^-40, which float64 parameters on a grid of 2^-12 take exactly. */
export function preciseSlope(networkAt, parameters, direction, term) {
  const step = 2 ** -40;
  const at = (sign) => preciseLoss(networkAt(parameters.map((entry, i) => entry + sign * step * direction[i])), term);
  return at(1).minus(at(-1)).toNumber() / (2 * step);
}

export const onGrid = (numbers) => numbers.map((entry) => Math.round(entry * 4096) / 4096);

const replay = fixturePath("pgd-replay");
/** The command whose result JAX computed, in pgd-replay/expected.json. */
export const replayLine = `train ${replay}/problem.yaml --init ${replay}/init.json --points ${replay}/points.json ${fixture("pgd-replay/expected.json").flags}`;
