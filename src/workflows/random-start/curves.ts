// The expected squared error against each size, with the other two as planned.
import { upTo } from "../../core/arrays.js";
import type { Confirmed } from "./confirm.js";
import { constantsAt } from "./constants.js";
import { MOST_SUBNETWORKS } from "./options.js";
import type { Planner } from "./planner.js";
import { MOST_STEPS, type Moments, prediction } from "./theorem.js";

export type PredictedCurves = Readonly<Record<"m" | "T" | "Ns", readonly { size: number; error: number }[]>>;

/** The planned size times these powers of the factor. */
function sizesRound(planned: number, factor: number, [least, greatest]: readonly [number, number], most: number) {
  const sizes = upTo(greatest - least + 1).map((index) => Math.ceil(planned * factor ** (least + index)));
  return [...new Set(sizes)].filter((size) => size <= most);
}

export async function predictedCurves(planner: Planner, confirmed: Confirmed): Promise<PredictedCurves> {
  const { start, setting, steps, samples, constants } = confirmed;
  const pointAt = (size: number, moments: Moments, count = samples) => ({
    size,
    error: prediction(moments, count).mean,
  });
  const onOneRule = { ...setting, second: undefined };
  const m = [];
  for (const subnetworks of sizesRound(start.subnetworks, Math.SQRT2, [-6, 2], MOST_SUBNETWORKS)) {
    if (!planner.fitsInMemory(subnetworks, planner.firstLevel(subnetworks))) break;
    // Each m has its own step size.
    m.push(pointAt(subnetworks, constantsAt(await planner.setting({ ...start, subnetworks }), steps).expected));
  }
  return {
    m,
    T: sizesRound(steps, 4, [-5, 3], MOST_STEPS).map((size) => pointAt(size, constantsAt(onOneRule, size).expected)),
    Ns: sizesRound(samples, 2, [-7, 4], Infinity).map((size) => pointAt(size, constants.expected, size)),
  };
}
