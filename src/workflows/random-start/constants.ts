// What the theorem needs of a start at one number of steps, with the error of quadrature estimated from a second rule.
import { matrixTimesVector, sumOfSquares } from "../../kernels/linear/vectors.js";
import { type Filters, momentsOf } from "./moments.js";
import type { Population } from "./population.js";
import { dot, product, weightedSquares } from "./rows.js";
import { descentFilter, FILTER_BOUND, type Moments, remainderFilter, type StartConstants } from "./theorem.js";

/** A start with its step size, on a problem whose reference has the error `e`. */
export interface Setting extends Pick<StartConstants, "e" | "a0"> {
  readonly population: Population;
  readonly stepSize: number;
  /** The same start on a coarser rule, in the same basis. Without it the integrals are taken to be exact. */
  readonly second?: Population;
  /** A share that is added to every moment, beyond the difference of the two rules. */
  readonly margin?: number;
  /** If the population holds only some directions of the start: the trace of A on the others. */
  readonly leftOutTrace?: number;
}

function filtersAt({ population, stepSize }: Setting, steps: number): Filters {
  const { values } = population.spectrum;
  return {
    G: values.map((s) => descentFilter(s, stepSize, steps)),
    K: values.map((s) => s + 1 / (stepSize * steps)),
    c: population.coefficients(stepSize, steps),
  };
}

/** The K-norm of the change in c that this change in the load makes. */
const effectOfLoad = (change: Float64Array, { G, K }: Filters) => Math.sqrt(weightedSquares(product(G, change), K));

/**
 * What it adds to theta_q and ell_q that A and b are taken to be 0 in the directions left out. Those meet the kept ones in
 * two blocks of A, so by Cauchy and Schwarz the root of their trace counts, and not the trace itself.
 */
function leftOutErrors({ population, stepSize, leftOutTrace = 0 }: Setting, steps: number, { c }: Filters) {
  const { nodes, load, spectrum } = population;
  const share = stepSize * steps * leftOutTrace;
  const energyOfBias =
    weightedSquares(nodes.reference, nodes.energyWeights) - 2 * dot(c, load) + weightedSquares(c, spectrum.values);
  return { theta: Math.sqrt(share * (2 + share)), ell: Math.sqrt(share * Math.max(0, energyOfBias)) };
}

/** Estimates of theta_q, and of ell_q without the reference's part. */
export function quadratureErrors(setting: Setting, steps: number): { theta: number; ell: number } {
  const { population, second } = setting;
  if (!second) return { theta: 0, ell: 0 };
  const filters = filtersAt(setting, steps);
  const { K, c } = filters;
  const size = K.length;
  const gap = second.energyMatrix();
  for (const [k, s] of population.spectrum.values.entries()) gap[k * size + k] -= s;
  const relativeGap = gap.map((entry, at) => entry / Math.sqrt(K[Math.floor(at / size)] * K[at % size]));
  const drift = matrixTimesVector(gap, c).map((entry, k) => second.load[k] - population.load[k] - entry);
  const leftOut = leftOutErrors(setting, steps, filters);
  return {
    theta: Math.sqrt(sumOfSquares(relativeGap)) + leftOut.theta,
    ell: effectOfLoad(drift, filters) + leftOut.ell,
  };
}

/**
 * How far the load from h and g is from the load from v, beyond what v's error explains. The weak form makes them equal,
 * so a gap shows that the rule has missed part of the data.
 */
export function loadMismatch(setting: Setting, steps: number): number {
  const { load, dataLoad } = setting.population;
  const gap = dataLoad.map((entry, k) => entry - load[k]);
  return Math.max(0, effectOfLoad(gap, filtersAt(setting, steps)) - FILTER_BOUND * setting.e);
}

function raised(first: Moments, second: Moments, margin: number): Moments {
  const upper = (name: keyof Moments) => (1 + margin) * first[name] + Math.abs(first[name] - second[name]);
  return { V: upper("V"), S: upper("S"), Q: upper("Q"), F: upper("F"), P: upper("P") };
}

/** `expected` holds the moments of y without any margin, for the prediction. */
export function constantsAt(setting: Setting, steps: number): StartConstants & { readonly expected: Moments } {
  const { population, second, stepSize, e, a0, margin = 0 } = setting;
  const filters = filtersAt(setting, steps);
  const { K, c } = filters;
  const own = momentsOf(population, filters);
  const other = second ? momentsOf(second, filters) : own;
  const quadrature = quadratureErrors(setting, steps);
  const remainder = population.load.map((b, k) => remainderFilter(population.spectrum.values[k], stepSize, steps) * b);
  return {
    steps,
    tau: stepSize * steps,
    moments: {
      y: raised(own.y, other.y, margin),
      ell: raised(own.ell, other.ell, margin),
      theta: raised(own.theta, other.theta, margin),
    },
    expected: own.y,
    D: Math.sqrt(weightedSquares(remainder, K)),
    coefficientNorm: Math.sqrt(sumOfSquares(c)),
    coefficientEnergy: Math.sqrt(weightedSquares(c, K)),
    thetaQ: quadrature.theta,
    ellQ: quadrature.ell + FILTER_BOUND * Math.sqrt(1 + quadrature.theta) * e,
    e,
    a0,
  };
}
