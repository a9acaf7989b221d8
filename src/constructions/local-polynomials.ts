// The Taylor polynomials of a formula at the nodes of a grid.
import { exactValue } from "../arithmetic/exact/double.js";
import { rangeProduct } from "../arithmetic/exact/integers.js";
import { Rational } from "../arithmetic/exact/rational.js";
import { intervals } from "../arithmetic/intervals/interval-arithmetic.js";
import { sumOf } from "../core/arrays.js";
import { InputError } from "../core/input-error.js";
import { optionName, phrase } from "../core/phrase.js";
import { compileBatch } from "../formula/batch.js";
import { derivative } from "../formula/derivative.js";
import { compileAll } from "../formula/evaluate.js";
import { type Expression, fold, variable } from "../formula/expression.js";
import { opposite, plus, times, ZERO } from "../formula/simplify.js";
import { coordinateNames } from "../formula/vocabulary.js";
import { rationalFormula } from "./bumps.js";
import { monomialFormula } from "./lemmas.js";
import { exact } from "./promises.js";

const MOST_NODES = 50_000;

type MultiIndex = readonly number[];

/** Whole numbers from the first of a pair to the second, both included, for each axis. */
export type Ranges = readonly (readonly [number, number])[];

/** Proposition 4's polynomials p_j, in the monomials x^alpha. */
export interface LocalPolynomials {
  readonly grid: number;
  readonly exponents: readonly MultiIndex[];
  /** A row for each node j/N of `gridNodes`, with an entry for each exponent. */
  readonly coefficients: readonly (readonly Rational[])[];
}

/** Every index within the ranges; the last axis changes fastest. */
export function indicesIn(ranges: Ranges): number[][] {
  return ranges.reduce<number[][]>(
    (heads, [first, last]) =>
      heads.flatMap((head) => Array.from({ length: last - first + 1 }, (_, offset) => [...head, first + offset])),
    [[]],
  );
}

export const gridNodes = (dimension: number, grid: number) => indicesIn(new Array(dimension).fill([0, grid]));
export const degreeOf = (alpha: MultiIndex) => sumOf(alpha);

export function exponentsUpTo(dimension: number, degree: number): MultiIndex[] {
  return gridNodes(dimension, degree).filter((alpha) => degreeOf(alpha) <= degree);
}

/** What tells a node from others of its kind with the same operands. */
function labelOf(node: Expression): string {
  if ("text" in node) return node.text;
  if ("name" in node) return node.name;
  return "operator" in node ? node.operator : "";
}

/** Makes equal subexpressions one object; without that, repeated derivatives grow exponentially. */
function sharing(): (expression: Expression) => Expression {
  const known = new Map<string, { node: Expression; id: number }>();
  return (expression) =>
    fold<{ node: Expression; id: number }>(expression, (node, inner) => {
      const key = `${node.kind} ${labelOf(node)} ${inner.map(({ id }) => id)}`;
      const operands = inner.map((operand) => operand.node);
      const entry = known.get(key) ?? { node: withOperands(node, operands), id: known.size };
      known.set(key, entry);
      if (known.size > MOST_NODES) {
        const cause = phrase`the derivatives of ${optionName("target")} have over ${MOST_NODES} terms, the limit`;
        throw new InputError(phrase`${cause}. Lower ${optionName("smoothness")}.`);
      }
      return entry;
    }).node;
}

function withOperands(node: Expression, operands: Expression[]): Expression {
  if (node.kind === "binary") return { ...node, left: operands[0], right: operands[1] };
  if (node.kind === "negate") return { ...node, operand: operands[0] };
  return node.kind === "call" ? { ...node, operands } : node;
}

export interface Derivative {
  readonly alpha: MultiIndex;
  readonly formula: Expression;
}

/** D^alpha f for every |alpha| <= order. */
export function derivativesUpTo(target: Expression, dimension: number, order: number): Derivative[] {
  const names = coordinateNames(dimension);
  const share = sharing();
  const found = new Map<string, Expression>();
  return exponentsUpTo(dimension, order).map((alpha) => {
    const axis = alpha.findLastIndex((power) => power > 0);
    const lower = axis < 0 ? undefined : found.get(`${alpha.with(axis, alpha[axis] - 1)}`);
    const formula = share(lower ? derivative(lower, names[axis]) : target);
    found.set(`${alpha}`, formula);
    return { alpha, formula };
  });
}

/** The coefficient of x^alpha in the Taylor polynomial about z: the sum of D^(alpha + g) f(z) (-z)^g / (alpha! g!). */
function coefficientFormula(derivatives: readonly Derivative[], alpha: MultiIndex): Expression {
  return derivatives.reduce((sum, { alpha: beta, formula }) => {
    const gap = beta.map((power, axis) => power - alpha[axis]);
    if (gap.some((power) => power < 0)) return sum;
    const factorials = [...alpha, ...gap].reduce((all, power) => all * rangeProduct(1n, BigInt(power || 1)), 1n);
    const shift = monomialFormula(gap, (name) => opposite(variable(name)));
    return plus(sum, times(times(rationalFormula(Rational.of(1, factorials)), shift), formula));
  }, ZERO);
}

/**
 * Returns the Taylor polynomials with these derivatives at the nodes of a grid, in float64 or to `digits` digits.
 * They need no rigour, because the certificate is of the coefficients as they come out.
 */
export function taylorPolynomials(derivatives: readonly Derivative[]) {
  const exponents = derivatives.map(({ alpha }) => alpha);
  const formulas = exponents.map((alpha) => coefficientFormula(derivatives, alpha));
  const variables = coordinateNames(exponents[0].length);
  const inFloats = compileBatch(formulas, variables);

  return (grid: number, digits?: number): LocalPolynomials => {
    const nodes = gridNodes(variables.length, grid);
    if (digits === undefined) {
      const columns = inFloats(nodes.flat().map((index) => index / grid));
      return { grid, exponents, coefficients: nodes.map((_, row) => columns.map((column) => exactValue(column[row]))) };
    }
    const field = intervals(digits);
    const enclose = compileAll(formulas, field, { variables });
    const coefficients = nodes.map((node) =>
      enclose(node.map((index) => field.fromRational(Rational.of(index, grid)))).map(({ lo }) =>
        exact(lo.toDecimalPlaces(digits).toString()),
      ),
    );
    return { grid, exponents, coefficients };
  };
}

export const absoluteSum = (row: readonly Rational[]) =>
  row.reduce((sum, value) => sum.add(value.abs()), Rational.ZERO);

/** The l1 norm of all the coefficients. */
export const coefficientSum = ({ coefficients }: LocalPolynomials) => absoluteSum(coefficients.flat());
