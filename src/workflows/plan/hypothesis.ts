// What a hypothesis is: a condition that a theorem puts on a problem, and what was found of it.

import type { Rational } from "../../arithmetic/exact/rational.js";
import type { Norm } from "../../bounds/drm/chain/variant.js";
import type { ProblemEnclosures } from "../../certify/problem/enclosures.js";
import type { EllipticProblem } from "../../problems/problem.js";

export interface Finding {
  /** `holds` is exact or enclosed rigorously; `sampled` is true at the points that were tried. */
  readonly status: "holds" | "sampled" | "assumed" | "fails";
  readonly detail?: string;
}

export interface Hypothesis extends Finding {
  readonly name: string;
  readonly statement: string;
}

/** A problem as the conditions see it. */
export interface EnclosedProblem {
  readonly problem: EllipticProblem;
  readonly enclosures: ProblemEnclosures;
  /** The order n and the norm in which the solution is taken to be smooth. */
  readonly smoothness: number;
  readonly norm: Norm;
}

export type ConstantSymbol = "om" | "sg" | "c0" | "B0" | "F";

/** One hypothesis of a theorem. `constantOf` gives the exact value that the theorem takes for one of its constants. */
export type Condition = (subject: EnclosedProblem, constantOf: (symbol: ConstantSymbol) => Rational) => Hypothesis;

export const holds: Finding = { status: "holds" };
export const sampled = (detail: string): Finding => ({ status: "sampled", detail });
export const assumed = (detail: string): Finding => ({ status: "assumed", detail });
export const fails = (detail: string): Finding => ({ status: "fails", detail });

/** For a condition that is decided exactly: it holds unless there is a reason why not. */
export const holdsUnless = (reason: string | undefined): Finding => (reason === undefined ? holds : fails(reason));

export const hasFailed = ({ status }: Finding) => status === "fails";
