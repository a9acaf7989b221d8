// What each kind of domain supplies to the enclosure of errors: a function v with a proved distance from the solution.
import type { Enclosure, ModelledFunction } from "./models/modelled-function.js";

/** Rounding keeps every bound above this share of the solution's norm. */
export const FINEST_SHARE = 1e-14;

/** One value for the L2 norm and one for the H^1 norm. Neither norm is squared. */
export interface ByNorm<Value> {
  readonly l2: Value;
  readonly h1: Value;
}

/** How closely to work, and until when. Whatever is returned holds even if the tolerance is missed. */
export interface Effort {
  /** Absolute, and in the H^1 norm. */
  readonly tolerance: number;
  /** A time by `performance.now()`. It may be Infinity. */
  readonly deadline: number;
}

/** The time halfway from now to the deadline. */
export const halfwayTo = (deadline: number) => (performance.now() + deadline) / 2;

export const intersection = (a: Enclosure, b: Enclosure): Enclosure => [Math.max(a[0], b[0]), Math.min(a[1], b[1])];

export interface SolutionMeasures extends ByNorm<Enclosure> {
  readonly integral: Enclosure;
}

/** Both are listed point after point. */
export interface PointValues {
  readonly value: Float64Array;
  readonly gradient: Float64Array;
}

/** An approximation v of the solution u0. Call `refine` before anything else. */
export interface Reference {
  /** Proved bounds on the norms of v - u0. They are Infinity while nothing is proved. That in H^1 never rises. */
  readonly bound: ByNorm<number>;
  /** Whether the last `refine` gave up for lack of time, which it may foresee well before the deadline. */
  readonly lackedTime?: boolean;
  /** For Neumann data with w = 0: the integral of h plus that of g. u0 is the solution for h less this over the volume. */
  readonly balanceDefect?: Enclosure;
  /**
   * Improves v until `bound.h1` meets the tolerance, the deadline passes, or more work would not help. The first call
   * makes some v even after the deadline. A tolerance of Infinity asks for a cheap first v.
   */
  refine(effort: Effort): void;
  /** Encloses the norms of f - v, aiming at a half-width of the tolerance. `bound` is not included. */
  distanceFrom(f: ModelledFunction, effort: Effort): ByNorm<Enclosure>;
  /** Encloses the norms and the integral of u0 itself, so `bound` is included. */
  measures(): SolutionMeasures;
  /** The values and gradients of v in float64, at points of the domain that are listed one after another. */
  at(points: ArrayLike<number>): PointValues;
}

/** The problem may be sound, but the method does not cover it. The message is a clause, such as "h has a pole". */
export class NotEnclosable extends Error {
  override readonly name = "NotEnclosable";
}
