// Searches the shapes, the ranges B and the numbers m for cheap starts, on coarse rules. Nothing here is guaranteed.
import { upTo } from "../../core/arrays.js";
import { halfSides } from "../../problems/domain.js";
import type { Setting } from "./constants.js";
import { MOST_SUBNETWORKS } from "./options.js";
import type { Planner } from "./planner.js";
import { biasAt, costOf, type Sizes, threeDigits } from "./sizes.js";
import type { Start } from "./start.js";
import { MOST_STEPS } from "./theorem.js";

/** What the user has fixed. The rest is searched for. */
export type Fixed = Partial<Omit<Start, "dimension">> & Pick<Start, "seed">;

/** A start without its m. */
type Family = Omit<Start, "subnetworks">;

export interface Trial {
  readonly start: Start;
  /** The least squared error that descent reaches from it, without sampling. */
  readonly floor: number;
  readonly sizes?: Sizes;
}

/** The sizes that a start needs, unless they cost `costToBeat` or more. */
export type SizesOf = (start: Start, setting: Setting, costToBeat: number) => Sizes | undefined;

const WIDTHS = [1, 2, 4];
const RANGE_STEP = 1.5;
const RANGE_COUNT = 5;
const MOST_LOWER_RANGES = 6;
const FIRST_SUBNETWORKS_PER_DIMENSION = 8;
/** From this m on a trial is costly, and only the best few families go on to the next. */
const COSTLY_SUBNETWORKS = 64;
const KEPT_WHEN_CHEAP = 15;
const KEPT_WHEN_COSTLY = 4;
/** A start that costs more than this many times the best is of no use, even if the best is refused on a finer rule. */
const USEFUL_COST = 3;

/** Values of B round one that keeps the neurons' inputs moderate. A large domain adds smaller ones. */
export function rangesFor({ problem }: Planner, width: number, depth: number): number[] {
  const { domain } = problem;
  const least = (depth === 2 ? 1.5 : 1) / (width * Math.max(1, domain.dimension / 2)) ** 0.4;
  const side = Math.max(1, 2 * Math.max(...halfSides(domain)));
  const lower = Math.min(MOST_LOWER_RANGES, Math.round(Math.log(side) / Math.log(RANGE_STEP)));
  return upTo(RANGE_COUNT + lower).map((index) => threeDigits(least * RANGE_STEP ** (index - lower)));
}

function familiesOf(planner: Planner, { width, depth = 2, initRange, seed }: Fixed): Family[] {
  const { dimension } = planner.problem.domain;
  return (width ? [width] : WIDTHS).flatMap((width) => {
    const ranges = initRange ? [initRange] : rangesFor(planner, width, depth);
    return ranges.map((initRange) => ({ dimension, width, depth, initRange, seed }));
  });
}

function subnetworkLadder(planner: Planner, { subnetworks }: Fixed): number[] {
  const ladder = [
    subnetworks ?? Math.min(MOST_SUBNETWORKS, FIRST_SUBNETWORKS_PER_DIMENSION * planner.problem.domain.dimension),
  ];
  while (subnetworks === undefined && ladder[ladder.length - 1] < MOST_SUBNETWORKS) {
    ladder.push(Math.min(MOST_SUBNETWORKS, 2 * ladder[ladder.length - 1]));
  }
  return ladder.filter((m) => planner.fitsInMemory(m, planner.firstLevel(m) + 1));
}

const costOfTrial = (trial?: Trial) => trial?.sizes?.cost ?? Infinity;

/** Those with sizes come first, the cheapest first. The others follow by their floor. */
function bestFirst(first: Trial, second: Trial): number {
  return first.sizes || second.sizes ? costOfTrial(first) - costOfTrial(second) : first.floor - second.floor;
}

/** Doubles m until the cost stops falling. It returns every trial that ended before the deadline, the best first. */
export async function searchStarts(
  planner: Planner,
  fixed: Fixed,
  sizesOf: SizesOf,
  deadline: number,
): Promise<Trial[]> {
  const trials: Trial[] = [];
  let families = familiesOf(planner, fixed);
  for (const subnetworks of subnetworkLadder(planner, fixed)) {
    const previousBest = trials.at(0);
    const round: Trial[] = [];
    for (const family of families) {
      if (performance.now() > deadline) break;
      const start = { ...family, subnetworks };
      const bestCost = Math.min(costOfTrial(previousBest), ...round.map(costOfTrial));
      // More sub-networks hardly ever need less than half the samples.
      if (previousBest?.sizes && costOf(start, 0, previousBest.sizes.samples / 2) > bestCost) continue;
      const setting = await planner.setting(start);
      round.push({ start, floor: biasAt(setting, MOST_STEPS), sizes: sizesOf(start, setting, USEFUL_COST * bestCost) });
    }
    round.sort(bestFirst);
    trials.push(...round);
    trials.sort(bestFirst);
    if (round.length === 0 || (previousBest?.sizes && trials[0] === previousBest)) break;
    const kept = subnetworks < COSTLY_SUBNETWORKS ? KEPT_WHEN_CHEAP : KEPT_WHEN_COSTLY;
    families = round.slice(0, kept).map(({ start }) => start);
  }
  return trials;
}
