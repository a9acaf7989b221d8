// The certificate of a network's error: what is asked, and what is recorded.
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";
import { coefficientsFor } from "../../arithmetic/taylor/formats.js";
import { decodeText } from "../../core/decode-text.js";
import { checkedLater, type OptionsOf, type OptionTable, optionsIn, readOptions } from "../../core/options.js";
import { optionName } from "../../core/phrase.js";
import { version } from "../../core/version.js";
import { parseSpatialFormula } from "../../formula/parse.js";
import { checkNetwork, readNetwork } from "../../network/files/read.js";
import { writeNetwork } from "../../network/files/write.js";
import { inputDimension, type Network } from "../../network/network.js";
import { outwardText } from "../outward-text.js";
import { type BoxInput, exactText, readBox } from "../search/box.js";
import type { SearchStop } from "../search/search.js";
import { encloseError, enclosureOptions } from "./error-enclosure.js";

export const certifyOptions = {
  target: {
    read: checkedLater<string>(),
    placeholder: "formula",
    help: "the function that the network should approximate",
    required: true,
  },
  box: {
    read: checkedLater<BoxInput>(),
    placeholder: "ends",
    help: 'exact ends of each side, as in "[[0,1],[-1/3,2]]"; one pair serves every input',
    required: true,
  },
  ...enclosureOptions,
} satisfies OptionTable;

export type CertifyOptions = OptionsOf<typeof certifyOptions>;

export interface Certificate {
  readonly format: "ritzbound-certificate";
  readonly version: 1;
  /** The release that made it. */
  readonly ritzbound: string;
  readonly standing: "enclosed";
  readonly norm: typeof NORM;
  /** The hash is of the file's bytes or, for a network given as data, of the text that `writeNetwork` gives. */
  readonly network: { readonly sha256: string; readonly dimension: number };
  readonly target: string;
  /** Exact, as decimals or fractions. */
  readonly box: readonly (readonly [string, string])[];
  /** Rounded outward, and valid whether or not `reached`. The upper end is "Infinity" if none was found in time. */
  readonly error: { readonly lower: string; readonly upper: string };
  /** The exact point at which `part` ("value", or a derivative such as "d/dx2") of the error is at least `error.lower` in size. */
  readonly worst: { readonly point: readonly string[]; readonly part: string };
  readonly asked: { readonly ratio: number; readonly tolerance: number; readonly goal?: number };
  readonly reached: boolean;
  readonly stopReason: SearchStop;
  /** The Taylor models that were made, and the precision, order and format of the last. */
  readonly work: {
    readonly boxes: number;
    readonly bits: number;
    readonly order: number;
    readonly coefficients: string;
  };
}

const NORM = "max(sup |E|, sup |dE/dx1|, ..., sup |dE/dxd|) over the box, where E = network - target";

/** Encloses the W^{1,inf} distance between a network and a formula. The network is data, or the bytes of its file. */
export function certify(given: Network | Uint8Array, options: CertifyOptions): Certificate {
  const values = readOptions(certifyOptions, options);
  const isFile = given instanceof Uint8Array;
  const network = isFile ? readNetwork(decodeText(given)) : checkNetwork(given);
  const dimension = inputDimension(network);
  const box = readBox(values.box, dimension);
  const target = parseSpatialFormula(values.target, { dimension, place: optionName("target") });
  const outcome = encloseError(network, target, box, optionsIn(enclosureOptions, options));
  const { witness, upper, stopReason, boxes, bits, order } = outcome;
  const { ratio, tolerance, goal } = outcome.rules;
  // Enough digits that rounding takes under a hundredth of the gap that was allowed.
  const relativeGap = Math.max(ratio - 1, tolerance / upper || 0);
  const digits = Math.max(6, 4 + Math.ceil(-Math.log10(relativeGap)));
  const bytes = isFile ? given : utf8ToBytes(writeNetwork(network));
  return {
    format: "ritzbound-certificate",
    version: 1,
    ritzbound: version,
    standing: "enclosed",
    norm: NORM,
    network: { sha256: bytesToHex(sha256(bytes)), dimension },
    target: values.target,
    box: box.map(([low, high]) => [exactText(low), exactText(high)]),
    error: { lower: outwardText(witness.value, digits, "down"), upper: outwardText(upper, digits, "up") },
    worst: {
      point: witness.point.map(exactText),
      part: witness.component === 0 ? "value" : `d/dx${witness.component}`,
    },
    asked: goal > 0 ? { ratio, tolerance, goal } : { ratio, tolerance },
    reached: stopReason === "reached",
    stopReason,
    work: { boxes, bits, order, coefficients: coefficientsFor(bits).name },
  };
}
