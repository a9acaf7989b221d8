import fc from "fast-check";
import { expect, test } from "vitest";
import { l1Norm } from "../../src/core/arrays.js";
import { modelOf, networkOf } from "../../src/network/model.js";
import { createEngine } from "../../src/training/backends/model-engine.js";
import { referenceBackend } from "../../src/training/backends/reference.js";
import { wasmBackend } from "../../src/training/backends/wasm/backend.js";
import { formQuadratic, quadraticLoss } from "../../src/training/losses/quadratic.js";
import { projectOntoL1Ball, projectOntoL2Ball } from "../../src/training/optimisers/projections.js";
import { largestGap, onGrid, preciseLoss, preciseSlope, randomTerm, uniforms } from "../support/training.js";

// A coarse grid makes ties and zeros common.
const vectors = fc
  .array(fc.integer({ min: -24, max: 24 }), { minLength: 1, maxLength: 40 })
  .map((list) => Float64Array.from(list, (n) => n / 8));
const radii = fc.integer({ min: 1, max: 200 }).map((n) => n / 8);
const dot = (a, b) => a.reduce((sum, entry, i) => sum + entry * b[i], 0);

test("the l1 projection is feasible, and no vertex of the ball makes an acute angle with the residual", () => {
  fc.assert(
    fc.property(vectors, radii, (start, radius) => {
      const point = start.slice();
      const active = projectOntoL1Ball(point, radius, start.slice());
      const residual = start.map((entry, i) => entry - point[i]);
      expect(active).toBe(l1Norm(start) > radius);
      expect(l1Norm(point)).toBeCloseTo(Math.min(radius, l1Norm(start)), 12);
      expect(radius * Math.max(...residual.map(Math.abs))).toBeLessThanOrEqual(dot(residual, point) + 1e-11);
    }),
    { numRuns: 1000 },
  );
});

test("the l1 projection keeps the radius when the entries dwarf it, and copes with a million ties", () => {
  const huge = Float64Array.of(1e300, -1e300, 5e299);
  projectOntoL1Ball(huge, 1, huge.slice());
  expect([...huge]).toEqual([0.5, -0.5, 0]);
  const ties = new Float64Array(2 ** 20).fill(3);
  projectOntoL1Ball(ties, 1, ties.slice());
  expect(ties.every((entry) => entry === 2 ** -20)).toBe(true);
});

test("the l2 projection is feasible and its residual is normal to the ball, at any scale", () => {
  fc.assert(
    fc.property(vectors, radii, fc.constantFrom(1, 2 ** 600, 2 ** -600), (start, radius, scale) => {
      const centre = start.toReversed();
      const scaled = start.map((entry) => entry * scale);
      projectOntoL2Ball(
        scaled,
        centre.map((entry) => entry * scale),
        radius * scale,
      );
      const offset = scaled.map((entry, i) => entry / scale - centre[i]);
      const residual = start.map((entry, i) => entry - scaled[i] / scale);
      expect(Math.hypot(...offset)).toBeLessThanOrEqual(radius + 1e-12);
      expect(dot(residual, offset)).toBeCloseTo(radius * Math.hypot(...residual), 10);
    }),
    { numRuns: 300 },
  );
});

const activation = fc.constantFrom("tanh", "relu", "relu2", "linear");
const subnetworks = fc.record({
  hidden: fc.array(fc.tuple(fc.integer({ min: 1, max: 3 }), activation), { maxLength: 2 }),
  last: fc.constantFrom("linear", "linear", "tanh"),
});
const cases = fc.record({
  shapes: fc.array(subnetworks, { minLength: 1, maxLength: 3 }),
  dimension: fc.integer({ min: 1, max: 3 }),
  order: fc.constantFrom(0, 1, 2),
  seed: fc.nat(),
});

async function withModel({ shapes, dimension, order, seed }, backend, use) {
  const draw = uniforms(seed);
  const list = (count) => [...onGrid(draw(count))];
  const layersOf = ({ hidden, last }) =>
    [...hidden, [1, last]].map(([width, activation], at) => ({
      weights: Array.from({ length: width }, () => list(hidden[at - 1]?.[0] ?? dimension)),
      biases: list(width),
      activation,
    }));
  const network = { subnetworks: shapes.map((shape) => ({ coefficient: list(1)[0], layers: layersOf(shape) })) };
  const { model, parameters } = modelOf(network, "network");
  const engine = await createEngine(backend, model, { order, threads: 1 });
  const term = randomTerm(draw, dimension, 2, order);
  const gradient = new Float64Array(parameters.length);
  const loss = engine.lossAndGradient(parameters, [term], gradient);
  await use({ network, model, parameters, engine, term, loss, gradient, direction: onGrid(draw(parameters.length)) });
  engine.dispose();
}

test.each([referenceBackend, wasmBackend])(
  "$name: gradients match 40-digit differences, also when sub-networks differ in shape",
  async (backend) => {
    const check = ({ network, model, parameters, term, loss, gradient, direction }) => {
      expect(networkOf(model, parameters)).toEqual(network);
      expect(loss).toBeCloseTo(preciseLoss(network, term).toNumber(), 10);
      expect(dot(gradient, direction)).toBeCloseTo(
        preciseSlope((at) => networkOf(model, at), parameters, direction, term),
        10,
      );
    };
    await fc.assert(
      fc.asyncProperty(cases, (drawn) => withModel(drawn, backend, check)),
      { numRuns: 25 },
    );
  },
);

test("the Gram matrix gives the loss and the coefficients' gradient that the network does", async () => {
  const check = async ({ model, parameters, engine, term, loss, gradient }) => {
    const features = (points, order) => engine.features(parameters, points, order);
    const quadratic = await formQuadratic({ size: model.subnetworks, dimension: model.dimension, features }, [term], 1);
    const slopes = new Float64Array(model.subnetworks);
    expect(quadraticLoss(quadratic, parameters.subarray(model.innerCount), slopes)).toBeCloseTo(loss, 11);
    expect(largestGap(slopes, gradient.subarray(model.innerCount))).toBeLessThan(1e-11);
  };
  await fc.assert(
    fc.asyncProperty(cases, (drawn) => withModel(drawn, referenceBackend, check)),
    { numRuns: 30 },
  );
});
