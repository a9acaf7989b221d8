// Computes the parts of a formula that have no variable as exact fractions, so that 1/3 is rounded only once.
import { magnitude, rangeProduct } from "../arithmetic/exact/integers.js";
import { Rational } from "../arithmetic/exact/rational.js";
import { readScaled } from "../arithmetic/exact/read-real.js";
import { expand } from "../arithmetic/exact/scaled.js";
import type { Expression, Operator } from "./expression.js";

/** Above the range of doubles, so that every literal within it is rounded once, from its exact value. */
const LARGEST_TENS = 6000;
const LARGEST_OPERAND = 1n << 2048n;
const LARGEST_FACTORIAL = 1000n;
const LARGEST_POWER = 64n;

export const readLiteral = (text: string) => readScaled("a number in a formula", text);

const isModest = (value?: Rational): value is Rational =>
  value !== undefined && magnitude(value.num) < LARGEST_OPERAND && value.den < LARGEST_OPERAND;

function operate(operator: Operator, a: Rational, b: Rational): Rational | undefined {
  if (operator === "+") return a.add(b);
  if (operator === "-") return a.sub(b);
  if (operator === "*") return a.mul(b);
  if (operator === "/") return b.num === 0n ? undefined : a.div(b);
  const fits = b.isInteger() && magnitude(b.num) <= LARGEST_POWER && (a.num !== 0n || b.num > 0n);
  return fits ? a.pow(b.num) : undefined;
}

function factorialOrBinomial(name: string, operands: readonly Rational[]): Rational | undefined {
  if (!operands.every(({ num, den }) => den === 1n && num >= 0n && num <= LARGEST_FACTORIAL)) return undefined;
  const [n, k] = operands.map(({ num }) => num);
  if (name === "factorial") return Rational.of(rangeProduct(1n, n));
  return name === "binomial" && k <= n ? Rational.of(rangeProduct(n - k + 1n, n), rangeProduct(1n, k)) : undefined;
}

/** A step for `fold`: the value of a node that is a fraction of modest size. The arithmetic handles all others. */
export function exactConstant(node: Expression, operands: readonly (Rational | undefined)[]): Rational | undefined {
  if (node.kind === "number") {
    if (/^\d{1,15}$/.test(node.text)) return Rational.of(Number(node.text));
    const value = readLiteral(node.text);
    return Math.abs(value.tens) <= LARGEST_TENS ? expand(value) : undefined;
  }
  if (!operands.every(isModest)) return undefined;
  if (node.kind === "negate") return operands[0].neg();
  if (node.kind === "binary") return operate(node.operator, operands[0], operands[1]);
  return node.kind === "call" ? factorialOrBinomial(node.name, operands) : undefined;
}
