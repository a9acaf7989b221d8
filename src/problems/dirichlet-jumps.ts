// Looks for jumps in Dirichlet data, with which no solution has a finite H^1 norm. It samples, and so proves nothing.
import { InputError, quote } from "../core/input-error.js";
import { randomStream } from "../core/random.js";
import { roughFunctionsOf } from "../formula/derivative.js";
import { type Expression, variablesOf } from "../formula/expression.js";
import { toText } from "../formula/text.js";
import { normalNames } from "../formula/vocabulary.js";
import { type BoundaryPiece, cutOf } from "./boundary.js";
import { mendedOnBoundary, pointText } from "./data.js";
import { type Bounds, boxWith, type Domain, normalOf } from "./domain.js";
import type { EllipticProblem } from "./problem.js";
import { type BoundaryPoints, sampleBoundary, sampleInterior } from "./sampler.js";
import { solutionScales } from "./solution-scale.js";

/** Two values differ if they do so by this share of the data's size. */
const LEAST_JUMP = 1e-5;
/** Data that may jump are taken this share of a piece inside its ends, where they need not have their limit. */
const INSET = 1e-13;
const STEPS_ALONG_PATH = 256;
const HALVINGS = 50;
const POINTS_PER_JOINT = 4;
/** A box has 2 d^2 edges, which are too many to try beyond this dimension. */
const MOST_DIMENSIONS = 100;
const CONTINUOUS = ["abs", "min", "max", "cbrt"];

type Point = readonly number[];

/** A Dirichlet formula, as a function of a point and its normal. */
interface Datum {
  readonly mayJump: boolean;
  readonly usesNormal: boolean;
  valuesAt(at: BoundaryPoints): Float64Array;
  valueAt(point: Point, normal: Point): number;
}

function datumOf(formula: Expression, problem: EllipticProblem): Datum {
  const { dimension } = problem.domain;
  const name = () => `dirichlet = ${quote(toText(formula))}`;
  const scale = () => solutionScales(problem)[0];
  const valuesAt = mendedOnBoundary({ formula, name, scale }, dimension);
  return {
    mayJump: roughFunctionsOf(formula).some((rough) => !CONTINUOUS.includes(rough)),
    usesNormal: variablesOf(formula).some((variable) => normalNames(dimension).includes(variable)),
    valuesAt,
    valueAt: (point, normal) => valuesAt({ points: Float64Array.from(point), normals: Float64Array.from(normal) })[0],
  };
}

/** It is taken inside the domain too, since data that vanish on the boundary leave only their rounding there. */
function sizeOf({ valuesAt }: Datum, domain: Domain): number {
  const stream = randomStream(0, "sizes of Dirichlet data");
  const { points, normals } = sampleBoundary(domain, 32, stream);
  const inside = valuesAt({ points: sampleInterior(domain, 32, stream), normals });
  const sizes = [...valuesAt({ points, normals }), ...inside].filter(Number.isFinite).map(Math.abs);
  return Math.max(0, ...sizes);
}

function requireNoJump(point: Point, before: number, after: number, tolerance: number): void {
  if (!(Math.abs(after - before) > tolerance)) return;
  const rounded = (x: number) => Number(x.toPrecision(6));
  throw new InputError(
    `the Dirichlet data jump from ${rounded(before)} to ${rounded(after)} at x = ${pointText(point.map(rounded))}, so no solution has a finite H^1 norm. Join the two values by a ramp, or put Neumann data between them.`,
  );
}

/** Follows each change of value along a segment into ever shorter parts of it. Only a jump survives that. */
function checkSegment(valueAt: (point: Point) => number, start: Point, end: Point, tolerance: number): void {
  const pointAt = (share: number) => start.map((x, axis) => x + share * (end[axis] - x));
  const at = (share: number) => ({ share, value: valueAt(pointAt(share)) });
  for (let step = 0; step < STEPS_ALONG_PATH; step++) {
    let low = at(step / STEPS_ALONG_PATH);
    let high = at((step + 1) / STEPS_ALONG_PATH);
    for (let halving = 0; halving < HALVINGS && Math.abs(high.value - low.value) > tolerance; halving++) {
      const middle = at((low.share + high.share) / 2);
      if (Math.abs(middle.value - low.value) > Math.abs(high.value - middle.value)) high = middle;
      else low = middle;
    }
    requireNoJump(pointAt(low.share), low.value, high.value, tolerance);
  }
}

function insetBounds(bounds: Bounds): Bounds {
  return bounds.map(([low, high]) => {
    const margin = low === high ? 0 : INSET * Math.max(high - low, Math.abs(low), Math.abs(high));
    return [low + margin, high - margin];
  });
}

/** What two pieces share, if they touch. */
export function jointOf(first: Bounds, second: Bounds): Bounds | undefined {
  const joint = first.map(
    ([low, high], axis) => [Math.max(low, second[axis][0]), Math.min(high, second[axis][1])] as const,
  );
  return joint.every(([low, high]) => low <= high) ? joint : undefined;
}

/** A Dirichlet piece, and its data as a function of the position alone. */
function traceOn(piece: BoundaryPiece, { mayJump, usesNormal, valueAt }: Datum) {
  const bounds = mayJump ? insetBounds(piece.bounds) : piece.bounds;
  const normal = normalOf(piece);
  const confined = (point: Point) => bounds.map(([low, high], axis) => Math.min(high, Math.max(low, point[axis])));
  return { piece, mayJump, usesNormal, valueAt: (point: Point) => valueAt(confined(point), normal) };
}

/** Tries the diagonal of each piece, and the places where two pieces meet. */
export function checkDirichletJumps(problem: EllipticProblem): void {
  const { domain, boundary } = problem;
  const { dimension } = domain;
  if (domain.kind === "ball" || dimension === 1 || dimension > MOST_DIMENSIONS) return;
  const pieces = cutOf(domain, boundary).pieces.filter(({ condition }) => condition.kind === "dirichlet");
  const formulas = [...new Set(pieces.map(({ condition }) => condition.value))];
  const data = formulas.map((formula) => datumOf(formula, problem));
  const tolerance = LEAST_JUMP * Math.max(0, ...data.map((datum) => sizeOf(datum, domain)));
  const traces = pieces.map((piece) => traceOn(piece, data[formulas.indexOf(piece.condition.value)]));
  const stream = randomStream(0, "joints of Dirichlet data");
  for (const [index, { piece, mayJump, usesNormal, valueAt }] of traces.entries()) {
    const corner = (end: 0 | 1) => piece.bounds.map((ends) => ends[end]);
    if (mayJump) checkSegment(valueAt, corner(0), corner(1), tolerance);
    for (const other of traces.slice(0, index)) {
      // A continuous formula of the position alone cannot differ from itself.
      if (piece.condition === other.piece.condition && !mayJump && !usesNormal) continue;
      const joint = jointOf(piece.bounds, other.piece.bounds);
      if (!joint) continue;
      for (let draw = 0; draw < POINTS_PER_JOINT; draw++) {
        const point = Array.from(sampleInterior(boxWith(joint), 1, stream));
        requireNoJump(point, other.valueAt(point), valueAt(point), tolerance);
      }
    }
  }
}
