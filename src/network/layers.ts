// Hidden layers as users write them, such as "10:relu,10:relu2".
import { readInteger } from "../arithmetic/number-readers.js";
import { choose } from "../core/choice.js";
import { InputError, quote } from "../core/input-error.js";
import { optionName, type Place, phrase } from "../core/phrase.js";
import { type Activation, activationNames } from "./activations.js";
import type { Architecture } from "./flat.js";

export type Hidden = Architecture["hidden"];

export const MOST_LAYERS = 1000;
export const MOST_WIDTH = 1_000_000;

export function readActivation(place: Place, given: string): Activation {
  return choose(place, String(given).replace(/\^2|\*\*2|²/, "2"), activationNames());
}

/** Hidden layers written as `20,20` or `10:relu,10:relu2`; a layer that names no activation has `usual`. */
export function readLayers(given: string | readonly (string | number)[], usual: Activation): Hidden {
  const text = String(given).replace(/^\s*\[|\]\s*$/g, "");
  const entries = text.split(",");
  const option = optionName("layers");
  if (entries.length > MOST_LAYERS) {
    throw new InputError(phrase`${option} may list ${MOST_LAYERS} layers, got ${entries.length}.`);
  }
  return entries.map((entry, index) => {
    const [, width, named] = /^(\d[\d.]*)\s*:?\s*([a-z].*)?$/i.exec(entry.trim()) ?? [];
    if (width === undefined) {
      throw new InputError(
        phrase`${option} must list hidden widths, as in 20,20 or 10:relu,10:relu2, got ${quote(text)}.`,
      );
    }
    const layer = `layer ${index + 1}`;
    return {
      width: readInteger(phrase`${option}: the width of ${layer}`, width, 1, MOST_WIDTH),
      activation: named === undefined ? usual : readActivation(phrase`${option}: ${layer}'s activation`, named),
    };
  });
}

export const layersText = (hidden: Hidden) => hidden.map(({ width, activation }) => `${width}:${activation}`).join(",");
