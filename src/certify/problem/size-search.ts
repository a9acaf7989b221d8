// Compares the size of a formula and of its slopes on a whole region with their size at sample points. The budget counts
// operations and not seconds, so that the answer is the same on every machine.
import { greatestSize, leastSize, type Strip } from "../../arithmetic/strips/strip.js";
import { strips } from "../../arithmetic/strips/strip-arithmetic.js";
import { sumOf } from "../../core/arrays.js";
import { compileBatch } from "../../formula/batch.js";
import { gradient } from "../../formula/derivative.js";
import { prepare } from "../../formula/evaluate.js";
import { type Expression, variablesOf } from "../../formula/expression.js";
import { record, type Tape } from "../../formula/tape.js";
import { coordinateNames, normalNames } from "../../formula/vocabulary.js";
import { type Bounds, boundingBox, type Domain } from "../../problems/domain.js";
import { SeparableRanges } from "./separable-ranges.js";

/** A domain or a part of its boundary, with sample points on it. */
export interface Region {
  readonly domain: Domain;
  /** Boxes that cover it. Those of flat sides go on with the entries of the normal. */
  readonly cells: readonly Bounds[];
  readonly isSphere?: boolean;
  readonly points: Float64Array;
  /** Given on flat sides. */
  readonly normals?: Float64Array;
}

/** The slope is the largest partial derivative along the region, each times the domain's extent along its axis. */
export interface Sizes {
  readonly value: number;
  readonly slope: number;
}

export interface Excess {
  readonly of: keyof Sizes | "jump";
  /** Whether a point was found, and not only a range that stayed too wide. */
  readonly isAttained: boolean;
}

interface Cell extends Sizes {
  readonly bounds: Bounds;
  readonly mayJump: boolean;
  /** The largest ratio of a size to its limit. */
  readonly excess: number;
}

/** A size counts as seen if this many samples reach it: one sample on the flank of a spike does not measure it. */
const WITNESSES = 8;
const MOST_WORK = 2e6;
const MOST_CELLS = 4000;
const BLOCK_POINTS = 1024;
const STAIRCASES = new Set(["step", "sign", "floor", "ceil"]);
/** Each axis needs more pieces where there are too many axes to halve a box across them all. */
const piecesIn = (dimension: number) => (dimension <= 3 ? 2 : 16);

function sizeSeen(sizes: Float64Array): number {
  const finite = sizes.filter(Number.isFinite).sort();
  const witnesses = Math.min(WITNESSES, Math.ceil(finite.length / WITNESSES));
  return finite[finite.length - witnesses] ?? 0;
}

const ratio = (size: number, limit: number) => (size <= limit ? 0 : size / limit);
const isWithin = (sizes: Sizes, limits: Sizes) => sizes.value <= limits.value && sizes.slope <= limits.slope;

export class SizeSearch {
  readonly seen: Sizes;
  private readonly tape: Tape;
  private readonly extents: readonly number[];
  /** The axes whose variables occur in the formula. */
  private readonly axes: readonly number[];
  /** The places of its variables among the coordinates and the entries of the normal. A constant is given the first. */
  private readonly columns: readonly number[];

  constructor(
    formula: Expression,
    private readonly region: Region,
  ) {
    const { domain, normals } = region;
    const coordinates = coordinateNames(domain.dimension);
    const names = normals ? [...coordinates, ...normalNames(domain.dimension)] : coordinates;
    const used = new Set(variablesOf(formula));
    this.axes = coordinates.flatMap((name, axis) => (used.has(name) ? [axis] : []));
    this.columns = used.size === 0 ? [0] : names.flatMap((name, column) => (used.has(name) ? [column] : []));
    this.extents = boundingBox(domain).map(([low, high]) => high - low);
    const ownCoordinates = this.axes.map((axis) => names[axis]);
    const formulas = [formula, ...gradient(formula, ownCoordinates)];
    this.tape = record(formulas, names);
    const ownNames = this.columns.map((column) => names[column]);
    this.seen = this.sampled(compileBatch(formulas, ownNames));
  }

