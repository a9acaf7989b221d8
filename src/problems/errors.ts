import { requireKnownOptions } from "../core/choice.js";
import { InputError } from "../core/input-error.js";
import { randomStream } from "../core/random.js";
import { type Field, fieldOf } from "./data.js";
import type { Domain } from "./domain.js";
import type { Problem } from "./problem.js";
import { gaussInterior, type Rule, sobolInterior } from "./quadrature.js";

/** Values and gradients at points, d numbers to a point. */
export type BatchEvaluator = (points: Float64Array) => Pick<Field, "value" | "gradient">;

/** Norms of the difference from the exact solution, not squared. The H^1 norm includes the L2 part. */
export interface SolutionErrors {
  readonly l2: number;
  readonly h1: number;
  /** Over the same norm of the exact solution; null when that is 0. */
  readonly relativeL2: number | null;
  readonly relativeH1: number | null;
  /** For Gauss rules, the change from the last order but one; for Sobol points, the standard error. */
  readonly uncertainty: { readonly l2: number; readonly h1: number };
  readonly quadrature: "gauss" | "sobol";
  /** How many points the figures rest on. */
  readonly points: number;
  readonly standing: "estimated";
}

interface ErrorOptions {
  /** Picks the Sobol scramblings. */
  readonly seed?: number;
  /** About the most points in one estimate; 32,768 by default. Gauss rules stop sooner when two orders agree. */
  readonly points?: number;
}

/** The squared norms: L2 and H^1 of the error, then of the solution. */
type Squares = readonly number[];
type Estimate = Pick<SolutionErrors, "uncertainty" | "quadrature" | "points"> & { squares: Squares };

const BLOCK = 4096;
const SCRAMBLINGS = 8;
const AGREEMENT = 1e-4;
/** Twice a prime each, so that no node is one that a solver's rule of a round order has, nor the centre. */
const ORDERS = [14, 22, 34, 58, 94, 158, 262, 422, 674, 1082, 1726];
const FIRST_ORDER = [158, 34, 14];

function squaresOn({ points, weights }: Rule, exact: BatchEvaluator, evaluate: BatchEvaluator): Squares {
  const dimension = points.length / weights.length;
  let [error, slopeError, size, slopeSize] = [0, 0, 0, 0];
  for (let start = 0; start < weights.length; start += BLOCK) {
    const block = points.subarray(start * dimension, (start + BLOCK) * dimension);
    const [truth, guess] = [exact(block), evaluate(block)];
    for (let index = 0; index < truth.value.length; index++) {
      const weight = weights[start + index];
      error += weight * (guess.value[index] - truth.value[index]) ** 2;
      size += weight * truth.value[index] ** 2;
      for (let entry = index * dimension; entry < (index + 1) * dimension; entry++) {
        slopeError += weight * (guess.gradient[entry] - truth.gradient[entry]) ** 2;
        slopeSize += weight * truth.gradient[entry] ** 2;
      }
    }
  }
  return [error, error + slopeError, size, size + slopeSize];
}

function byGauss(domain: Domain, budget: number, measure: (rule: Rule) => Squares): Estimate {
  const [first, ...finer] = ORDERS.filter((order) => order >= FIRST_ORDER[domain.dimension - 1]);
  let coarse = measure(gaussInterior(domain, first));
  for (let level = 0; ; level++) {
    const rule = gaussInterior(domain, finer[level]);
    const squares = measure(rule);
    const [l2, h1] = squares.map((square, norm) => Math.abs(Math.sqrt(square) - Math.sqrt(coarse[norm])));
    const settled = [l2, h1].every(
      (change, norm) => change <= AGREEMENT * Math.sqrt(squares[norm]) + Number.EPSILON * Math.sqrt(squares[norm + 2]),
    );
    const points = rule.weights.length;
    const affordable = points * (finer[level + 1] / finer[level]) ** domain.dimension <= budget;
    if (settled || !affordable) return { squares, uncertainty: { l2, h1 }, quadrature: "gauss", points };
    coarse = squares;
  }
}

function bySobol(domain: Domain, budget: number, seed: number, measure: (rule: Rule) => Squares): Estimate {
  const stream = randomStream(seed, "error points");
  let points = 0;
  const runs = Array.from({ length: SCRAMBLINGS }, () => {
    const rule = sobolInterior(domain, budget / SCRAMBLINGS, stream);
    points += rule.weights.length;
    return measure(rule);
  });
  const mean = (of: (run: Squares) => number) => runs.reduce((sum, run) => sum + of(run), 0) / SCRAMBLINGS;
  const squares = runs[0].map((_, norm) => mean((run) => run[norm]));
  const [l2, h1] = squares.map((square, norm) => {
    const spread = square === 0 ? 0 : mean((run) => (run[norm] / square - 1) ** 2);
    // A relative error of the square is twice that of its root.
    return Math.sqrt((square * spread) / (SCRAMBLINGS - 1)) / 2;
  });
  return { squares, uncertainty: { l2, h1 }, quadrature: "sobol", points };
}

/** The L2 and H^1 errors of a function against the problem's `exact`, by quadrature on points of their own. */
export function solutionErrors(
  { domain, exact }: Pick<Problem, "domain" | "exact">,
  evaluate: BatchEvaluator,
  options: ErrorOptions = {},
): SolutionErrors {
  requireKnownOptions(options, ["seed", "points"]);
  const { seed = 0, points = 2 ** 15 } = options;
  if (!exact) throw new InputError("errors need exact, the problem's solution.");
  const truth = fieldOf(exact, "exact", domain.dimension, 1);
  const measure = (rule: Rule) => squaresOn(rule, truth, evaluate);
  const { squares, ...method } =
    domain.dimension <= FIRST_ORDER.length ? byGauss(domain, points, measure) : bySobol(domain, points, seed, measure);
  const [l2, h1, sizeL2, sizeH1] = squares.map(Math.sqrt);
  const relative = (error: number, size: number) => (size > 0 ? error / size : null);
  return {
    l2,
    h1,
    relativeL2: relative(l2, sizeL2),
    relativeH1: relative(h1, sizeH1),
    ...method,
    standing: "estimated",
  };
}
