// Taylor models, with slopes, of formulas that are Lipschitz although a root in them is not.
import { Rational } from "../../arithmetic/exact/rational.js";
import { DomainError, Undecided } from "../../arithmetic/faults.js";
import type { TaylorModel } from "../../arithmetic/taylor/model.js";
import { up } from "../../arithmetic/taylor/outward.js";
import { Singular, type TaylorArithmetic } from "../../arithmetic/taylor/taylor-arithmetic.js";
import { derivative } from "../../formula/derivative.js";
import { exactConstant } from "../../formula/exact-constant.js";
import { binary, call, type Expression, fold, literal, withOperands } from "../../formula/expression.js";
import { toText } from "../../formula/text.js";
import { coordinateNames } from "../../formula/vocabulary.js";
import { formulaModel, type ModelFunction } from "./formula-model.js";

const HALF = Rational.of(1, 2);

const constantOf = (expression: Expression) => fold<Rational | undefined>(expression, exactConstant);
const formulaFor = ({ num, den }: Rational) => binary("/", literal(num), literal(den));
const isPositive = (value?: Rational) => value !== undefined && value.num > 0n;

/** Formulas whose squares add up to this one, if its form shows them. */
function squaredTerms(node: Expression): Expression[] | undefined {
  if (isPositive(constantOf(node))) return [call("sqrt", node)];
  if (node.kind !== "binary") return undefined;
  const { operator, left, right } = node;
  if (operator === "^") {
    const half = constantOf(right)?.mul(HALF);
    return half?.isInteger() ? [binary("^", left, formulaFor(half))] : undefined;
  }
  if (operator === "*" && toText(left) === toText(right)) return [left];
  const ofLeft = squaredTerms(left);
  const ofRight = squaredTerms(right);
  if (!ofLeft || !ofRight || operator === "-") return undefined;
  if (operator === "+") return [...ofLeft, ...ofRight];
  if (ofRight.length === 1) return ofLeft.map((term) => binary(operator, term, ofRight[0]));
  return operator === "*" && ofLeft.length === 1 ? ofRight.map((term) => binary("*", ofLeft[0], term)) : undefined;
}

/** A power of a base that must not be negative. */
interface RealPower {
  readonly base: Expression;
  readonly exponent: Rational;
}

/** A root, with the powers and products of roots of the same base that are made from it. */
function realPowerOf(node: Expression, [left, right]: (RealPower | undefined)[]): RealPower | undefined {
  if (node.kind === "call" && node.name === "sqrt") {
    return left ? { base: left.base, exponent: left.exponent.mul(HALF) } : { base: node.operands[0], exponent: HALF };
  }
  if (node.kind !== "binary") return undefined;
  if (node.operator === "^") {
    const exponent = constantOf(node.right);
    if (!exponent || !isPositive(exponent)) return undefined;
    if (left) return { base: left.base, exponent: left.exponent.mul(exponent) };
    return exponent.isInteger() ? undefined : { base: node.left, exponent };
  }
  const root = left ?? right;
  if (node.operator !== "*" || !root) return undefined;
  const other = left ? (right ?? wholePowerOf(node.right, root.base)) : wholePowerOf(node.left, root.base);
  const isSameBase = other !== undefined && toText(other.base) === toText(root.base);
  return isSameBase ? { base: root.base, exponent: root.exponent.add(other.exponent) } : undefined;
}

function wholePowerOf(node: Expression, base: Expression): RealPower | undefined {
  if (toText(node) === toText(base)) return { base, exponent: Rational.ONE };
  if (node.kind !== "binary" || node.operator !== "^") return undefined;
  const exponent = constantOf(node.right);
  return exponent && isPositive(exponent) ? { base: node.left, exponent } : undefined;
}

/** The same function, with powers of a root gathered, and each root of a sum of squares marked as a length. */
function withoutSteepRoots(expression: Expression, variables: readonly string[]): Expression {
  const powers = new Map<Expression, RealPower | undefined>();
  fold(expression, realPowerOf, powers);
  const rewritten = new Map<Expression, Expression>();

  function rewrite(node: Expression, operands: Expression[]): Expression {
    const power = powers.get(node);
    if (!power) return withOperands(node, operands);
    const base = rewritten.get(power.base) as Expression;
    const terms = power.exponent.compare(Rational.ONE) < 0 && squaredTerms(power.base);
    if (!terms) return call("realPower", base, formulaFor(power.exponent));
    const squaredSlopes = variables.map((name) =>
      terms.map((term) => binary("^", derivative(term, name), literal(2))).reduce((a, b) => binary("+", a, b)),
    );
    return binary("^", call("length", base, ...squaredSlopes), formulaFor(power.exponent.div(HALF)));
  }

  return fold(expression, rewrite, rewritten);
}

function rootFunctions(arithmetic: TaylorArithmetic) {
  const { algebra } = arithmetic;
  const largestRoot = (model: TaylorModel) => up(Math.sqrt(Math.max(0, algebra.rangeOf(model)[1])));
  return {
    /** Even with a whole exponent, it has no value for a negative base. */
    realPower(base: TaylorModel, exponent: TaylorModel): TaylorModel {
      if (algebra.rangeOf(base)[0] < 0) throw new Singular("its argument may be negative", algebra.causeOfWidth(base));
      return arithmetic.pow(base, exponent);
    },
    /** |a| for a vector a, given |a|^2 and each |da/dx_i|^2. By the triangle inequality, |da/dx_i| bounds its slope. */
    length(squared: TaylorModel, ...squaredSlopes: TaylorModel[]): TaylorModel {
      const slope = Math.max(...squaredSlopes.map(largestRoot));
      return arithmetic.fromBounds([0, largestRoot(squared)], slope, algebra.causeOfWidth(squared));
    },
  };
}

/** `formulaModel`, which on a box where that fails tries the formula in a form without steep roots. */
export function lipschitzModel(expression: Expression, arithmetic: TaylorArithmetic, dimension: number): ModelFunction {
  const asWritten = formulaModel(expression, arithmetic, dimension);
  let rewritten: ModelFunction | undefined;
  return (x) => {
    try {
      return asWritten(x);
    } catch (fault) {
      if (!(fault instanceof Singular)) throw fault;
      try {
        rewritten ??= formulaModel(
          withoutSteepRoots(expression, coordinateNames(dimension)),
          arithmetic,
          dimension,
          rootFunctions(arithmetic),
        );
        return rewritten(x);
      } catch (secondFault) {
        // The first fault names a function that the user wrote.
        throw secondFault instanceof Undecided || secondFault instanceof DomainError ? fault : secondFault;
      }
    }
  };
}
