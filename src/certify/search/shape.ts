// The regions over which a search runs, in exact arithmetic.
import { exactValue, toDouble } from "../../arithmetic/exact/double.js";
import { Rational } from "../../arithmetic/exact/rational.js";
import { clamp, type ExactBox } from "./box.js";

/** A number means that exact double. */
type Exact = number | Rational;

type Ends = readonly (readonly [Exact, Exact])[];

/** A closed box, a union of such, or a ball. A problem's domain is one. */
export type Region =
  | { readonly bounds: Ends }
  | { readonly boxes: readonly Ends[] }
  | { readonly center: readonly Exact[]; readonly radius: Exact };

export const exact = (x: Exact) => (typeof x === "number" ? exactValue(x) : x);

interface Shape {
  /** The least box that holds it. The methods take points and parts of this box. */
  readonly box: ExactBox;
  holds(point: readonly Rational[]): boolean;
  meets(box: ExactBox): boolean;
  /** A point of the shape near this one, if one is found. */
  nearest(point: readonly Rational[]): readonly Rational[] | undefined;
}

function unionShape(parts: readonly ExactBox[]): Shape {
  const overlaps = (part: ExactBox, box: ExactBox) =>
    part.every(([low, high], axis) => low.compare(box[axis][1]) <= 0 && box[axis][0].compare(high) <= 0);
  const meets = (box: ExactBox) => parts.some((part) => overlaps(part, box));
  const holds = (point: readonly Rational[]) => meets(point.map((x) => [x, x]));
  const box = parts.reduce((hull, part) =>
    hull.map(([low, high], axis) => {
      const [start, end] = part[axis];
      return [start.compare(low) < 0 ? start : low, end.compare(high) > 0 ? end : high];
    }),
  );
  return { box, holds, meets, nearest: (point) => (holds(point) ? point : undefined) };
}

export function shapeOf(region: Region): Shape {
  if ("boxes" in region) return unionShape(region.boxes.map((bounds) => shapeOf({ bounds }).box));
  if ("bounds" in region) {
    return {
      box: region.bounds.map(([low, high]) => [exact(low), exact(high)]),
      holds: () => true,
      meets: () => true,
      nearest: (point) => point,
    };
  }
  const centre = region.center.map(exact);
  const radius = exact(region.radius);
  const squaredDistance = (point: readonly Rational[]) =>
    point.reduce((sum, x, axis) => sum.add(x.sub(centre[axis]).pow(2)), Rational.ZERO);
  const holds = (point: readonly Rational[]) => squaredDistance(point).compare(radius.pow(2)) <= 0;
  return {
    box: centre.map((x) => [x.sub(radius), x.add(radius)]),
    holds,
    meets: (box) => holds(centre.map((x, axis) => clamp(x, box[axis]))),
    nearest(point) {
      if (holds(point)) return point;
      const shrink = exactValue((1 - 1e-12) / Math.sqrt(toDouble(squaredDistance(point).div(radius.pow(2)))));
      const moved = point.map((x, axis) => centre[axis].add(x.sub(centre[axis]).mul(shrink)));
      return holds(moved) ? moved : undefined;
    },
  };
}
