import { readInteger } from "../arithmetic/number-readers.js";
import { choose } from "../core/choice.js";
import { InputError, quote } from "../core/input-error.js";
import type { Place } from "../core/phrase.js";
import type { Architecture } from "./flat.js";
import { type Activation, activations } from "./network.js";

export type Hidden = Architecture["hidden"];

export const MOST_LAYERS = 1000;
export const MOST_WIDTH = 1_000_000;

export function readActivation(place: Place, given: string): Activation {
  return choose(place, String(given).replace(/\^2|\*\*2|²/, "2"), activations);
}

/** Hidden layers written as `20,20` or `10:relu,10:relu2`; a layer that names no activation has `usual`. */
export function readLayers(given: string | readonly (string | number)[], usual: Activation): Hidden {
  const text = String(given).replace(/^\s*\[|\]\s*$/g, "");
  const entries = text.split(",");
  if (entries.length > MOST_LAYERS)
    throw new InputError(`--layers may list ${MOST_LAYERS} layers, got ${entries.length}.`);
  return entries.map((entry, index) => {
    const [, width, activation] = /^(\d[\d.]*)\s*:?\s*([a-z].*)?$/i.exec(entry.trim()) ?? [];
    if (width === undefined) {
      throw new InputError(`--layers must list hidden widths, as in 20,20 or 10:relu,10:relu2, got ${quote(text)}.`);
    }
    return {
      width: readInteger(`--layers: the width of layer ${index + 1}`, width, 1, MOST_WIDTH),
      activation:
        activation === undefined ? usual : readActivation(`--layers: layer ${index + 1}'s activation`, activation),
    };
  });
}

export const layersText = (hidden: Hidden) => hidden.map(({ width, activation }) => `${width}:${activation}`).join(",");
