import { sumOf } from "../../core/arrays.js";
import type { PerPoint, Term } from "../backends/backend.js";
import { atPoint, pointCount } from "../backends/terms.js";

/**
 * The constant that minimises a Neumann Ritz loss is the sampled integral of h and g over that of w.
 * This is its standard error, neglecting that of the denominator.
 */
export function meanUncertainty(terms: readonly Term[], dimension: number): number {
  const summands = (term: Term, data: PerPoint | undefined) =>
    new Float64Array(pointCount(term, dimension)).map((_, point) => atPoint(term.weight, point) * atPoint(data, point));
  const integralOfW = 2 * sumOf(summands(terms[0], terms[0].density.value?.scale));
  const variances = terms.map((term) => {
    const loads = summands(term, term.density.linear);
    const mean = sumOf(loads) / loads.length;
    return sumOf(loads.map((load) => ((load - mean) / integralOfW) ** 2));
  });
  return Math.sqrt(sumOf(variances));
}
