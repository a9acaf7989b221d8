// What a construction is before its weights are rounded, and the parts of its result.
import type { Rational } from "../arithmetic/exact/rational.js";
import type { Quantity } from "../arithmetic/reals/quantity.js";
import type { Citation } from "../core/citation.js";
import type { Standing } from "../core/standing.js";
import type { Network } from "../network/network.js";
import type { WeightedChain } from "./rounding.js";

export const variants = ["paper", "sharp"] as const;

export type Variant = (typeof variants)[number];

/** Told what share of a long certificate is done. */
export type OnShareDone = (share: number) => void;

/** Decimals, rounded outward. */
export interface ErrorEnclosure {
  readonly lower: string;
  readonly upper: string;
}

/** What a lemma says of the W^{1,inf} error of the network with unrounded weights. */
export interface AnalyticBound {
  /** Rounded up. */
  readonly value: string;
  readonly standing: Standing;
  readonly source: Citation;
  /** The entries of the catalogue that give it, and their inputs. */
  readonly entries: readonly { readonly id: string; readonly inputs: Readonly<Record<string, string>> }[];
}

export interface Sizes {
  readonly subnetworks: number;
  readonly width: number;
  /** Affine maps in a chain. */
  readonly depth: number;
  readonly largestWeight: Quantity;
}

/** What the constructor chose. */
export interface ConstructionChoices {
  readonly step: string;
  readonly identityStep?: string;
  readonly x0: string;
  readonly grid?: number;
  readonly steepness?: number;
  /** The grid from which the analytic bound alone gives eps. */
  readonly aPrioriGrid?: Quantity;
}

/** A construction before its weights are rounded and its error is certified. */
export interface Blueprint {
  readonly terms: readonly WeightedChain[];
  /** With so many significant digits, rounding is far below the error. */
  readonly digits: number;
  readonly target: string;
  /** The domain is this interval along every axis. */
  readonly interval: readonly [Rational, Rational];
  readonly choices: ConstructionChoices;
  readonly promised: Sizes;
  readonly bound: AnalyticBound;
  /** Certifies a rounding of `terms` that is too large to be certified whole. */
  readonly encloseInParts?: (network: Network, onProgress?: OnShareDone) => ErrorEnclosure;
  /** The error may be exactly zero, so a gap this small ends the certificate whatever its ratio. */
  readonly tolerance?: Rational;
  /** It trades accuracy for weights that float64 can evaluate. If they are still too large, it is skipped. */
  readonly onlyForFloat64?: boolean;
  /** The next attempt, after this one was certified only to `upper`. */
  readonly finer: (upper: Rational) => Blueprint;
}
