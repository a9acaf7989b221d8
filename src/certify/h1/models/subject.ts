import type { Box } from "../polynomials/cells.js";
import { SearchStart } from "./ellipse-search.js";
import type { Norm } from "./interpolation-error.js";
import type { CellBounds, ModelledFunction } from "./modelled-function.js";

/** What all cells of one model share: the function, and how it is to be modelled. */
export class Subject {
  readonly searchStarts: readonly SearchStart[];
  private latest?: { readonly box: Box; readonly bounds: CellBounds };

  constructor(
    readonly f: ModelledFunction,
    readonly norm: Norm,
    readonly isLoad: boolean,
    readonly mostNodesPerSide: number,
  ) {
    this.searchStarts = Array.from({ length: f.dimension }, () => new SearchStart());
  }

  /** Only the latest cell's bounds are kept, because a network's may hold much memory. */
  boundsOn(box: Box): CellBounds {
    if (this.latest?.box !== box) this.latest = { box, bounds: this.f.onCell(box) };
    return this.latest.bounds;
  }
}
