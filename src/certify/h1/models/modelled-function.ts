// All that a polynomial model needs to know of a function: its values at nodes, and bounds on complex ellipses.

/** A closed real interval. It is [-Infinity, Infinity] where no bound is known. */
export type Enclosure = readonly [low: number, high: number];

/** Points along one axis. Each true point lies within `error` of the sum of its two doubles. */
export interface AxisNodes {
  readonly high: Float64Array;
  readonly low: Float64Array;
  readonly error: number;
}

/** Each true value lies within its radius of its midpoint. The radius is Infinity where nothing is known. */
export interface EnclosedValues {
  readonly midpoints: Float64Array;
  readonly radii: Float64Array;
}

/** Proved facts about a function on one real box. Each is worked out only when it is asked for. */
export interface CellBounds {
  range(): Enclosure;
  /** The range of each partial derivative. They are finite only if the function is Lipschitz on the closed cell. */
  slopes(): readonly Enclosure[];
  /**
   * A number M such that, whatever real values the other coordinates take in the open cell, the function continues
   * analytically along `axis` from the open side, and stays within M of a constant, on and inside the ellipse that has its
   * foci at the ends of that side and semi-axes summing to `rho` half-sides. The constant may depend on the other
   * coordinates, so M is 0 for a function that is constant along the axis. The function may jump on the cell's boundary.
   * M is Infinity if this cannot be shown, as on a cell that holds a kink.
   */
  ellipseBound(axis: number, rho: number): number;
}

export interface ModelledFunction {
  readonly dimension: number;
  /**
   * The values on the tensor grid of these nodes, with the last axis changing fastest. It raises its precision, as far
   * as it can, until the radii are at most `allowedError` or `performance.now()` reaches the deadline.
   */
  valuesAt(nodes: readonly AxisNodes[], allowedError: number, deadline?: number): EnclosedValues;
  onCell(cell: readonly Enclosure[]): CellBounds;
}
