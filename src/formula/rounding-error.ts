// A formula for the error that float64 makes in another formula: a running error analysis, from the leaves up.
import type { Rational } from "../arithmetic/exact/rational.js";
import { partial } from "./derivative.js";
import { exactConstant } from "./exact-constant.js";
import { binary, call, type Expression, fold, literal, operandsOf, withOperands } from "./expression.js";
import { isZero, plus, times, ZERO } from "./simplify.js";

/** The relative error of an operation that IEEE 754 rounds correctly. */
const UNIT_ROUNDOFF = literal(Number.EPSILON / 2);
/** Other functions are within 3 units in the last place, and an eighth power takes seven products. */
const FUNCTION_ROUNDOFF = literal(4 * Number.EPSILON);
/** erf sums up to a hundred terms. */
const ERF_ROUNDOFF = literal(16 * Number.EPSILON);
const CORRECTLY_ROUNDED = new Set(["sqrt", "abs", "min", "max", "step", "sign", "floor", "ceil"]);
/** More than an underflow loses, and still a normal number, with which processors are quick. */
const UNDERFLOW = literal(1e-305);
/** Their slopes are about 1 at most. */
const GENTLE = new Set(["sin", "cos", "tanh", "atan", "erf", "asinh", "sech", "abs", "min", "max"]);
const STAIRCASES = new Set(["step", "sign", "floor", "ceil"]);

interface Analysis {
  readonly error: Expression;
  /** Given for a fraction, which the tape computes exactly and rounds once. */
  readonly exact?: Rational;
}

const size = (a: Expression) => call("abs", a);

function shifted(node: Expression, index: number, sign: "+" | "-", error: Expression): Expression {
  const operands = operandsOf(node);
  return withOperands(node, operands.with(index, binary(sign, operands[index], error)));
}

/** The slope is taken at both ends too, since it may vanish at an operand that has cancelled to 0. */
function bySlope(node: Expression, index: number, error: Expression): Expression {
  if (isZero(error)) return ZERO;
  const below = shifted(node, index, "-", error);
  const above = shifted(node, index, "+", error);
  if (node.kind === "call" && STAIRCASES.has(node.name)) return binary("-", above, below);
  return times(call("max", ...[below, node, above].map((at) => size(partial(at, index)))), error);
}

/** What the errors of the operands do to the result. */
function inherited(node: Expression, operands: readonly Analysis[]): Expression {
  const errors = operands.map(({ error }) => error);
  const [first, second] = errors;
  if (node.kind === "call" && GENTLE.has(node.name)) return errors.reduce(plus);
  if (node.kind === "binary") {
    const { operator, left, right } = node;
    if (operator === "+" || operator === "-") return plus(first, second);
    if (operator === "*") return plus(times(plus(size(left), first), second), times(size(right), first));
    if (operator === "/") {
      const leastDivisor = call("max", binary("-", size(right), second), ZERO);
      return binary("/", plus(first, times(size(node), second)), leastDivisor);
    }
    if (operands[1].exact) return bySlope(node, 0, first);
  }
  return errors.map((error, index) => bySlope(node, index, error)).reduce(plus, ZERO);
}

/** The relative error that a node adds to those of its operands. */
function roundoffOf(node: Expression): Expression {
  if (node.kind === "call" && !CORRECTLY_ROUNDED.has(node.name)) {
    return node.name === "erf" ? ERF_ROUNDOFF : FUNCTION_ROUNDOFF;
  }
  return node.kind === "binary" && node.operator === "^" ? FUNCTION_ROUNDOFF : UNIT_ROUNDOFF;
}

function analysed(node: Expression, operands: Analysis[]): Analysis {
  if (node.kind === "variable") return { error: ZERO };
  const fractions = operands.map(({ exact }) => exact);
  const exact = exactConstant(node, fractions);
  if (exact?.isInteger() && Number.isSafeInteger(Number(exact.num))) return { error: ZERO, exact };
  if (node.kind === "negate") return { error: operands[0].error, exact };
  const isSum = node.kind === "binary" && (node.operator === "+" || node.operator === "-");
  const rounding = plus(times(exact ? UNIT_ROUNDOFF : roundoffOf(node), size(node)), isSum ? ZERO : UNDERFLOW);
  return exact ? { error: rounding, exact } : { error: plus(inherited(node, operands), rounding) };
}

/** For each formula, about the most by which its value in float64 can be wrong. It is no rigorous bound. */
export function roundingErrors(formulas: readonly Expression[]): Expression[] {
  const done = new Map<Expression, Analysis>();
  return formulas.map((formula) => fold(formula, analysed, done).error);
}
