// The ellipsoid method. It needs no step size, and copes with the kinks of max and min.

export interface Box {
  readonly lower: readonly number[];
  readonly upper: readonly number[];
}

/** At an admissible point, the objective and its gradient. At any other, the gradient of a broken constraint. */
export interface Cut {
  readonly objective?: number;
  readonly gradient: readonly number[];
}

export interface Optimum {
  readonly point: readonly number[];
  readonly objective: number;
  /** No point of the box does better, if the problem is convex. */
  readonly lowerBound: number;
}

const STEPS_PER_SQUARED_DIMENSION = 200;
const TOLERANCE = 1e-12;

const dot = (a: readonly number[], b: readonly number[]) => a.reduce((sum, entry, at) => sum + entry * b[at], 0);

/** The best admissible point that was met, if any. `cutAt` may end the search by returning nothing. */
export function minimise({ lower, upper }: Box, cutAt: (point: readonly number[]) => Cut | undefined) {
  const free = [...lower.keys()].filter((at) => lower[at] < upper[at]);
  const count = free.length;
  const centre = lower.map((low, at) => (low + upper[at]) / 2);
  // The ellipsoid is the centre plus this matrix times the unit ball. It starts round the box.
  let axes = free.map((at) =>
    free.map((other) => (other === at ? ((upper[at] - lower[at]) / 2) * Math.sqrt(count) : 0)),
  );
  const widening = count > 1 ? count / Math.sqrt(count ** 2 - 1) : 1;
  const narrowing = count > 1 ? 1 - Math.sqrt((count - 1) / (count + 1)) : 1 / 2;

  const boxCut = (): Cut | undefined => {
    const outside = free.find((at) => centre[at] < lower[at] || centre[at] > upper[at]);
    if (outside === undefined) return undefined;
    return { gradient: centre.map((value, at) => (at === outside ? Math.sign(value - lower[at]) : 0)) };
  };

  /** A gradient in the coordinates of the unit ball. */
  const inBallOf = (gradient: readonly number[]) =>
    free.map((_, column) => axes.reduce((sum, row, at) => sum + row[column] * (gradient[free[at]] ?? 0), 0));

  let best: { point: number[]; objective: number; gradient: readonly number[] } | undefined;
  let lowerBound = -Infinity;
  for (let step = 0; step < STEPS_PER_SQUARED_DIMENSION * (count + 1) ** 2; step++) {
    const cut = boxCut() ?? cutAt(centre);
    if (cut === undefined) break;
    const { objective, gradient } = cut;
    const inBall = inBallOf(gradient);
    const reach = Math.hypot(...inBall);
    if (objective !== undefined) {
      if (best === undefined || objective < best.objective) best = { point: [...centre], objective, gradient };
      lowerBound = Math.max(lowerBound, Math.min(best.objective, objective - reach));
    } else if (best) {
      // If the best point lies on a constraint, no later one may be admissible. Its tangent plane still bounds the rest.
      const { point } = best;
      const rise = dot(
        best.gradient,
        centre.map((value, at) => value - point[at]),
      );
      const fall = Math.hypot(...inBallOf(best.gradient)) - rise;
      if (fall >= 0) lowerBound = Math.max(lowerBound, best.objective - fall);
    }
    const isSettled = best && best.objective - lowerBound < TOLERANCE + 4 * Number.EPSILON * Math.abs(lowerBound);
    if (isSettled || !(reach > 0 && reach < Infinity)) break;

    const direction = inBall.map((entry) => entry / reach);
    const stride = axes.map((row) => dot(row, direction));
    for (const [row, at] of free.entries()) centre[at] -= stride[row] / (count + 1);
    axes = axes.map((row, at) =>
      row.map((entry, column) => widening * (entry - narrowing * stride[at] * direction[column])),
    );
  }
  return best && ({ point: best.point, objective: best.objective, lowerBound } satisfies Optimum);
}
