// What the contract suite cannot see: tiles, blocks, rounds, tapes and threads. Expected values are the reference's.
import { setFlagsFromString } from "node:v8";
import { describe, expect, onTestFinished, test } from "vitest";
import { canWidenVectors } from "../../../scripts/node-flags.mjs";
import { InputError } from "../../../src/core/input-error.js";
import { parameterCount } from "../../../src/network/flat.js";
import { referenceBackend } from "../../../src/training/backends/reference.js";
import { wasmBackend } from "../../../src/training/backends/wasm/backend.js";
import { largestGap, randomTerm, uniforms } from "../../support/training.js";

function architectureOf(dimension, subnetworks, layers) {
  const hidden = (layers.match(/\d+ \w+/g) ?? []).map((layer) => layer.split(" "));
  return {
    dimension,
    subnetworks,
    hidden: hidden.map(([width, activation]) => ({ width: Number(width), activation })),
  };
}

async function engineFor(architecture, options, backend = wasmBackend) {
  const engine = await backend.create(architecture, { threads: 1, ...options });
  onTestFinished(() => engine.dispose());
  return engine;
}

/** The loss, then the gradient. */
function sums(engine, parameters, terms) {
  const result = new Float64Array(1 + parameters.length).fill(NaN);
  result[0] = engine.lossAndGradient(parameters, terms, result.subarray(1));
  return result;
}

function expectClose(actual, expected) {
  const size = expected.reduce((most, entry) => Math.max(most, Math.abs(entry)), 0);
  expect(largestGap(actual, expected)).toBeLessThanOrEqual(1e-12 * size);
}

const boundaryTerm = (draw, dimension, count) => ({
  points: draw(count * dimension),
  weight: 0.5,
  density: { linear: draw(count) },
});

const MANY_WIDTHS = Array.from({ length: 14 }, (_, index) => `${3 + index} tanh`).join(", ");

describe("agreement with the reference", () => {
  test.each([
    ["no hidden layer", 3, 2, "", 70, {}],
    ["one hidden layer", 6, 2, "5 tanh", 70, {}],
    ["one hidden layer of relu2", 2, 1, "3 relu2", 11, {}],
    ["widths that fill no tile", 5, 2, "1 tanh, 7 relu2, 3 linear, 6 relu, 5 relu2", 67, {}],
    ["wide layers, which are mirrored", 2, 2, "35 tanh, 41 tanh, 18 relu", 9, {}],
    ["100 dimensions", 100, 1, "17 tanh, 2 tanh", 3, {}],
    ["code too long for one call of the assembler", 2, 1, MANY_WIDTHS, 5, {}],
    ["no fused multiply-add", 2, 3, "4 tanh, 5 tanh", 20, { fused: false }],
  ])("%s", async (_, dimension, subnetworks, layers, count, options) => {
    const architecture = architectureOf(dimension, subnetworks, layers);
    const wasm = await engineFor(architecture, { order: 2, ...options });
    const reference = await engineFor(architecture, { order: 2 }, referenceBackend);
    const draw = uniforms(1);
    const parameters = draw(parameterCount(architecture), -0.5, 0.7);
    const terms = [0, 1, 2].map((order) => randomTerm(draw, dimension, count, order));
    const residualOnly = { ...terms[2], density: { residual: terms[2].density.residual } };
    for (const term of [...terms, residualOnly, boundaryTerm(draw, dimension, count)]) {
      const expected = sums(reference, parameters, [term]);
      expectClose(sums(wasm, parameters, [term]), expected);
      expectClose([wasm.loss(parameters, [term])], [expected[0]]);
    }
    const [ours, theirs] = [wasm, reference].map((engine) => engine.features(parameters, terms[0].points, 2));
    for (const part of ["value", "gradient", "laplacian"]) expectClose(ours[part], theirs[part]);
  });

  test("more points than one round stages, between empty terms", async () => {
    const architecture = architectureOf(1, 2, "1 tanh");
    const wasm = await engineFor(architecture, { order: 1 });
    const reference = await engineFor(architecture, { order: 1 }, referenceBackend);
    const draw = uniforms(2);
    const parameters = draw(parameterCount(architecture));
    const [empty, large] = [0, 33_001].map((count) => randomTerm(draw, 1, count, 1));
    expectClose(sums(wasm, parameters, [empty, large, empty]), sums(reference, parameters, [large]));
    const batch = { ...large, rows: new Int32Array(33_000).map((_, index) => (7 * index) % 33_001) };
    const small = randomTerm(draw, 1, 70, 0);
    expectClose(sums(wasm, parameters, [small, batch, small]), sums(reference, parameters, [small, batch, small]));
    expect(sums(wasm, parameters, [empty]).every((entry) => entry === 0)).toBe(true);
    const [ours, theirs] = [wasm, reference].map((engine) => engine.features(parameters, large.points, 1));
    expectClose(ours.gradient, theirs.gradient);
  });
});

