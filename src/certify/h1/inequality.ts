// The majorant: an upper bound on the H^1 error from the residuals of the equation and of the boundary condition.
// docs/derivations/solver.md derives it.

/** What the inequality needs of the problem, beyond the residuals. */
export interface Constants {
  readonly dimension: number;
  /** Bounds on w in the whole domain. */
  readonly reaction: { readonly lower: number; readonly upper: number };
  /** The trace constant lambda for Neumann data, and the Friedrichs constant mu for Dirichlet data. */
  readonly boundary: { readonly kind: "neumann" | "dirichlet"; readonly constant: number };
  /** With Neumann data. */
  readonly meanFree?: MeanFreeConstants;
}

/** For the functions v with integral of w v equal to 0, and their energy E(v). */
export interface MeanFreeConstants {
  /** The integral of w v^2 is at most this share of E(v)^2. */
  readonly share: number;
  /** The trace constant lambda for these functions alone. */
  readonly trace: number;
  /** At most the integral of w. */
  readonly mass: number;
}

/**
 * With r = h + Laplace u - w u, m the mismatch of the boundary condition, T its tangential gradient, and x measured
 * from the centre. Neumann data use the first three alone.
 */
export interface Integrals {
  /** r^2 / (w + `residualShift`), over the domain. */
  residual: number;
  /** m^2 for Neumann data, m^2 / (x.n) for Dirichlet data. */
  mismatch: number;
  /** r over the domain plus m over the boundary, with their signs. */
  net: number;
  /** (x.n) m^2. */
  volume: number;
  /** (x.n) T.T + (x.T)^2 / (x.n). */
  tangential: number;
  /** m (x.T) / (x.n). */
  cross: number;
}

/** The value to use for an integral, or for a linear combination of them. */
type Integrate = (combination: (integrals: Integrals) => number) => number;

/** How far w goes below zero. That part of w u is moved to the right-hand side. */
const deficit = ({ reaction }: Constants) => Math.max(0, -reaction.lower);

/** What is added to w in the weight of the residual. */
export const residualShift = (constants: Constants): number =>
  constants.boundary.kind === "neumann" ? 0 : constants.boundary.constant + deficit(constants);

/** The exponents of the lifts t^p m(x) that are tried. */
const POWERS = Array.from({ length: 41 }, (_, index) => 2 ** (index / 4));

function dirichletMajorant(constants: Constants, integrate: Integrate): number {
  const { dimension, reaction, boundary } = constants;
  const moved = deficit(constants);
  const coercivity = boundary.constant + reaction.lower + moved;
  const residual = Math.sqrt(integrate((sums) => sums.residual));
  const volume = integrate((sums) => sums.volume);
  const bounds = POWERS.map((p) => {
    const liftSquare = volume / (2 * p + dimension);
    const slopes = integrate((sums) => sums.tangential - 2 * p * sums.cross + p * p * sums.mismatch);
    const lift = Math.sqrt(slopes / (2 * p + dimension - 2) + liftSquare * (reaction.upper + moved));
    const l2 = ((residual + lift) / Math.sqrt(coercivity) + Math.sqrt(liftSquare)) / (1 - moved / coercivity);
    return Math.hypot(residual + (moved * l2) / Math.sqrt(coercivity), lift, l2);
  });
  return Math.min(...bounds);
}

/** The net residual is a sum that cancels, so quadrature is not trusted to show it below this share of its bound. */
const LEAST_NET = 0.05;

function neumannMajorant({ reaction, boundary, meanFree }: Constants, integrate: Integrate): number {
  const residual = Math.sqrt(integrate((sums) => sums.residual));
  const mismatch = Math.sqrt(integrate((sums) => sums.mismatch));
  const energy = residual + mismatch / Math.sqrt(boundary.constant);
  const coercivity = Math.min(1, reaction.lower);
  const whole = energy / Math.sqrt(coercivity);
  if (!meanFree?.mass) return whole;
  // Constant functions have by far the least energy, and the net residual gives their part of the error exactly.
  const net = Math.max(
    integrate((sums) => sums.net),
    integrate((sums) => -sums.net),
  );
  const mean = Math.max(net / Math.sqrt(meanFree.mass), LEAST_NET * energy);
  const rest = residual * Math.sqrt(meanFree.share) + mismatch / Math.sqrt(meanFree.trace);
  const split = Math.min(
    Math.hypot(mean, rest) / Math.sqrt(coercivity),
    mean / Math.sqrt(reaction.lower) + rest * Math.sqrt(1 + meanFree.share * (1 / coercivity - 1)),
  );
  return Math.min(split, whole);
}

export function majorant(constants: Constants, integrate: Integrate): number {
  if (constants.boundary.kind === "dirichlet") return dirichletMajorant(constants, integrate);
  return neumannMajorant(constants, integrate);
}
