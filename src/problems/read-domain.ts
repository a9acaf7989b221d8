// Reads the domain of a problem file.
import { float64 } from "../arithmetic/float64.js";
import { readInteger } from "../arithmetic/number-readers.js";
import { InputError } from "../core/input-error.js";
import { type Place, phrase } from "../core/phrase.js";
import { isMapping, mismatch, readList, readMapping } from "../core/structure.js";
import { evaluate } from "../formula/evaluate.js";
import { parseFormula } from "../formula/parse.js";
import { CellGrid, liesWithin, linesThrough } from "./box-union.js";
import { pointText } from "./data.js";
import {
  type Ball,
  type Bounds,
  type Box,
  type BoxUnion,
  boundingBox,
  boxWith,
  centreOf,
  type Domain,
  surface,
  unitCube,
  volume,
} from "./domain.js";

const MOST_DIMENSIONS = 1000;
const SMALLEST_MEASURE = 1e-300;
/** Below this share of its coordinates, a side holds too few doubles to be sampled. */
const THINNEST_SIDE = 1e-9;
const MOST_LEFT_OUT = 32;

/** The text of a formula, which a caller of the library may give as a number. */
export function formulaText(place: Place, value: unknown, expectation = "a formula"): string {
  const text = typeof value === "string" || Number.isFinite(value) ? String(value).trim() : "";
  if (text === "") throw mismatch(place, expectation, value === "" ? undefined : value);
  return text;
}

export function readConstant(place: Place, value: unknown): number {
  const expectation = "a finite number, such as 0.5 or pi/2";
  const constant = evaluate(parseFormula(formulaText(place, value, expectation), { variables: [], place }), float64);
  if (!Number.isFinite(constant)) throw mismatch(place, expectation, value);
  return constant;
}

function readAxes(place: Place, value: unknown, entries: string): unknown[] {
  const list = readList(place, value, entries);
  if (list.length > MOST_DIMENSIONS) throw mismatch(place, `a list of at most ${MOST_DIMENSIONS} ${entries}`, list);
  return list;
}

function readBox(place: Place, value: unknown): Box {
  const listed = readAxes(place, value, "[low, high] pairs");
  // An interval may be written as one bare pair.
  const pairs = listed.some(Array.isArray) ? listed : [listed];
  const bounds = pairs.map((pair, axis) => {
    const side = phrase`${place}, side ${axis + 1},`;
    if (!Array.isArray(pair) || pair.length !== 2) throw mismatch(side, "[low, high], with a point for decimals", pair);
    const [low, high] = pair.map((end, index) =>
      readConstant(phrase`${side} ${index === 0 ? "low" : "high"} end`, end),
    );
    if (low >= high) throw new InputError(phrase`${side} must have low < high, got [${low}, ${high}].`);
    return [low, high] as const;
  });
  return { kind: "box", dimension: bounds.length, bounds };
}

function readCube(place: Place, value: unknown): Box {
  const dimension = readInteger(place, formulaText(place, value, "the dimension"), 1, MOST_DIMENSIONS);
  return unitCube(dimension);
}

function readBall(place: Place, value: unknown): Ball {
  const ball = readMapping(place, value, ["center", "radius"]);
  const center = readAxes(phrase`${place}.center`, ball.center, "coordinates").map((x, axis) =>
    readConstant(phrase`${place}.center, coordinate ${axis + 1},`, x),
  );
  const radius = readConstant(phrase`${place}.radius`, ball.radius);
  if (radius <= 0) throw mismatch(phrase`${place}.radius`, "positive", radius);
  return { kind: "ball", dimension: center.length, center, radius };
}

const isThin = ([low, high]: Bounds[number]) => high - low <= THINNEST_SIDE * Math.abs(high);

/** Two ends that differ only by rounding, such as 1/3 and 0.333333333333, would leave a sliver between them. */
export function requireWideCells(place: Place, cells: readonly Bounds[]): void {
  for (const cell of cells) {
    const axis = cell.findIndex(isThin);
    if (axis < 0) continue;
    throw new InputError(
      phrase`${place} has ends at x${axis + 1} = ${cell[axis].join(" and ")}, too close together for float64. If they are one, write them alike.`,
    );
  }
}

