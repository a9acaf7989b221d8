// The choice of an ellipse for one side of one cell. Each bound may be costly, so it asks for few and keeps them.
import { nodesForTail, tailBound } from "./interpolation-error.js";

/** The values of rho on offer. The largest serve functions that are polynomials of low degree. */
const RHOS = [1.5, 1.7, 2, 2.4, 3, 4, 6, 10, 20, 100, 1e4, 1e8, 1e16];

/** The place in RHOS that served last. Neighbouring cells are alike, so the next search starts there. */
export class SearchStart {
  place = RHOS.indexOf(3);
}

export class EllipseSearch {
  /** The least M known for each rho. */
  private readonly bounds: number[];
  private readonly wasAsked: boolean[] = [];

  /** What held for a cell holds for its parts, whose ellipses lie within its own. */
  constructor(
    private readonly ask: (rho: number) => number,
    private readonly start: SearchStart,
    whole?: EllipseSearch,
  ) {
    this.bounds = whole ? [...whole.bounds] : RHOS.map(() => Infinity);
  }

  /** Whether even the narrowest ellipse has been tried in vain. */
  get hasFailed(): boolean {
    return this.wasAsked[0] === true && this.bounds.every((bound) => bound === Infinity);
  }

  /** The least A that the known bounds give. */
  tail(nodeCount: number): number {
    return Math.min(
      ...RHOS.map((rho, place) =>
        this.bounds[place] < Infinity ? tailBound(this.bounds[place], rho, nodeCount) : Infinity,
      ),
    );
  }

  /** The fewest nodes with which the known bounds give an A of at most `allowed`. */
  nodesNeeded(allowed: number): number {
    let fewest = Infinity;
    for (let place = 0; place < RHOS.length; place++) {
      if (this.bounds[place] < Infinity)
        fewest = Math.min(fewest, nodesForTail(this.bounds[place], RHOS[place], allowed));
    }
    return Math.ceil(fewest);
  }

  /** Moves from one rho to the next while that saves nodes, or until `enough` nodes suffice. */
  improve(allowed: number, enough: number): void {
    if (this.hasFailed || this.nodesNeeded(allowed) <= enough) return;
    const nodesAt = (place: number) => nodesForTail(this.boundAt(place), RHOS[place], allowed);
    let place = this.start.place;
    // One look at the narrowest ellipse settles a cell with a kink.
    if (nodesAt(place) === Infinity && nodesAt(0) === Infinity) return;
    while (nodesAt(place) === Infinity) place--;
    const first = place;
    while (nodesAt(place) > enough && place + 1 < RHOS.length && nodesAt(place + 1) < nodesAt(place)) place++;
    if (place === first) {
      while (nodesAt(place) > enough && place > 0 && nodesAt(place - 1) < nodesAt(place)) place--;
    }
    this.start.place = place;
  }

  private boundAt(place: number): number {
    if (!this.wasAsked[place]) {
      this.wasAsked[place] = true;
      const bound = this.ask(RHOS[place]);
      if (bound < this.bounds[place]) this.bounds[place] = bound;
    }
    return this.bounds[place];
  }
}
