// Reads the network that a command is given: a network file, or an ONNX model with its data beside it.
import { realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import type { Command } from "commander";
import { InputError } from "../../core/input-error.js";
import { isOnnx, networkFileOptions, readAnyNetwork } from "../../network/files/read-any.js";
import type { AnyNetwork } from "../../network/network.js";
import { meaningOf } from "../../network/onnx/meaning.js";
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
    // Only the system knows where ".." leads after a link. Node's own functions would drop it with the link's name.
    const folder = withPath("read", modelPath, () => realpathSync.native(dirname(modelPath)));
    const path = join(folder, location);
    return withPath(`read the weights of ${modelPath} from`, path, () => {
      const destination = realpathSync.native(path);
      const folders = [folder, dirname(realpathSync.native(modelPath))];
      if (!folders.some((allowed) => isInside(allowed, destination))) throw leavesFolder(location);
      if (!statusOf(path)?.isFile())
        throw new InputError(`cannot read the weights of ${modelPath}: ${path} is not a file.`);
      return readBytes(path);
    });
  };
}

/** The network in a file whose bytes have been read. */
export function networkIn(bytes: Uint8Array, path: string, { output }: OutputFlag = {}): AnyNetwork {
  const network = readAnyNetwork(bytes, { place: path, output, readData: dataBeside(path) });
  if (isOnnx(bytes)) printMessage(`${meaningOf(network)}\n`);
  return network;
}

export const readNetworkFile = (path: string, flags?: OutputFlag): AnyNetwork =>
  networkIn(readBytes(path), path, flags);