function readLeftOut(place: Place, value: unknown, whole: Bounds): Bounds[] {
  const boxes = "boxes, such as [[[0, 1], [0, 1]]] for one";
  const list = readList(place, value, boxes);
  if (list.length > MOST_LEFT_OUT) throw mismatch(place, `a list of at most ${MOST_LEFT_OUT} boxes`, list);
  return list.map((entry, index) => {
    const { bounds } = readBox(phrase`${place}, box ${index + 1}`, entry);
    if (bounds.length !== 2) throw new InputError(phrase`${place} must be a list of 2-d ${boxes}.`);
    const clipped = bounds.map(
      ([low, high], axis) => [Math.max(low, whole[axis][0]), Math.min(high, whole[axis][1])] as const,
    );
    if (clipped.every(([low, high]) => low < high)) return clipped;
    throw new InputError(phrase`${place}, box ${index + 1}, lies outside the domain, and so removes nothing.`);
  });
}

function readBoxUnion(place: Place, value: unknown, whole: Box | Ball): BoxUnion {
  if (whole.kind !== "box" || whole.dimension !== 2) {
    throw new InputError(phrase`${place} is for a box in 2 dimensions, got a ${whole.kind} in ${whole.dimension}.`);
  }
  const leftOut = readLeftOut(place, value, whole.bounds);
  const lines = linesThrough([whole.bounds, ...leftOut]);
  const grid = new CellGrid(lines, (cell) => !leftOut.some((box) => liesWithin(cell, box)));
  if (grid.cells.length === 0) throw new InputError(phrase`${place} removes the whole domain.`);
  const domain = grid.asDomain();
  requireWideCells(place, domain.boxes);
  const detached = grid.detachedCell();
  if (detached) {
    const [first, second] = [domain.boxes[0], detached].map((box) => pointText(centreOf(boxWith(box))));
    throw new InputError(
      phrase`${place} leaves the domain in pieces: no path inside it joins ${first} to ${second}. State a problem for each piece.`,
    );
  }
  const pinch = grid.pinch();
  if (!pinch) return domain;
  throw new InputError(
    phrase`${place} has boxes that touch only at the corner ${pointText(pinch)}, where the boundary would cross itself. Let them overlap, or part them.`,
  );
}

const CORNERS_HINT =
  "A 2-d domain with sides along the axes is a box less boxes, as the L-shape { box: [[-1, 1], [-1, 1]], without: [[[0, 1], [0, 1]]] } is. Slanted sides and round holes cannot be stated.";

/** Refuses a key that other programs use, by saying how the same is stated here. `hints` has a pattern for each. */
export function refuseForeignKeys(place: Place, value: unknown, hints: readonly (readonly [RegExp, string])[]): void {
  for (const key of isMapping(value) ? Object.keys(value) : []) {
    const hint = hints.find(([pattern]) => pattern.test(key));
    if (hint) throw new InputError(phrase`${place} has no key ${key}. ${hint[1]}`);
  }
}

export const DOMAIN_HINTS = [
  [/^(polygon|triangle|vertices|holes?|minus|difference|union|l[-_]?shape|annulus|mesh)$/i, CORNERS_HINT],
  [/^(rectangle|interval|cuboid)$/i, "Write the domain as { box: [[0, 1], [0, 2]] }, with a pair for each axis."],
  [/^(dis[ck]|circle|sphere)$/i, "Write the domain as { ball: { center: [0, 0], radius: 1 } }."],
] as const;

const readers = { box: readBox, cube: readCube, ball: readBall };
const shapes = ["box", "cube", "ball"] as const;

/** Reads `{box: [[0, pi], ...]}`, `{cube: d}` or `{ball: {center, radius}}`. A 2-d box may have `without`. */
export function readDomain(value: unknown, place: Place = "domain"): Domain {
  refuseForeignKeys(place, value, DOMAIN_HINTS);
  const given = readMapping(place, value, [...shapes, "without"]);
  const named = shapes.filter((shape) => shape in given);
  if (named.length !== 1) {
    throw new InputError(phrase`${place} must have one of box, cube and ball, got ${named.join(" and ") || "none"}.`);
  }
  const whole = readers[named[0]](phrase`${place}.${named[0]}`, given[named[0]]);
  const domain = given.without === undefined ? whole : readBoxUnion(phrase`${place}.without`, given.without, whole);
  const thin = boundingBox(domain).findIndex(isThin);
  if (thin >= 0)
    throw new InputError(phrase`${place} is too thin along x${thin + 1} for float64; move it nearer the origin.`);
  if (![volume(domain), surface(domain)].every((measure) => measure >= SMALLEST_MEASURE && measure < Infinity)) {
    throw new InputError(
      phrase`${place} has a volume or a surface outside float64's range, 1e-300 to 1e308; rescale it.`,
    );
  }
  return domain;
}
