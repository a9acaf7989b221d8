// Upper bounds on formulas over a box that grows to hold every point seen, and that is subdivided on request.
import { midpointOf, type Strip, strip } from "../arithmetic/strips/strip.js";
import { strips } from "../arithmetic/strips/strip-arithmetic.js";
import { compileAll } from "./evaluate.js";
import type { Expression } from "./expression.js";

const MOST_CELLS = 1024;

type Box = readonly Strip[];

interface Cell {
  readonly box: Box;
  readonly bounds: readonly number[];
}

const widthOf = ({ lo, hi }: Strip) => hi - lo;

export class LargestValues {
  /** For each formula, a bound on the whole box. */
  bounds: readonly number[] = [];
  private readonly rangesOn: (box: Box) => Strip[];
  private whole?: Box;
  private cells: Cell[] = [];

  constructor(formulas: readonly Expression[], variables: readonly string[]) {
    this.rangesOn = compileAll(formulas, strips, { variables });
  }

  cover(box: Box): void {
    const before = this.whole ?? box;
    if (this.whole && box.every(({ lo, hi }, axis) => before[axis].lo <= lo && hi <= before[axis].hi)) return;
    this.whole = box.map(({ lo, hi }, axis) => strip(Math.min(lo, before[axis].lo), Math.max(hi, before[axis].hi)));
    this.cells = [this.cellOn(this.whole)];
    this.bounds = this.cells[0].bounds;
  }

  /** Halves at most so many of the cells on which a bound exceeds its limit, the oldest first. */
  subdivide(limits: readonly number[], mostCuts: number): void {
    const { cells } = this;
    if (cells.length >= MOST_CELLS) return;
    for (let cuts = 0; cuts < mostCuts && cells.length < MOST_CELLS; cuts++) {
      const place = cells.findIndex(({ bounds }) => bounds.some((bound, index) => bound > limits[index]));
      if (place < 0) break;
      const [{ box }] = cells.splice(place, 1);
      const axis = box.reduce((widest, side, other) => (widthOf(side) > widthOf(box[widest]) ? other : widest), 0);
      const middle = midpointOf(box[axis]);
      const halves = [strip(box[axis].lo, middle), strip(middle, box[axis].hi)];
      cells.push(...halves.map((half) => this.cellOn(box.with(axis, half))));
    }
    this.bounds = limits.map((_, index) => Math.max(...cells.map(({ bounds }) => bounds[index])));
  }

  private cellOn(box: Box): Cell {
    return { box, bounds: this.rangesOn(box).map(({ hi }) => hi) };
  }
}
