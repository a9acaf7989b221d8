// A linear programme in exact fractions, whose unknowns are orders X^p (log X)^q, compared first by p and then by q.
import { Rational } from "../../../arithmetic/exact/rational.js";

export type Order = readonly [p: Rational, q: Rational];

/** The sum of weights times unknowns is at most `limit`. */
export interface Inequality {
  readonly weights: readonly Rational[];
  readonly limit: Order;
}

/** The unknowns start this far out, where they stay only if nothing holds them. */
const FAR = Rational.of(10n ** 18n);
const UNBOUNDED = Rational.of(10n ** 12n);

const isNegative = (p: Rational, q: Rational) => (p.sign() || q.sign()) < 0;

/** The dual simplex method with Bland's rule, for the least y[chosen] with y >= 0. Each row ends in its limit. */
function dualSimplex(inequalities: readonly Inequality[], count: number, chosen: number): Order | undefined {
  const unit = (length: number, position: number) => Array.from({ length }, (_, at) => Rational.of(+(at === position)));
  const width = count + inequalities.length;
  const rows = inequalities.map(({ weights, limit }, at) => [...weights, ...unit(inequalities.length, at), ...limit]);
  const costs = unit(width + 2, chosen);
  const basis = rows.map((_, at) => count + at);
  for (;;) {
    const broken = [...rows.keys()].filter((at) => isNegative(rows[at][width], rows[at][width + 1]));
    if (broken.length === 0) return [costs[width].neg(), costs[width + 1].neg()];
    const leaving = broken.reduce((a, b) => (basis[b] < basis[a] ? b : a));
    const row = rows[leaving];
    const candidates = [...row.keys()].filter((column) => column < width && row[column].sign() < 0);
    if (candidates.length === 0) return undefined;
    const ratio = (column: number) => costs[column].div(row[column].neg());
    const entering = candidates.reduce((a, b) => (ratio(b).compare(ratio(a)) < 0 ? b : a));
    const pivot = row.map((entry) => entry.div(row[entering]));
    rows[leaving] = pivot;
    basis[leaving] = entering;
    for (const other of [...rows, costs]) {
      const factor = other[entering];
      if (other === pivot || factor.sign() === 0) continue;
      for (const [column, entry] of pivot.entries()) {
        if (entry.sign() !== 0) other[column] = other[column].sub(factor.mul(entry));
      }
    }
  }
}

/** The least or the greatest order of one unknown. */
export function extremeOrder(
  inequalities: readonly Inequality[],
  chosen: number,
  extreme: "least" | "greatest",
): Order | "unbounded" | "infeasible" {
  // In y = FAR + x, or y = FAR - x for the greatest, the unknowns are not negative and the least is wanted.
  const orient = (value: Rational) => (extreme === "least" ? value : value.neg());
  const shifted = inequalities.map(({ weights, limit: [p, q] }): Inequality => {
    const oriented = weights.map(orient);
    return { weights: oriented, limit: [oriented.reduce((sum, weight) => sum.add(weight.mul(FAR)), p), q] };
  });
  const least = dualSimplex(shifted, inequalities[0].weights.length, chosen);
  if (least === undefined) return "infeasible";
  const p = least[0].sub(FAR);
  return p.abs().compare(UNBOUNDED) > 0 ? "unbounded" : [orient(p), orient(least[1])];
}
