// Writes out sums and products over the coordinates, such as sum(xi^2), so that nothing after parsing meets them.
import { InputError } from "../core/input-error.js";
import { type Place, phrase } from "../core/phrase.js";
import {
  binary,
  type Expression,
  fold,
  literal,
  type Operator,
  operandsOf,
  variable,
  withOperands,
} from "./expression.js";

const OPERATORS: ReadonlyMap<string, Operator> = new Map([
  ["sum", "+"],
  ["prod", "*"],
]);

/** What each name of a term becomes at an axis, which is counted from 1. */
const INDEXED = new Map<string, (axis: number) => Expression>([
  ["i", (axis) => literal(axis)],
  ["xi", (axis) => variable(`x${axis}`)],
  ["ni", (axis) => variable(`n${axis}`)],
]);

const MOST_PARTS = 1_000_000;

/** The formula with `d` replaced by the dimension, and each `sum` and `prod` by its terms. */
export function overCoordinates(formula: Expression, dimension: number, place: Place = "formula"): Expression {
  /** The parts that hold an index which no sum or product has bound. All others are shared between the terms. */
  const indexed = new Set<Expression>();
  let parts = 0;

  function termAt(term: Expression, axis: number): Expression {
    const known = new Map<Expression, Expression>();
    const copy = (node: Expression, operands: Expression[]) => {
      const replacement = node.kind === "variable" ? INDEXED.get(node.name) : undefined;
      return replacement ? replacement(axis) : withOperands(node, operands);
    };
    const result = fold(term, copy, {
      has: (node) => known.has(node) || !indexed.has(node),
      get: (node) => known.get(node) ?? node,
      set: (node, value) => known.set(node, value),
    });
    parts += known.size + 1;
    if (parts > MOST_PARTS) {
      throw new InputError(
        phrase`${place}: written out, its sums and products have more than ${MOST_PARTS} parts, the limit.`,
      );
    }
    return result;
  }

  const written = fold<Expression>(formula, (node, operands) => {
    if (node.kind === "variable" && node.name === "d") return literal(dimension);
    const operator = node.kind === "call" ? OPERATORS.get(node.name) : undefined;
    if (operator) {
      const terms = Array.from({ length: dimension }, (_, axis) => termAt(operands[0], axis + 1));
      return terms.reduce((total, term) => binary(operator, total, term));
    }
    const result = withOperands(node, operands);
    const isIndex = node.kind === "variable" && INDEXED.has(node.name);
    if (isIndex || operandsOf(result).some((operand) => indexed.has(operand))) indexed.add(result);
    return result;
  });
  if (indexed.has(written)) {
    throw new InputError(
      phrase`${place}: i, xi and ni have a meaning only inside sum(...) or prod(...), as in sum(xi^2).`,
    );
  }
  return written;
}
