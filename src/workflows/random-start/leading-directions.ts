// A start with too many sub-networks for its matrix A, seen through the few combinations of them that carry nearly all of A.
import { upTo } from "../../core/arrays.js";
import { sumOfSquares } from "../../kernels/linear/vectors.js";
import { innerParameterCount } from "../../network/flat.js";
import type { Nodes } from "./nodes.js";
import { addTo, dot, matrixTimesRows, product, type Rows, weightedSquares } from "./rows.js";
import { architectureOf, parametersOf, type Start, type SubnetworkEvaluator } from "./start.js";

export const MOST_DIRECTIONS = 150;
/** At least `MOST_DIRECTIONS`, since the first group gives the columns of A. */
const SUBNETWORKS_AT_ONCE = 160;
/** A vector that keeps less than this share of its length outside the earlier ones is only rounding. */
const NEGLIGIBLE_SHARE = 1e-13;

/** By Gram and Schmidt, twice over, since the vectors are nearly dependent. It overwrites them. */
function orthonormalised(vectors: Rows): Rows {
  const basis: Float64Array[] = [];
  for (const vector of vectors) {
    const before = Math.sqrt(sumOfSquares(vector));
    for (const unit of [...basis, ...basis]) addTo(vector, unit, -dot(unit, vector));
    const after = Math.sqrt(sumOfSquares(vector));
    if (after > NEGLIGIBLE_SHARE * before) basis.push(vector.map((entry) => entry / after));
  }
  return basis;
}

function matrixOf(rows: Rows) {
  const columns = rows[0].length;
  const entries = new Float64Array(rows.length * columns);
  for (const [k, row] of rows.entries()) entries.set(row, k * columns);
  return { rows: rows.length, columns, entries };
}

async function* groupsOf(evaluator: SubnetworkEvaluator, start: Start, points: Float64Array, order: 0 | 1) {
  const parameters = parametersOf(start);
  const innerCount = innerParameterCount(architectureOf(start));
  for (let first = 0; first < start.subnetworks; first += SUBNETWORKS_AT_ONCE) {
    const subnetworks = Math.min(SUBNETWORKS_AT_ONCE, start.subnetworks - first);
    const group = architectureOf({ ...start, subnetworks });
    yield { first, rows: await evaluator.rows(group, parameters.subarray(first * innerCount), points, order) };
  }
}

/** The combinations are orthonormal, so descent on them is descent on the sub-networks, less what is left out. */
export class LeadingDirections {
  private constructor(
    private readonly evaluator: SubnetworkEvaluator,
    private readonly start: Start,
    private readonly basis: Rows,
    /** That of the whole of A, which shows how much is left out. */
    readonly trace: number,
  ) {}

  /** They span the first columns of A on this rule. */
  static async of(evaluator: SubnetworkEvaluator, start: Start, { points, energyWeights }: Nodes) {
    const columns = upTo(MOST_DIRECTIONS).map(() => new Float64Array(start.subnetworks));
    let probes: Rows | undefined;
    let trace = 0;
    for await (const { first, rows } of groupsOf(evaluator, start, points, 1)) {
      if (!probes) {
        const weighted = rows.slice(0, MOST_DIRECTIONS).map((row) => product(row, energyWeights));
        probes = upTo(energyWeights.length).map((at) => Float64Array.from(weighted, (row) => row[at]));
      }
      for (const [k, products] of matrixTimesRows(matrixOf(rows), probes).entries()) {
        for (const [column, entry] of products.entries()) columns[column][first + k] = entry;
        trace += weightedSquares(rows[k], energyWeights);
      }
    }
    return new LeadingDirections(evaluator, start, orthonormalised(columns), trace);
  }

  /** A `stacked` row for each combination. */
  async rows(points: Float64Array, order: 0 | 1): Promise<Rows> {
    const length = points.length / this.start.dimension + order * points.length;
    const totals = this.basis.map(() => new Float64Array(length));
    for await (const { first, rows } of groupsOf(this.evaluator, this.start, points, order)) {
      const factors = matrixOf(this.basis.map((unit) => unit.subarray(first, first + rows.length)));
      for (const [k, part] of matrixTimesRows(factors, rows).entries()) addTo(totals[k], part);
    }
    return totals;
  }
}
