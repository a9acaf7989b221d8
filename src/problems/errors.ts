// The L2 and H^1 errors of a function against a problem's exact solution, by quadrature.
import { seedOption, wholeNumber } from "../arithmetic/common-options.js";
import { sumOf } from "../core/arrays.js";
import { InputError } from "../core/input-error.js";
import { type OptionsOf, type OptionTable, readOptions } from "../core/options.js";
import { randomStream } from "../core/random.js";
import { fieldOf } from "./data.js";
import { type BatchEvaluator, difference, SquaredNorms } from "./h1-norm.js";
import type { Problem } from "./problem.js";
import type { Rule } from "./quadrature.js";
import { interiorRule, refine, SCRAMBLINGS, sizeOn, usesGauss } from "./quadrature-policy.js";

type Norms = Readonly<Record<"l2" | "h1", number>>;

/** Norms of the difference from the solution, not squared. The H^1 norm includes the L2 part. */
interface ErrorFigures {
  readonly l2: number;
  readonly h1: number;
  /** Over the same norm of the exact solution; null when that is 0. */
  readonly relativeL2: number | null;
  readonly relativeH1: number | null;
}

export interface SolutionErrors extends ErrorFigures {
  /** For Gauss rules, the change from the last order but one; for Sobol points, the standard error. */
  readonly uncertainty: Norms;
  readonly quadrature: "gauss" | "sobol";
  /** How many points the figures rest on. */
  readonly points: number;
  readonly standing: "estimated";
  /** Given by `judgedErrors`. The uncertainty of figures that are not reliable is infinite. */
  readonly reliable?: boolean;
  readonly whyUnreliable?: string;
}

/** Errors against the problem's true solution. `quadrature` and `points` are given if the single figures were sampled. */
export interface EnclosedErrors extends ErrorFigures, Partial<Pick<SolutionErrors, "quadrature" | "points">> {
  /** The distance from each figure to the farther end of its enclosure. */
  readonly uncertainty: Norms;
  readonly standing: "enclosed";
  readonly reliable: true;
  readonly h1AtLeast: number;
  readonly h1AtMost: number;
  readonly l2AtLeast: number;
  readonly l2AtMost: number;
  /** Why the two ends in H^1 are more than 1% apart. */
  readonly shortfall?: string;
  /** `exact` is proved not to be the solution, so no figure rests on it. */
  readonly contradictsExact?: true;
  /** For Neumann data with w = 0: the integral of h plus that of the data. The solution is that for h less this over the volume. */
  readonly balanceDefect?: { readonly lower: number; readonly upper: number };
}

/** Whether the single figure for a norm is more than the middle of a wide enclosure. */
export function isTelling(errors: SolutionErrors | EnclosedErrors, norm: keyof Norms): boolean {
  return errors.quadrature !== undefined || errors.uncertainty[norm] <= errors[norm] / 10;
}

const errorOptions = {
  /** Picks the Sobol scramblings. */
  seed: { read: seedOption.read, default: 0 },
  /** About the most points in one estimate. Gauss rules stop sooner when two orders agree. */
  points: { read: wholeNumber(1, Number.MAX_SAFE_INTEGER), default: 2 ** 15 },
} satisfies OptionTable;

export type ErrorOptions = OptionsOf<typeof errorOptions>;

/** The squared norms of the error and of the exact solution, on one rule. */
interface Measurement {
  readonly error: Norms;
  readonly solution: Norms;
  readonly points: number;
}

/** One norm of the error and of the exact solution, not squared. */
interface NormEstimate {
  readonly error: number;
  readonly solution: number;
  readonly uncertainty: number;
}

const BLOCK_POINTS = 4096;
/** Two Gauss orders agree when their errors differ by this share at most. */
const AGREEMENT = 1e-4;
/** Twice a prime each, so that no node is one that a solver's rule of a round order has, nor the centre. */
const ORDERS = [14, 22, 34, 58, 94, 158, 262, 422, 674, 1082, 1726];
const FIRST_ORDERS = [158, 34, 14] as const;

