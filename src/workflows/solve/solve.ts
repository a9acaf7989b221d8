// The function behind the command solve: a network for a problem, with its error enclosed or else estimated.
import { l1Norm } from "../../core/arrays.js";
import { readOptions } from "../../core/options.js";
import { optionName, phrase, spell, type Wording } from "../../core/phrase.js";
import { version } from "../../core/version.js";
import { PROMISED_ROUNDING, precisionNeeded } from "../../network/evaluation/precision.js";
import type { Network } from "../../network/network.js";
import { boundingBox, type Domain } from "../../problems/domain.js";
import type { EllipticProblem, Problem, ProblemSource } from "../../problems/problem.js";
import { usesGauss } from "../../problems/quadrature-policy.js";
import type { CrossSection } from "../../training/diagnostics/section.js";
import { equationFrom } from "./equation.js";
import { type Fitted, sectionBy } from "./fitted.js";
import { approximationOf } from "./fitting-method.js";
import { enclosedFit } from "./guided/enclosed-fit.js";
import { type SolveOptions, solveOptions } from "./options.js";
import { asNetwork } from "./ridge-sum.js";
import { fitWithTightBound } from "./sampled/tight-bound.js";
import { NetworkSearch, type Obstacle, type SearchSettings } from "./search.js";
import { type ErrorEstimate, sampledSummary } from "./summary.js";

export interface SolveSummary extends ErrorEstimate {
  /** Whether `errorBound` is reliable and does not exceed `target`. It is proved only if the standing is "enclosed". */
  readonly reached: boolean;
  /** The root of eps. */
  readonly target: number;
  readonly stopReason: "reached" | Obstacle;
  /** Why the target was not reached, in a sentence. */
  readonly reason?: string;
  /** Neither is the algorithm of DRM Revisited. */
  readonly method: Fitted["method"];
  readonly isPaperAlgorithm: false;
  /** Each neuron is one, unless the network stretches its coordinates first. Then there is one in all. */
  readonly subnetworks: number;
  /** Those of the last tanh layer. */
  readonly neurons: number;
  /** The sum of their coefficients' sizes. Where it is large, they cancel, and float32 will not do. */
  readonly coefficientSum: number;
  /** Whether evaluation in float64 is sure to accept the network on the domain's bounding box. */
  readonly float64Suffices: boolean;
  readonly seed: number;
  readonly seconds: number;
  readonly problem: ProblemSource;
  readonly version: string;
}

export interface SolveResult extends SolveSummary {
  readonly network: Network;
  /** The network and any exact solution on a grid, for plots. */
  readonly section: CrossSection;
}

/** The search aims at this share of the target, since its figure is then rounded up. */
const ROOM_FOR_ROUNDING_UP = 0.99;

function usualCausesOfSlowness(domain: Domain): string[] {
  const causes = [];
  if (!usesGauss(domain)) causes.push("many dimensions");
  if (domain.kind !== "ball" && domain.dimension > 1) causes.push("a corner singularity");
  return [...causes, "a kink or a thin layer"];
}

function explain(obstacle: Obstacle, domain: Domain, estimate: ErrorEstimate, maxSeconds: number): Wording {
  switch (obstacle) {
    case "unresolved":
      return `the result is unreliable: ${estimate.whyUnreliable}`;
    case "rounding":
      return "rounding in float64 keeps the error above the target";
    case "time-budget":
      return phrase`the time budget of ${maxSeconds} s allows no better network (${optionName("maxSeconds")})`;
    case "slow-convergence":
      return `the error falls too slowly for the largest network and reference solution. Usual causes: ${usualCausesOfSlowness(domain).join(", ")}`;
  }
}

async function sampledFit(
  problem: EllipticProblem,
  goal: number,
  settings: SearchSettings,
  whyNotEnclosed: string,
): Promise<Fitted> {
  const search = await NetworkSearch.open(problem, settings);
  try {
    const { sum, bound, obstacle } = fitWithTightBound(search, goal);
    const { evaluate } = approximationOf(search.tools, sum);
    return {
      network: asNetwork(sum, problem.domain.dimension),
      coefficients: sum.coefficients,
      method: search.best.method,
      estimate: sampledSummary(problem, search.tools, bound, evaluate, whyNotEnclosed),
      section: sectionBy(problem, evaluate),
      obstacle,
    };
  } finally {
    search.dispose();
  }
}

function float64Suffices(network: Network, domain: Domain): boolean {
  const box = boundingBox(domain);
  return (
    precisionNeeded(network, box, PROMISED_ROUNDING).float64Suffices || precisionNeeded(network, box).float64Suffices
  );
}

function stopReasonOf({ estimate, obstacle }: Fitted, target: number): SolveSummary["stopReason"] {
  if (!estimate.reliable) return "unresolved";
  // A search that stopped short of its own aim may still have met the target.
  return obstacle && estimate.errorBound > target ? obstacle : "reached";
}

/**
 * Grows and fits a tanh network until its H^1 error is proved, or else estimated, to be under the root of eps. This is
 * least squares, and not the algorithm of DRM Revisited.
 */
export async function solve(given: Problem | ProblemSource, options: SolveOptions): Promise<SolveResult> {
  const started = performance.now();
  const seconds = () => (performance.now() - started) / 1000;
  const { eps, spelling, ...settings } = readOptions(solveOptions, options);
  const problem = equationFrom(given);
  const target = eps.sqrt().toNumber();
  const goal = ROOM_FOR_ROUNDING_UP * target;
  const enclosed = await enclosedFit(problem, goal, settings);
  const fitted =
    "reason" in enclosed
      ? await sampledFit(problem, goal, { ...settings, maxSeconds: settings.maxSeconds - seconds() }, enclosed.reason)
      : enclosed;
  const { network, coefficients, estimate } = fitted;
  const stopReason = stopReasonOf(fitted, target);
  return {
    reached: stopReason === "reached",
    target,
    stopReason,
    ...(stopReason !== "reached" && {
      reason: spell(explain(stopReason, problem.domain, estimate, settings.maxSeconds), spelling),
    }),
    ...estimate,
    method: fitted.method,
    isPaperAlgorithm: false,
    subnetworks: network.subnetworks.length,
    neurons: coefficients.length,
    coefficientSum: l1Norm(coefficients),
    float64Suffices: float64Suffices(network, problem.domain),
    seed: settings.seed,
    seconds: seconds(),
    problem: problem.source,
    version,
    network,
    section: fitted.section,
  };
}
