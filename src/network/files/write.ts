import type { Layer, Network, Subnetwork, Weight } from "../network.js";
import { checkNetwork, FORMAT, VERSION } from "./read.js";

/** JSON.stringify drops the sign of zero. */
const weightText = (weight: Weight) => (Object.is(weight, -0) ? "-0.0" : JSON.stringify(weight));

function listText(weights: readonly Weight[]): string {
  return weights.includes(0) ? `[${weights.map(weightText).join(",")}]` : JSON.stringify(weights);
}

function layerText({ weights, biases, activation }: Layer): string {
  return `    {"weights": [${weights.map(listText).join(", ")}], "biases": ${listText(biases)}, "activation": "${activation}"}`;
}

function subnetworkText({ coefficient, layers }: Subnetwork): string {
  return `  {"coefficient": ${weightText(coefficient)}, "layers": [\n${layers.map(layerText).join(",\n")}]}`;
}

/** The network's file, one layer to a line. Reading it back gives the same bits; an invalid network is refused. */
export function writeNetwork(network: Network): string {
  const { subnetworks, metadata } = checkNetwork(network);
  const provenance = metadata ? `"metadata": ${JSON.stringify(metadata)}, ` : "";
  const body = subnetworks.map(subnetworkText).join(",\n");
  return `{"format": "${FORMAT}", "version": ${VERSION}, ${provenance}"subnetworks": [\n${body}]}\n`;
}
