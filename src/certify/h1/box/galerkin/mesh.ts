// The cells and degrees of the reference along each axis, and how they grow where the solution is not yet resolved.
import { sumOf, upTo } from "../../../../core/arrays.js";
import { type Axis, sortedUnion } from "../../polynomials/axis.js";
import { productOf } from "../../polynomials/tensor.js";
import type { Space } from "./space.js";
import { along, type Entry, matrixOf, squaresAlong, type Tensor } from "./tensors.js";

export interface Cell {
  readonly low: number;
  readonly high: number;
  readonly degree: number;
  /** It is the innermost of some layers, so one of its ends is probably singular. */
  readonly isInnermost?: boolean;
  /** It is one of the layers round a known corner. A slow decay there echoes the corner, and is no reason to split it. */
  readonly isLayer?: boolean;
}

/** The cells of each axis. */
export type Mesh = readonly (readonly Cell[])[];

const LEAST_DEGREE = 2;
const FIRST_DEGREE = 6;
const MOST_DEGREE = 32;
const MOST_ADDED_DEGREES = 8;
/** The degree of the innermost layer, where a higher one gains little. */
const INNERMOST_DEGREE = 5;
const LAYER_RATIO = 0.2;
/** Each layer at a known corner shrinks the error by about this factor, and so does each degree within a layer. */
const LAYER_GAIN = 0.35;
const MOST_ADDED_LAYERS = 6;
const CORNER_DEGREE = 3;
/** At a known corner, a faster decay than this shows that the solution is smooth there after all. */
const SMOOTH_DECAY = 0.01;
/** No cell is a smaller share of its axis, since rounding would swamp the derivatives there. */
const LEAST_SHARE = 1e-9;
/** Where two more degrees leave more than this share of the squared error, splitting the cell is the better step. */
const SLOW_DECAY = 0.1;

export const unknownsAlong = (cells: readonly Cell[]) => sumOf(cells.map((cell) => cell.degree)) + 1;

export const breaksOf = (cells: readonly Cell[]) => [cells[0].low, ...cells.map((cell) => cell.high)];

function leastWidth(low: number, high: number): number {
  return Math.max(LEAST_SHARE * (high - low), 16 * Number.EPSILON * Math.max(Math.abs(low), Math.abs(high)));
}

/** Keeps one break of each cluster: the one at its thinnest cell, which is where a jump or a kink was traced to. */
function withoutSlivers(breaks: readonly number[]): number[] {
  const start = breaks[0];
  const end = breaks[breaks.length - 1];
  const least = leastWidth(start, end);
  const kept = [start];
  let thinnest = Infinity;
  for (const [index, x] of breaks.entries()) {
    if (x - start < least || end - x < least) continue;
    const width = breaks[index + 1] - x;
    const isInCluster = x - kept[kept.length - 1] < least;
    if (isInCluster && width >= thinnest) continue;
    if (isInCluster) kept.pop();
    kept.push(x);
    thinnest = width;
  }
  return [...kept, end];
}

/** Cells at least as fine as the data's and the earlier ones, on which the flux can match the load. The lines are breaks. */
export function cellsFor(data: readonly Axis[], lines: readonly number[], earlier: readonly Cell[] = []): Cell[] {
  const wanted = withoutSlivers(sortedUnion([...data.map((axis) => axis.breaks), earlier.map((cell) => cell.high)]));
  const least = leastWidth(lines[0], lines[lines.length - 1]);
  const breaks = sortedUnion([lines, wanted.filter((x) => lines.every((line) => Math.abs(x - line) >= least))]);
  // The more cells there are, the less each has to resolve.
  const leastDegree = Math.max(LEAST_DEGREE, FIRST_DEGREE + 1 - Math.ceil(breaks.length / 4));
  return breaks.slice(1).map((high, index) => {
    const low = breaks[index];
    const middle = (low + high) / 2;
    const same = earlier.find(
      (cell) => cell.low < middle && middle < cell.high && cell.high - cell.low < 1.5 * (high - low),
    );
    const degree = Math.max(same?.degree ?? leastDegree, ...data.map((axis) => axis.sizes[axis.cellAt(middle)]));
    return { ...same, low, high, degree: Math.min(MOST_DEGREE, degree) };
  });
}

