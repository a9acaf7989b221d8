// A piecewise polynomial near a function, with a proved error. docs/derivations/polynomial-models.md gives the method.
import { sortedUnion } from "../polynomials/axis.js";
import { type Box, isExcluded, sidesAlong } from "../polynomials/cells.js";
import { productOf } from "../polynomials/tensor.js";
import { assemble, type Model } from "./assemble.js";
import { Cell } from "./cell.js";
import type { Norm } from "./interpolation-error.js";
import { Mesh } from "./mesh.js";
import type { ModelledFunction } from "./modelled-function.js";
import { Planner } from "./planner.js";
import { Subject } from "./subject.js";

export type { Model };

/** What is to be modelled, and how. */
export interface ModelKind {
  readonly norm: Norm;
  /** Whether rough cells may take the function's mean, and so add to `oscillation`. It goes with the norm "l2". */
  readonly isLoad?: boolean;
  /** Boxes to leave out. Their sides become lines of the mesh. */
  readonly excluded?: readonly Box[];
  /** For each axis, further points that must be breaks of the mesh. */
  readonly breaks?: readonly (readonly number[])[];
  /** A side that needs more nodes than this is halved. */
  readonly mostNodesPerSide?: number;
}

/** How good the model should be, and what it may cost. At a limit its error is still true, but above the tolerance. */
export interface ModelEffort {
  readonly tolerance: number;
  /** A time on the clock of `performance.now()`. */
  readonly deadline?: number;
  readonly mostCells?: number;
  readonly mostCoefficients?: number;
}

const MOST_DIMENSIONS = 3;
const MOST_NODES_PER_SIDE = 40;
const MOST_CELLS = 16_384;
const MOST_COEFFICIENTS = 16_000_000;

/** The parts on which a load's ranges are found, over all of its rough cells, and in any one. */
const MOST_MEAN_PARTS = 100_000;
const MOST_MEAN_PARTS_PER_CELL = 2000;

/** The share of the time that planning may take. The rest is for the values at the nodes. */
const PLANNING_SHARE = 0.6;

const totalError = (model: Model): number => model.error + model.oscillation;

/** Models one function to ever smaller tolerances. Each call keeps the mesh, the bounds and the cells that are good enough. */
export class Modeller {
  private readonly subject: Subject;
  private readonly whole: Cell;
  private readonly excluded: readonly Box[];
  private readonly fixedBreaks: readonly number[][];
  private mesh: Mesh;
  private best?: Model;

  constructor(f: ModelledFunction, box: Box, kind: ModelKind) {
    if (box.length !== f.dimension)
      throw new RangeError(`A function of ${f.dimension} inputs needs a box with as many sides.`);
    if (box.length > MOST_DIMENSIONS) throw new RangeError(`A model has at most ${MOST_DIMENSIONS} dimensions.`);
    if (kind.isLoad && kind.norm !== "l2") throw new RangeError("A load is modelled in the L2 norm.");
    this.subject = new Subject(f, kind.norm, kind.isLoad ?? false, kind.mostNodesPerSide ?? MOST_NODES_PER_SIDE);
    this.whole = new Cell(this.subject, box);
    this.excluded = kind.excluded ?? [];
    this.fixedBreaks = box.map(([low, high], axis) => {
      const points = sortedUnion([sidesAlong(this.excluded, axis), kind.breaks?.[axis] ?? []]);
      return [low, ...points.filter((x) => x > low && x < high), high];
    });
    this.mesh = this.fixedBreaks.reduce(
      (mesh, breaks, axis) => mesh.cut(axis, () => breaks.slice(1).map((high, index) => [breaks[index], high])),
      new Mesh(
        box.map(() => 1),
        [this.whole],
      ),
    );
  }

