// Writes a quadratic that is nowhere negative, such as x^2 - 2 x + 1, as a sum of squares, whose intervals are not either.
import { Rational } from "../../../../arithmetic/exact/rational.js";
import { exactConstant } from "../../../../formula/exact-constant.js";
import { binary, type Expression, fold, literal, variable, variablesOf } from "../../../../formula/expression.js";

/** Exact elimination is cheap up to this many variables. */
const MOST_VARIABLES = 3;

/** The quadratic is the sum of form[i][j] v_i v_j, where v lists the variables and then 1. Only i <= j has entries. */
type Form = Rational[][];

const zeroForm = (size: number): Form => Array.from({ length: size }, () => new Array(size).fill(Rational.ZERO));
const isZero = (value: Rational) => value.sign() === 0;

function monomial(size: number, index: number, coefficient: Rational): Form {
  const form = zeroForm(size);
  form[index][size - 1] = coefficient;
  return form;
}

const scaled = (form: Form, factor: Rational): Form => form.map((row) => row.map((entry) => entry.mul(factor)));
const sum = (a: Form, b: Form): Form => a.map((row, i) => row.map((entry, j) => entry.add(b[i][j])));

/** The coefficients of v, if the degree is at most 1. */
function linearPart(form: Form): Rational[] | undefined {
  return form.every((row) => row.slice(0, -1).every(isZero)) ? form.map((row) => row[form.length - 1]) : undefined;
}

function constantOf(form: Form): Rational | undefined {
  const linear = linearPart(form);
  return linear?.slice(0, -1).every(isZero) ? linear.at(-1) : undefined;
}

function productOfLinear(a: readonly Rational[], b: readonly Rational[]): Form {
  const form = zeroForm(a.length);
  for (const i of a.keys()) {
    for (const j of b.keys()) {
      const row = form[Math.min(i, j)];
      row[Math.max(i, j)] = row[Math.max(i, j)].add(a[i].mul(b[j]));
    }
  }
  return form;
}

function product(a: Form, b: Form): Form | undefined {
  const factor = constantOf(a);
  if (factor) return scaled(b, factor);
  if (constantOf(b)) return product(b, a);
  const first = linearPart(a);
  const second = linearPart(b);
  return first && second && productOfLinear(first, second);
}

function formOf(expression: Expression, names: readonly string[]): Form | undefined {
  const size = names.length + 1;
  const minusOne = Rational.ONE.neg();
  return fold<Form | undefined>(expression, (node, operands) => {
    if (node.kind === "variable") return monomial(size, names.indexOf(node.name), Rational.ONE);
    const constants = operands.map((operand) => operand && constantOf(operand));
    if (constants.every(Boolean)) {
      const value = exactConstant(node, constants);
      return value && monomial(size, size - 1, value);
    }
    const [a, b] = operands;
    if (a && node.kind === "negate") return scaled(a, minusOne);
    if (!a || !b || node.kind !== "binary") return undefined;
    const right = constants[1];
    if (node.operator === "+") return sum(a, b);
    if (node.operator === "-") return sum(a, scaled(b, minusOne));
    if (node.operator === "*") return product(a, b);
    if (node.operator === "/") return right && !isZero(right) ? scaled(a, right.inverse()) : undefined;
    return right?.equals(Rational.of(2)) ? product(a, a) : undefined;
  });
}

/** A formula's numbers have a limited length. */
const LARGEST_INTEGER = 1n << 2000n;
const isWritable = (value: Rational) => value.abs().num < LARGEST_INTEGER && value.den < LARGEST_INTEGER;

const fraction = ({ num, den }: Rational): Expression => binary("/", literal(num), literal(den));
const total = (terms: readonly Expression[]) => terms.reduce((left, right) => binary("+", left, right));

/** By completing one square after another, in exact fractions. Any other formula is returned as it is. */
export function asSumOfSquares(expression: Expression): Expression {
  const names = variablesOf(expression);
  let rest = names.length <= MOST_VARIABLES ? formOf(expression, names) : undefined;
  if (!rest || linearPart(rest)) return expression;
  const basis = [...names.map(variable), literal(1)];
  const squares: Expression[] = [];
  for (const index of basis.keys()) {
    const row: Rational[] = rest[index];
    const pivot = row[index];
    if (row.every(isZero)) continue;
    if (pivot.sign() <= 0) return expression;
    const linear = row.map((entry, other) => (other === index ? Rational.ONE : entry.div(pivot.add(pivot))));
    if (![pivot, ...linear].every(isWritable)) return expression;
    const terms = linear.flatMap((entry, other) => (isZero(entry) ? [] : [binary("*", fraction(entry), basis[other])]));
    squares.push(binary("*", fraction(pivot), binary("^", total(terms), literal(2))));
    rest = sum(rest, scaled(productOfLinear(linear, linear), pivot.neg()));
  }
  return total(squares);
}
