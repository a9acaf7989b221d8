// Two searches among the networks of a class: for one of low energy, and for one where energy and loss differ most.

import { largestSize } from "../../core/arrays.js";
import { adamDescent } from "../../training/optimisers/adam-descent.js";
import type { DescentRules } from "../../training/optimisers/descent.js";
import { projectOntoL1Ball } from "../../training/optimisers/projections.js";
import type { Training } from "../../training/run/run-state.js";
import type { Energy } from "./energy.js";

const ADAM_RATE = 0.02;
const ADAM_EPSILON = 1e-12;

/** The lowest point that projected Adam meets within the balls of equations 10 and 11. */
export function lowestFound(
  rules: Pick<DescentRules, "objective" | "centre" | "eta" | "zeta">,
  start: Float64Array,
  steps: number,
): Float64Array {
  const descent = adamDescent(
    { ...rules, stepSize: ADAM_RATE, epsilon: ADAM_EPSILON, schedule: "cosine", decaySteps: steps },
    start,
  );
  const best = start.slice();
  let least = descent.loss;
  descent.run(steps, () => {
    if (descent.loss >= least) return;
    least = descent.loss;
    best.set(descent.current.point);
  });
  return best;
}

/** Inner weights in [-B, B], and coefficients of l1 norm at most M. */
type NetworkClass = Readonly<Record<"B" | "M", number>>;

const ASCENT_STEPS = 24;
/** The first step, as a share of B or M, and the factor from each step to the next. */
const FIRST_LENGTH = 0.5;
const SHRINKAGE = 0.88;

/** Projected ascent of sign times (L - Lhat), by steps of a set length that shrinks. */
function climb(training: Training, energy: Energy, { B, M }: NetworkClass, start: Float64Array, sign: number) {
  const { innerCount } = energy;
  const point = start.slice();
  const best = start.slice();
  const slope = new Float64Array(start.length);
  const outer = point.subarray(innerCount);
  const scratch = new Float64Array(outer.length);
  let highest = -Infinity;
  for (let step = 0; step <= ASCENT_STEPS; step++) {
    const { loss, gradient } = training.lossAndGradient(point);
    const height = sign * (energy.objective(point, slope) - loss);
    if (height > highest) {
      highest = height;
      best.set(point);
    }
    for (let i = 0; i < slope.length; i++) slope[i] = sign * (slope[i] - gradient[i]);
    const length = FIRST_LENGTH * SHRINKAGE ** step;
    const steepest = largestSize(slope.subarray(innerCount)) || 1;
    for (let i = 0; i < innerCount; i++) {
      point[i] = Math.max(-B, Math.min(B, point[i] + length * B * Math.sign(slope[i])));
    }
    for (let k = 0; k < outer.length; k++) outer[k] += (length * M * slope[innerCount + k]) / steepest;
    projectOntoL1Ball(outer, M, scratch);
  }
  return best;
}

/** |L - Lhat| at one network, on the run's samples, with the uncertainty of the quadrature. */
export function deviationAt(training: Training, energy: Energy, parameters: Float64Array) {
  const { value, uncertainty } = energy.at(parameters);
  return { value: Math.abs(value - training.lossAt(parameters)), uncertainty };
}

/**
 * The largest |L - Lhat| at the starts, which must lie in the class, and after climbing from each in both directions.
 * That is only a lower estimate of the statistical error, which is the supremum over the class.
 */
export function largestDeviation(
  training: Training,
  energy: Energy,
  networks: NetworkClass,
  starts: readonly Float64Array[],
) {
  const climbed = starts.flatMap((start) => [1, -1].map((sign) => climb(training, energy, networks, start, sign)));
  const atStarts = starts.map((start) => deviationAt(training, energy, start));
  let largest = atStarts.reduce((best, found) => (found.value > best.value ? found : best));
  for (const point of climbed) {
    const found = deviationAt(training, energy, point);
    // A climb may have followed the coarse rule's error, so only what exceeds the uncertainty counts.
    if (found.value - found.uncertainty > largest.value) largest = found;
  }
  return largest;
}
