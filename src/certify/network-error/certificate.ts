// What a certificate records.
import { version } from "../../core/version.js";
import type { ProblemSource } from "../../problems/problem.js";
import { outwardText } from "../outward-text.js";
import type { SearchStop } from "../search/search.js";

export const normDefinitions = {
  w1inf: "max(sup |E|, sup |dE/dx1|, ..., sup |dE/dxd|) over the box, where E = network - target",
  sup: "sup |E| over the box, where E = network - target",
  h1: "sqrt(integral of E^2 + |grad E|^2) over the domain, where E = network - solution",
  l2: "sqrt(integral of E^2) over the domain, where E = network - solution",
  residual: "sup |h + Laplace(u) - w u| over the domain, where u = network",
} as const;

export type NormName = keyof typeof normDefinitions;

/** Decimals, rounded outward. The upper end is "Infinity" if none was found. */
export interface DecimalBounds {
  readonly lower: string;
  readonly upper: string;
}

export interface CertifiedNetwork {
  /** Of the file's bytes or, for a network given as data, of the text that `writeNetwork` gives (for a graph, its JSON). */
  readonly sha256: string;
  readonly dimension: number;
  /** For each file of weights that an ONNX model names. */
  readonly dataSha256?: Readonly<Record<string, string>>;
  /** The output that was chosen, if one was. */
  readonly output?: string;
  /** For an ONNX file: which function was certified. */
  readonly note?: string;
}

interface CommonKeys<Norm extends NormName> {
  readonly format: "ritzbound-certificate";
  readonly version: 1;
  /** The release that made it. */
  readonly ritzbound: string;
  readonly standing: "enclosed";
  readonly norm: (typeof normDefinitions)[Norm];
  readonly network: CertifiedNetwork;
}

/** What a search for a supremum found. */
export interface SupremumKeys {
  /** Valid whether or not `reached`. */
  readonly error: DecimalBounds;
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

/** The distance from a formula on a box. */
export interface Certificate extends CommonKeys<"w1inf" | "sup">, SupremumKeys {
  readonly target: string;
  /** Exact, as decimals or fractions. */
  readonly box: readonly (readonly [string, string])[];
}

export interface ResidualCertificate extends CommonKeys<"residual">, SupremumKeys {
  readonly problem: ProblemSource;
}

/** The distance from a problem's solution. */
export interface SolutionCertificate extends CommonKeys<"h1" | "l2"> {
  readonly problem: ProblemSource;
  /** Valid whether or not `reached`. */
  readonly error: DecimalBounds;
  /** Divided by the same norm of the solution. */
  readonly relativeError: DecimalBounds;
  readonly asked: { readonly ratio: number; readonly goal?: number };
  readonly reached: boolean;
  readonly stopReason: "reached" | "time" | "limit";
  /** Unless `reached`, why not. */
  readonly shortfall?: string;
  /** For an equation with `exact`: whether that formula is proved not to be the solution. */
  readonly contradictsExact?: boolean;
  /** For Neumann data with w = 0: the integral of h plus that of the data. The solution is that for h less this over the volume. */
  readonly balanceDefect?: DecimalBounds;
}

/** The answer for a problem that is sound, but whose error cannot be enclosed. */
export interface NoCertificate {
  readonly standing: "none";
  readonly reached: false;
  readonly reason: string;
}

export type ProblemCertificate = SolutionCertificate | ResidualCertificate;

export function commonKeys<Norm extends NormName>(norm: Norm, network: CertifiedNetwork): CommonKeys<Norm> {
  return {
    format: "ritzbound-certificate",
    version: 1,
    ritzbound: version,
    standing: "enclosed",
    norm: normDefinitions[norm],
    network,
  };
}

/** With enough digits that rounding takes under a hundredth of the relative gap that was allowed. */
export function decimalBounds(lower: number, upper: number, allowedGap: number): DecimalBounds {
  const digits = Math.max(6, 4 + Math.ceil(-Math.log10(allowedGap)));
  return { lower: outwardText(lower, digits, "down"), upper: outwardText(upper, digits, "up") };
}
