// What plain intervals miss at a root: that its argument is not negative, and that a Euclidean length has bounded slopes.
import { Undecided } from "../../../../arithmetic/faults.js";
import type { Interval } from "../../../../arithmetic/intervals/interval.js";
import { intervals } from "../../../../arithmetic/intervals/interval-arithmetic.js";
import type { Jet } from "../../../../arithmetic/jet.js";
import { divUp, hypotUp, mulUp, sqrtDown, sqrtUp } from "../../../../arithmetic/strips/directed.js";
import { greatestSize, isFiniteStrip, type Strip, strip } from "../../../../arithmetic/strips/strip.js";
import { strips } from "../../../../arithmetic/strips/strip-arithmetic.js";
import { InputError } from "../../../../core/input-error.js";
import type { Tape } from "../../../../formula/tape.js";
import { stripOfInterval } from "../enclosures.js";
import { FormulaSteps } from "./steps.js";

/** Enough to tell a decimal from the nearest double, and to hold the square of an ordinary double exactly. */
const CORNER_DIGITS = 144;

/** Decides the sign of a step on a cell from the corner, edge or face toward which it falls. */
export class LowestCorners {
  private readonly onStrips: FormulaSteps<Strip>;
  private onIntervals?: FormulaSteps<Interval>;

  constructor(private readonly tape: Tape) {
    this.onStrips = new FormulaSteps<Strip>(tape, strips);
  }

  /** `gradient` holds the slopes of the step at this position on the closed cell. */
  isNonNegative(position: number, gradient: readonly Strip[], cell: readonly Strip[]): boolean {
    const corner = cell.map((side, axis) => {
      const slope = gradient[axis];
      if (!isFiniteStrip(slope) || (slope.lo < 0 && slope.hi > 0)) return side;
      return strip(slope.lo >= 0 ? side.lo : side.hi);
    });
    const { lo, hi } = this.onStrips.stepAt(position, corner);
    if (lo >= 0) return true;
    return hi >= 0 && corner.every((side) => side.lo === side.hi) && this.isNonNegativeAt(position, corner);
  }

  private isNonNegativeAt(position: number, point: readonly Strip[]): boolean {
    const arithmetic = intervals(CORNER_DIGITS);
    try {
      this.onIntervals ??= new FormulaSteps(this.tape, arithmetic);
      const coordinates = point.map(({ lo }) => arithmetic.fromNumber(lo));
      return stripOfInterval(this.onIntervals.stepAt(position, coordinates)).lo >= 0;
    } catch (fault) {
      if (fault instanceof Undecided || fault instanceof InputError) return false;
      throw fault;
    }
  }
}

/**
 * Bounds the slope, along one axis, of the root of the step at `last`, if that step is a sum of squares u_i^2. The root is
 * then the length of the vector u, which changes no faster than the length of u'. Otherwise the bound is Infinity.
 */
export function slopeOfLength({ steps }: Tape, jets: readonly Jet<Strip, 1>[], last: number, axis: number): number {
  const bounds: number[] = [];

  function boundAt(position: number): number {
    const step = steps[position];
    const [first, second] = step.operands;
    // A step that nothing reads has no value.
    if (!jets[position]) return Infinity;
    if (step.fixed) return jets[position].value.lo >= 0 ? 0 : Infinity;
    if (step.kind === "power") return step.exponent === 2 ? greatestSize(jets[first].gradient[axis]) : Infinity;
    if (step.kind !== "apply") return Infinity;
    if (step.name === "add") return hypotUp(bounds[first], bounds[second]);
    const [constant, other] = steps[first].fixed && step.name === "mul" ? [first, second] : [second, first];
    if (!steps[constant]?.fixed || !(jets[constant].value.lo > 0)) return Infinity;
    const { lo, hi } = jets[constant].value;
    if (step.name === "mul") return mulUp(bounds[other], sqrtUp(hi));
    return step.name === "div" ? divUp(bounds[other], sqrtDown(lo)) : Infinity;
  }

  for (let position = 0; position <= last; position++) bounds.push(boundAt(position));
  return bounds[last];
}
