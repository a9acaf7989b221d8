// Encloses the extremes of a formula on a region.
import type { Decimal } from "decimal.js";
import { toDouble } from "../../arithmetic/exact/double.js";
import type { Rational } from "../../arithmetic/exact/rational.js";
import { readRational } from "../../arithmetic/exact/read-real.js";
import { DomainError, OverflowError, Undecided } from "../../arithmetic/faults.js";
import type { Interval } from "../../arithmetic/intervals/interval.js";
import { intervals } from "../../arithmetic/intervals/interval-arithmetic.js";
import { evaluate } from "../../formula/evaluate.js";
import { type Expression, negate } from "../../formula/expression.js";
import { coordinateNames } from "../../formula/vocabulary.js";
import { type ExactBox, endsOf, sidesOf } from "./box.js";
import { formulaModel } from "./formula-model.js";
import { withinBall } from "./lagrangian.js";
import { type Maximisation, maximise, nothingKnown, type Witness } from "./search.js";
import { exact, type Region, shapeOf } from "./shape.js";

interface RangeOptions {
  /** The search ends at a gap of `relative` times the extremum's size (default 0.01) plus `absolute` (default 1e-12). */
  readonly relative?: number;
  readonly absolute?: number;
  /** By default 400. Past it, the enclosure so far is returned. */
  readonly maxBoxes?: number;
  /** What messages call the formula. */
  readonly name?: string;
}

/** The extremum lies from `lower` to `upper`. An end that was not found within the budget is infinite. */
interface Extremum {
  readonly lower: number;
  readonly upper: number;
  /** Roughly where the inner end is attained. */
  readonly point: readonly number[];
}

const DIGITS = 20;

function doubleOf(x: Decimal, direction: "down" | "up"): number {
  if (Math.abs(x.e) < 400) return toDouble(readRational("a bound", x.toString()), direction);
  const isAwayFromZero = direction === (x.s > 0 ? "up" : "down");
  const underflows = x.e < 0;
  if (underflows) return x.s * (isAwayFromZero ? Number.MIN_VALUE : 0);
  return x.s * (isAwayFromZero ? Infinity : Number.MAX_VALUE);
}

/** Plain interval arithmetic, which is exact where each variable occurs once, in any dimension. */
function intervalRange(expression: Expression, box: ExactBox): Interval | undefined {
  const arithmetic = intervals(DIGITS);
  const sides = box.map(([low, high]) => ({
    lo: arithmetic.fromRational(low).lo,
    hi: arithmetic.fromRational(high).hi,
  }));
  const variables = Object.fromEntries(coordinateNames(box.length).map((name, axis) => [name, sides[axis]]));
  try {
    return evaluate(expression, arithmetic, variables);
  } catch (fault) {
    if (fault instanceof Undecided || fault instanceof DomainError || fault instanceof OverflowError) return undefined;
    throw fault;
  }
}

/** Encloses the supremum of a formula in x1..xd. One that is undefined or unbounded on the region is refused. */
export function encloseMaximum(expression: Expression, region: Region, options: RangeOptions = {}): Extremum {
  const { relative = 0.01, absolute = 1e-12, maxBoxes = 400, name = "the formula" } = options;
  if ("boxes" in region) {
    // The formula need not be defined between the boxes, so each has a search of its own.
    const share = { ...options, maxBoxes: Math.ceil(maxBoxes / region.boxes.length) };
    const maxima = region.boxes.map((bounds) => encloseMaximum(expression, { bounds }, share));
    const highest = maxima.reduce((best, maximum) => (maximum.lower > best.lower ? maximum : best));
    return { ...highest, upper: Math.max(...maxima.map(({ upper }) => upper)) };
  }
  const { box, meets, nearest } = shapeOf(region);

  function witnessNear(near: readonly Rational[]): Witness | undefined {
    const point = nearest(near);
    if (point === undefined) return undefined;
    const boxOfOnePoint: ExactBox = point.map((x) => [x, x]);
    const value = intervalRange(expression, boxOfOnePoint);
    return value && { value: doubleOf(value.lo, "down"), point, component: 0 };
  }

  const task: Maximisation = {
    name,
    dimension: box.length,
    box,
    objective: "value",
    prepare(arithmetic) {
      const model = formulaModel(expression, arithmetic, box.length);
      return "bounds" in region ? model : withinBall(model, arithmetic, region.center.map(exact), exact(region.radius));
    },
    startBits: 32,
    sufficientUpper: (lower) => (lower === -Infinity ? lower : lower + relative * Math.abs(lower) + absolute),
    otherUpper(sides) {
      if (!meets(endsOf(sides))) return -Infinity;
      const range = intervalRange(expression, endsOf(sides));
      return range ? doubleOf(range.hi, "up") : Infinity;
    },
    witnessNear,
  };
  const start = nothingKnown(box, -Infinity);
  const centre = sidesOf(box).map((side) => side.centre);
  const lowCorner = box.map(([low]) => low);
  const highCorner = box.map(([, high]) => high);
  let best: Witness | undefined;
  for (const guess of [centre, lowCorner, highCorner]) {
    const found = witnessNear(guess);
    if (found && (!best || found.value > best.value)) best = found;
  }
  const budget = { maxBoxes, maxSeconds: Infinity };
  const { witness, upper } = maximise(task, budget, { ...start, witness: best ?? start.witness }, performance.now());
  return { lower: witness.value, upper, point: witness.point.map((x) => toDouble(x)) };
}

export function encloseMinimum(expression: Expression, region: Region, options: RangeOptions = {}): Extremum {
  const { lower, upper, point } = encloseMaximum(negate(expression), region, options);
  // Unlike -x, 0 - x never gives a negative zero.
  return { lower: 0 - upper, upper: 0 - lower, point };
}

/** Every value of the formula on the region lies from `lower` to `upper`. */
export function encloseRange(
  expression: Expression,
  region: Region,
  options: RangeOptions = {},
): { lower: number; upper: number } {
  return {
    lower: encloseMinimum(expression, region, options).lower,
    upper: encloseMaximum(expression, region, options).upper,
  };
}
