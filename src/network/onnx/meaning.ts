import { circuitOf, weightedNeurons } from "../circuit.js";
import type { AnyNetwork } from "../network.js";

const EXACT =
  "The network is the exact real function of its stored weights, from which a float32 run differs by rounding.";
const SOFTPLUS =
  "There is one exception: softplus is ln(1 + e^z) for every z. PyTorch's switch to z from a threshold on, a jump of under 2.1e-9, is left out even where the file stores it.";

/** Which function a model was read as, since it is not quite the one that its framework runs. */
export function meaningOf(network: AnyNetwork): string {
  const hasSoftplus = weightedNeurons(circuitOf(network)).some(({ activation }) => activation === "softplus");
  return hasSoftplus ? `${EXACT} ${SOFTPLUS}` : EXACT;
}
