// Computes again, with more and more digits, the values that float64 left too wide.
import { midpointOf, radiusOf, type Strip } from "../../../arithmetic/strips/strip.js";
import type { EnclosedValues } from "../models/modelled-function.js";

/** Encloses the value at the grid's point with this number. */
export type PointEnclosure = (point: number) => Strip;

const DIGITS = [36, 72, 144, 288, 576];
/**
 * A radius below this share of the largest value is ordinary rounding. More digits cost a thousand times as much, and
 * the models' own rounding would undo what they gain.
 */
const ORDINARY_ROUNDING = 2e-13;

/** A size that some value certainly reaches. */
export function knownSize({ midpoints, radii }: EnclosedValues): number {
  let largest = 0;
  for (let point = 0; point < radii.length; point++)
    largest = Math.max(largest, Math.abs(midpoints[point]) - radii[point]);
  return largest;
}

/** It gives up at the first point that no precision improves, since one wide value spoils a model. */
export function refineValues(
  values: EnclosedValues,
  allowedError: number,
  deadline: number,
  withDigits: (digits: number) => PointEnclosure,
): void {
  const { midpoints, radii } = values;
  const enclosures: PointEnclosure[] = [];
  let sufficient = Math.max(allowedError, ORDINARY_ROUNDING * knownSize(values));
  for (let point = 0; point < radii.length; point++) {
    const firstRadius = radii[point];
    if (firstRadius <= sufficient) continue;
    if (performance.now() >= deadline) return;
    for (const [level, digits] of DIGITS.entries()) {
      enclosures[level] ??= withDigits(digits);
      const value = enclosures[level](point);
      const radius = radiusOf(value);
      const hasStalled = level > 0 && radii[point] < firstRadius / 2 && radius > radii[point] / 2;
      if (radius < radii[point]) {
        midpoints[point] = midpointOf(value);
        radii[point] = radius;
        sufficient = Math.max(sufficient, ORDINARY_ROUNDING * (Math.abs(midpoints[point]) - radius));
      }
      if (radii[point] <= sufficient || hasStalled) break;
    }
    if (radii[point] > sufficient && !(radii[point] < firstRadius / 2)) return;
  }
}