function coarsened(cells: readonly Cell[], lines: readonly number[]): Cell[] {
  const highest = Math.max(...cells.map((cell) => cell.degree));
  const limit = Math.max(LEAST_DEGREE, Math.floor(0.9 * highest));
  if (limit < highest) return cells.map((cell) => ({ ...cell, degree: Math.min(cell.degree, limit) }));
  const others = breaksOf(cells).filter((x) => !lines.includes(x));
  const breaks = sortedUnion([lines, others.filter((_, index) => index % 2 === 1)]);
  return breaks.slice(1).map((high, index) => ({ low: breaks[index], high, degree: LEAST_DEGREE }));
}

/** The mesh itself if its numbers of unknowns are accepted, or else a coarser one that keeps the lines of each axis. */
export function coarsenedUntil(
  mesh: Mesh,
  lines: readonly (readonly number[])[],
  accepts: (unknowns: readonly number[]) => boolean,
): Mesh {
  let coarse = mesh;
  for (;;) {
    const unknowns = coarse.map(unknownsAlong);
    if (accepts(unknowns) || productOf(unknowns) <= (FIRST_DEGREE + 1) ** mesh.length) return coarse;
    const spare = unknowns.map((count, axis) => count - 1 - LEAST_DEGREE * (lines[axis].length - 1));
    const longest = spare.indexOf(Math.max(...spare));
    if (spare[longest] === 0) return coarse;
    coarse = coarse.with(longest, coarsened(coarse[longest], lines[longest]));
  }
}

/** What the highest Legendre coefficients of the gradient say of one cell. */
interface Tail {
  /** An estimate of the squared error that is due to the cell, up to a common factor. */
  readonly error: number;
  /** The factor by which two more degrees shrink it. */
  readonly decay: number;
  /** Near 1 the coefficients keep their sign, as when the high end is singular. Near -1 they alternate. */
  readonly lean: number;
}

function tailsAlong(axis: number, spaces: readonly Space[], gradient: readonly Tensor[]): Tail[] {
  const { lower, axis: full } = spaces[axis];
  const squares = gradient.map((component) => squaresAlong(component, axis));
  const topTwo = lower.starts.slice(1).map((end): Entry[] => [
    [end - 2, 1],
    [end - 1, 1],
  ]);
  const ofSums = squaresAlong(along(matrixOf(topTwo, lower.length), gradient[axis], axis), axis);
  return lower.sizes.map((degree, cell) => {
    const fromTop = (component: number, depth: number) =>
      squares[component][(component === axis ? lower : full).starts[cell + 1] - 1 - depth];
    const energy = (depth: number) => sumOf(squares.map((_, component) => fromTop(component, depth)));
    const last = degree > LEAST_DEGREE ? energy(0) + energy(1) : energy(0);
    const decay = degree < 4 ? SLOW_DECAY / 2 : Math.min(1, last / (energy(2) + energy(3))) || 0;
    const twiceProduct = ofSums[cell] - fromTop(axis, 0) - fromTop(axis, 1);
    const lean = twiceProduct / (2 * Math.sqrt(fromTop(axis, 0) * fromTop(axis, 1))) || 0;
    return { error: last * decay, decay, lean };
  });
}

