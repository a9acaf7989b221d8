import { exactValue } from "../../arithmetic/exact/double.js";
import { binary, type Expression, literal } from "../../formula/expression.js";

/** A double as a formula. Its shortest decimal, which `literal` would take, is another number. */
export function exactLiteral(value: number): Expression {
  const { num, den } = exactValue(value);
  return den === 1n ? literal(num) : binary("/", literal(num), literal(den));
}
