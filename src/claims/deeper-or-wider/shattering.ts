// Pseudo-dimensions of finite classes, by looking for the sets that they shatter.
import { sequences } from "../drm/finite-classes.js";

/** Functions on the same few points, each given by its values there. */
type Rows = readonly (readonly number[])[];

/** How many different rows there are. */
export const distinctCount = (rows: readonly (readonly unknown[])[]) => new Set(rows.map(String)).size;

/** The number of points that have a threshold, if the class shatters them, and otherwise 0 (Definition B.2). */
function shatteredCount(rows: Rows, thresholds: readonly (number | undefined)[]): number {
  const count = thresholds.filter((threshold) => threshold !== undefined).length;
  const patterns = rows.map((row) => thresholds.map((threshold, point) => row[point] > (threshold ?? Infinity)));
  return distinctCount(patterns) === 2 ** count ? count : 0;
}

/** Exactly, for values that are among `levels`. */
export function pseudoDimensionOf(rows: Rows, levels: readonly number[]): number {
  const choices = sequences([undefined, ...levels.slice(0, -1)], rows[0].length);
  return Math.max(...choices.map((thresholds) => shatteredCount(rows, thresholds)));
}

/** The size of a set that is really shattered: each point is added, at its median, if the set stays shattered. */
export function greedilyShattered(rows: Rows): number {
  const thresholds: (number | undefined)[] = [];
  for (let point = 0; point < rows[0].length; point++) {
    const median = rows.map((row) => row[point]).sort((a, b) => a - b)[Math.floor(rows.length / 2)];
    thresholds.push(shatteredCount(rows, [...thresholds, median]) > 0 ? median : undefined);
  }
  return shatteredCount(rows, thresholds);
}
