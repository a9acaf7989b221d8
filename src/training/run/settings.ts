import { l1Norm } from "../../core/arrays.js";
import { InputError } from "../../core/input-error.js";
import type { Problem } from "../../problems/problem.js";
import type { Term } from "../backends/backend.js";
import { atPoint, pointCount, sliceOf } from "../backends/terms.js";
import { largestCurvature } from "../optimisers/curvature.js";
import { distanceBetween } from "../optimisers/projections.js";
import { fullSpace, type Landscape } from "../optimisers/space.js";
import type { Method } from "./method.js";
import type { Given } from "./options.js";
import { centredRescaling, hasUnitScale, type Rescaling } from "./rescaling.js";

/** Everything that decides a run's result, given or chosen. */
export interface Settings extends Method {
  rescale: boolean;
  rescaling?: Rescaling;
  /** At the first step. */
  stepSize: number;
  /** Measured at the start, if it set the step size. */
  curvature?: number;
  /** In Adam's denominator. */
  epsilon?: number;
  eta?: number;
  zeta?: number;
}

/** Descent is stable below 2. A quadratic's curvature is fixed; a network's grows severalfold as it learns. */
const STEP_TIMES_CURVATURE = { quadratic: 1.5, network: 0.7 };
const CURVATURE_POINTS = 1024;
const ADAM_RATE = 0.01;

/** A step size that is given for gradient descent belongs to the problem as it is written, and so does `init`. */
export function chooseRescaling(
  problem: Problem,
  given: Given,
  method: Method,
  size: number,
  hasInit: boolean,
): Rescaling | undefined {
  const adam = method.optimizer === "adam";
  const usual = !hasInit && (adam || (given.stepSize === undefined && !hasUnitScale(problem, size)));
  if (!(given.rescale ?? usual)) return undefined;
  if (adam) return centredRescaling(problem, size, 1);
  // Plain descent is slow to sharpen its neurons. It gets sharper ones, and larger coefficients to pull on them.
  return centredRescaling(problem, size / 4, Math.max(1, 2 / Math.sqrt(problem.domain.dimension)));
}

/** The same loss, estimated on evenly spread rows: a file of points may be sorted. */
function thinned(terms: readonly Term[], dimension: number): Term[] {
  return terms.map((term) => {
    const count = pointCount(term, dimension);
    if (count <= CURVATURE_POINTS) return term;
    const rows = new Int32Array(CURVATURE_POINTS).map((_, row) => ((row + 0.5) * count) / CURVATURE_POINTS);
    const sample = sliceOf({ ...term, rows }, dimension, 0, CURVATURE_POINTS);
    return { ...sample, weight: (atPoint(term.weight, 0) * count) / CURVATURE_POINTS };
  });
}

const powerOfTenAbove = (value: number) => Number(`1e${Math.min(308, Math.ceil(Math.log10(value)))}`);

function measuredCurvature(landscape: Landscape, terms: readonly Term[], given: Given, method: Method): number {
  const { model, start } = landscape;
  const { objective } = fullSpace(landscape, () => terms);
  const moving = (point: Float64Array, gradient: Float64Array) => {
    const loss = objective(point, gradient, 0);
    if (given.eta === 0) gradient.fill(0, 0, model.innerCount);
    return loss;
  };
  const curvature = largestCurvature(moving, start, method.backend === "tfjs" ? 1e-2 : 1e-5);
  if (curvature > 0 && curvature < Infinity) return curvature;
  throw new InputError(
    `the loss has curvature ${curvature} at the start, so no step size follows from it; give --step-size.`,
  );
}

/** Completes a method with what must be measured. `size` is the solution's order of magnitude. */
export function measureSettings(
  landscape: Landscape,
  terms: readonly Term[],
  given: Given,
  method: Method,
  size: number,
): Settings {
  const { model, start, rescaling } = landscape;
  const sample = thinned(terms, model.dimension);
  const common = { ...method, rescale: rescaling !== undefined, rescaling };
  if (method.optimizer === "adam") {
    // On a domain of tiny volume the usual 1e-8 would swamp the gradient.
    const gradient = new Float64Array(start.length);
    fullSpace(landscape, () => sample).objective(start, gradient, 0);
    const epsilon = Math.min(1e-8, powerOfTenAbove(1e-6 * l1Norm(gradient)) || 1e-8);
    return { ...common, stepSize: given.stepSize ?? ADAM_RATE, epsilon, eta: given.eta, zeta: given.zeta };
  }
  // The default balls are far larger than a stable run needs, so they only catch one that is not.
  const inner = start.subarray(0, model.innerCount);
  const outerNorm = l1Norm(start.subarray(model.innerCount)) * (rescaling?.amplitude ?? 1);
  const eta = given.eta ?? powerOfTenAbove(Math.max(100, distanceBetween(inner, new Float64Array(inner.length))));
  const zeta = given.zeta ?? powerOfTenAbove(1000 * Math.max(size, outerNorm));
  if (given.stepSize !== undefined) return { ...common, stepSize: given.stepSize, eta, zeta };
  const curvature = measuredCurvature(landscape, sample, given, method);
  return {
    ...common,
    stepSize: Number((STEP_TIMES_CURVATURE[eta === 0 ? "quadratic" : "network"] / curvature).toPrecision(2)),
    curvature,
    eta,
    zeta,
  };
}
