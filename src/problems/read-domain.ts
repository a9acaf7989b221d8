// Reads the domain of a problem file.
import { float64 } from "../arithmetic/float64.js";
import { readInteger } from "../arithmetic/number-readers.js";
import { InputError } from "../core/input-error.js";
import { type Place, phrase } from "../core/phrase.js";
import { mismatch, readList, readMapping } from "../core/structure.js";
import { evaluate } from "../formula/evaluate.js";
import { parseFormula } from "../formula/parse.js";
import { type Ball, type Box, boundingBox, type Domain, surface, unitCube, volume } from "./domain.js";

const MOST_DIMENSIONS = 1000;
const SMALLEST_MEASURE = 1e-300;
/** Below this share of its coordinates, a side holds too few doubles to be sampled. */
const THINNEST_SIDE = 1e-9;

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

const readers = { box: readBox, cube: readCube, ball: readBall };
const shapes = ["box", "cube", "ball"] as const;

/** Reads `{box: [[0, pi], ...]}`, `{cube: d}` or `{ball: {center, radius}}`. */
export function readDomain(value: unknown, place: Place = "domain"): Domain {
  const given = readMapping(place, value, shapes);
  const named = shapes.filter((shape) => shape in given);
  if (named.length !== 1) {
    throw new InputError(phrase`${place} must have one of box, cube and ball, got ${named.join(" and ") || "none"}.`);
  }
  const domain = readers[named[0]](phrase`${place}.${named[0]}`, given[named[0]]);
  const thin = boundingBox(domain).findIndex(([low, high]) => high - low <= THINNEST_SIDE * Math.abs(high));
  if (thin >= 0)
    throw new InputError(phrase`${place} is too thin along x${thin + 1} for float64; move it nearer the origin.`);
  if (![volume(domain), surface(domain)].every((measure) => measure >= SMALLEST_MEASURE && measure < Infinity)) {
    throw new InputError(
      phrase`${place} has a volume or a surface outside float64's range, 1e-300 to 1e308; rescale it.`,
    );
  }
  return domain;
}
