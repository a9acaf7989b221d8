// Reads and checks a network. Each refusal names the place of the fault.
import { choose } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { type Place, phrase } from "../../core/phrase.js";
import {
  described,
  isMapping,
  isTooDeep,
  MOST_NESTING,
  mismatch,
  parseJson,
  readList,
  readMapping,
} from "../../core/structure.js";
import { type Activation, activationNames } from "../activations.js";
import type { Layer, Network, Subnetwork } from "../network.js";
import { isWeight, LARGEST_EXPONENT, MOST_CHARACTERS, type Weight } from "../weight.js";

export const FORMAT = "ritzbound-network";
export const VERSION = 1;

export function badWeight(place: Place, value: unknown): InputError {
  if (value === Infinity || value === -Infinity) {
    return new InputError(phrase`${place} overflows float64; write a number past 1e308 as a string, such as "1e400".`);
  }
  const expectation =
    typeof value === "string"
      ? `a decimal such as "-1.5e-30", of at most ${MOST_CHARACTERS} characters and with an exponent of at most ${LARGEST_EXPONENT} in size`
      : "a finite number or a decimal string";
  return mismatch(place, expectation, value);
}

export function readWeights(place: Place, value: unknown, length: number | undefined, reason: string): Weight[] {
  const list = readList(place, value, "numbers");
  if (length !== undefined && list.length !== length) throw mismatch(place, `a list of ${length} (${reason})`, list);
  const bad = list.findIndex((entry) => !isWeight(entry));
  if (bad >= 0) throw badWeight(phrase`${place}[${bad}]`, list[bad]);
  return list as Weight[];
}

export function readActivationName(place: Place, value: unknown): Activation {
  const activations = activationNames();
  if (typeof value !== "string") throw mismatch(place, `one of ${activations.join(", ")}`, value);
  return choose(place, value, activations);
}

function readLayer(place: Place, value: unknown, inputs: number | undefined, inputMeaning: string): Layer {
  const layer = readMapping(place, value, ["weights", "biases", "activation"]);
  let length = inputs;
  const weights = readList(phrase`${place}.weights`, layer.weights, "rows, one for each output").map((given, index) => {
    const row = readWeights(phrase`${place}.weights[${index}]`, given, length, `one weight for each ${inputMeaning}`);
    length = row.length;
    return row;
  });
  const biases = readWeights(phrase`${place}.biases`, layer.biases, weights.length, "one bias for each row of weights");
  return { weights, biases, activation: readActivationName(phrase`${place}.activation`, layer.activation) };
}

function readSubnetwork(place: Place, value: unknown, dimension: number | undefined): Subnetwork {
  const { coefficient, layers: listed } = readMapping(place, value, ["coefficient", "layers"]);
  if (!isWeight(coefficient)) throw badWeight(phrase`${place}.coefficient`, coefficient);
  let width = dimension;
  const chain = readList(phrase`${place}.layers`, listed, "layers");
  const layers = chain.map((given, index) => {
    const inputMeaning = index === 0 ? "coordinate, as in the first row" : "output of the layer before";
    const layer = readLayer(phrase`${place}.layers[${index}]`, given, width, inputMeaning);
    width = layer.biases.length;
    return layer;
  });
  if (width !== 1) throw new InputError(phrase`${place}: the last layer must have one output, got ${width}.`);
  return { coefficient, layers };
}

function checkVersion(place: Place, format: unknown, version: unknown): void {
  if (format !== FORMAT) throw mismatch(phrase`${place}: format`, `"${FORMAT}"`, format);
  if (version === VERSION) return;
  const advice = typeof version === "number" && version > VERSION ? " A newer ritzbound wrote it: upgrade." : "";
  throw new InputError(phrase`${place}: version must be ${VERSION}, got ${described(version)}.${advice}`);
}

/** Checks a network given as data, with or without the file's `format` and `version`. */
export function checkNetwork(value: unknown, place: Place = "network"): Network {
  if (isMapping(value) && "neurons" in value) {
    throw new InputError(phrase`${place} is a graph of neurons, and this needs plain chains of layers.`);
  }
  if (isMapping(value) && ("format" in value || "version" in value)) checkVersion(place, value.format, value.version);
  const { subnetworks: listed, metadata } = readMapping(place, value, ["format", "version", "subnetworks", "metadata"]);
  let dimension: number | undefined;
  const subnetworks = readList(phrase`${place}: subnetworks`, listed, "sub-networks").map((given, index) => {
    const subnetwork = readSubnetwork(phrase`${place}: subnetworks[${index}]`, given, dimension);
    dimension = subnetwork.layers[0].weights[0].length;
    return subnetwork;
  });
  if (metadata === undefined) return { subnetworks };
  if (!isMapping(metadata)) throw mismatch(phrase`${place}: metadata`, "a mapping", metadata);
  if (isTooDeep(metadata))
    throw new InputError(phrase`${place}: metadata must be nested at most ${MOST_NESTING} deep.`);
  return { subnetworks, metadata };
}

/** Reads the text of a network file; `place` names it in messages. */
export function readNetwork(text: string, place: Place = "network"): Network {
  const file = parseJson(text, place);
  if (isMapping(file)) checkVersion(place, file.format, file.version);
  return checkNetwork(file, place);
}
