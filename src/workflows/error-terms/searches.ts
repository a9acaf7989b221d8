import { largestSize } from "../../core/arrays.js";
import { Descent, type DescentRules } from "../../training/optimisers/descent.js";
import { projectOntoL1Ball } from "../../training/optimisers/projections.js";
import { adamStep, schedules } from "../../training/optimisers/updates.js";
import type { Training } from "../../training/run/training.js";
import type { Energy } from "./energy.js";

const ADAM_RATE = 0.02;
const ADAM_EPSILON = 1e-12;

/** The lowest point that projected Adam meets within the balls of equations 10 and 11. */
export function lowestFound(
  rules: Pick<DescentRules, "objective" | "centre" | "eta" | "zeta">,
  start: Float64Array,
  steps: number,
): Float64Array {
  const update = adamStep(new Float64Array(2 * start.length), ADAM_EPSILON);
  const schedule = (step: number) => schedules.cosine(step / steps);
  const descent = new Descent({ ...rules, stepSize: ADAM_RATE, update, schedule }, start);
  const best = start.slice();
  let least = descent.loss;
  for (let step = 0; step < steps && descent.advance(); step++) {
    if (descent.loss >= least) continue;
    least = descent.loss;
    best.set(descent.current.point);
  }
  return best;
}

/** Inner weights in [-B, B], and coefficients of l1 norm at most M. */
type NetworkClass = Readonly<Record<"B" | "M", number>>;

const ASCENT_STEPS = 24;

/** Projected ascent of sign times (L - Lhat), by steps of a set length that shrinks. */
function climb(training: Training, energy: Energy, { B, M }: NetworkClass, start: Float64Array, sign: number) {
  const { innerCount } = energy;
  const [point, best, slope] = [start.slice(), start.slice(), new Float64Array(start.length)];
  const [outer, scratch] = [point.subarray(innerCount), new Float64Array(start.length - innerCount)];
  let highest = -Infinity;
  for (let step = 0; step <= ASCENT_STEPS; step++) {
    const { loss, gradient } = training.lossAndGradient(point);
    const height = sign * (energy.objective(point, slope) - loss);
    if (height > highest) {
      highest = height;
      best.set(point);
    }
    for (let i = 0; i < slope.length; i++) slope[i] = sign * (slope[i] - gradient[i]);
    const length = 0.5 * 0.88 ** step;
    const unit = largestSize(slope.subarray(innerCount)) || 1;
    for (let i = 0; i < innerCount; i++) {
      point[i] = Math.max(-B, Math.min(B, point[i] + length * B * Math.sign(slope[i])));
    }
    for (let k = 0; k < outer.length; k++) outer[k] += (length * M * slope[innerCount + k]) / unit;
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
  // A climb may have followed the coarse rule's error, so only what exceeds the uncertainty counts.
  return climbed
    .map((point) => deviationAt(training, energy, point))
    .reduce(
      (best, found) => (found.value - found.uncertainty > best.value ? found : best),
      atStarts.reduce((best, found) => (found.value > best.value ? found : best)),
    );
}
