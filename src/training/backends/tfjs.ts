// The TensorFlow.js backend: an independent automatic differentiation, in float32.
import type * as Tfjs from "@tensorflow/tfjs-core";
import { InputError } from "../../core/input-error.js";
import { optionName, phrase } from "../../core/phrase.js";
import {
  type ActivationKernels,
  type Architecture,
  type Backend,
  type DerivativeOrder,
  type Engine,
  type Field,
  kernelFor,
  orderOf,
  type PerPoint,
  type Term,
} from "./backend.js";
import { blocksOf } from "./terms.js";

type Tensor = Tfjs.Tensor;

/** Shapes are [m, width, points], and [m, width, d, points] for the gradient. */
interface Jets {
  value: Tensor;
  gradient?: Tensor;
  laplacian?: Tensor;
}

/** Points are taken in blocks whose tape holds about this many jet entries. */
const BLOCK_ENTRIES = 2 ** 21;

const entriesPerPoint = ({ dimension, subnetworks, hidden }: Architecture) =>
  subnetworks * (dimension + 2) * hidden.reduce((units, { width }) => units + width, dimension);

/**
 * Derivatives in x are written out and only the parameters' are automatic, because TensorFlow.js's nested `grad`
 * silently takes tanh'' as 0.
 */
function tfjsEngine(tf: typeof Tfjs, architecture: Architecture): Engine {
  const { dimension, subnetworks: m, hidden } = architecture;
  const blockSize = Math.ceil(BLOCK_ENTRIES / entriesPerPoint(architecture));
  const tensor = (data: PerPoint = 0) =>
    typeof data === "number" ? tf.scalar(data) : tf.tensor1d(Float32Array.from(data));
  const columns = (data: Float64Array) => tf.transpose(tf.reshape(tensor(data), [-1, dimension]));
  /** Each activation with its first two derivatives. */
  const activations: ActivationKernels<(z: Tensor) => [Tensor, Tensor, Tensor]> = {
    tanh: (z) => {
      const t = tf.tanh(z);
      const slope = tf.sub(1, tf.square(t));
      return [t, slope, tf.mul(-2, tf.mul(t, slope))];
    },
    relu: (z) => [tf.relu(z), tf.step(z), tf.zerosLike(z)],
    relu2: (z) => [tf.square(tf.relu(z)), tf.mul(2, tf.relu(z)), tf.mul(2, tf.step(z))],
  };

  function features(parameters: Tensor, points: Float64Array, order: DerivativeOrder): Jets {
    const count = points.length / dimension;
    const inner = tf.reshape(tf.slice(parameters, 0, parameters.size - m), [m, -1]);
    // The gradient of a broadcast matMul throws, so the input is repeated for each sub-network.
    const repeated = (input: Tensor, shape: number[]) => tf.add(tf.zeros([m, ...shape]), input);
    let value = repeated(columns(points), [dimension, count]);
    let gradient = order > 0 ? repeated(tf.expandDims(tf.eye(dimension), 2), [dimension, dimension, count]) : undefined;
    let laplacian = order > 1 ? tf.zerosLike(value) : undefined;
    let inputs = dimension;
    let offset = 0;
    for (const { width, activation } of [...hidden, { width: 1, activation: "linear" as const }]) {
      const weights = tf.reshape(tf.slice(inner, [0, offset], [m, width * inputs]), [m, width, inputs]);
      const biases = tf.expandDims(tf.slice(inner, [0, offset + width * inputs], [m, width]), 2);
      value = tf.add(tf.matMul(weights, value), biases);
      gradient &&= tf.reshape(tf.matMul(weights, tf.reshape(gradient, [m, inputs, -1])), [m, width, dimension, count]);
      laplacian &&= tf.matMul(weights, laplacian);
      offset += width * (inputs + 1);
      inputs = width;
      if (activation === "linear") continue;
      const [activated, first, second] = kernelFor("tfjs", activations, activation)(value);
      value = activated;
      if (laplacian && gradient)
        laplacian = tf.add(tf.mul(first, laplacian), tf.mul(second, tf.sum(tf.square(gradient), 2)));
      gradient &&= tf.mul(tf.expandDims(first, 2), gradient);
    }
    return { value, gradient, laplacian };
  }

  function network(parameters: Tensor, points: Float64Array, order: DerivativeOrder): Jets {
    const coefficients = tf.reshape(tf.slice(parameters, parameters.size - m, m), [1, m]);
    const sum = (part: Tensor) => tf.reshape(tf.matMul(coefficients, tf.reshape(part, [m, -1])), part.shape.slice(2));
    const { value, gradient, laplacian } = features(parameters, points, order);
    return { value: sum(value), gradient: gradient && sum(gradient), laplacian: laplacian && sum(laplacian) };
  }

  function termLoss(parameters: Tensor, { points, weight, density }: Term): Tensor {
    const { value, gradient, residual, linear } = density;
    const u = network(parameters, points, orderOf(density));
    const parts = [tf.mul(tensor(linear), u.value)];
    if (value) parts.push(tf.mul(tensor(value.scale), tf.square(tf.sub(u.value, tensor(value.target)))));
    if (gradient && u.gradient) {
      const gap = gradient.target ? tf.sub(u.gradient, columns(gradient.target)) : u.gradient;
      parts.push(tf.mul(tensor(gradient.scale), tf.sum(tf.square(gap), 0)));
    }
    if (residual && u.laplacian) {
      const gap = tf.sub(tf.sub(u.laplacian, tf.mul(tensor(residual.reaction), u.value)), tensor(residual.target));
      parts.push(tf.mul(tensor(residual.scale), tf.square(gap)));
    }
    return tf.sum(tf.mul(tensor(weight), tf.addN(parts)));
  }

  function loss(parameters: Float64Array, terms: readonly Term[], gradient?: Float64Array): number {
    let total = 0;
    gradient?.fill(0);
    for (const block of blocksOf(terms, dimension, blockSize)) {
      total += tf.tidy(() => {
        if (!gradient) return termLoss(tensor(parameters), block).dataSync()[0];
        const { value, grad } = tf.valueAndGrad((at) => termLoss(at, block))(tensor(parameters));
        for (const [index, entry] of grad.dataSync().entries()) gradient[index] += entry;
        return value.dataSync()[0];
      });
    }
    return total;
  }

  /** `functions` is how many functions `jetsOf` returns. */
  function fieldOf(
    jetsOf: typeof network,
    functions: number,
    parameters: Float64Array,
    points: Float64Array,
    order: DerivativeOrder,
  ): Field {
    const count = points.length / dimension;
    const sizes = { value: 1, gradient: order > 0 ? dimension : 0, laplacian: order > 1 ? 1 : 0 };
    const room = (size: number) => new Float64Array(functions * count * size);
    const field: Field = {
      value: room(sizes.value),
      gradient: room(sizes.gradient),
      laplacian: room(sizes.laplacian),
    };
    for (let start = 0; start < count; start += blockSize) {
      tf.tidy(() => {
        const jets = jetsOf(
          tensor(parameters),
          points.subarray(start * dimension, (start + blockSize) * dimension),
          order,
        );
        for (const key of ["value", "gradient", "laplacian"] as const) {
          const part = jets[key];
          if (!part) continue;
          const data = tf.transpose(tf.reshape(part, [functions, sizes[key], -1]), [0, 2, 1]).dataSync();
          const each = data.length / functions;
          for (let k = 0; k < functions; k++)
            field[key].set(data.subarray(k * each, (k + 1) * each), (k * count + start) * sizes[key]);
        }
      });
    }
    return field;
  }

  return {
    loss,
    lossAndGradient: loss,
    evaluate: (parameters, points, order) => fieldOf(network, 1, parameters, points, order),
    features: (parameters, points, order) => fieldOf(features, m, parameters, points, order),
    dispose: () => {},
  };
}

/** Automatic differentiation in float32, on whichever build of TensorFlow.js `load` gives. */
export function tfjsBackendOn(load: () => Promise<typeof Tfjs>): Backend {
  return {
    name: "tfjs",
    bytesNeeded: (architecture) => 64 * Math.max(BLOCK_ENTRIES, entriesPerPoint(architecture)),
    create: async (architecture) => tfjsEngine(await load(), architecture),
  };
}

export const tfjsBackend = tfjsBackendOn(async () => {
  try {
    // That file needs Node, so a browser must not load it unasked.
    const { loadTfjsNode } = await import("./tfjs-node.js");
    return loadTfjsNode() as typeof Tfjs;
  } catch (error) {
    const [reason] = String(error instanceof Error ? error.message : error).split("\n");
    throw new InputError(
      phrase`${optionName("backend", "tfjs")} needs an optional package, which did not load (${reason}). Install it with: npm install @tensorflow/tfjs-node`,
    );
  }
});