/** After the last order comes infinity, which no budget of points affords. */
const orderAfter = (order: number) => ORDERS.find((other) => other > order) ?? Infinity;

function measureOn({ points, weights }: Rule, exact: BatchEvaluator, evaluate: BatchEvaluator): Measurement {
  const dimension = points.length / weights.length;
  const error = new SquaredNorms();
  const solution = new SquaredNorms();
  for (let start = 0; start < weights.length; start += BLOCK_POINTS) {
    const end = start + BLOCK_POINTS;
    const blockPoints = points.subarray(start * dimension, end * dimension);
    const blockWeights = weights.subarray(start, end);
    const truth = exact(blockPoints);
    error.add(difference(evaluate(blockPoints), truth), blockWeights);
    solution.add(truth, blockWeights);
  }
  return { error, solution, points: weights.length };
}

function fromTwoOrders([coarse, fine]: readonly Measurement[], norm: keyof Norms): NormEstimate {
  const error = Math.sqrt(fine.error[norm]);
  return {
    error,
    solution: Math.sqrt(fine.solution[norm]),
    uncertainty: Math.abs(error - Math.sqrt(coarse.error[norm])),
  };
}

function fromScramblings(replicates: readonly Measurement[], norm: keyof Norms): NormEstimate {
  const mean = (of: (replicate: Measurement) => number) => sumOf(replicates.map(of)) / replicates.length;
  const square = mean(({ error }) => error[norm]);
  const relativeVariance = square === 0 ? 0 : mean(({ error }) => (error[norm] / square - 1) ** 2);
  return {
    error: Math.sqrt(square),
    solution: Math.sqrt(mean(({ solution }) => solution[norm])),
    // A relative error of the square is twice that of its root.
    uncertainty: Math.sqrt((square * relativeVariance) / (replicates.length - 1)) / 2,
  };
}

function ordersAgree(replicates: readonly Measurement[]): boolean {
  return (["l2", "h1"] as const).every((norm) => {
    const { error, solution, uncertainty } = fromTwoOrders(replicates, norm);
    return uncertainty <= AGREEMENT * error + Number.EPSILON * solution;
  });
}

const relativeError = ({ error, solution }: NormEstimate) => (solution > 0 ? error / solution : null);

/** The L2 and H^1 errors of a function against the problem's `exact`, by quadrature on points of their own. */
export function solutionErrors(
  { domain, exact }: Pick<Problem, "domain" | "exact">,
  evaluate: BatchEvaluator,
  options?: ErrorOptions,
): SolutionErrors {
  const { seed, points: mostPoints } = readOptions(errorOptions, options);
  if (!exact) throw new InputError("errors need exact, the problem's solution.");
  const truth = fieldOf(exact, "exact", domain.dimension, 1);
  const stream = randomStream(seed, "error points");
  const isGauss = usesGauss(domain);

  const replicates = refine<Measurement>(domain, {
    firstSize: sizeOn(domain, { gaussOrders: FIRST_ORDERS, sobolPoints: mostPoints / SCRAMBLINGS }),
    comparedOrder: orderAfter,
    measure: (size) => measureOn(interiorRule(domain, size, stream), truth, evaluate),
    nextSize(order, measured) {
      // Sobol points spend the whole budget at once.
      if (!isGauss || ordersAgree(measured)) return undefined;
      const finer = orderAfter(order);
      const nextPoints = measured[1].points * (orderAfter(finer) / finer) ** domain.dimension;
      return nextPoints <= mostPoints ? finer : undefined;
    },
  });

  const estimate = isGauss ? fromTwoOrders : fromScramblings;
  const l2 = estimate(replicates, "l2");
  const h1 = estimate(replicates, "h1");
  return {
    l2: l2.error,
    h1: h1.error,
    relativeL2: relativeError(l2),
    relativeH1: relativeError(h1),
    uncertainty: { l2: l2.uncertainty, h1: h1.uncertainty },
    quadrature: isGauss ? "gauss" : "sobol",
    points: isGauss ? replicates[1].points : sumOf(replicates.map(({ points }) => points)),
    standing: "estimated",
  };
}
