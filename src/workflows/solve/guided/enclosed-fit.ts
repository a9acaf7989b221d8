// Fits networks to the reference solution until the error of one is proved to meet the goal.
import type { EnclosedError, EnclosureRequest, H1Enclosure, NoEnclosure } from "../../../certify/h1/enclosed-error.js";
import { openH1Enclosure } from "../../../certify/h1/open.js";
import { solutionErrors } from "../../../problems/errors.js";
import type { EllipticProblem } from "../../../problems/problem.js";
import { type Fitted, sectionBy } from "../fitted.js";
import { zeroSum } from "../ridge-sum.js";
import type { Obstacle, SearchSettings } from "../search.js";
import { enclosedSummary } from "../summary.js";
import { type GuidedNetwork, networkOf, valuesOf } from "./guided-network.js";
import { type GuidedFit, GuidedSearch } from "./guided-search.js";

interface EnclosedFit {
  readonly fit: GuidedNetwork;
  readonly error: EnclosedError;
}

/** Shares of the time that is left. A network takes about three times as long to enclose as to fit. */
const TIME = { firstReference: 0.2, firstStage: 0.1, laterStage: 0.2, narrowing: 0.05 };
const FIRST_RELATIVE_TOLERANCE = 0.02;
/** A sampled distance aims at this share of the goal, which leaves room for the enclosure's width. */
const ROOM_FOR_WIDTH = 0.85;
/** The ratio of an enclosure's ends that will do when the goal is out of reach. */
const FINAL_RATIO = 1.05;
/** An enclosure that meets the goal is still narrowed to this ratio, if that is quick. */
const WIDEST_RATIO = 2;
/** If an enclosure cannot be narrowed and ends at so many times the goal, a closer fit would not meet the goal either. */
const FLOOR_GAP = 2;
/** The most for the errors against `exact`. The enclosure checks those figures, so the rule need not be fine. */
const POINTS_PER_NEURON = 16;

class EnclosingSearch {
  /** The least upper end so far. */
  best?: EnclosedFit;
  /** Why the last network could not be enclosed. */
  refusal: NoEnclosure = { standing: "none", reason: "no network could be enclosed" };

  constructor(
    private readonly search: GuidedSearch,
    private readonly enclosure: H1Enclosure,
    private readonly settings: SearchSettings,
    private readonly deadline: number,
  ) {}

  private enclose(fit: GuidedNetwork, request: EnclosureRequest, shareOfTime = 1): EnclosedError | undefined {
    const maxSeconds = (shareOfTime * (this.deadline - performance.now())) / 1000;
    const error = this.enclosure.enclose(networkOf(fit, this.search.domain.dimension), { ...request, maxSeconds });
    if (error.standing === "none") {
      this.refusal = error;
      return undefined;
    }
    if (!this.best || error.h1.upper < this.best.error.h1.upper) this.best = { fit, error };
    return error;
  }

  /** Encloses the best fit or, if no network has been enclosed even then, the zero function. */
  private encloseBest(): void {
    const { best, domain } = this.search;
    this.enclose(best, { ratio: FINAL_RATIO });
    if (!this.best) this.enclose({ sum: zeroSum(domain.dimension) }, { ratio: FINAL_RATIO });
  }

  private afterShareOfTime(share: number): number {
    return performance.now() + share * (this.deadline - performance.now());
  }

  /**
   * Fits in stages, and encloses the best network after each. So if the time runs out on a large network, a good
   * smaller one is at hand.
   */
  private improve(sampledGoal: number): Obstacle | undefined {
    const { search } = this;
    for (let isFirst = true; ; isFirst = false) {
      const before = search.best.sum;
      const pause = this.afterShareOfTime(isFirst ? TIME.firstStage : TIME.laterStage);
      const obstacle = search.improve(sampledGoal, pause, this.showProgress);
      if (!obstacle) return undefined;
      const hasGained = isFirst || search.best.sum !== before;
      if (hasGained) this.encloseBest();
      if (obstacle !== "time-budget" || !hasGained) return obstacle;
    }
  }

  private readonly showProgress = ({ sum, distance }: GuidedFit) =>
    this.settings.onProgress?.({
      budgetUsed: 1 - (this.deadline - performance.now()) / 1000 / this.settings.maxSeconds,
      neurons: sum.coefficients.length,
      bound: distance,
    });

  /** Returns what stood in the way, if the goal was not met. */
  reach(goal: number): Obstacle | undefined {
    const { search } = this;
    for (let sampledGoal = ROOM_FOR_WIDTH * goal; ; ) {
      const obstacle = this.improve(sampledGoal);
      if (obstacle) return obstacle;
      const fit = search.simplestWithin(sampledGoal - search.reference.bound.h1);
      const error = this.enclose(fit, { goal, expected: fit.distance });
      if (error && error.h1.upper <= goal) {
        const isWide = error.h1.upper > WIDEST_RATIO * error.h1.lower;
        if (isWide) this.enclose(fit, { ratio: WIDEST_RATIO, expected: fit.distance }, TIME.narrowing);
        return undefined;
      }
      if (!error) this.encloseBest();
      if (performance.now() > this.deadline || error?.stop === "time") return "time-budget";
      if (!error || (error.stop === "floor" && error.h1.upper > FLOOR_GAP * goal)) {
        return search.isNearRounding ? "rounding" : "slow-convergence";
      }
      if (fit === search.best) search.correct(error.h1.lower);
      // The samples understated the error, so they must aim lower.
      sampledGoal *= Math.max(0.5, (ROOM_FOR_WIDTH * goal) / error.h1.upper);
    }
  }
}

/** The goal is not squared. */
export async function enclosedFit(
  problem: EllipticProblem,
  goal: number,
  settings: SearchSettings,
): Promise<Fitted | NoEnclosure> {
  const deadline = performance.now() + 1000 * settings.maxSeconds;
  const enclosure = openH1Enclosure(problem);
  const maxSeconds = TIME.firstReference * settings.maxSeconds;
  const reference = enclosure.reference({ relative: FIRST_RELATIVE_TOLERANCE, maxSeconds });
  if ("standing" in reference) return reference;
  if (!(reference.bound.h1 < Infinity)) return { standing: "none", reason: "no bound on the solution could be proved" };
  const search = await GuidedSearch.open(problem.domain, enclosure, reference, settings, deadline);
  try {
    const enclosing = new EnclosingSearch(search, enclosure, settings, deadline);
    const obstacle = enclosing.reach(goal);
    if (!enclosing.best) return enclosing.refusal;
    const { fit, error } = enclosing.best;
    const evaluate = (points: Float64Array) => valuesOf(search.tools.kernels, fit, points);
    const quadrature = { seed: settings.seed, points: POINTS_PER_NEURON * fit.sum.coefficients.length };
    return {
      network: networkOf(fit, problem.domain.dimension),
      coefficients: fit.sum.coefficients,
      method: "least-squares",
      estimate: enclosedSummary(error, problem.exact && solutionErrors(problem, evaluate, quadrature)),
      section: sectionBy(problem, evaluate),
      obstacle,
    };
  } finally {
    search.dispose();
  }
}
