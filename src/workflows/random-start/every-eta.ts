// How many sub-networks a plan needs to hold for every inner radius. That is far past what can be planned for directly.
import { largestSize } from "../../core/arrays.js";
import { unflatten } from "../../network/flat.js";
import { surface } from "../../problems/domain.js";
import { innerMovement } from "./inner-weights.js";
import type { Planner } from "./planner.js";
import { cheapestSizes, type Target } from "./sizes.js";
import { architectureOf, parametersOf, type Start } from "./start.js";
import { errorBound } from "./theorem.js";

const PILOT_SUBNETWORKS = 256;
/** With many sub-networks, a wider range reaches the same bias in fewer steps. */
const RANGE_FACTORS = [1.5, 3];
/** The share of eps that is left for the frozen run. The rest is room for the inner weights. */
const FROZEN_SHARE = 0.5;
const BIAS_SHARE = 0.5;

/** An extrapolation from pilot starts of this shape, since travel/etaMax falls about like 1/m^2. It is Infinity if none has a plan. */
export async function subnetworksForEveryEta(
  planner: Planner,
  planned: Start,
  { eps, failure }: Target,
): Promise<number> {
  const { problem, reaction } = planner;
  const subnetworks = Math.max(PILOT_SUBNETWORKS, planned.subnetworks);
  if (!planner.fitsInMemory(subnetworks, planner.firstLevel(subnetworks))) return Infinity;
  let least = Infinity;
  for (const factor of RANGE_FACTORS) {
    const start = { ...planned, subnetworks, initRange: factor * planned.initRange };
    const setting = await planner.setting(start);
    const sizes = cheapestSizes(start, setting, { eps: FROZEN_SHARE * eps, failure }, { shares: [BIAS_SHARE] });
    if (!sizes) continue;
    const { h, boundary } = setting.population.nodes;
    const g = largestSize(boundary?.flux ?? []) / surface(problem.domain);
    const { constants, samples } = sizes;
    const { etaMax, travel } = innerMovement(
      unflatten(architectureOf(start), parametersOf(start)),
      problem.domain,
      { w: reaction.upper, c0: reaction.lower, h: largestSize(h), g },
      { constants, bound: errorBound(constants, samples, failure), eps },
    );
    least = Math.min(least, subnetworks * Math.max(1, Math.sqrt(travel / etaMax)));
  }
  return least;
}