  /** The best model so far, after trying to meet this tolerance. */
  refine(effort: ModelEffort): Model {
    const { tolerance, deadline = Infinity, mostCells = MOST_CELLS, mostCoefficients = MOST_COEFFICIENTS } = effort;
    if (!(tolerance > 0)) throw new RangeError(`A model's tolerance must be positive, got ${tolerance}.`);
    if (this.best && totalError(this.best) <= tolerance) return this.best;

    const { excluded, fixedBreaks } = this;
    const planner = new Planner(this.whole, { tolerance, mostCells, excluded, fixedBreaks });
    const now = performance.now();
    const planningDeadline = now + PLANNING_SHARE * (deadline - now);
    this.mesh = planner.refine(this.mesh, planningDeadline);
    const wasPlanCutShort = performance.now() >= planningDeadline;
    this.fitCells(planner, mostCoefficients, deadline);

    const model = assemble(this.mesh, this.subject.norm, excluded);
    if (!this.best || totalError(model) <= totalError(this.best)) this.best = model;
    if (totalError(this.best) <= tolerance) return this.best;
    return { ...this.best, reason: this.whyMissed(wasPlanCutShort || performance.now() >= deadline) };
  }

  private fitCells(planner: Planner, mostCoefficients: number, deadline: number): void {
    const { mesh } = this;
    const allowedFor = (cell: Cell) => planner.allowedError(cell, mesh);
    const mostNodes = this.affordableNodes(allowedFor, mostCoefficients);
    // If time runs out, the cells that are left should be those that matter least.
    for (const cell of mesh.cells.toSorted((a, b) => b.error - a.error || 0)) {
      if (performance.now() < deadline) cell.fit(allowedFor(cell), mostNodes, deadline);
    }
    const rough = this.subject.isLoad ? mesh.cells.filter((cell) => cell.error > allowedFor(cell)) : [];
    const mostParts = Math.min(MOST_MEAN_PARTS / rough.length, MOST_MEAN_PARTS_PER_CELL);
    for (const cell of rough) {
      if (performance.now() < deadline) cell.fitMean(allowedFor(cell), mostParts);
    }
  }

  /** The most nodes along a side with which the polynomial keeps within its size. */
  private affordableNodes(allowedFor: (cell: Cell) => number, mostCoefficients: number): number {
    const needs = this.mesh.shape.map((_, axis) => {
      const needOf = (cell: Cell) => {
        const allowed = allowedFor(cell);
        return cell.error <= allowed || cell.isRough ? 2 : cell.nodesNeeded(axis, allowed);
      };
      return this.mesh.slabsAlong(axis).map((slab) => slab.reduce((most, cell) => Math.max(most, needOf(cell)), 1));
    });
    const sizeWith = (most: number) =>
      productOf(needs.map((counts) => counts.reduce((sum, count) => sum + Math.min(most, count), 0)));
    let most = this.subject.mostNodesPerSide;
    while (most > 2 && sizeWith(most) > mostCoefficients) most--;
    return most;
  }

  private whyMissed(isLate: boolean): string {
    const cells = this.mesh.cells.filter((cell) => !isExcluded(cell.box, this.excluded));
    const worst = cells.reduce((found, cell) => (cell.error > found.error ? cell : found), cells[0] ?? this.whole);
    const place =
      worst.box.length === 0
        ? ""
        : ` near (${worst.box.map(([low, high]) => Number(((low + high) / 2).toPrecision(4))).join(", ")})`;
    if (worst.error === Infinity) {
      const subject = worst.model.l2 === Infinity ? "values" : "slopes";
      return `no bound was found on its ${subject}${place}${isLate ? " before the time ran out" : ""}`;
    }
    if (isLate) return "the time ran out";
    return worst.isRough ? `it is not smooth${place}` : "the limits of size or of float64 were reached";
  }
}

/** A polynomial model of f on a box of up to three dimensions. */
export function modelOf(f: ModelledFunction, box: Box, options: ModelKind & ModelEffort): Model {
  return new Modeller(f, box, options).refine(options);
}