/** Cells that should shrink this one's squared error by the factor `gain`. */
function refinedCell(cell: Cell, { decay, lean }: Tail, gain: number, least: number): Cell[] {
  const { low, high, degree } = cell;
  const isLeaning = Math.abs(lean) > 0.5;
  const isSlow = degree >= MOST_DEGREE || (decay > SLOW_DECAY && degree >= FIRST_DEGREE && !cell.isLayer);
  const isSingular = cell.isInnermost && isLeaning && decay > SLOW_DECAY / 100;
  const width = high - low;
  if (!(isSlow || isSingular) || LAYER_RATIO * width < least) {
    const added = Math.ceil((2 * Math.log(gain)) / Math.log(Math.min(decay, SLOW_DECAY)));
    const raised = degree + Math.min(MOST_ADDED_DEGREES, Math.max(1, added));
    return [{ low, high, degree: Math.min(MOST_DEGREE, raised), isLayer: cell.isLayer }];
  }
  if (!isLeaning) {
    const lowered = Math.min(degree, MOST_DEGREE - MOST_ADDED_DEGREES);
    return [
      { low, high: low + width / 2, degree: lowered },
      { low: low + width / 2, high, degree: lowered },
    ];
  }
  const inner = { degree: cell.isInnermost ? degree : Math.max(INNERMOST_DEGREE, degree >> 1), isInnermost: true };
  const outer = { degree: Math.min(MOST_DEGREE, degree + 2) };
  const cut = lean < 0 ? low + LAYER_RATIO * width : high - LAYER_RATIO * width;
  return [
    { low, high: cut, ...(lean < 0 ? inner : outer) },
    { low: cut, high, ...(lean < 0 ? outer : inner) },
  ];
}

/** Layers that shrink towards those of the cell's ends that are corners, with degrees that fall by one each. */
function layered(cell: Cell, corners: readonly number[], count: number, least: number): Cell[] {
  const { low, high } = cell;
  const ends = [low, high].filter((end) => corners.includes(end));
  const far = (end: number) => (ends.length === 2 ? (low + high) / 2 : low + high - end);
  const cuts = ends.flatMap((end) =>
    upTo(count)
      .map((layer) => (far(end) - end) * LAYER_RATIO ** (layer + 1))
      .filter((distance) => Math.abs(distance) >= least)
      .map((distance) => end + distance),
  );
  const breaks = sortedUnion([[low, high], cuts, ends.length === 2 ? [far(low)] : []]);
  const lastCell = breaks.length - 2;
  return breaks.slice(1).map((to, index) => {
    const depth = Math.min(...ends.map((end) => (end === low ? index : lastCell - index)));
    const isOutermost = depth === cuts.length / ends.length;
    const degree = Math.max(CORNER_DEGREE + depth, isOutermost ? cell.degree : 0);
    return {
      low: breaks[index],
      high: to,
      degree,
      isInnermost: depth === 0,
      isLayer: !isOutermost || cell.isInnermost,
    };
  });
}

/** A Galerkin solution, as far as refinement needs it. */
export interface SolvedMesh {
  readonly mesh: Mesh;
  readonly spaces: readonly Space[];
  /** In orthonormal Legendre coefficients. */
  readonly gradient: readonly Tensor[];
}

/** A mesh on which the error should shrink by about the factor `gain`. Each axis has a list of known corners. */
export function refinedMesh(
  { mesh, spaces, gradient }: SolvedMesh,
  corners: readonly (readonly number[])[],
  gain: number,
): Mesh {
  const addedLayers = Math.max(1, Math.min(MOST_ADDED_LAYERS, Math.ceil(Math.log(gain) / Math.log(LAYER_GAIN))));
  const tails = spaces.map((_, axis) => tailsAlong(axis, spaces, gradient));
  const errors = tails.flat().map((tail) => tail.error);
  const allowed = (gain ** 2 * sumOf(errors)) / errors.length;
  // Cells far below the worst wait, since their tails may only echo its error.
  const threshold = Math.max(allowed, 1e-4 * Math.max(...errors));
  return mesh.map((cells, axis) => {
    const least = leastWidth(cells[0].low, cells[cells.length - 1].high);
    return cells.flatMap((cell, index) => {
      const tail = tails[axis][index];
      if (!(tail.error >= threshold)) return [cell];
      const touchesCorner = corners[axis].includes(cell.low) || corners[axis].includes(cell.high);
      const isSingular = touchesCorner && (cell.isInnermost || tail.decay > SMOOTH_DECAY);
      if (isSingular && LAYER_RATIO * (cell.high - cell.low) >= 2 * least)
        return layered(cell, corners[axis], addedLayers, least);
      return refinedCell(cell, tail, allowed / tail.error || 1, least);
    });
  });
}