describe("the same bits", () => {
  const architecture = architectureOf(2, 24, "8 tanh, 7 tanh");
  const draw = uniforms(3);
  const parameters = draw(parameterCount(architecture));
  const terms = [randomTerm(draw, 2, 1500, 1), randomTerm(draw, 2, 300, 2), boundaryTerm(draw, 2, 700)];
  const expected = async () => sums(await engineFor(architecture, { order: 2 }), parameters, terms);

  test.each([2, 5])("on %i threads, before and after the workers join", async (threads) => {
    const [engine, alone] = [await engineFor(architecture, { order: 2, threads }), await expected()];
    for (let round = 0; round < 30; round++) expect(largestGap(sums(engine, parameters, terms), alone)).toBe(0);
  });

  test.each([0, 100_000])("with %i bytes for tapes, when forward passes are repeated", async (tapeBytes) => {
    expect(sums(await engineFor(architecture, { order: 2, tapeBytes }), parameters, terms)).toEqual(await expected());
  });

  test("in memory that a smaller engine left full of NaN", async () => {
    const smaller = architectureOf(2, 20, "8 tanh, 7 tanh");
    const earlier = await engineFor(smaller, { order: 2, threads: 2 });
    const poison = new Float64Array(parameterCount(smaller)).fill(NaN);
    sums(earlier, poison, terms);
    earlier.dispose();
    expect(sums(await engineFor(architecture, { order: 2, threads: 2 }), parameters, terms)).toEqual(await expected());
    expect(() => earlier.loss(poison, terms)).toThrow(/disposed/);
  });
});

describe("wide and narrow tiles give the same bits", () => {
  /** Where V8 has 256-bit vectors, the narrow tiles run without them. .ci/wide-vectors makes sure that the wide ones use them. */
  async function resultsWith(wide, architecture, fused) {
    if (canWidenVectors) setFlagsFromString(`--${wide ? "" : "no-"}experimental-wasm-revectorize`);
    const engine = await engineFor(architecture, { order: 2, wide, fused });
    const { dimension } = architecture;
    const draw = uniforms(4);
    const parameters = draw(parameterCount(architecture), -0.5, 0.7);
    const terms = [0, 1, 2].map((order) => randomTerm(draw, dimension, 75, order));
    const residualOnly = { ...terms[2], density: { residual: terms[2].density.residual } };
    const losses = [...terms, residualOnly].map((term) => sums(engine, parameters, [term]));
    return { losses, field: engine.evaluate(parameters, terms[0].points, 2) };
  }

  test.each([
    ["no hidden layer", 4, "", true],
    ["every activation", 2, "7 relu2, 5 relu, 3 linear, 6 tanh", true],
    ["wide layers in many dimensions", 7, "34 tanh, 17 tanh", true],
    ["no fused multiply-add", 3, "9 tanh, 4 tanh", false],
  ])("%s", async (_, dimension, layers, fused) => {
    const architecture = architectureOf(dimension, 2, layers);
    const narrow = await resultsWith(false, architecture, fused);
    expect(await resultsWith(true, architecture, fused)).toEqual(narrow);
  });
});

test.each(["tanh", "relu", "relu2"])("%s hides neither a NaN coordinate nor an overflow", async (activation) => {
  const engine = await engineFor(architectureOf(1, 1, `1 ${activation}`), { order: 0 });
  const at = (x) => [{ points: Float64Array.of(0.5, x), weight: 1, density: { value: { scale: 1 } } }];
  expect(engine.loss(Float64Array.of(1, 0, 1, 0, 1), at(NaN))).toBeNaN();
  expect(Number.isFinite(engine.loss(Float64Array.of(1, 0, 1e200, 0, 1), at(1)))).toBe(false);
});

test("data that stop short of the points are refused, not made up from an earlier call", async () => {
  const engine = await engineFor(architectureOf(1, 1, ""), { order: 0 });
  const term = { points: Float64Array.of(1, 2), weight: 1, density: { linear: Float64Array.of(1) } };
  expect(() => engine.loss(Float64Array.of(1, 0, 1), [term])).toThrow(/fewer data than points/);
});

describe("memory", () => {
  test("4096 sub-networks need under 200 MB on two threads, whatever the number of points", () => {
    const architecture = architectureOf(3, 4096, "8 tanh, 8 tanh, 8 tanh");
    expect(wasmBackend.bytesNeeded(architecture, { order: 1, threads: 2 }, 1e9)).toBeLessThan(200e6);
  });

  test("a network past the address space is refused", async () => {
    const creation = wasmBackend.create(architectureOf(2, 200, "1000 tanh, 1000 tanh"), { order: 1 });
    await expect(creation).rejects.toThrow(InputError);
  });
});
