// A guess at a distance from samples. It only sets tolerances, so a wrong guess costs time and nothing else.
import { upTo } from "../../core/arrays.js";
import { boundingBox, contains, type Domain, volume } from "../../problems/domain.js";
import type { ModelledFunction } from "./models/modelled-function.js";
import { indicesBelow } from "./polynomials/cells.js";
import type { ByNorm, Reference } from "./reference.js";

/** By dimension. */
const NODES_PER_AXIS = [40, 11, 5];
/** The step of a difference quotient, as a share of the side. */
const STEP = 1e-3;
/** Where a node lies in its part of the side. It is off the middle, where errors of symmetric functions vanish. */
const OFFSET = 0.43;

/** The norms of f - v, or of v alone, for the reference's v. The values of f can show a distance of `resolution`. */
export function sampledDistance(
  f: ModelledFunction | undefined,
  reference: Reference,
  domain: Domain,
  resolution: number,
  deadline = Infinity,
): ByNorm<number> {
  const box = boundingBox(domain);
  const count = NODES_PER_AXIS[box.length - 1];
  const steps = box.map(([low, high]) => STEP * (high - low));
  const grid = indicesBelow(box.map(() => count));
  const allowedError = (resolution * Math.min(1, ...steps)) / Math.sqrt(volume(domain));

  /** They are NaN outside the domain. */
  function differences(shiftedAxis?: number): Float64Array {
    const nodes = box.map(([low, high], axis) => {
      const first = low + (axis === shiftedAxis ? steps[axis] : 0);
      const places = Float64Array.from(upTo(count), (index) => first + ((index + OFFSET) * (high - low)) / count);
      return { high: places, low: new Float64Array(count), error: 0 };
    });
    const points = grid.map((indices) => indices.map((index, axis) => nodes[axis].high[index]));
    const inside = upTo(points.length).filter((index) => contains(domain, points[index]));
    const midpoints = f ? f.valuesAt(nodes, allowedError, deadline).midpoints : new Float64Array(points.length);
    const { value } = reference.at(inside.flatMap((index) => points[index]));
    const result = new Float64Array(points.length).fill(Number.NaN);
    for (const [place, index] of inside.entries()) result[index] = midpoints[index] - value[place];
    return result;
  }

  function squaredNorm(values: Float64Array): number {
    const known = values.filter(Number.isFinite);
    return (volume(domain) * known.reduce((sum, value) => sum + value * value, 0)) / Math.max(1, known.length);
  }

  const base = differences();
  const ofValues = squaredNorm(base);
  const ofSlopes = steps.map((step, axis) => squaredNorm(differences(axis).map((x, at) => (x - base[at]) / step)));
  return { l2: Math.sqrt(ofValues), h1: Math.sqrt(ofSlopes.reduce((sum, square) => sum + square, ofValues)) };
}
