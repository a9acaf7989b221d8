import type { Axis } from "../polynomials/axis.js";
import { EnclosedTensor, productOf } from "../polynomials/tensor.js";
import type { ModelledFunction } from "./modelled-function.js";

/** One cell may take seconds for a deep network, so the clock is read after about this many nodes. */
const NODES_AT_ONCE = 4096;

/** The values of f on the grid of these rules, unless the deadline passes first. */
export function valuesOnGrid(
  f: ModelledFunction,
  rules: readonly Axis[],
  allowedError: number,
  deadline: number,
): EnclosedTensor | undefined {
  const shape = rules.map((rule) => rule.length);
  const nodes = rules.map((rule) => rule.nodes());
  if (productOf(shape) <= NODES_AT_ONCE) {
    const { midpoints, radii } = f.valuesAt(nodes, allowedError, deadline);
    return new EnclosedTensor(shape, midpoints, radii);
  }
  const values = new EnclosedTensor(shape);
  const stride = productOf(shape.slice(1));
  const step = Math.ceil(NODES_AT_ONCE / stride);
  const { high, low, error } = nodes[0];
  for (let first = 0; first < shape[0]; first += step) {
    if (performance.now() >= deadline) return undefined;
    const some = { high: high.subarray(first, first + step), low: low.subarray(first, first + step), error };
    const { midpoints, radii } = f.valuesAt(nodes.with(0, some), allowedError, deadline);
    values.midpoints.set(midpoints, first * stride);
    values.radii.set(radii, first * stride);
  }
  return values;
}
