// The bounds that the theory puts on the three error terms of one run.

import { float64 } from "../../arithmetic/float64.js";
import { lossBounds } from "../../bounds/drm/chain/derivative-bounds.js";
import { sharpStatisticalError } from "../../bounds/drm/concentration.js";
import { repairedDescentGap } from "../../bounds/drm/descent.js";
import { boundValues } from "../../bounds/engine/evaluate.js";
import type { Training } from "../../training/run/run-state.js";
import { whyOutsideUnitCube } from "../plan/conditions.js";
import type { ProblemConstants } from "./problem-constants.js";

/** A bound with the catalogue entry that it rests on. It is null where none applies; `note` then says why. */
export interface TermBound {
  readonly bound: number | null;
  readonly id: string;
  readonly note: string;
}

/** What the bound on the optimisation error needs to know of a run and of the approximant. */
export interface Trajectory {
  /** Bounds the inner weights of the iterates and of the approximant. */
  readonly largestWeight: number;
  /** Bounds the l1 norm of their coefficients. */
  readonly largestOuter: number;
  /** The farthest that the inner weights of an iterate lay from the start. */
  readonly travel: number;
  /** The last loss less the least one. */
  readonly rise: number;
  /** The approximant's l2 distance from the start, in the inner weights and in the coefficients, which start at 0. */
  readonly approximant: Readonly<Record<"inner" | "outer", number>>;
}

export const approximationBound: TermBound = {
  bound: null,
  id: "drm/theorem-3/sharp",
  note: "Theorem 3 bounds this term only for a class that holds its constructed network; plan gives the sizes.",
};

function whyNoBound({ problem, settings }: Training, { B0 }: ProblemConstants): string | undefined {
  if (whyOutsideUnitCube(problem.domain)) return "The bounds need a domain within the unit cube.";
  if (B0 === Infinity) return "The bounds need bounded w, h and g.";
  return settings.activation === "tanh" ? undefined : "The bounds need hidden layers that are all tanh.";
}

function finiteBound(bound: number, id: string, note: string): TermBound {
  return Number.isFinite(bound) ? { bound, id, note } : { bound: null, id, note: "The bound is past 1e308." };
}

/**
 * Theorem 4 with one copy of each sub-network: Lemma 20 up to the approximant's coefficients on the first inner
 * weights, and Lemma 24 from there. The lemma's proof bounds the least loss for any step size, hence the rise.
 */
export function optimisationBound(training: Training, constants: ProblemConstants, trajectory: Trajectory): TermBound {
  const { id } = repairedDescentGap;
  const reason = whyNoBound(training, constants);
  if (reason) return { bound: null, id, note: reason };

  const { settings, progress } = training;
  const { d, om, sg, B0 } = constants;
  const { width: W, depth: L, subnetworks: m } = settings;
  const b = Math.max(1, trajectory.largestWeight);
  const M = trajectory.largestOuter;
  const { v, U, K } = boundValues(lossBounds, float64, { d, om, sg, B0, W, L, b, M, m });
  const { inner, outer } = trajectory.approximant;
  // If the step size was halved, the term that grows as it shrinks takes the last one, and the other term the first.
  const lambda = progress.stepSize;
  const V = v * Math.sqrt((m * settings.stepSize) / lambda);
  const sizes = { U, V, K, lambda, T: progress.step, ystar: outer, distance: outer, diam: trajectory.travel };
  const bound = boundValues(repairedDescentGap, float64, sizes).bound + trajectory.rise + U * outer * inner;
  return finiteBound(
    bound,
    id,
    "Lemmas 20 and 24 with explicit constants, at the largest weights that this run reached.",
  );
}

/** Theorem 5 for the class that was fixed before the samples were drawn. It fails with probability `xi`. */
export function statisticalBound(training: Training, constants: ProblemConstants, xi: number): TermBound {
  const { id } = sharpStatisticalError;
  const reason = whyNoBound(training, constants);
  if (reason) return { bound: null, id, note: reason };

  const { d, om, sg, B0 } = constants;
  const { width: W, depth: L, samples: Ns, zeta: M = Infinity, eta = Infinity, initRange } = training.settings;
  const B = Math.max(1, (initRange as number) + eta);
  const { bound } = boundValues(sharpStatisticalError, float64, { d, om, sg, B0, W, L, B, M, Ns, xi });
  const note = `Theorem 5 with explicit constants, for every network that the projections allow; it fails with probability at most ${xi}.`;
  return finiteBound(bound, id, note);
}
