// A rectangle less some rectangles, as the cells of a grid that remain.
import { type Bounds, type BoxUnion, type Side, sideOf } from "./domain.js";

/** The coordinates of a grid's lines along each axis, rising. */
export type GridLines = readonly (readonly number[])[];

/** The lines through the ends of these boxes, and through any `further` coordinates along each axis. */
export function linesThrough(boxes: readonly Bounds[], further: GridLines = [[], []]): GridLines {
  return further.map((coordinates, axis) => {
    const ends = boxes.flatMap((box) => box[axis]);
    return [...new Set([...ends, ...coordinates])].sort((a, b) => a - b);
  });
}

export function liesWithin(inner: Bounds, outer: Bounds): boolean {
  return inner.every(([low, high], axis) => outer[axis][0] <= low && high <= outer[axis][1]);
}

/** A grid in the plane, with some cells left out. */
export class CellGrid {
  /** The column and the row of each cell that is kept. */
  readonly cells: (readonly [number, number])[] = [];
  private readonly kept = new Set<string>();

  constructor(
    private readonly lines: GridLines,
    keeps: (cell: Bounds) => boolean,
  ) {
    for (let column = 0; column + 1 < lines[0].length; column++) {
      for (let row = 0; row + 1 < lines[1].length; row++) {
        if (!keeps(this.boundsOf([column, row]))) continue;
        this.cells.push([column, row]);
        this.kept.add(String([column, row]));
      }
    }
  }

  private has(cell: readonly number[]): boolean {
    return this.kept.has(String(cell));
  }

  private boundsOf(cell: readonly number[]): Bounds {
    return cell.map((index, axis) => [this.lines[axis][index], this.lines[axis][index + 1]]);
  }

  private stepsFrom(cell: readonly number[]) {
    return [0, 1].flatMap((axis) =>
      ([-1, 1] as const).map((outward) => ({ axis, outward, neighbour: cell.with(axis, cell[axis] + outward) })),
    );
  }

  boxes(): Bounds[] {
    return this.cells.map((cell) => this.boundsOf(cell));
  }

  /** The edges that have a cell on one side only. */
  sides(): Side[] {
    return this.cells.flatMap((cell) => {
      const bounds = this.boundsOf(cell);
      const open = this.stepsFrom(cell).filter(({ neighbour }) => !this.has(neighbour));
      return open.map(({ axis, outward }) => sideOf(bounds, axis, outward));
    });
  }

  /** A cell that no path across edges joins to the first, if there is one. */
  detachedCell(): Bounds | undefined {
    const reached = new Set([String(this.cells[0])]);
    const queue: (readonly number[])[] = [this.cells[0]];
    for (const cell of queue) {
      for (const { neighbour } of this.stepsFrom(cell)) {
        if (!this.has(neighbour) || reached.has(String(neighbour))) continue;
        reached.add(String(neighbour));
        queue.push(neighbour);
      }
    }
    const detached = this.cells.find((cell) => !reached.has(String(cell)));
    return detached && this.boundsOf(detached);
  }

  /** A vertex at which two cells touch with no cell beside both, if there is one. */
  pinch(): number[] | undefined {
    for (const [column, row] of this.cells) {
      for (const step of [-1, 1]) {
        const hasBridge = this.has([column + 1, row]) || this.has([column, row + step]);
        if (hasBridge || !this.has([column + 1, row + step])) continue;
        return [this.lines[0][column + 1], this.lines[1][step > 0 ? row + 1 : row]];
      }
    }
    return undefined;
  }

  asDomain(): BoxUnion {
    return { kind: "box-union", dimension: 2, boxes: this.boxes(), sides: this.sides() };
  }
}

/** The same region, with its boxes cut further along these lines. */
export function cutAlong(boxes: readonly Bounds[], further: GridLines): CellGrid {
  return new CellGrid(linesThrough(boxes, further), (cell) => boxes.some((box) => liesWithin(cell, box)));
}