  /**
   * Halves the worst box until all are within `limits`, or a point is found beyond them. If the budget ends first, it is
   * enough that all are within `widerLimits`.
   */
  excessOver(limits: Sizes, widerLimits: Sizes): Excess | undefined {
    const { domain } = this.region;
    const ranges = new SeparableRanges(
      this.tape,
      piecesIn(domain.dimension),
      domain.kind === "ball" ? domain : undefined,
    );
    const atPoint = prepare(this.tape, strips).run;
    const open: Cell[] = [];
    const examine = (bounds: Bounds) => {
      if (!this.meetsRegion(bounds)) return;
      const rangeAt = ranges.on(bounds);
      const { value, slope } = this.sizesOn(bounds, (position) => greatestSize(rangeAt(position)));
      const mayJump = this.mayJump(rangeAt);
      const excess = mayJump ? Infinity : Math.max(ratio(value, limits.value), ratio(slope, limits.slope));
      if (excess > 0) open.push({ bounds, value, slope, mayJump, excess });
    };
    for (const bounds of this.distinctCells()) examine(bounds);
    const mostWork = ranges.work + MOST_WORK;
    for (let count = 0; open.length > 0 && count < MOST_CELLS && ranges.work < mostWork; count++) {
      const worst = open.reduce((best, cell, index) => (cell.excess >= open[best].excess ? index : best), 0);
      const { bounds } = open[worst];
      const centre = bounds.map(([low, high]) => (low + high) / 2);
      if (!this.region.isSphere && this.meetsRegion(centre.map((x) => [x, x]))) {
        const results = atPoint(centre.map(strips.fromNumber));
        const attained = this.sizesOn(bounds, (position) => leastSize(results[position]));
        if (!isWithin(attained, limits))
          return { of: attained.value > limits.value ? "value" : "slope", isAttained: true };
      }
      const halves = this.halvesOf(bounds);
      if (!halves) break;
      open.splice(worst, 1);
      halves.forEach(examine);
    }
    if (open.some(({ mayJump }) => mayJump)) return { of: "jump", isAttained: false };
    const beyond = open.find((cell) => !isWithin(cell, widerLimits));
    return beyond && { of: beyond.value > widerLimits.value ? "value" : "slope", isAttained: false };
  }

  /** A formula cannot tell apart cells that differ only in variables that it lacks, as most faces of a cube do. */
  private distinctCells(): Bounds[] {
    const keyOf = (bounds: Bounds) => String(this.columns.map((column) => bounds[column]));
    return [...new Map(this.region.cells.map((bounds) => [keyOf(bounds), bounds])).values()];
  }

  /** `batch` takes the variables of `columns` alone. */
  private sampled(batch: (rows: Float64Array) => Float64Array[]): Sizes {
    const { points, normals, domain } = this.region;
    const { dimension } = domain;
    const width = this.columns.length;
    const values = new Float64Array(points.length / dimension);
    const slopes = new Float64Array(values.length);
    for (let start = 0; start < values.length; start += BLOCK_POINTS) {
      const count = Math.min(BLOCK_POINTS, values.length - start);
      const rows = new Float64Array(count * width);
      for (const [place, column] of this.columns.entries()) {
        const source = normals && column >= dimension ? normals : points;
        const axis = column % dimension;
        for (let row = 0; row < count; row++) rows[row * width + place] = source[(start + row) * dimension + axis];
      }
      const [value, ...partials] = batch(rows);
      values.set(value.map(Math.abs), start);
      for (const [index, axis] of this.axes.entries()) {
        for (let row = 0; row < count; row++) {
          const isAcross = normals && normals[(start + row) * dimension + axis] !== 0;
          const slope = isAcross ? 0 : Math.abs(partials[index][row]) * this.extents[axis];
          slopes[start + row] = Math.max(slopes[start + row], slope);
        }
      }
    }
    return { value: sizeSeen(values), slope: sizeSeen(slopes) };
  }

  private sizesOn(bounds: Bounds, sizeAt: (position: number) => number): Sizes {
    const [value, ...partials] = this.tape.outputs;
    const slopes = this.axes.map((axis, index) =>
      bounds[axis][0] === bounds[axis][1] ? 0 : sizeAt(partials[index]) * this.extents[axis],
    );
    return { value: sizeAt(value), slope: Math.max(0, ...slopes) };
  }

  /** A jump is an infinite slope that the derivative's formula does not show. The formula's own steps come first. */
  private mayJump(rangeAt: (position: number) => Strip): boolean {
    const { steps, outputs } = this.tape;
    return steps.some((step, position) => {
      if (position > outputs[0] || step.fixed || step.kind !== "apply") return false;
      if (STAIRCASES.has(step.name)) return rangeAt(position).lo !== rangeAt(position).hi;
      if (step.name !== "atan2") return false;
      const [y, x] = step.operands.map(rangeAt);
      return x.lo < 0 && y.lo < 0 && y.hi >= 0;
    });
  }

  private meetsRegion(bounds: Bounds): boolean {
    const { domain, isSphere } = this.region;
    if (domain.kind !== "ball") return true;
    const offsets = bounds.map(([low, high], axis) => [low - domain.center[axis], domain.center[axis] - high]);
    const nearest = sumOf(offsets.map((ends) => Math.max(0, ...ends) ** 2));
    const farthest = sumOf(offsets.map((ends) => Math.min(...ends) ** 2));
    // The margins keep a box that rounding alone would put outside.
    return nearest <= domain.radius ** 2 * (1 + 1e-9) && (!isSphere || farthest >= domain.radius ** 2 * (1 - 1e-9));
  }

  /** Across the relatively longest side. There are none once float64 cannot halve it. */
  private halvesOf(bounds: Bounds): Bounds[] | undefined {
    if (this.axes.length === 0) return undefined;
    const share = (axis: number) => (bounds[axis][1] - bounds[axis][0]) / this.extents[axis];
    const axis = this.axes.reduce((longest, other) => (share(other) > share(longest) ? other : longest));
    const [low, high] = bounds[axis];
    const middle = (low + high) / 2;
    return low < middle && middle < high
      ? [bounds.with(axis, [low, middle]), bounds.with(axis, [middle, high])]
      : undefined;
  }
}
