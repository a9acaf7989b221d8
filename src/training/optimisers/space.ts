import type { Model } from "../../network/model.js";
import type { Engine, Term } from "../backends/backend.js";
import { type Dictionary, formQuadratic, quadraticLoss } from "../losses/quadratic.js";
import { type Rescaling, rescalingMaps } from "../run/rescaling.js";
import type { Batches } from "./batches.js";
import type { Objective } from "./descent.js";

/** The coordinates in which an optimiser moves. */
export interface Space {
  start: Float64Array;
  /** How many of the coordinates are inner weights; the coefficients follow. */
  innerCount: number;
  objective: Objective;
  /** The network's parameters at a point, in the problem's own coordinates, as a new array. */
  parametersAt(point: Float64Array): Float64Array;
}

export interface Landscape {
  engine: Engine;
  model: Model;
  /** In rescaled coordinates, if there is a rescaling. */
  start: Float64Array;
  rescaling?: Rescaling;
}

/** Every parameter moves, but for the coefficient of a plain network, which would only repeat its last layer. */
export function fullSpace({ engine, model, start, rescaling }: Landscape, batches: Batches, plain = false): Space {
  const maps = rescaling && rescalingMaps(model, rescaling);
  const own = new Float64Array(maps ? start.length : 0);
  return {
    start,
    innerCount: model.innerCount,
    objective: (point, gradient, step) => {
      if (maps) own.set(point);
      maps?.toProblem(own);
      const loss = engine.lossAndGradient(maps ? own : point, batches(step), gradient);
      maps?.pullBack(gradient);
      if (plain) gradient[model.innerCount] = 0;
      return loss;
    },
    parametersAt: (point) => {
      const parameters = point.slice();
      maps?.toProblem(parameters);
      return parameters;
    },
  };
}

/** With eta = 0 only the coefficients move, and the loss is a quadratic whose matrix is formed once. */
export async function coefficientSpace(landscape: Landscape, terms: readonly Term[], threads?: number): Promise<Space> {
  const { engine, model, start, rescaling } = landscape;
  const { innerCount, subnetworks, dimension } = model;
  const amplitude = rescaling?.amplitude ?? 1;
  const fixed = fullSpace(landscape, () => terms).parametersAt(start);
  const features: Dictionary["features"] = (points, order) => engine.features(fixed, points, order);
  const quadratic = await formQuadratic({ size: subnetworks, dimension, features }, terms, threads);
  const coefficients = new Float64Array(subnetworks);
  return {
    start: start.subarray(innerCount),
    innerCount: 0,
    objective: (point, gradient) => {
      for (let k = 0; k < subnetworks; k++) coefficients[k] = amplitude * point[k];
      const loss = quadraticLoss(quadratic, coefficients, gradient);
      for (let k = 0; k < subnetworks; k++) gradient[k] /= amplitude;
      return loss;
    },
    parametersAt: (point) => fixed.map((entry, at) => (at < innerCount ? entry : amplitude * point[at - innerCount])),
  };
}
