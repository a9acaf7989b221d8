// What is asked of the enclosure of a network's error, and what it answers.
import type { Network } from "../../network/network.js";
import type { ModelledFunction } from "./models/modelled-function.js";
import type { Reference } from "./reference.js";

/** The true value lies from `lower` to `upper`, rounding included. */
export interface Bounds {
  readonly lower: number;
  readonly upper: number;
}

export interface EnclosureRequest {
  /** The work ends once upper <= ratio * lower. By default 1.01. */
  readonly ratio?: number;
  /** The work also ends once the error is proved to be at most this, or proved to exceed it. It is not squared. */
  readonly goal?: number;
  /** A guess at the error, which spares sampling it. It only sets tolerances, so a wrong guess costs time and nothing else. */
  readonly expected?: number;
  /** The norm to which the ratio and the goal apply. By default "h1". */
  readonly norm?: "h1" | "l2";
  /** After about this long the best enclosure so far is returned. By default 60. */
  readonly maxSeconds?: number;
}

/**
 * Why the work ended: the ratio was met, the goal was decided, the time ran out, or finer models no longer helped, as
 * happens at the limit of float64 and with rough data or networks.
 */
export type EnclosureStop = "ratio" | "goal" | "time" | "floor";

/** Norms of u - u0, none of them squared. */
export interface EnclosedError {
  readonly standing: "enclosed";
  /** Its upper end is finite, unless the request was for the L2 norm. */
  readonly h1: Bounds;
  readonly l2: Bounds;
  /** Divided by the same norm of u0. The upper end is Infinity if u0 may be 0. */
  readonly relativeH1: Bounds;
  readonly relativeL2: Bounds;
  readonly ratioMet: boolean;
  readonly stop: EnclosureStop;
  /** If the ratio was not met, a clause that says why. */
  readonly shortfall?: string;
  /** Given if the problem is an equation with `exact`: whether `exact` is proved not to be its solution. */
  readonly contradictsExact?: boolean;
  /**
   * Given for Neumann data with w = 0: the integral of h plus that of the data. They cannot be proved to balance exactly,
   * so u0 is the solution of mean zero for h less this defect over the volume.
   */
  readonly balanceDefect?: Bounds;
}

export interface NoEnclosure {
  readonly standing: "none";
  /** A clause, such as "the domain has 5 dimensions, and errors are enclosed in at most 3". */
  readonly reason: string;
}

export type ErrorEnclosure = EnclosedError | NoEnclosure;

/** It keeps the models of a problem's data and its reference solution, so later networks cost less than the first. */
export interface H1Enclosure {
  /** The error against the problem's true solution, or a regression's target. The candidate must be continuous. */
  enclose(candidate: Network | ModelledFunction, request?: EnclosureRequest): ErrorEnclosure;
  /** The error against the formula `exact`, whether or not that solves the problem. */
  encloseAgainstExact(candidate: Network | ModelledFunction, request?: EnclosureRequest): ErrorEnclosure;
  /** The reference solution, refined towards an H^1 distance from u0 of `tolerance`, or `relative` times u0's norm. */
  reference(request?: ReferenceRequest): Reference | NoEnclosure;
}

/** The larger of the two tolerances counts. With neither, `relative` is 1e-6. */
export interface ReferenceRequest {
  readonly tolerance?: number;
  readonly relative?: number;
  readonly maxSeconds?: number;
}
