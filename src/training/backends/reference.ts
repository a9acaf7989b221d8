// The reference backend: float64 in plain loops, against which the others are checked.
import {
  type ActivationKernels,
  type Architecture,
  type Backend,
  type DerivativeOrder,
  type Engine,
  type Field,
  kernelFor,
  orderOf,
  type Term,
} from "./backend.js";
import { atPoint, pointCount } from "./terms.js";

/** Each activation with its first three derivatives. */
const activations: ActivationKernels<(z: number) => readonly [number, number, number, number]> = {
  tanh: (z) => {
    const t = Math.tanh(z);
    const slope = 1 - t * t;
    return [t, slope, -2 * t * slope, (6 * t * t - 2) * slope];
  },
  relu: (z) => [Math.max(z, 0), z > 0 ? 1 : 0, 0, 0],
  relu2: (z) => [Math.max(z, 0) ** 2, 2 * Math.max(z, 0), z > 0 ? 2 : 0, 0],
  linear: (z) => [z, 1, 0, 0],
};

/**
 * Jets of one sub-network at one point, and their reverse sweep. A jet is `size` numbers: the value, then the
 * gradient if the order is at least 1, then the Laplacian if it is 2.
 */
function sweeps({ dimension, hidden }: Architecture, order: DerivativeOrder) {
  const axes = order > 0 ? dimension : 0;
  const size = 1 + axes + (order === 2 ? 1 : 0);
  const laplacian = size - 1;
  const jets = (count: number) => new Float64Array(count * size);
  const input = jets(dimension);
  for (let axis = 0; axis < axes; axis++) input[axis * size + 1 + axis] = 1;
  let below = input;
  let belowAdjoint = jets(dimension);
  /** The parameters of the layers so far, and in the end of one sub-network. */
  let stride = 0;
  const layers = [...hidden, { width: 1, activation: "linear" as const }].map(({ width, activation }) => {
    const inputs = below.length / size;
    const layer = {
      width,
      inputs,
      activate: kernelFor("reference", activations, activation),
      weights: stride,
      biases: stride + width * inputs,
      // The jets before and after the activation, and the derivatives of the loss in them.
      z: jets(width),
      a: jets(width),
      adjoint: jets(width),
      below,
      belowAdjoint,
    };
    below = layer.a;
    belowAdjoint = layer.adjoint;
    stride = layer.biases + width;
    return layer;
  });
  const top = layers[layers.length - 1];

  function forward(parameters: Float64Array, k: number, points: Float64Array, point: number): Float64Array {
    for (let axis = 0; axis < dimension; axis++) input[axis * size] = points[point * dimension + axis];
    for (const { width, inputs, activate, weights, biases, below, z, a } of layers) {
      for (let unit = 0, at = 0; unit < width; unit++, at += size) {
        const row = k * stride + weights + unit * inputs;
        for (let part = 0; part < size; part++) {
          let sum = part === 0 ? parameters[k * stride + biases + unit] : 0;
          for (let from = 0; from < inputs; from++) sum += parameters[row + from] * below[from * size + part];
          z[at + part] = sum;
        }
        const [value, first, second] = activate(z[at]);
        a[at] = value;
        for (let part = 1; part < size; part++) a[at + part] = first * z[at + part];
        if (order === 2) for (let part = 1; part <= axes; part++) a[at + laplacian] += second * z[at + part] ** 2;
      }
    }
    return top.a;
  }

  /** Adds the derivative of seed . jet to `gradient`; `forward` has just run for the same sub-network. */
  function reverse(parameters: Float64Array, k: number, seed: Float64Array, gradient: Float64Array): void {
    top.adjoint.set(seed);
    for (let index = layers.length - 1; index >= 0; index--) {
      const { width, inputs, activate, weights, biases, below, belowAdjoint, z, adjoint } = layers[index];
      belowAdjoint.fill(0);
      for (let unit = 0, at = 0; unit < width; unit++, at += size) {
        const [, first, second, third] = activate(z[at]);
        const laplacianAdjoint = order === 2 ? adjoint[at + laplacian] : 0;
        adjoint[at] *= first;
        for (let part = 1; part < size; part++) {
          adjoint[at] += second * z[at + part] * adjoint[at + part];
          adjoint[at + part] *= first;
          if (part > axes) continue;
          adjoint[at] += third * z[at + part] ** 2 * laplacianAdjoint;
          adjoint[at + part] += 2 * second * z[at + part] * laplacianAdjoint;
        }
        const row = k * stride + weights + unit * inputs;
        gradient[k * stride + biases + unit] += adjoint[at];
        for (let from = 0; from < inputs; from++) {
          for (let part = 0; part < size; part++) {
            gradient[row + from] += adjoint[at + part] * below[from * size + part];
            belowAdjoint[from * size + part] += adjoint[at + part] * parameters[row + from];
          }
        }
      }
    }
  }
  return { size, stride, forward, reverse };
}

