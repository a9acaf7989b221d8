// The theorem of docs/derivations/random-start.md, in its letters: from the moments of one start to a bound on the error.

/** The step size is at most this over the largest eigenvalue of A. */
export const STEP_FACTOR = 0.66;
/** It bounds (s + 1/tau) G(s), from `FEWEST_STEPS` steps on. */
export const FILTER_BOUND = 1.31;
export const FEWEST_STEPS = 100;
/** Past this, rounding in float64 is no longer small beside 1/tau. */
export const MOST_STEPS = 1e11;
const LARGEST_THETA = 0.5;

/** Shares of the failure probability, for y, ell and theta. */
export type Split = readonly [y: number, ell: number, theta: number];

const SPLITS: readonly Split[] = [
  [0.8, 0.1, 0.1],
  [0.4, 0.2, 0.4],
  [0.1, 0.1, 0.8],
];

/** For a centred vector X with covariance C, and a fixed f: bounds on tr C, tr C^2, E|X|^4, |f|^2 and f'Cf. */
export type Moments = Readonly<Record<"V" | "S" | "Q" | "F" | "P", number>>;

export type MomentsByTerm = Readonly<Record<"y" | "ell" | "theta", Moments>>;

/** All that the theorem needs to know of a start, at one number of steps. */
export interface StartConstants {
  readonly steps: number;
  /** The step size times the steps. */
  readonly tau: number;
  readonly moments: MomentsByTerm;
  readonly D: number;
  /** The Euclidean norm and the K-norm of c, the coefficients after descent without sampling. */
  readonly coefficientNorm: number;
  readonly coefficientEnergy: number;
  /** What quadrature, and for `ellQ` the reference too, adds to theta and to ell. */
  readonly thetaQ: number;
  readonly ellQ: number;
  /** The reference's error in the energy norm. */
  readonly e: number;
  /** The lesser of 1 and the infimum of w. */
  readonly a0: number;
}

/** E bounds the H^1 error, not squared, and Z every iterate's Euclidean norm. Both are Infinity if theta is too large. */
export type ErrorBound = Readonly<Record<"y" | "ell" | "theta" | "R" | "E" | "Z", number>>;

/** G(s): what descent from zero makes of a unit load along an eigenvector with eigenvalue s. */
export function descentFilter(s: number, stepSize: number, steps: number): number {
  const rate = stepSize * s;
  // Rounding leaves some eigenvalues just below 0.
  if (rate <= 0) return stepSize * steps;
  return rate < 1 ? -Math.expm1(steps * Math.log1p(-rate)) / s : (1 - (1 - rate) ** steps) / s;
}

/** rho(s). Its formula cancels near 0, where its value at 0 is an upper bound. */
export function remainderFilter(s: number, stepSize: number, steps: number): number {
  const tau = stepSize * steps;
  if (tau * s < 1e-4) return (tau + stepSize) / 2;
  const G = descentFilter(s, stepSize, steps);
  return (G - tau * (1 - s * G)) / (tau * s);
}

/** The lemma: |f + the mean of N copies of X|^2 is at most this, except with probability xi. */
export function tail({ V, S, Q, F, P }: Moments, N: number, xi: number): number {
  const ofOnePoint = 2 * Math.sqrt(P) + Math.sqrt(Q) / N;
  const variance = (ofOnePoint * ofOnePoint) / N + (2 * S) / (N * N);
  return F + V / N + Math.sqrt((1 / xi - 1) * variance);
}

/** R, which bounds what is not linear in the sampling error. */
export function remainderBound(theta: number, ell: number, D: number): number {
  return (FILTER_BOUND * theta * (ell + D)) / (1 - theta);
}

export function boundAtSplit(constants: StartConstants, samples: number, failure: number, split: Split): ErrorBound {
  const { steps, tau, moments, D, coefficientNorm, thetaQ, ellQ, e, a0 } = constants;
  const y = Math.sqrt(tail(moments.y, samples, split[0] * failure));
  const ell = Math.sqrt(tail(moments.ell, samples, split[1] * failure)) + ellQ;
  const theta = Math.sqrt(tail(moments.theta, samples, split[2] * failure)) + thetaQ;
  const applies = theta <= LARGEST_THETA && steps >= FEWEST_STEPS;
  const R = applies ? remainderBound(theta, ell, D) : Infinity;
  const E = y + (e + Math.sqrt(1 + thetaQ) * (ellQ + R)) / Math.sqrt(a0);
  return { y, ell, theta, R, E, Z: coefficientNorm + Math.sqrt(tau) * (ell + R) };
}

/** The theorem at the best of a few splits. The choice does not see the sample, so it costs no probability. */
export function errorBound(constants: StartConstants, samples: number, failure: number): ErrorBound {
  const bounds = SPLITS.map((split) => boundAtSplit(constants, samples, failure, split));
  return bounds.reduce((best, bound) => (bound.E < best.E ? bound : best));
}

/** The mean and the standard deviation of the squared H^1 error, to first order in the sampling error. It is no bound. */
export function prediction({ V, S, F, P }: Moments, samples: number): { mean: number; deviation: number } {
  return { mean: F + V / samples, deviation: Math.sqrt((4 * P) / samples + (2 * S) / samples ** 2) };
}
