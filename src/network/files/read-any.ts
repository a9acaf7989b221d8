// Reads a network from the bytes of any file that holds one.
import { bytesToHex } from "@noble/hashes/utils";
import { decodeText } from "../../core/decode-text.js";
import { InputError } from "../../core/input-error.js";
import { callback, checkedLater, type OptionsOf, type OptionTable, readOptions } from "../../core/options.js";
import { optionName, type Place, phrase } from "../../core/phrase.js";
import { mismatch } from "../../core/structure.js";
import type { AnyNetwork } from "../network.js";
import { readOnnx } from "../onnx/read-onnx.js";
import type { ReadData } from "../onnx/stored-tensors.js";
import { readNetwork } from "./read.js";

export const networkFileOptions = {
  output: {
    read: checkedLater<string | number>(),
    placeholder: "which",
    help: "the output of an ONNX network that has several, by its position from 1 or by its name",
  },
  /** Gives the bytes of a file of weights that an ONNX model names, by its path from the model's folder. */
  readData: { read: callback<ReadData>() },
  /** What messages call the file. */
  place: { read: checkedLater<Place>(), default: "network" },
} satisfies OptionTable;

export type NetworkFileOptions = OptionsOf<typeof networkFileOptions>;

const PYTORCH_EXPORT = 'torch.onnx.export(model.eval(), (x,), "net.onnx")';

/** Files of weights, known by their first bytes in hexadecimal. None is opened: a pickle can run code. */
const WEIGHT_FILES = [
  // The length of its header, in eight bytes, and the header's brace.
  { start: /^.{8}0{8}7b/, kind: "a safetensors file" },
  { start: /^504b0304/, kind: "a zip archive, as .pt and .npz files are" },
  { start: /^800[2-5]/, kind: "a Python pickle, as older .pt files are" },
  { start: /^934e554d5059/, kind: "a NumPy array" },
  { start: /^89484446/, kind: "an HDF5 file" },
];

const weightFileOf = (bytes: Uint8Array) => {
  const head = bytesToHex(bytes.subarray(0, 9));
  return WEIGHT_FILES.find(({ start }) => start.test(head));
};

/** A model begins with the tag of its version, which no JSON text can. */
export const isOnnx = (bytes: Uint8Array) => bytes[0] === 0x08 && !weightFileOf(bytes);

/** Reads a network file or an ONNX model. The content tells which it is. */
export function readAnyNetwork(bytes: Uint8Array, options?: NetworkFileOptions): AnyNetwork {
  const { output, readData, place } = readOptions(networkFileOptions, options);
  if (!(bytes instanceof Uint8Array)) throw mismatch(place, "the bytes of a file, as a Uint8Array", bytes);
  if (isOnnx(bytes)) return readOnnx(bytes, place, output, readData);
  const weightFile = weightFileOf(bytes);
  if (weightFile) {
    throw new InputError(
      phrase`${place} is ${weightFile.kind}, which holds no architecture that ritzbound can read. Export the model to ONNX; in PyTorch, with a batch of points x: ${PYTORCH_EXPORT}`,
    );
  }
  const network = readNetwork(decodeText(bytes), place);
  if (output !== undefined && String(output) !== "1") {
    throw mismatch(optionName("output"), "1 for a network with one output", output);
  }
  return network;
}
