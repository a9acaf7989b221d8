import { float64 } from "../../arithmetic/float64.js";
import { lossBounds } from "../../bounds/drm/chain/derivative-bounds.js";
import { sharpStatisticalError } from "../../bounds/drm/concentration.js";
import { repairedDescentGap } from "../../bounds/drm/descent.js";
import { boundValues } from "../../bounds/engine/evaluate.js";
import { boundingBox } from "../../problems/domain.js";
import type { Training } from "../../training/run/training.js";
import type { ProblemConstants } from "./energy.js";

/** A bound with the catalogue entry that it rests on. It is null where none applies; `note` then says why. */
export interface TermBound {
  readonly bound: number | null;
  readonly id: string;
  readonly note: string;
}

/** What the bound on the optimisation error needs to know of a run and of the approximant. */
interface Course {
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

function obstacle({ problem, settings }: Training): string | undefined {
  if (boundingBox(problem.domain).some(([low, high]) => low < 0 || high > 1)) {
    return "The bounds need a domain within the unit cube.";
  }
  return settings.activation === "tanh" ? undefined : "The bounds need hidden layers that are all tanh.";
}

function termBound(training: Training, id: string, note: string, compute: () => number): TermBound {
  const reason = obstacle(training);
  if (reason) return { bound: null, id, note: reason };
  const bound = compute();
  return Number.isFinite(bound) ? { bound, id, note } : { bound: null, id, note: "The bound is past 1e308." };
}

/**
 * Theorem 4 with one copy of each sub-network: Lemma 20 up to the approximant's coefficients on the first inner
 * weights, and Lemma 24 from there. The lemma's proof bounds the least loss for any step size, hence the rise.
 */
export function optimisationBound(training: Training, constants: ProblemConstants, course: Course): TermBound {
  const { settings, progress } = training;
  const note = "Lemmas 20 and 24 with explicit constants, at the largest weights that this run reached.";
  return termBound(training, repairedDescentGap.id, note, () => {
    const { d, om, sg, B0 } = constants;
    const { width: W, depth: L, subnetworks: m } = settings;
    const [b, M] = [Math.max(1, course.largestWeight), course.largestOuter];
    const { v, U, K } = boundValues(lossBounds, float64, { d, om, sg, B0, W, L, b, M, m });
    const { inner, outer } = course.approximant;
    // Where the step size was halved, the approach is costed at the last one and the stepping at the first.
    const lambda = progress.stepSize;
    const V = v * Math.sqrt((m * settings.stepSize) / lambda);
    const sizes = { U, V, K, lambda, T: progress.step, ystar: outer, distance: outer, diam: course.travel };
    return boundValues(repairedDescentGap, float64, sizes).bound + course.rise + U * outer * inner;
  });
}

/** Theorem 5 for the class that was fixed before the samples were drawn. */
export function statisticalBound(training: Training, constants: ProblemConstants, B: number, xi: number): TermBound {
  const note = `Theorem 5 with explicit constants, for every network that the projections allow; it fails with probability at most ${xi}.`;
  return termBound(training, sharpStatisticalError.id, note, () => {
    const { d, om, sg, B0 } = constants;
    const { width: W, depth: L, samples: Ns, zeta: M = Infinity } = training.settings;
    return boundValues(sharpStatisticalError, float64, { d, om, sg, B0, W, L, B: Math.max(1, B), M, Ns, xi }).bound;
  });
}
