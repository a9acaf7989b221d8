// Lemma 2 of docs/derivations/enclosed-errors.md: how far a function v is from the solution, by the residuals of v and a flux.
// It holds on any domain. Every argument is an upper bound unless it says otherwise, and every result is rounded outward.

import type { Enclosure } from "./models/modelled-function.js";
import { lowered, raised, rootSumOfSquares } from "./polynomials/rounding.js";

export interface Coercivity {
  /** mu |f|^2 <= |grad f|^2 for every test function f. */
  readonly mu: number;
  /** B(f, f) >= kappa ||f||^2 for the equation's bilinear form B and every test function f. */
  readonly kappa: number;
  /** |B(f, g)| <= continuity ||f|| ||g||. */
  readonly continuity: number;
  /** Whether B(f, f) >= 0 for every f in H^1, and not only for test functions. */
  readonly isSemidefinite?: boolean;
}

/** L2 norms, apart from the last two. One that is left out is 0. */
export interface Residuals {
  /** Of sigma - grad v. */
  readonly gap?: number;
  /** Of h - w v + div sigma. */
  readonly imbalance?: number;
  /** Of g - robin v - sigma.n off the Dirichlet boundary, times the trace constant tau. */
  readonly throughBoundary?: number;
  /** The norm, as a functional on H^1, of a part of h that `imbalance` leaves out. */
  readonly oscillation?: number;
  /** The H^1 norm of a function that equals g - v on the Dirichlet boundary. */
  readonly lift?: number;
}

export const combinedNorm = (norms: readonly number[]): number => rootSumOfSquares(norms.map((norm) => [0, norm]))[1];

/** kappa is 0 unless the range of w lies above -mu. */
export function coercivityOf(mu: number, [least, greatest]: Enclosure): Coercivity {
  return {
    mu,
    kappa: mu + least > 0 ? lowered(Math.min(1, (mu + least) / (mu + 1))) : 0,
    continuity: Math.max(1, Math.abs(least), Math.abs(greatest)),
    isSemidefinite: least >= 0,
  };
}

/** A tau with |f| on the boundary <= tau ||f||. `squaredReach` is Q: the dimension on a box, and 1 on a ball. */
export function traceBound(surfacePerVolume: number, squaredReach: number): number {
  const s = raised(surfacePerVolume);
  return raised(Math.sqrt((s + Math.sqrt(s * s + 4 * squaredReach)) / 2));
}

/** A face of a box, or a whole sphere, as seen from the centre. Its lengths may be off by a few roundings. */
export interface Cone {
  readonly dimension: number;
  readonly height: number;
  /** Half the face's diagonal, or 0 for a sphere. */
  readonly reach: number;
}

/**
 * The H^1 norm, on the cone over a face, of the function that grows linearly along each ray from the centre to a
 * mismatch m on the face. It takes the face's L2 norms of m and of its tangential gradient.
 */
export function liftOnCone({ dimension, height, reach }: Cone, mismatch: number, slope: number): number {
  const m = raised(mismatch);
  const tangential = raised(slope);
  const radial = m + reach * tangential;
  const ofValues = raised(m * Math.sqrt(height / (dimension + 2)));
  const alongFace = raised(tangential * Math.sqrt(height / dimension));
  const acrossFace = raised(radial / Math.sqrt(height * dimension));
  return raised(Math.sqrt(ofValues * ofValues + alongFace * alongFace + acrossFace * acrossFace));
}

/** A bound on the H^1 distance from v to the solution. */
export function residualBound(coercivity: Coercivity, residuals: Residuals): number {
  const { mu, kappa, continuity, isSemidefinite } = coercivity;
  const { gap = 0, imbalance = 0, throughBoundary = 0, oscillation = 0, lift = 0 } = residuals;
  const dualNorm = raised(gap + oscillation + imbalance / Math.sqrt(1 + mu) + throughBoundary);
  const liftGain = isSemidefinite ? Math.sqrt(continuity / kappa) : continuity / kappa;
  return raised(dualNorm / kappa + (1 + liftGain) * lift);
}
