// Measures the error against each size in turn, around the sizes that were found, and fits a power law to it.
import { mean, quantile } from "../../core/arrays.js";
import type { ProblemPlan } from "../plan/plans.js";
import { DIVERGED, LOWEST, type Rung, type Size, scaled } from "./ladder.js";
import type { SizeSearch } from "./search.js";

export interface CurvePoint {
  readonly size: number;
  /** Of the squared error over the seeds. */
  readonly median: number;
  readonly least: number;
  readonly most: number;
}

/** The squared error against one size. */
export interface Curve {
  readonly size: Size;
  /** The other two. T is below the one that was found if time was short. */
  readonly fixed: Partial<Rung>;
  readonly points: readonly CurvePoint[];
  /** The least-squares line through the medians, in logarithms: error = factor size^slope. It needs three points. */
  readonly fit?: { readonly slope: number; readonly factor: number };
  /** The power in the paper's bound on this size's own error term, and where it stands. */
  readonly theory: { readonly slope: number; readonly source: string };
  /** The power that Theorem 1's choice of this size implies. */
  readonly theorem1Slope?: number;
}

const CURVE_SEEDS = 5;
/** The points of each curve, as doublings of the size at the centre, in the order in which they are run. */
const OFFSETS: Record<Size, number[]> = {
  m: [0, -1, 1, -2, 2, -3],
  T: [-7, -6, -5, -4, -3, -2, -1, 0],
  Ns: [0, -2, -4, -1, -6, 1],
};
/** The mu of Theorem 3, by which its rate falls short of n - 1. */
const DEFAULT_RATE_LOSS = 0.1;
const FEWEST_CURVE_STEPS = 256;

/** The rungs of each curve. */
type CurveRungs = Readonly<Record<Size, readonly Rung[]>>;

function rungsAlong(size: Size, centre: Rung, highest: Rung): Rung[] {
  // Runs with more sub-networks cost the most, so that curve goes only as far as a fit needs.
  const most = size === "m" ? Math.min(highest.m, Math.max(4, 2 * centre.m)) : highest[size];
  return OFFSETS[size]
    .map((offset) => scaled(centre, size, 2 ** offset))
    .filter((rung) => rung[size] >= LOWEST[size] && rung[size] <= most);
}

/** The curves through `sizes`. Those in m and Ns take fewer steps if that is all that `affords` allows. */
export function curveRungsThrough(sizes: Rung, highest: Rung, affords: (work: number) => boolean): CurveRungs {
  for (let centre = sizes; ; centre = scaled(centre, "T", 1 / 2)) {
    const m = rungsAlong("m", centre, highest);
    const Ns = rungsAlong("Ns", centre, highest);
    // The first rung of each curve is the centre, which is not counted.
    const work = [...m.slice(1), ...Ns.slice(1)].reduce((sum, rung) => sum + CURVE_SEEDS * rung.m * rung.T, 0);
    if (centre.T <= FEWEST_CURVE_STEPS || affords(work)) return { m, Ns, T: rungsAlong("T", sizes, highest) };
  }
}

/**
 * Alternates between the curves in Ns and m, so that each has some points if time runs out. The curve in T comes last,
 * because the search's own runs hold most of it.
 */
export async function runCurves(search: SizeSearch, { m, T, Ns }: CurveRungs): Promise<void> {
  const seeds = search.seedsOf(0).slice(0, CURVE_SEEDS);
  const alternating = OFFSETS.m.flatMap((_, place) => [Ns[place], m[place]]);
  for (const rung of [...alternating, ...T]) if (rung) await search.errors(rung, seeds);
}

export function powerLaw(points: readonly Pick<CurvePoint, "size" | "median">[]): Curve["fit"] {
  const usable = points.filter(({ median }) => median > 0 && median < DIVERGED);
  if (usable.length < 3) return undefined;
  const logSizes = usable.map(({ size }) => Math.log(size));
  const logErrors = usable.map(({ median }) => Math.log(median));
  const meanSize = mean(logSizes);
  const meanError = mean(logErrors);
  const covariance = mean(logSizes.map((logSize, index) => (logSize - meanSize) * (logErrors[index] - meanError)));
  const variance = mean(logSizes.map((logSize) => (logSize - meanSize) ** 2));
  const slope = covariance / variance;
  return { slope, factor: Math.exp(meanError - slope * meanSize) };
}

export function curvesOf(
  search: SizeSearch,
  curveRungs: CurveRungs,
  dimension: number,
  smoothness: number,
  plan: ProblemPlan,
): Curve[] {
  const seeds = search.seedsOf(0).slice(0, CURVE_SEEDS);
  const rates = [
    // The theorem bounds the error itself, and the curves show its square.
    { size: "m", exponent: "C1", slope: (-2 * (smoothness - DEFAULT_RATE_LOSS - 1)) / dimension, source: "Theorem 3" },
    { size: "T", exponent: "C2", slope: -1, source: "Theorem 4" },
    { size: "Ns", exponent: "C3", slope: -1 / 2, source: "Theorem 5" },
  ] as const;
  return rates.map(({ size, exponent, slope, source }) => {
    const points = curveRungs[size]
      .map((rung) => ({ size: rung[size], errors: search.knownErrors(rung, seeds) }))
      .filter(({ errors }) => errors.length === seeds.length)
      .map(({ size, errors }) => ({
        size,
        median: quantile(errors, 0.5),
        least: Math.min(...errors),
        most: Math.max(...errors),
      }))
      .sort((a, b) => a.size - b.size);
    const { [size]: _varied, ...fixed } = curveRungs[size][0];
    // Theorem 1 takes this size to be eps^-C, so eps is the size to the power -1/C.
    const printed = plan.plans.printed?.[exponent];
    return {
      size,
      fixed,
      points,
      fit: powerLaw(points),
      theory: { slope, source },
      theorem1Slope: printed && -1 / Number(printed.value),
    };
  });
}
