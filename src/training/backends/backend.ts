// The contract that every training backend meets.
import { InputError } from "../../core/input-error.js";
import type { Activation } from "../../network/activations.js";
import type { Architecture } from "../../network/flat.js";
import type { Field } from "../../problems/data.js";

export type { Architecture, Field };

/** One number for all points, or one for each point. */
export type PerPoint = number | Float64Array;

/**
 * A pointwise density, as the sum of the parts that are present:
 *
 *     value.scale (u - value.target)^2
 *   + gradient.scale |grad u - gradient.target|^2
 *   + residual.scale (Laplace u - residual.reaction u - residual.target)^2
 *   + linear u.
 *
 * Every Ritz, penalty, Sobolev and PINN loss has this form. Squares stay squares, so a small loss does not cancel.
 * A missing target or reaction is 0. Backends compute only the derivatives of u that the parts name.
 */
export interface Density {
  value?: { scale: PerPoint; target?: PerPoint };
  /** The target holds d numbers for each point, point after point. */
  gradient?: { scale: PerPoint; target?: Float64Array };
  residual?: { scale: PerPoint; reaction?: PerPoint; target?: PerPoint };
  linear?: PerPoint;
  /** scale (du/dn + robin u - target)^2. It is not for backends: `fluxEngine` turns it into the parts above. */
  flux?: Record<"scale" | "normals" | "robin" | "target", Float64Array>;
}

/** The sum of weight times density over a set of points. */
export interface Term {
  /** d coordinates for each point, point after point. */
  points: Float64Array;
  weight: PerPoint;
  density: Density;
  /** A mini-batch: the sum runs over these point numbers alone, repeats included. Weights are not rescaled. */
  rows?: Int32Array;
}

/** 0: u alone; 1: also grad u; 2: also Laplace u. */
export type DerivativeOrder = 0 | 1 | 2;

export function orderOf(density: Density): DerivativeOrder {
  if (density.residual) return 2;
  return density.gradient ? 1 : 0;
}

/**
 * Computes u = sum of c_k phi_k for one architecture, synchronously. It keeps nothing between calls: parameters,
 * points, data and rows are read afresh each time, so a caller may overwrite them in place.
 * NaN and overflow propagate to the results.
 * At its kink, relu has slope 0 and relu2 has second derivative 0.
 *
 * Parameters are one flat vector: sub-network after sub-network (for each layer its weights, one row for each
 * output, then its biases), and then the coefficients c.
 */
export interface Engine {
  loss(parameters: Float64Array, terms: readonly Term[]): number;
  /** Returns the loss, and overwrites `gradient` with its derivative in the parameters. */
  lossAndGradient(parameters: Float64Array, terms: readonly Term[], gradient: Float64Array): number;
  evaluate(parameters: Float64Array, points: Float64Array, order: DerivativeOrder): Field;
  /** Each phi_k without its coefficient: entry k * count + i belongs to sub-network k at point i. */
  features(parameters: Float64Array, points: Float64Array, order: DerivativeOrder): Field;
  /** Releases memory and threads. The engine may not be used afterwards. */
  dispose(): void;
}

export interface EngineOptions {
  /** The highest order that any call will need. */
  order: DerivativeOrder;
  /** The most threads to use; by default, one for each core. It never changes a result. */
  threads?: number;
  /** About how many parameters times points all calls will hold, if that is known. It never changes a result. */
  work?: number;
}

export interface Backend {
  name: "wasm" | "reference" | "tfjs";
  /** The working memory, beyond the caller's own arrays, of an engine whose calls hold up to `points` points. */
  bytesNeeded(architecture: Architecture, options: EngineOptions, points: number): number;
  /** Throws an `InputError` when the backend is absent or the architecture does not fit in it. */
  create(architecture: Architecture, options: EngineOptions): Promise<Engine>;
}

/** A backend's own code for the activations that it can train. */
export type ActivationKernels<Kernel> = Partial<Record<Activation, Kernel>>;

export function kernelFor<Kernel>(
  backend: Backend["name"],
  kernels: ActivationKernels<Kernel>,
  activation: Activation,
): Kernel {
  const kernel = kernels[activation];
  if (kernel !== undefined) return kernel;
  const known = Object.keys(kernels).join(", ");
  throw new InputError(`the ${backend} backend cannot run the activation ${activation}; it has ${known}.`);
}
