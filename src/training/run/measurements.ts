// The defaults that are measured on the sample and the first weights: the rescaling, the step size and the radii.
import { l1Norm } from "../../core/arrays.js";
import { InputError } from "../../core/input-error.js";
import { optionName, phrase } from "../../core/phrase.js";
import type { Problem } from "../../problems/problem.js";
import type { Term } from "../backends/backend.js";
import { atPoint, pointCount, sliceOf } from "../backends/terms.js";
import { largestCurvature } from "../optimisers/curvature.js";
import { centredRescaling, hasUnitScale } from "../optimisers/problem-scale.js";
import { distanceBetween } from "../optimisers/projections.js";
import type { Rescaling } from "../optimisers/rescaling.js";
import { fullSpace, type NetworkAtStart } from "../optimisers/space.js";
import { PYTORCH_ADAM_EPSILON } from "../optimisers/updates.js";
import type { Preparation } from "./preparation.js";
import type { Settings } from "./settings.js";

/** Descent is stable below 2. A quadratic's curvature is fixed; a network's grows severalfold as it learns. */
const STEP_TIMES_CURVATURE = { quadratic: 1.5, network: 0.7 };
const MEASURED_POINTS = 1024;
const ADAM_STEP_SIZE = 0.01;

/** The coordinates in which the optimiser works, or undefined for the problem's own. */
export function chooseRescaling(problem: Problem, preparation: Preparation): Rescaling | undefined {
  const { given, basicSettings, hasInit, solutionSize } = preparation;
  const isAdam = basicSettings.optimizer === "adam";
  // A step size that is given for gradient descent belongs to the problem as it is written, and so does `init`.
  const helpsDescent = given.stepSize === undefined && !hasUnitScale(problem, solutionSize);
  const rescalesByDefault = !hasInit && (isAdam || helpsDescent);
  const rescales = given.rescale ?? rescalesByDefault;
  if (!rescales) return undefined;
  if (isAdam) return centredRescaling(problem, solutionSize, 1);
  // Plain descent changes its inner weights slowly. A wider domain makes its neurons steeper from the start, and a
  // smaller amplitude makes the coefficients larger, and with them the gradient in the inner weights.
  const halfSide = Math.max(1, 2 / Math.sqrt(problem.domain.dimension));
  return centredRescaling(problem, solutionSize / 4, halfSide);
}

/** The same loss, estimated on fewer points. They are evenly spread rows, since a file of points may be sorted. */
function thinned(terms: readonly Term[], dimension: number): Term[] {
  return terms.map((term) => {
    const count = pointCount(term, dimension);
    if (count <= MEASURED_POINTS) return term;
    const rows = new Int32Array(MEASURED_POINTS).map((_, row) => ((row + 0.5) * count) / MEASURED_POINTS);
    const sample = sliceOf({ ...term, rows }, dimension, 0, MEASURED_POINTS);
    return { ...sample, weight: (atPoint(term.weight, 0) * count) / MEASURED_POINTS };
  });
}

const powerOfTenAbove = (value: number) => Number(`1e${Math.min(308, Math.ceil(Math.log10(value)))}`);

/** On a domain of tiny volume the usual epsilon would swamp the gradient, so it is kept to about a millionth of that. */
function adamEpsilon(network: NetworkAtStart, sample: readonly Term[]): number {
  const gradient = new Float64Array(network.start.length);
  fullSpace(network, () => sample).objective(network.start, gradient, 0);
  const belowGradient = powerOfTenAbove(1e-6 * l1Norm(gradient));
  return belowGradient > 0 ? Math.min(PYTORCH_ADAM_EPSILON, belowGradient) : PYTORCH_ADAM_EPSILON;
}

/** These balls are far larger than a stable run needs, so they only catch one that is not. */
function usualRadii({ model, start, rescaling }: NetworkAtStart, solutionSize: number) {
  const inner = start.subarray(0, model.innerCount);
  const innerNorm = distanceBetween(inner, new Float64Array(inner.length));
  const outerNorm = l1Norm(start.subarray(model.innerCount)) * (rescaling?.amplitude ?? 1);
  return {
    eta: powerOfTenAbove(Math.max(100, innerNorm)),
    zeta: powerOfTenAbove(1000 * Math.max(solutionSize, outerNorm)),
  };
}

/** The largest curvature of the loss at the start, in the parameters that move. */
function curvatureAtStart(network: NetworkAtStart, sample: readonly Term[], preparation: Preparation): number {
  const { objective } = fullSpace(network, () => sample);
  const lossAndGradient = (point: Float64Array, gradient: Float64Array) => {
    const loss = objective(point, gradient, 0);
    if (preparation.given.eta === 0) gradient.fill(0, 0, network.model.innerCount);
    return loss;
  };
  // TensorFlow.js computes in float32, whose differences need a wider spacing.
  const spacing = preparation.basicSettings.backend === "tfjs" ? 1e-2 : 1e-5;
  const curvature = largestCurvature(lossAndGradient, network.start, spacing);
  if (curvature > 0 && curvature < Infinity) return curvature;
  throw new InputError(
    phrase`the loss has curvature ${curvature} at the start, so no step size follows from it; give ${optionName("stepSize")}.`,
  );
}

/** Completes the basic settings with those that the user left to be measured. */
export function measureSettings(network: NetworkAtStart, preparation: Preparation): Settings {
  const { given, basicSettings, terms, solutionSize } = preparation;
  const { model, rescaling } = network;
  const sample = thinned(terms, model.dimension);
  const common = { ...basicSettings, rescale: rescaling !== undefined, rescaling };
  if (basicSettings.optimizer === "adam") {
    return {
      ...common,
      stepSize: given.stepSize ?? ADAM_STEP_SIZE,
      epsilon: adamEpsilon(network, sample),
      eta: given.eta,
      zeta: given.zeta,
    };
  }

  const usual = usualRadii(network, solutionSize);
  const eta = given.eta ?? usual.eta;
  const zeta = given.zeta ?? usual.zeta;
  if (given.stepSize !== undefined) return { ...common, stepSize: given.stepSize, eta, zeta };

  const curvature = curvatureAtStart(network, sample, preparation);
  const stepTimesCurvature = eta === 0 ? STEP_TIMES_CURVATURE.quadratic : STEP_TIMES_CURVATURE.network;
  const stepSize = Number((stepTimesCurvature / curvature).toPrecision(2));
  return { ...common, stepSize, curvature, eta, zeta };
}
