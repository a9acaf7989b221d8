// Reads the network that a command is given: a network file, or an ONNX model with its data beside it.
import { realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import type { Command } from "commander";
import { InputError } from "../../core/input-error.js";
import { circuitOf, weightedNeurons } from "../../network/circuit.js";
import { isOnnx, networkFileOptions, readAnyNetwork } from "../../network/files/read-any.js";
import type { AnyNetwork } from "../../network/network.js";
import { leavesFolder, type ReadData } from "../../network/onnx/stored-tensors.js";
import { readBytes } from "./files.js";
import { addFlags } from "./flags.js";
import { statusOf, withPath } from "./paths.js";
import { printMessage } from "./standard-output.js";

export const NETWORK_ARGUMENT = "a network file, or an ONNX model";

export interface OutputFlag {
  output?: string;
}

export const addOutputFlag = (command: Command): Command => addFlags(command, { output: networkFileOptions.output });

function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return !isAbsolute(steps) && steps.split(sep)[0] !== "..";
}

/** Reads the files that a model names. A link may lead only into the model's folder, or to where the model's own does. */
export function dataBeside(modelPath: string): ReadData {
  return (location) => {
    const path = join(dirname(modelPath), location);
    return withPath(`read the weights of ${modelPath} from`, path, () => {
      const destination = realpathSync(path);
      const folders = [realpathSync(dirname(modelPath)), dirname(realpathSync(modelPath))];
      if (!folders.some((folder) => isInside(folder, destination))) throw leavesFolder(location);
      if (!statusOf(path)?.isFile())
        throw new InputError(`cannot read the weights of ${modelPath}: ${path} is not a file.`);
      return readBytes(path);
    });
  };
}

/** Which function a model stands for, since it is not quite the one that its framework runs. */
function readingOf(network: AnyNetwork, path: string): string {
  const exact = `${path} is read as the exact real function of its stored weights, from which a float32 run differs by rounding.`;
  const hasSoftplus = weightedNeurons(circuitOf(network)).some(({ activation }) => activation === "softplus");
  return hasSoftplus ? `${exact} Softplus is ln(1 + e^z) throughout, also above 20, where PyTorch takes z.` : exact;
}

/** The network in a file whose bytes have been read. */
export function networkIn(bytes: Uint8Array, path: string, { output }: OutputFlag = {}): AnyNetwork {
  const network = readAnyNetwork(bytes, { place: path, output, readData: dataBeside(path) });
  if (isOnnx(bytes)) printMessage(`${readingOf(network, path)}\n`);
  return network;
}

export const readNetworkFile = (path: string, flags?: OutputFlag): AnyNetwork =>
  networkIn(readBytes(path), path, flags);
