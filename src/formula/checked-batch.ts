// Evaluates formulas at many points in float64, and again with more digits at the points where float64 cancels.
import { DomainError, OverflowError, Undecided } from "../arithmetic/faults.js";
import type { Interval } from "../arithmetic/intervals/interval.js";
import { intervals } from "../arithmetic/intervals/interval-arithmetic.js";
import { type Strip, strip } from "../arithmetic/strips/strip.js";
import { sumOf } from "../core/arrays.js";
import { InputError } from "../core/input-error.js";
import { compileBatch } from "./batch.js";
import { compile } from "./evaluate.js";
import type { Expression } from "./expression.js";
import { LargestValues } from "./largest-values.js";
import { roundingErrors } from "./rounding-error.js";

/** A value keeps its float64 bits if their error is at most this share of the formula's size. */
const TOLERATED_SHARE = 1e-10;
/** Values that are all below this have underflowed, and more digits would not bring them back. */
const LEAST_SIZE = 1e-270;
/** Halving a box costs about as much as the errors at this many points. */
const POINTS_PER_CUT = 64;
const PRECISIONS = [40, 120, 400];
/** A move by this share of a coordinate gives a limit from one side, to far more digits than float64 has. */
const BESIDE = 1e-60;

export interface CheckedFormula {
  readonly formula: Expression;
  /** For the refusal of a formula whose value cannot be found. */
  readonly name: () => string;
  /** A size beside which smaller errors do not matter, from the largest sure sizes of all the formulas at the points. */
  readonly scale?: (sizes: readonly number[], extent: number) => number;
}

function largestFinite(values: Float64Array): number {
  let largest = 0;
  for (let index = 0; index < values.length; index++) {
    const size = Math.abs(values[index]);
    if (size > largest && size < Infinity) largest = size;
  }
  return largest;
}

function boxAround(points: Float64Array, width: number): Strip[] {
  return Array.from({ length: width }, (_, axis) => {
    let low = Infinity;
    let high = -Infinity;
    for (let index = axis; index < points.length; index += width) {
      if (points[index] < low) low = points[index];
      if (points[index] > high) high = points[index];
    }
    return strip(low, high);
  });
}

/** Why a formula has no value at a point: it is not defined there, or the most digits do not decide it. */
type Missing = "undefined" | "undecided";

/** The value to float64's precision, or to within `tolerance`, at a point that is moved by `offset` if that is not 0. */
function preciseValues(formula: Expression, variables: readonly string[]) {
  const compiled: ((point: Interval[]) => Interval)[] = [];
  return (point: Float64Array, tolerance: number, offset: number): number | Missing => {
    for (const [level, digits] of PRECISIONS.entries()) {
      const arithmetic = intervals(digits);
      const coordinates = Array.from(point, (x, axis) => {
        // Each axis moves by its own amount, so that the point leaves a diagonal too.
        const shift = offset * (Math.abs(x) || 1) * Math.sqrt(axis + Math.E);
        const exact = arithmetic.fromNumber(x);
        return shift === 0 ? exact : arithmetic.add(exact, arithmetic.fromNumber(shift));
      });
      try {
        compiled[level] ??= compile(formula, arithmetic, { variables });
        const { lo, hi } = compiled[level](coordinates);
        const low = lo.toNumber();
        const high = hi.toNumber();
        const isNarrow = Number.isFinite(low) && high - low <= Number.EPSILON * Math.abs(low);
        if (isNarrow || low === high) return low;
        if (high - low <= tolerance) return low <= 0 && high >= 0 ? 0 : (low + high) / 2;
      } catch (fault) {
        if (fault instanceof DomainError || fault instanceof OverflowError) return "undefined";
        if (!(fault instanceof Undecided)) throw fault;
      }
    }
    return "undecided";
  };
}

