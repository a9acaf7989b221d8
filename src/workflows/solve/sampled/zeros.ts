// In many dimensions no sample comes near a thin front or a pole, so each is sought by Newton's method.
import type { Expression } from "../../../formula/expression.js";
import { onBoundary } from "../../../problems/data.js";
import type { Ball, Box } from "../../../problems/domain.js";
import type { BoundaryPoints } from "../../../problems/sampler.js";

/** At a double zero each step only halves the distance. */
const STEPS = 40;

/** The nearest point of the domain; or of its sphere, for a point that has a normal. */
function confined(domain: Box | Ball, point: Float64Array, hasNormal: boolean): Float64Array {
  if (domain.kind === "box") {
    return point.map((x, axis) => Math.min(domain.bounds[axis][1], Math.max(domain.bounds[axis][0], x)));
  }
  const { center, radius } = domain;
  const shrink = radius / Math.hypot(...point.map((x, axis) => x - center[axis]));
  return hasNormal || shrink < 1 ? point.map((x, axis) => center[axis] + shrink * (x - center[axis])) : point;
}

/** The points on the way from one point to a zero of a formula. One with a normal stays on its face or sphere. */
export function pathToZero(
  formula: Expression,
  partials: readonly Expression[],
  domain: Box | Ball,
  start: BoundaryPoints,
): BoundaryPoints {
  const { dimension } = domain;
  const [value, ...slopes] = [formula, ...partials].map((each) => onBoundary(each, dimension));
  const hasNormal = start.normals.some((entry) => entry !== 0);
  const path = [start];
  // Steps run along this wall: the point's own face, or the one that stopped the last step.
  let wall = start.normals;
  for (let here = start; path.length <= STEPS; path.push(here)) {
    const { points, normals } = here;
    const gradient = slopes.map((slope) => slope(here)[0]);
    const across = gradient.reduce((sum, slope, axis) => sum + slope * wall[axis], 0);
    const along = gradient.map((slope, axis) => slope - across * wall[axis]);
    const length = value(here)[0] / Math.hypot(...along) ** 2;
    if (length === 0 || !Number.isFinite(length)) break;
    const moved = points.map((x, axis) => x - length * along[axis]);
    const next = confined(domain, moved, hasNormal);
    const turns = hasNormal && domain.kind === "ball";
    here = {
      points: next,
      normals: turns ? next.map((x, axis) => (x - domain.center[axis]) / domain.radius) : normals,
    };
    const overshoot = moved.map((x, axis) => x - next[axis]);
    wall = hasNormal ? here.normals : overshoot.map((part) => part / Math.hypot(...overshoot) || 0);
  }
  const joined = (part: keyof BoundaryPoints) => Float64Array.from(path.flatMap((site) => [...site[part]]));
  return { points: joined("points"), normals: joined("normals") };
}
