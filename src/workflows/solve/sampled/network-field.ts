// The value, gradient and Laplacian of any network in float64: on the training kernels where they can run it.
import { float64 } from "../../../arithmetic/float64.js";
import { JetArithmetic } from "../../../arithmetic/jet.js";
import { chainIfPlain } from "../../../network/chain.js";
import { MOST_KERNEL_DEPTH } from "../../../network/flat.js";
import { compileNetwork } from "../../../network/forward.js";
import { modelOf } from "../../../network/model.js";
import { type AnyNetwork, inputDimension, isGraph, type Network } from "../../../network/network.js";
import { openFloat64Evaluator } from "../../../training/backends/float64-evaluation.js";
import { createEngine, loadBackend } from "../../../training/backends/model-engine.js";
import { hasKernel } from "../../../training/backends/wasm/activations.js";
import type { Evaluate } from "./residuals.js";

const fitsKernels = ({ subnetworks }: Network) =>
  subnetworks.every(
    ({ layers }) => layers.length <= MOST_KERNEL_DEPTH && layers.every(({ activation }) => hasKernel(activation)),
  );

function laplaciansOf(network: AnyNetwork): (points: Float64Array) => Float64Array {
  const dimension = inputDimension(network);
  const jets = new JetArithmetic(float64, dimension);
  const forward = compileNetwork(network, jets);
  return (points) =>
    Float64Array.from({ length: points.length / dimension }, (_, index) => {
      const point = points.subarray(index * dimension, (index + 1) * dimension);
      return forward(jets.variables([...point])).laplacian;
    });
}

/** Dispose of it afterwards. */
export async function openNetworkField(
  given: AnyNetwork,
  threads?: number,
): Promise<{ evaluate: Evaluate; dispose(): void }> {
  const network = isGraph(given) ? chainIfPlain(given) : given;
  if (!isGraph(network) && fitsKernels(network)) {
    const { model, parameters } = modelOf(network, "the network");
    const engine = await createEngine(await loadBackend("wasm"), model, { order: 2, threads });
    return { evaluate: (points) => engine.evaluate(parameters, points, 2), dispose: () => engine.dispose() };
  }
  const { evaluate, dispose } = await openFloat64Evaluator(network, "the network");
  const laplaciansAt = laplaciansOf(network);
  return {
    evaluate: (points) => ({
      ...evaluate(points),
      // It costs many times as much as the gradient, and most figures never read it.
      get laplacian() {
        return laplaciansAt(points);
      },
    }),
    dispose,
  };
}
