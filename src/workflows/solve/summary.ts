import { toDouble } from "../../arithmetic/exact/double.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { readInteger, readPositive } from "../../arithmetic/number-readers.js";
import type { Constants } from "../../certify/h1/inequality.js";
import { outwardText } from "../../certify/outward-text.js";
import { type SolutionErrors, solutionErrors } from "../../problems/errors.js";
import type { Problem } from "../../problems/problem.js";
import type { ErrorBound } from "./comparison.js";
import type { Evaluate } from "./sampled/residuals.js";
import type { Search, SearchSettings } from "./search.js";

export interface SearchOptions {
  /** Picks the neurons and the points; 1 by default. */
  readonly seed?: RealInput;
  /** The search stops after this long. The bound of the best network is then still computed. */
  readonly maxSeconds?: RealInput;
  /** It never changes the result. By default, one for each core. */
  readonly threads?: RealInput;
  readonly onProgress?: SearchSettings["onProgress"];
}

export const searchOptionNames = ["seed", "maxSeconds", "threads", "onProgress"] as const;

/** What the majorant says of one network. Norms are absolute, and not squared. */
export interface ErrorEstimate {
  /** An upper estimate of the H^1 error, rounded up. */
  readonly errorBound: number;
  /** A lower estimate, rounded down; 0 when no better network was at hand. */
  readonly errorAtLeast: number;
  /** False when the quadrature may have missed part of the network or of the data. The bound then shows nothing. */
  readonly reliable: boolean;
  readonly whyUnreliable?: string;
  readonly standing: "estimated";
  /** The network's own residuals, or its distance from a better network plus that one's majorant. */
  readonly boundFrom: ErrorBound["source"];
  /** The part of `errorBound` that stands for rounding in float64. */
  readonly rounding: number;
  readonly constants: Constants;
  /** Against the problem's `exact`, if it has one. Nothing else here depends on that. */
  readonly errors?: SolutionErrors;
}

const DIGITS = 3;
const MOST_THREADS = 256;

export function readSearchOptions(options: SearchOptions, usualSeconds: number): SearchSettings {
  const { seed = 1, maxSeconds = usualSeconds, threads, onProgress } = options;
  return {
    seed: readInteger("--seed", seed, 0, Number.MAX_SAFE_INTEGER),
    maxSeconds: toDouble(readPositive("--max-seconds", maxSeconds)),
    threads: threads === undefined ? undefined : readInteger("--threads", threads, 1, MOST_THREADS),
    onProgress,
  };
}

/** The assembler is slow to load, so the library's import leaves it out. */
export const openSearch = async (problem: Problem, settings: SearchSettings): Promise<Search> =>
  (await import("./search.js")).Search.open(problem, settings);

export function summarise(problem: Problem, { tools }: Search, bound: ErrorBound, evaluate: Evaluate): ErrorEstimate {
  const outward = (value: number, direction: "up" | "down") => Number(outwardText(value, DIGITS, direction));
  return {
    errorBound: outward(bound.upper, "up"),
    errorAtLeast: bound.doubt ? 0 : outward(bound.lower, "down"),
    reliable: !bound.doubt,
    ...(bound.doubt && { whyUnreliable: bound.doubt }),
    standing: "estimated",
    boundFrom: bound.source,
    rounding: outward(bound.rounding, "up"),
    constants: tools.estimator.constants,
    ...(problem.exact && { errors: solutionErrors(problem, evaluate, { seed: tools.seed }) }),
  };
}
