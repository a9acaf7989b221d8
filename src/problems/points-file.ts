// Checks training points that the user supplies.
import { InputError } from "../core/input-error.js";
import { type Place, phrase } from "../core/phrase.js";
import { mismatch, readList, readMapping } from "../core/structure.js";
import { pointText } from "./data.js";
import { type Domain, excess, normalAt } from "./domain.js";
import type { SamplePoints } from "./sampler.js";

/** As a share of the domain's size. It admits points that were saved in float32 or to six decimals. */
const TOLERANCE = 1e-5;

function readRows(place: Place, value: unknown, domain: Domain, onBoundary: boolean): number[][] {
  const { dimension } = domain;
  return readList(place, value, "points").map((given, index) => {
    const point: unknown = dimension === 1 && typeof given === "number" ? [given] : given;
    if (!Array.isArray(point) || point.length !== dimension) {
      throw mismatch(phrase`${place}[${index}]`, `a list of ${dimension} coordinates, as the domain has`, point);
    }
    const bad = point.findIndex((x) => !Number.isFinite(x));
    if (bad >= 0) throw mismatch(phrase`${place}[${index}][${bad}]`, "a finite number", point[bad]);
    const beyond = excess(domain, point);
    if ((onBoundary ? Math.abs(beyond) : beyond) <= TOLERANCE) return point;
    const where = onBoundary ? "on the boundary" : "in the domain";
    throw new InputError(phrase`${place}[${index}] must lie ${where}, got ${pointText(point)}.`);
  });
}

/** Checks `{interior: [[...]], boundary: [[...]]}` and finds the normals. A regression needs no boundary. */
export function checkPoints(
  value: unknown,
  domain: Domain,
  place: Place = "points",
  needsBoundary = true,
): SamplePoints {
  const given = readMapping(place, value, ["interior", "boundary"]);
  const interior = readRows(phrase`${place}: interior`, given.interior, domain, false);
  const boundary = needsBoundary ? readRows(phrase`${place}: boundary`, given.boundary, domain, true) : [];
  const joined = (rows: number[][]) => {
    const all = new Float64Array(rows.length * domain.dimension);
    for (const [index, row] of rows.entries()) all.set(row, index * domain.dimension);
    return all;
  };
  const normals = joined(boundary.map((point) => normalAt(domain, point)));
  return { interior: joined(interior), boundary: { points: joined(boundary), normals } };
}
