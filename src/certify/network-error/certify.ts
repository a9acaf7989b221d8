import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";
import { coefficientsFor } from "../../arithmetic/taylor/formats.js";
import { requireKnownOptions } from "../../core/choice.js";
import { decodeText } from "../../core/decode-text.js";
import { version } from "../../core/version.js";
import { parseSpatialFormula } from "../../formula/parse.js";
import { checkNetwork, readNetwork } from "../../network/files/read.js";
import { writeNetwork } from "../../network/files/write.js";
import { inputDimension, type Network } from "../../network/network.js";
import { outwardText } from "../outward-text.js";
import { type BoxInput, exactText, readBox } from "../search/box.js";
import type { SearchStop } from "../search/search.js";
import { type EnclosureOptions, encloseError, readEnclosureOptions } from "./error-enclosure.js";

export interface CertifyOptions extends EnclosureOptions {
  readonly target: string;
  readonly box: BoxInput;
}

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

const optionNames = ["target", "box", "ratio", "tolerance", "goal", "maxBoxes", "maxSeconds", "onProgress"];

const NORM = "max(sup |E|, sup |dE/dx1|, ..., sup |dE/dxd|) over the box, where E = network - target";

/** A rigorous two-sided enclosure of the W^{1,inf} distance from a formula of a network, or of a network file's bytes. */
export function certify(given: Network | Uint8Array, options: CertifyOptions): Certificate {
  requireKnownOptions(options ?? {}, optionNames);
  const isFile = given instanceof Uint8Array;
  const network = isFile ? readNetwork(decodeText(given)) : checkNetwork(given);
  const dimension = inputDimension(network);
  const box = readBox(options?.box, dimension);
  const target = parseSpatialFormula(options.target, { dimension, place: "--target" });
  const { ratio, tolerance, goal } = readEnclosureOptions(network, options);
  const { witness, upper, stopReason, boxes, bits, order } = encloseError(network, target, box, options);
  // Enough digits that rounding takes under a hundredth of the gap that was allowed.
  const allowed = Math.max(ratio - 1, tolerance / upper || 0);
  const digits = Math.max(6, 4 + Math.ceil(-Math.log10(allowed)));
  return {
    format: "ritzbound-certificate",
    version: 1,
    ritzbound: version,
    standing: "enclosed",
    norm: NORM,
    network: { sha256: bytesToHex(sha256(isFile ? given : utf8ToBytes(writeNetwork(network)))), dimension },
    target: options.target,
    box: box.map(([low, high]) => [exactText(low), exactText(high)]),
    error: { lower: outwardText(witness.value, digits, "down"), upper: outwardText(upper, digits, "up") },
    worst: { point: witness.point.map(exactText), part: witness.part === 0 ? "value" : `d/dx${witness.part}` },
    asked: { ratio, tolerance, ...(goal > 0 && { goal }) },
    reached: stopReason === "reached",
    stopReason,
    work: { boxes, bits, order, coefficients: coefficientsFor(bits).name },
  };
}