/** The weighted density at the jet `u`; its derivative in the jet goes to `adjoint`. */
function densityAt(
  { weight, density }: Term,
  point: number,
  dimension: number,
  u: Float64Array,
  adjoint: Float64Array,
): number {
  const { value, gradient, residual, linear } = density;
  const mass = atPoint(weight, point);
  let sum = mass * atPoint(linear, point) * u[0];
  adjoint.fill(0);
  adjoint[0] = mass * atPoint(linear, point);
  const addSquare = (part: number, scale: number, gap: number) => {
    sum += mass * scale * gap * gap;
    adjoint[part] += 2 * mass * scale * gap;
  };
  if (value) addSquare(0, atPoint(value.scale, point), u[0] - atPoint(value.target, point));
  if (gradient) {
    for (let axis = 0; axis < dimension; axis++) {
      addSquare(
        1 + axis,
        atPoint(gradient.scale, point),
        u[1 + axis] - atPoint(gradient.target, point * dimension + axis),
      );
    }
  }
  if (residual) {
    const reaction = atPoint(residual.reaction, point);
    addSquare(
      1 + dimension,
      atPoint(residual.scale, point),
      u[1 + dimension] - reaction * u[0] - atPoint(residual.target, point),
    );
    adjoint[0] -= reaction * adjoint[1 + dimension];
  }
  return sum;
}

function referenceEngine(architecture: Architecture): Engine {
  const { dimension, subnetworks } = architecture;
  const byOrder = ([0, 1, 2] as const).map((order) => sweeps(architecture, order));
  const firstCoefficient = subnetworks * byOrder[0].stride;

  function sumAt(order: DerivativeOrder, parameters: Float64Array, points: Float64Array, point: number): Float64Array {
    const u = new Float64Array(byOrder[order].size);
    for (let k = 0; k < subnetworks; k++) {
      const jet = byOrder[order].forward(parameters, k, points, point);
      for (let part = 0; part < u.length; part++) u[part] += parameters[firstCoefficient + k] * jet[part];
    }
    return u;
  }

  function loss(parameters: Float64Array, terms: readonly Term[], gradient?: Float64Array): number {
    let total = 0;
    gradient?.fill(0);
    for (const term of terms) {
      const order = orderOf(term.density);
      const { size, forward, reverse } = byOrder[order];
      const adjoint = new Float64Array(size);
      const seed = new Float64Array(size);
      for (let row = 0; row < pointCount(term, dimension); row++) {
        const point = term.rows ? term.rows[row] : row;
        total += densityAt(term, point, dimension, sumAt(order, parameters, term.points, point), adjoint);
        if (!gradient) continue;
        for (let k = 0; k < subnetworks; k++) {
          const jet = forward(parameters, k, term.points, point);
          for (let part = 0; part < size; part++) {
            gradient[firstCoefficient + k] += adjoint[part] * jet[part];
            seed[part] = adjoint[part] * parameters[firstCoefficient + k];
          }
          reverse(parameters, k, seed, gradient);
        }
      }
    }
    return total;
  }

  function field(count: number, order: DerivativeOrder, jetAt: (entry: number) => Float64Array): Field {
    const value = new Float64Array(count);
    const gradient = new Float64Array(order > 0 ? count * dimension : 0);
    const laplacian = new Float64Array(order > 1 ? count : 0);
    for (let entry = 0; entry < count; entry++) {
      const jet = jetAt(entry);
      value[entry] = jet[0];
      if (order > 0) gradient.set(jet.subarray(1, 1 + dimension), entry * dimension);
      if (order > 1) laplacian[entry] = jet[1 + dimension];
    }
    return { value, gradient, laplacian };
  }

  return {
    loss,
    lossAndGradient: loss,
    evaluate: (parameters, points, order) =>
      field(points.length / dimension, order, (point) => sumAt(order, parameters, points, point)),
    features: (parameters, points, order) => {
      const count = points.length / dimension;
      return field(subnetworks * count, order, (entry) =>
        byOrder[order].forward(parameters, Math.floor(entry / count), points, entry % count),
      );
    },
    dispose: () => {},
  };
}

/** Plain loops, one point and one sub-network at a time: slow, and short enough to check by eye. */
export const referenceBackend: Backend = {
  name: "reference",
  bytesNeeded: ({ dimension, hidden }) =>
    72 * (dimension + 2) * hidden.reduce((units, { width }) => units + width, dimension),
  create: async (architecture) => referenceEngine(architecture),
};
