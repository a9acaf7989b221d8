// The bumps and the glued Taylor polynomials as formulas: the targets that the built networks are compared with.
import { exactValue } from "../../arithmetic/exact/double.js";
import { JetArithmetic } from "../../arithmetic/jet.js";
import { bumpFormula, type Partition } from "../../constructions/bumps.js";
import {
  derivativesUpTo,
  gridNodes,
  type LocalPolynomials,
  taylorPolynomials,
} from "../../constructions/local-polynomials.js";
import { evaluate } from "../../formula/evaluate.js";
import { parseSpatialFormula } from "../../formula/parse.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import type { Draw } from "../engine/draw.js";
import { range } from "../engine/grid.js";

export const partitionOf = (N: number, s: number, exact = false): Partition => ({
  grid: N,
  steepness: exactValue(s),
  exact,
});

/** Jets at x of Psi_cell(x) x^alpha. */
export function bumpsAt<T extends Scalar>(partition: Partition, x: readonly number[], at: Calculator<T>) {
  const jets = new JetArithmetic(at.arithmetic, x.length, 1);
  const coordinates = jets.variables(x.map((coordinate) => at.of(coordinate)));
  const bumps = coordinates.map((t) =>
    range(0, partition.grid).map((cell) => evaluate(bumpFormula(partition, "t", cell), jets, { t })),
  );
  const term = (cell: readonly number[], alpha: readonly number[] = []) =>
    [
      ...cell.map((index, axis) => bumps[axis][index]),
      ...alpha.map((power, axis) => jets.powInt(coordinates[axis], power)),
    ].reduce((a, b) => jets.mul(a, b));
  const nodes = gridNodes(x.length, partition.grid);
  return {
    term,
    sum: () => nodes.map((cell) => term(cell)).reduce((a, b) => jets.add(a, b)),
    /** Equation 26. */
    glued: ({ exponents, coefficients }: LocalPolynomials) =>
      nodes
        .flatMap((cell, row) =>
          exponents.map((alpha, column) => jets.mul(jets.fromRational(coefficients[row][column]), term(cell, alpha))),
        )
        .reduce((a, b) => jets.add(a, b)),
  };
}

export const waveScope = "plane waves whose derivatives are all at most 1";

/** The text of a target whose norm is at most 1 in every W^{n,inf}. */
export function drawWave(draw: Draw, dimension: number): string {
  const terms = draw.list(dimension, (axis) => `${draw.grid(1 / 4, 1, 2)}*x${axis + 1}`);
  return `sin(${terms.join(" + ")} + ${draw.grid(0, 6, 2)})`;
}

/** The target, and its Taylor polynomials of degree below n at the grid's nodes. */
export function targetWithPolynomials(text: string, { d, n, N }: Readonly<Record<"d" | "n" | "N", number>>) {
  const target = parseSpatialFormula(text, { dimension: d });
  return { target, polynomials: taylorPolynomials(derivativesUpTo(target, d, n - 1))(N) };
}
