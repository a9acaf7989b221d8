// Chooses a model's mesh. No choice here can make an error bound untrue, only wide.
import { type Box, halvesOf, indicesBelow, isExcluded } from "../polynomials/cells.js";
import { productOf } from "../polynomials/tensor.js";
import type { Cell } from "./cell.js";
import { volumeOf, widthsOf } from "./interpolation-error.js";
import type { Mesh, Slab } from "./mesh.js";
import type { Enclosure } from "./modelled-function.js";

export interface Goal {
  readonly tolerance: number;
  readonly mostCells: number;
  readonly excluded: readonly Box[];
  /** For each axis, the breaks that must stay. */
  readonly fixedBreaks: readonly (readonly number[])[];
}

/** A slab that should be halved, and the sum of the squared errors that call for it. */
interface Halving {
  readonly axis: number;
  readonly index: number;
  readonly squaredError: number;
}

/** Each round halves a side at most once, and doubles can tell few more halvings apart. */
const MOST_ROUNDS = 100;

/** Past this, time may run out before the cells are fitted. So each round finds all ranges, which are then the fallback. */
const MANY_CELLS = 128;

/** Past this share of the most cells, the rest are spent where the errors are largest. */
const SCARCE_CELLS = 1 / 16;

/** Slabs under this share of the box's width may be left over from the hunt for a jump. */
const THIN_SLAB = 1 / 100;

export class Planner {
  /** For each axis, the breaks that must stay, and those that could not be removed. */
  private readonly keptBreaks: readonly Set<number>[];

  constructor(
    private readonly whole: Cell,
    private readonly goal: Goal,
  ) {
    this.keptBreaks = goal.fixedBreaks.map((breaks) => new Set(breaks));
  }

  /** Half the squared tolerance is shared out by volume and half equally, so that thin cells get enough. */
  allowedError(cell: Cell, mesh: Mesh): number {
    if (isExcluded(cell.box, this.goal.excluded)) return Infinity;
    const share = volumeOf(cell.box) / volumeOf(this.whole.box) + 1 / mesh.cells.length;
    return this.goal.tolerance * Math.sqrt(share / 2);
  }

  /** Halves slabs until every cell can meet its allowed error, or the cells or the time run out. */
  refine(start: Mesh, deadline: number): Mesh {
    let mesh = start;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const wanted = this.wantedHalvings(mesh, deadline);
      const chosen = this.areCellsScarce(mesh) ? mostUrgent(wanted) : wanted;
      const halvings = this.affordable(chosen, mesh);
      if (halvings.length === 0 || performance.now() >= deadline) break;
      for (const axis of mesh.shape.keys()) {
        const indices = new Set(halvings.filter((halving) => halving.axis === axis).map((halving) => halving.index));
        mesh = mesh.cut(axis, (side, index) => (indices.has(index) && halvesOf(side)) || [side]);
      }
      for (const axis of mesh.shape.keys()) mesh = this.withThinSlabsJoined(mesh, axis, deadline);
    }
    return mesh;
  }

  private areCellsScarce(mesh: Mesh): boolean {
    return mesh.cells.length > SCARCE_CELLS * this.goal.mostCells;
  }

  private wantedHalvings(mesh: Mesh, deadline: number): Halving[] {
    const squaredErrors = mesh.shape.map((count) => new Float64Array(count));
    const needsEveryError = mesh.cells.length > MANY_CELLS || this.areCellsScarce(mesh);
    for (const [at, indices] of indicesBelow(mesh.shape).entries()) {
      if (performance.now() >= deadline) return [];
      const cell = mesh.cells[at];
      const allowed = this.allowedError(cell, mesh);
      if (needsEveryError && cell.error > allowed) cell.findRanges();
      for (const [axis, index] of indices.entries()) {
        const isDecided = squaredErrors[axis][index] > 0 && !needsEveryError;
        if (isDecided || !halvesOf(cell.box[axis]) || !cell.needsHalving(axis, allowed)) continue;
        squaredErrors[axis][index] += cell.error * cell.error;
      }
    }
    return squaredErrors
      .flatMap((sums, axis) => Array.from(sums, (squaredError, index) => ({ axis, index, squaredError })))
      .filter((halving) => halving.squaredError > 0);
  }

  private affordable(halvings: readonly Halving[], mesh: Mesh): Halving[] {
    const shape = [...mesh.shape];
    return halvings.filter(({ axis }) => {
      const fits = productOf(shape.with(axis, shape[axis] + 1)) <= this.goal.mostCells;
      if (fits) shape[axis]++;
      return fits;
    });
  }

  /** Halving toward a jump leaves a trail of ever thinner slabs, where one on each side would do. */
  private withThinSlabsJoined(mesh: Mesh, axis: number, deadline: number): Mesh {
    const isEasy = (slab: Slab) =>
      slab.every((cell) => performance.now() < deadline && !cell.needsHalving(axis, this.allowedError(cell, mesh)));
    const slabs: Slab[] = [];
    for (const slab of mesh.slabsAlong(axis)) {
      const previous = slabs.at(-1);
      if (previous && this.mayJoin(previous, slab, axis) && isEasy(previous) && isEasy(slab)) {
        const side: Enclosure = [previous[0].box[axis][0], slab[0].box[axis][1]];
        const joined = slab.map((cell) => this.whole.part(cell.box.with(axis, side)));
        if (isEasy(joined)) {
          slabs[slabs.length - 1] = joined;
          continue;
        }
        this.keptBreaks[axis].add(slab[0].box[axis][0]);
      }
      slabs.push(slab);
    }
    return mesh.withSlabs(axis, slabs);
  }

  /** Slabs of one width are no trail: they are as a rule the halves of one that was too wide. */
  private mayJoin(first: Slab, second: Slab, axis: number): boolean {
    const widths = [first, second].map((slab) => widthsOf(slab[0].box)[axis]);
    const thinner = Math.min(...widths);
    const isTrail = thinner < THIN_SLAB * widthsOf(this.whole.box)[axis] && Math.max(...widths) > 1.5 * thinner;
    return isTrail && !this.keptBreaks[axis].has(second[0].box[axis][0]);
  }
}

/** Those with at least half the mean squared error, the largest first. */
function mostUrgent(halvings: readonly Halving[]): Halving[] {
  const mean = halvings.reduce((sum, halving) => sum + halving.squaredError, 0) / halvings.length;
  return halvings
    .filter((halving) => halving.squaredError >= mean / 2)
    .sort((a, b) => b.squaredError - a.squaredError || 0);
}
