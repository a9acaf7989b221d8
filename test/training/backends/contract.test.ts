// What every backend must do. RITZBOUND_TFJS_NODE=1 runs it on the real tfjs-node in place of the pure-JS kernels.
import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import { buildSync } from "esbuild";
import { describe, expect, onTestFinished, test } from "vitest";
import { parameterCount, unflatten } from "../../../src/network/flat.js";
import { readLayers } from "../../../src/network/layers.js";
import { referenceBackend } from "../../../src/training/backends/reference.js";
import { sliceOf } from "../../../src/training/backends/terms.js";
import { tfjsBackend, tfjsBackendOn } from "../../../src/training/backends/tfjs.js";
import { wasmBackend } from "../../../src/training/backends/wasm/backend.js";
import { largestGap, onGrid, preciseLoss, preciseSlope, randomTerm, uniforms } from "../../support/training.js";

/** tfjs-core ships its gradients only as modules for a bundler. */
function bundleTensorFlow() {
  const contents = `import "@tensorflow/tfjs-backend-cpu"; import "@tensorflow/tfjs-core/dist/register_all_gradients";
    import * as tf from "@tensorflow/tfjs-core"; tf.enableProdMode(); module.exports = tf;`;
  const options = {
    bundle: true,
    platform: "node",
    mainFields: ["module", "main"],
    external: ["node-fetch"],
    write: false,
  };
  const [{ text }] = buildSync({ ...options, stdin: { contents, resolveDir: "." }, logLevel: "error" }).outputFiles;
  const module = { exports: {} };
  compileFunction(text, ["module", "require"])(module, createRequire(import.meta.url));
  return module.exports;
}
const tensorFlow = process.env.RITZBOUND_TFJS_NODE ? undefined : bundleTensorFlow();

const backends = [
  { backend: referenceBackend, tolerance: 1e-12 },
  { backend: wasmBackend, tolerance: 1e-12 },
  { backend: tensorFlow ? tfjsBackendOn(async () => tensorFlow) : tfjsBackend, tolerance: 1e-4 },
];

const shapes = [
  { dimension: 1, subnetworks: 1, layers: "1" },
  { dimension: 2, subnetworks: 3, layers: "3,2" },
  { dimension: 3, subnetworks: 2, layers: "5:relu,4:relu2,2:linear,3:tanh" },
  { dimension: 2, subnetworks: 2, layers: "" },
];

describe.each(backends)("$backend.name", ({ backend, tolerance }) => {
  async function open({ dimension, subnetworks, layers }, order) {
    const architecture = { dimension, subnetworks, hidden: layers ? readLayers(layers, "tanh") : [] };
    const engine = await backend.create(architecture, { order, threads: 1 });
    onTestFinished(() => engine.dispose());
    const draw = uniforms(dimension + order);
    const parameters = onGrid(draw(parameterCount(architecture)));
    const differentiate = (terms, on = engine) => {
      const gradient = new Float64Array(parameters.length).fill(7);
      return [on.lossAndGradient(parameters, terms, gradient), ...gradient];
    };
    return { architecture, engine, draw, parameters, differentiate };
  }
  const expectClose = (got, wanted) =>
    expect(largestGap(got, wanted)).toBeLessThan(tolerance * Math.max(1, ...Array.from(wanted, Math.abs)));

  describe.each(shapes)("d = $dimension, m = $subnetworks, layers $layers", (shape) => {
    const { dimension, subnetworks } = shape;

    test.each([0, 1, 2])("order %i: the loss and a slope are those of 40-digit arithmetic", async (order) => {
      const { architecture, engine, draw, parameters, differentiate } = await open(shape, order);
      const term = randomTerm(draw, dimension, 2, order);
      const [loss, ...gradient] = differentiate([term]);
      const direction = onGrid(draw(parameters.length));
      const precise = preciseLoss(unflatten(architecture, parameters), term).toNumber();
      expectClose(
        [loss, engine.loss(parameters, [term]), gradient.reduce((sum, entry, i) => sum + entry * direction[i], 0)],
        [precise, precise, preciseSlope((at) => unflatten(architecture, at), parameters, direction, term)],
      );
    });

    test("several terms, of any length and with rows, match the reference entry by entry", async () => {
      const { architecture, draw, differentiate } = await open(shape, 2);
      const batch = { ...randomTerm(draw, dimension, 9, 1), rows: Int32Array.of(8, 0, 3, 3) };
      const bare = {
        points: draw(33 * dimension),
        weight: 0.25,
        density: { gradient: { scale: 0.5 }, residual: { scale: 2 } },
      };
      const others = [randomTerm(draw, dimension, 71, 2), randomTerm(draw, dimension, 1, 0), bare];
      const reference = await referenceBackend.create(architecture, { order: 2 });
      expectClose(
        differentiate([batch, ...others]),
        differentiate([sliceOf(batch, dimension, 0, 4), ...others], reference),
      );
    });

    test("fields match the reference, and the features sum to the network", async () => {
      const { architecture, engine, draw, parameters } = await open(shape, 2);
      const points = draw(37 * dimension);
      const wanted = (await referenceBackend.create(architecture, { order: 2 })).evaluate(parameters, points, 2);
      const [field, features] = [engine.evaluate(parameters, points, 2), engine.features(parameters, points, 2)];
      for (const [part, values] of Object.entries(wanted)) {
        const sum = (i) =>
          parameters.slice(-subnetworks).reduce((total, c, k) => total + c * features[part][k * values.length + i], 0);
        expectClose(field[part], values);
        expectClose(
          values.map((_, i) => sum(i)),
          values,
        );
      }
      expect(engine.evaluate(parameters, points, 0).gradient).toHaveLength(0);
    });
  });

  test("the Laplacian is exact: tanh(3x + 1) has u''(0) = -5.757300076043", async () => {
    const { engine } = await open(shapes[0], 2);
    const { laplacian } = engine.evaluate(Float64Array.of(3, 1, 1, 0, 1), Float64Array.of(0), 2);
    expectClose(laplacian, [-5.757300076043]);
  });

  test("a NaN weight reaches the loss", async () => {
    const { engine, draw, parameters } = await open(shapes[1], 1);
    expect(engine.loss(parameters.with(0, NaN), [randomTerm(draw, 2, 3, 1)])).toBeNaN();
  });
});
