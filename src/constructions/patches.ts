// The error of the glued polynomials f_N as one formula for each small part of the cube.
import { Rational } from "../arithmetic/exact/rational.js";
import { compileBatch } from "../formula/batch.js";
import { gradient } from "../formula/derivative.js";
import type { Expression } from "../formula/expression.js";
import { ONE, opposite, plus, times, ZERO } from "../formula/simplify.js";
import { coordinateNames } from "../formula/vocabulary.js";
import { edgeFormula, type Partition, rationalFormula } from "./bumps.js";
import { monomialFormula } from "./lemmas.js";
import { absoluteSum, degreeOf, indicesIn, type LocalPolynomials, type Ranges } from "./local-polynomials.js";

const HALF = Rational.of(1, 2);
/** Cells along a side of a patch, by dimension: a larger one has more terms, a smaller one more overhead. */
const PATCH_CELLS = [8, 2, 2];
const SAMPLES_PER_CELL = [32, 12, 8];

/**
 * The sum of Psi_j p_j over a window of the grid, whose bumps are made one-sided where it is cut. Summation by parts
 * turns it into edges T_i times differences of neighbouring polynomials, which are small where T_i varies.
 */
function gluedFormula({ exponents, coefficients }: LocalPolynomials, partition: Partition, window: Ranges): Expression {
  const { grid } = partition;
  const names = coordinateNames(window.length);
  const monomials = exponents.map((alpha) => monomialFormula(alpha));

  /** `table` lists the coefficients of the polynomials along the remaining axes, one after another. */
  function along(axis: number, table: readonly Rational[]): Expression {
    if (axis === window.length) return table.map((c, k) => times(rationalFormula(c), monomials[k])).reduce(plus, ZERO);
    const [first, last] = window[axis];
    const size = table.length / (last - first + 1);
    const at = (cell: number, k: number) => table[(cell - first) * size + k] ?? Rational.ZERO;
    const edgeAt = (index: number) => {
      if (index === first && first > 0) return ONE;
      if (index > last && last < grid) return opposite(ONE);
      return edgeFormula(partition, index, names[axis]);
    };
    return indicesIn([[first, last + 1]]).reduce((sum, [index]) => {
      const jump = Array.from({ length: size }, (_, k) =>
        at(index, k)
          .sub(at(index - 1, k))
          .mul(HALF),
      );
      return plus(sum, times(edgeAt(index), along(axis + 1, jump)));
    }, ZERO);
  }
  const rowOf = (node: number[]) => coefficients[node.reduce((row, index) => row * (grid + 1) + index, 0)];
  return along(0, indicesIn(window).flatMap(rowOf));
}

/** A part of the cube, between nodes of the grid, and f_N - f there but for the bumps that lie far away. */
interface Patch {
  readonly nodes: Ranges;
  readonly error: Expression;
}

/**
 * Covers the cube with patches, so that the work grows only as the grid does. `neglected` bounds in W^{1,inf} what the
 * far bumps add on any patch, and is at most `allowed`.
 */
export function patchesOf(target: Expression, polynomials: LocalPolynomials, partition: Partition, allowed: Rational) {
  const { grid, steepness } = partition;
  const dimension = polynomials.exponents[0].length;
  const degree = Math.max(...polynomials.exponents.map(degreeOf));
  // With a margin of r cells, let t = exp(-6s(r + 1/2)) < 2^(-8.65s(r + 1/2)). Cutting moves the bumps of one axis by
  // at most 4t in all, and their slopes by 25Nst. So it moves f_N by less than 25d(Ns + degree)t times the largest l1
  // norm of a polynomial's coefficients.
  const slopeFactor = steepness.mul(Rational.of(grid)).add(Rational.of(degree));
  const largestNorm = polynomials.coefficients.map(absoluteSum).reduce((most, each) => most.max(each));
  const factor = largestNorm.mul(slopeFactor).mul(Rational.of(25 * dimension));
  const neglectedBeyond = (margin: number) => {
    const halvings = steepness.mul(Rational.of(865 * (2 * margin + 1), 200)).floor();
    return factor.div(Rational.of(1n << halvings));
  };
  let margin = 1;
  while (margin < grid && neglectedBeyond(margin).compare(allowed) > 0) margin++;

  const isWhole = grid <= PATCH_CELLS[dimension - 1] + margin;
  const side = isWhole ? grid : PATCH_CELLS[dimension - 1];
  function* patches(): Generator<Patch> {
    for (const corner of indicesIn(new Array(dimension).fill([0, Math.ceil(grid / side) - 1]))) {
      const nodes = corner.map((index) => [index * side, Math.min(grid, (index + 1) * side)] as const);
      const window = nodes.map(
        ([first, last]) => [Math.max(0, first - margin), Math.min(grid, last + margin)] as const,
      );
      yield { nodes, error: plus(gluedFormula(polynomials, partition, window), opposite(target)) };
    }
  }
  return { patches: patches(), neglected: isWhole ? Rational.ZERO : neglectedBeyond(margin) };
}

/** The W^{1,inf} error of f_N on a lattice, in float64: a guide to the grid, and no certificate. */
export function sampledError(target: Expression, polynomials: LocalPolynomials, partition: Partition, eps: Rational) {
  const names = coordinateNames(polynomials.exponents[0].length);
  const density = SAMPLES_PER_CELL[names.length - 1];
  let largest = 0;
  for (const { nodes, error } of patchesOf(target, polynomials, partition, eps).patches) {
    const lattice = indicesIn(nodes.map(([first, last]) => [first * density, last * density]));
    const points = lattice.flat().map((index) => index / (density * partition.grid));
    for (const column of compileBatch([error, ...gradient(error, names)], names)(points)) {
      for (const value of column) largest = Math.max(largest, Math.abs(value));
    }
  }
  return largest;
}
