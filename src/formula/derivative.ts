// Symbolic derivatives. They share nodes with the formula and with each other, so their size grows linearly, even for
// long products.
import { Rational } from "../arithmetic/exact/rational.js";
import { InputError } from "../core/input-error.js";
import { formulaOf } from "./definitions.js";
import { exactConstant } from "./exact-constant.js";
import { binary, call, type Expression, fold, literal, operandsOf, substitute } from "./expression.js";
import { builtIns } from "./functions.js";
import { isZero, ONE, opposite, plus, raised, times, ZERO } from "./simplify.js";

function powerSlope(base: Expression, exponent: Expression): Expression {
  const exact = fold(exponent, exactConstant);
  if (exact?.num === 0n) return ZERO;
  const lower = exact?.isInteger() ? literal(exact.sub(Rational.ONE).num) : binary("-", exponent, ONE);
  return times(exponent, raised(base, lower));
}

/** 1 where this argument of min or max is the one taken. A tie goes to the last, as it does for jets. */
function indicatorOfChoice(name: string, operands: readonly Expression[], index: number): Expression {
  const beats = (a: Expression, b: Expression) => call("step", name === "max" ? binary("-", a, b) : binary("-", b, a));
  const best = (some: readonly Expression[]) => (some.length > 1 ? call(name, ...some) : some[0]);
  const own = operands[index];
  const overLater = index < operands.length - 1 ? beats(own, best(operands.slice(index + 1))) : ONE;
  const overEarlier = index > 0 ? binary("-", ONE, beats(best(operands.slice(0, index)), own)) : ONE;
  return times(overLater, overEarlier);
}

function angleSlope([y, x]: readonly Expression[], index: number): Expression {
  const squaredRadius = plus(raised(x, literal(2)), raised(y, literal(2)));
  return binary("/", index === 0 ? x : opposite(y), squaredRadius);
}

/** The derivative of a node with respect to one of its operands. */
export function partial(node: Expression, index: number): Expression {
  if (node.kind === "call") {
    if (node.name === "min" || node.name === "max") return indicatorOfChoice(node.name, node.operands, index);
    if (node.name === "atan2") return angleSlope(node.operands, index);
    const slope = formulaOf(node.name, "slope");
    if (!slope) throw new InputError(`${node.name} of a variable has no derivative.`);
    return substitute(slope, { x: node.operands[0] });
  }
  if (node.kind !== "binary") return opposite(ONE);
  const { operator, left, right } = node;
  if (operator === "+") return ONE;
  if (operator === "-") return index === 0 ? ONE : opposite(ONE);
  if (operator === "*") return index === 0 ? right : left;
  if (operator === "/") return index === 0 ? binary("/", ONE, right) : opposite(binary("/", node, right));
  if (index === 0) return powerSlope(left, right);
  return left.kind === "constant" && left.name === "e" ? node : times(node, call("log", left));
}

/** The work that several derivatives in the same variables can share. */
function differentiation(variables: readonly string[]) {
  const bits = new Map(variables.map((name, axis) => [name, 1n << BigInt(axis)]));
  const supports = new Map<Expression, bigint>();
  const union = (node: Expression, masks: bigint[]) =>
    node.kind === "variable" ? (bits.get(node.name) ?? 0n) : masks.reduce((a, b) => a | b, 0n);
  /** The variables that occur in a node, one bit each. */
  const support = (node: Expression) => supports.get(node) ?? fold(node, union, supports);

  const partials = new Map<Expression, Expression[]>();
  function slope(node: Expression, index: number): Expression {
    const known = partials.get(node) ?? [];
    partials.set(node, known);
    known[index] ??= partial(node, index);
    return known[index];
  }

  const chainRule = (node: Expression, inner: Expression[]) =>
    inner.reduce((sum, term, index) => (isZero(term) ? sum : plus(sum, times(slope(node, index), term))), ZERO);

  const derivatives = variables.map(() => new Map<Expression, Expression>());
  function along(root: Expression, axis: number): Expression {
    const bit = 1n << BigInt(axis);
    const known = derivatives[axis];
    // Parts without this variable count as done, so they are never walked.
    return fold(root, (node, inner) => (node.kind === "variable" ? ONE : chainRule(node, inner)), {
      has: (node) => known.has(node) || (support(node) & bit) === 0n,
      get: (node) => known.get(node) ?? ZERO,
      set: (node, value) => known.set(node, value),
    });
  }
  return { support, slope, chainRule, along };
}

export function derivative(expression: Expression, variable: string): Expression {
  return differentiation([variable]).along(expression, 0);
}

/** All first derivatives, by one sweep from the root down: together they cost a few times the formula. */
export function gradient(expression: Expression, variables: readonly string[]): Expression[] {
  const { support, slope } = differentiation(variables);
  const order: Expression[] = [];
  fold(expression, (node) => order.push(node));
  const adjoints = new Map<Expression | string, Expression>();
  const key = (node: Expression) => (node.kind === "variable" ? node.name : node);
  adjoints.set(key(expression), ONE);
  for (const node of order.reverse()) {
    const adjoint = adjoints.get(node) ?? ZERO;
    for (const [index, operand] of operandsOf(node).entries()) {
      if (isZero(adjoint) || support(operand) === 0n) continue;
      adjoints.set(key(operand), plus(adjoints.get(key(operand)) ?? ZERO, times(slope(node, index), adjoint)));
    }
  }
  return variables.map((name) => adjoints.get(name) ?? ZERO);
}

/** The positions of the set bits, lowest first. Searching the digits is far quicker than shifting a long mask. */
function axesIn(mask: bigint): number[] {
  const digits = mask.toString(2);
  const axes: number[] = [];
  for (let at = digits.indexOf("1"); at >= 0; at = digits.indexOf("1", at + 1)) axes.push(digits.length - 1 - at);
  return axes.reverse();
}

/** By div(s grad a) = s Laplace(a) + grad s . grad a, where only variables in both s and a enter the last term. */
export function laplacian(expression: Expression, variables: readonly string[]): Expression {
  const { support, slope, chainRule, along } = differentiation(variables);
  return fold<Expression>(expression, (node, inner) => {
    let sum = chainRule(node, inner);
    for (const [index, operand] of operandsOf(node).entries()) {
      if (support(operand) === 0n) continue;
      const factor = slope(node, index);
      for (const axis of axesIn(support(factor) & support(operand))) {
        sum = plus(sum, times(along(factor, axis), along(operand, axis)));
      }
    }
    return sum;
  });
}

/** The functions with a jump or a kink that are applied to a variable. Derivatives hold only away from those. */
export function roughFunctionsOf(expression: Expression): string[] {
  const names = new Set<string>();
  fold<boolean>(expression, (node, operands) => {
    const varies = node.kind === "variable" || operands.includes(true);
    if (varies && node.kind === "call" && builtIns.get(node.name)?.rough) names.add(node.name);
    return varies;
  });
  return [...names];
}
