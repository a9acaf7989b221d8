// What an optimiser sees of a network: a vector of the parameters that move, and the loss as a function of it.
import type { Model } from "../../network/model.js";
import type { Engine, Term } from "../backends/backend.js";
import { type Dictionary, formQuadratic, quadraticLoss } from "../losses/quadratic.js";
import type { Batches } from "./batches.js";
import type { Objective } from "./descent.js";
import { type Rescaling, rescalingMaps } from "./rescaling.js";

/** The coordinates in which an optimiser moves. */
export interface Space {
  start: Float64Array;
  /** How many of the coordinates are inner weights; the coefficients follow. */
  innerCount: number;
  objective: Objective;
  /** The network's parameters at a point, in the problem's own coordinates, as a new array. */
  parametersAt(point: Float64Array): Float64Array;
}

/** A network with its first parameters, and the engine that evaluates it. */
export interface NetworkAtStart {
  engine: Engine;
  model: Model;
  /** In rescaled coordinates, if there is a rescaling. */
  start: Float64Array;
  rescaling?: Rescaling;
}

/**
 * Every parameter moves. `fixesCoefficient` is for a lone sub-network that is trained as an ordinary network, whose
 * coefficient would only repeat its last layer.
 */
export function fullSpace(
  { engine, model, start, rescaling }: NetworkAtStart,
  batches: Batches,
  { fixesCoefficient = false } = {},
): Space {
  const maps = rescaling && rescalingMaps(model, rescaling);
  const inProblemUnits = new Float64Array(maps ? start.length : 0);
  return {
    start,
    innerCount: model.innerCount,
    objective: (point, gradient, step) => {
      if (maps) {
        inProblemUnits.set(point);
        maps.toProblem(inProblemUnits);
      }
      const loss = engine.lossAndGradient(maps ? inProblemUnits : point, batches(step), gradient);
      maps?.pullBack(gradient);
      if (fixesCoefficient) gradient[model.innerCount] = 0;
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
export async function coefficientSpace(
  network: NetworkAtStart,
  terms: readonly Term[],
  threads?: number,
): Promise<Space> {
  const { engine, model, start, rescaling } = network;
  const { innerCount, subnetworks, dimension } = model;
  const amplitude = rescaling?.amplitude ?? 1;
  const firstParameters = fullSpace(network, () => terms).parametersAt(start);
  const features: Dictionary["features"] = (points, order) => engine.features(firstParameters, points, order);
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
    parametersAt: (point) => {
      const parameters = firstParameters.slice();
      for (let k = 0; k < subnetworks; k++) parameters[innerCount + k] = amplitude * point[k];
      return parameters;
    },
  };
}
