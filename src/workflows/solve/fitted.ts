import type { Network } from "../../network/network.js";
import type { BatchEvaluator } from "../../problems/h1-norm.js";
import type { Problem } from "../../problems/problem.js";
import { type CrossSection, sectionOf } from "../../training/diagnostics/section.js";
import type { Candidate } from "./fitting-method.js";
import type { Obstacle } from "./search.js";
import type { ErrorEstimate } from "./summary.js";

/** What a search hands to solve. */
export interface Fitted {
  readonly network: Network;
  /** Those of the last tanh layer's neurons. */
  readonly coefficients: Float64Array;
  readonly method: Candidate["method"];
  readonly estimate: ErrorEstimate;
  readonly section: CrossSection;
  /** What ended the search short of its goal, if anything did. */
  readonly obstacle?: Obstacle;
}

export const sectionBy = (problem: Problem, evaluate: BatchEvaluator): CrossSection =>
  sectionOf(problem, (points) => Float64Array.from(evaluate(points).value));