/** Gives the value to use at a point, in place of a doubtful one from float64, or refuses the formula. */
function menderOf({ formula, name }: CheckedFormula, variables: readonly string[]) {
  const valueAt = preciseValues(formula, variables);
  return (point: Float64Array, doubtful: number, tolerated: number): number => {
    const tolerance = tolerated / 1e6;
    const value = valueAt(point, tolerance, 0);
    if (value !== "undecided") return value === "undefined" ? doubtful : value;
    // No number of digits decides a point on a jump, or on the edge of where a root is defined. Unlike cancellation,
    // that ends just beside the point.
    const beside = [BESIDE, -BESIDE].map((offset) => valueAt(point, tolerance, offset));
    // At a corner of where the formula is defined, both moves may leave it.
    if (beside.every((limit) => limit === "undefined")) return doubtful;
    const limits = beside.filter((limit) => typeof limit === "number");
    if (limits.length === 0) {
      throw new InputError(
        `${name()} cancels so far that ${PRECISIONS.at(-1)} digits do not find its value. Write it without the difference of nearly equal terms.`,
      );
    }
    const onJump = [...limits, sumOf(limits) / limits.length];
    return onJump.some((limit) => Math.abs(limit - doubtful) <= tolerated) ? doubtful : limits[0];
  };
}

export class CheckedBatch {
  private readonly inFloat64: (points: Float64Array) => Float64Array[];
  private readonly errors: readonly Expression[];
  private readonly largestErrors: LargestValues;
  private errorsAt?: (points: Float64Array) => Float64Array[];
  private readonly menders: readonly ReturnType<typeof menderOf>[];

  constructor(
    private readonly formulas: readonly CheckedFormula[],
    private readonly variables: readonly string[],
  ) {
    const expressions = formulas.map(({ formula }) => formula);
    this.inFloat64 = compileBatch(expressions, variables);
    this.errors = roundingErrors(expressions);
    this.largestErrors = new LargestValues(this.errors, variables);
    this.menders = formulas.map((formula) => menderOf(formula, variables));
  }

  /** As `compileBatch` gives them, but for finite values that float64 has spoilt. */
  valuesAt(points: Float64Array): Float64Array[] {
    const values = this.inFloat64(points);
    if (points.length === 0) return values;
    const box = boxAround(points, this.variables.length);
    const extent = Math.max(...box.map(({ lo, hi }) => hi - lo)) || 1;
    const tolerance = (sizes: readonly number[], index: number) =>
      TOLERATED_SHARE * Math.max(LEAST_SIZE, sizes[index], this.formulas[index].scale?.(sizes, extent) ?? 0);

    // Ordinary formulas are cleared on the whole box at once, and cost nothing more at each point.
    this.largestErrors.cover(box);
    const largestErrors = this.largestErrors.bounds;
    const leastSizes = values.map((column, index) => Math.max(0, largestFinite(column) - largestErrors[index]));
    if (largestErrors.every((error, index) => error <= tolerance(leastSizes, index))) return values;

    const errors = this.errorsAtPoints(points);
    const sizes = sureSizes(values, errors);
    const width = this.variables.length;
    const tolerances = sizes.map((_, index) => tolerance(sizes, index));
    // The margin lets the finer bounds clear later points too, whose sizes may be a little smaller.
    const limits = tolerances.map((tolerated) => tolerated / 4);
    this.largestErrors.subdivide(limits, Math.floor(values[0].length / POINTS_PER_CUT));
    for (const [index, column] of values.entries()) {
      const tolerated = tolerances[index];
      for (let row = 0; row < column.length; row++) {
        if (errors[index][row] <= tolerated || !Number.isFinite(column[row])) continue;
        const point = points.subarray(row * width, (row + 1) * width);
        column[row] = this.menders[index](point, column[row], tolerated);
      }
    }
    return values;
  }

  /** For each formula, a size that it reaches at these points whatever float64 has lost. */
  sureSizesAt(points: Float64Array): number[] {
    return sureSizes(this.inFloat64(points), this.errorsAtPoints(points));
  }

  private errorsAtPoints(points: Float64Array): Float64Array[] {
    this.errorsAt ??= compileBatch(this.errors, this.variables);
    return this.errorsAt(points);
  }
}

function sureSizes(values: readonly Float64Array[], errors: readonly Float64Array[]): number[] {
  return values.map((column, index) => {
    let largest = 0;
    for (let row = 0; row < column.length; row++) {
      const size = Math.abs(column[row]) - errors[index][row];
      if (size > largest && size < Infinity) largest = size;
    }
    return largest;
  });
}
