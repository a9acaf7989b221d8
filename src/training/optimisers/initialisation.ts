import { randomStream } from "../../core/random.js";
import { type Architecture, parameterCount } from "../../network/flat.js";

/**
 * Inner weights and biases, independent and uniform on [-range, range] (DRM Revisited, equation 9). Without a range,
 * each layer's is 1/sqrt(its inputs), as in PyTorch. Every sub-network gets the same `coefficient`.
 */
export function initialParameters(
  architecture: Architecture,
  seed: number,
  range: number | undefined,
  coefficient: number,
): Float64Array {
  const { dimension, subnetworks, hidden } = architecture;
  const parameters = new Float64Array(parameterCount(architecture)).fill(coefficient);
  const stream = randomStream(seed, "weights");
  const widths = [dimension, ...hidden.map(({ width }) => width), 1];
  let next = 0;
  for (let k = 0; k < subnetworks; k++) {
    for (let layer = 1; layer < widths.length; layer++) {
      const bound = range ?? 1 / Math.sqrt(widths[layer - 1]);
      const weightsAndBiases = widths[layer] * (widths[layer - 1] + 1);
      for (let drawn = 0; drawn < weightsAndBiases; drawn++) parameters[next++] = stream.uniform(-bound, bound);
    }
  }
  return parameters;
}
