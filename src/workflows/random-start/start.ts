// The random start of DRM Revisited (equation 9), and its sub-networks' values on a rule.
import { upTo } from "../../core/arrays.js";
import { type Architecture, innerParameterCount } from "../../network/flat.js";
import type { Engine } from "../../training/backends/backend.js";
import { wasmBackend } from "../../training/backends/wasm/backend.js";
import type { Dictionary } from "../../training/losses/quadratic.js";
import { initialParameters } from "../../training/optimisers/initialisation.js";
import type { Rows } from "./rows.js";

/** With the seed, these decide every weight, as they do in `train`. A smaller m gives the first sub-networks of a larger. */
export interface Start {
  readonly dimension: number;
  readonly subnetworks: number;
  readonly width: number;
  readonly depth: number;
  readonly initRange: number;
  readonly seed: number;
}

/** One engine for this many sub-networks serves every m, which saves compiling one for each. */
const GROUP = 8;

export function architectureOf({
  dimension,
  subnetworks,
  width,
  depth,
}: Omit<Start, "initRange" | "seed">): Architecture {
  return { dimension, subnetworks, hidden: upTo(depth - 1).map(() => ({ width, activation: "tanh" })) };
}

/** As a flat vector. The coefficients are 0 unless they are given. */
export function parametersOf(start: Start, coefficients?: Float64Array): Float64Array {
  const parameters = initialParameters(architectureOf(start), start.seed, start.initRange, 0);
  if (coefficients) parameters.set(coefficients, parameters.length - coefficients.length);
  return parameters;
}

/** `engine` must be for the start's architecture. */
export function dictionaryOf(start: Start, engine: Engine): Dictionary {
  const parameters = parametersOf(start);
  return {
    size: start.subnetworks,
    dimension: start.dimension,
    features: (points, order) => engine.features(parameters, points, order),
  };
}

/** The values at all the points, and then each partial derivative at all of them. `gradient` may be empty. */
export function stacked(value: Float64Array, gradient: Float64Array): Float64Array {
  const count = value.length;
  const dimension = gradient.length / count;
  const row = new Float64Array(count + gradient.length);
  row.set(value);
  for (let axis = 0; axis < dimension; axis++) {
    for (let point = 0; point < count; point++) row[(axis + 1) * count + point] = gradient[point * dimension + axis];
  }
  return row;
}

export class SubnetworkEvaluator {
  private readonly engines = new Map<string, Engine>();

  /** A `stacked` row for each sub-network. Order 0 leaves out the derivatives. */
  async rows(whole: Architecture, parameters: Float64Array, points: Float64Array, order: 0 | 1): Promise<Rows> {
    const engine = await this.engineFor({ ...whole, subnetworks: GROUP });
    const innerCount = innerParameterCount(whole);
    const count = points.length / whole.dimension;
    const slopeCount = order * points.length;
    const rows: Float64Array[] = [];
    for (let first = 0; first < whole.subnetworks; first += GROUP) {
      const size = Math.min(GROUP, whole.subnetworks - first);
      const group = new Float64Array(GROUP * (innerCount + 1));
      group.set(parameters.subarray(first * innerCount, (first + size) * innerCount));
      const { value, gradient } = engine.features(group, points, order);
      for (const k of upTo(size)) {
        const slopes = gradient.subarray(k * slopeCount, (k + 1) * slopeCount);
        rows.push(stacked(value.subarray(k * count, (k + 1) * count), slopes));
      }
    }
    return rows;
  }

  dispose(): void {
    for (const engine of this.engines.values()) engine.dispose();
  }

  private async engineFor(architecture: Architecture): Promise<Engine> {
    const key = JSON.stringify(architecture);
    const engine = this.engines.get(key) ?? (await wasmBackend.create(architecture, { order: 1, threads: 1 }));
    this.engines.set(key, engine);
    return engine;
  }
}
