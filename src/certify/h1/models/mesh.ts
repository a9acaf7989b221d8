import { fibresOf } from "../polynomials/tensor.js";
import type { Cell } from "./cell.js";
import type { Enclosure } from "./modelled-function.js";

/** The cells that share one side along some axis. */
export type Slab = readonly Cell[];

/** A tensor mesh of cells, with the last axis changing fastest. */
export class Mesh {
  constructor(
    /** The number of cells along each axis. */
    readonly shape: readonly number[],
    readonly cells: readonly Cell[],
  ) {}

  slabsAlong(axis: number): Slab[] {
    const count = this.shape[axis];
    const { stride } = fibresOf(this.shape, axis, count);
    const slabs = Array.from({ length: count }, (): Cell[] => []);
    for (const [at, cell] of this.cells.entries()) slabs[Math.floor(at / stride) % count].push(cell);
    return slabs;
  }

  /** The mesh that has these slabs along one axis, and is the same along the others. */
  withSlabs(axis: number, slabs: readonly Slab[]): Mesh {
    const { before, stride } = fibresOf(this.shape, axis, this.shape[axis]);
    const cells: Cell[] = [];
    for (let outer = 0; outer < before; outer++) {
      for (const slab of slabs) {
        for (let inner = 0; inner < stride; inner++) cells.push(slab[outer * stride + inner]);
      }
    }
    return new Mesh(this.shape.with(axis, slabs.length), cells);
  }

  /** Cuts each slab along one axis into those with the given sides. */
  cut(axis: number, sidesOf: (side: Enclosure, index: number) => readonly Enclosure[]): Mesh {
    const slabs = this.slabsAlong(axis).flatMap((slab, index) => {
      const sides = sidesOf(slab[0].box[axis], index);
      return sides.length === 1
        ? [slab]
        : sides.map((side) => slab.map((cell) => cell.part(cell.box.with(axis, side))));
    });
    return this.withSlabs(axis, slabs);
  }
}
