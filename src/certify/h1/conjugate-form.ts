// Intervals cannot follow sqrt(a^2 + b) - a where its terms nearly cancel, as r - x does along the x axis. It equals
// b / (sqrt(a^2 + b) + a), which cancels only where a is negative. So each cell takes the better bound of the two forms.
import { binary, type Expression, fold, literal, withOperands } from "../../formula/expression.js";
import { toText } from "../../formula/text.js";
import type { CellBounds, ModelledFunction } from "./models/modelled-function.js";
import { intersection } from "./reference.js";

const termsOf = (sum: Expression) =>
  fold<Expression[]>(sum, (node, operands) =>
    node.kind === "binary" && node.operator === "+" ? operands.flat() : [node],
  );

/** The b for which `root` is sqrt(a^2 + b), if it is written so. */
function restUnder(root: Expression, a: Expression): Expression | undefined {
  if (root.kind !== "call" || root.name !== "sqrt") return undefined;
  const squares = [binary("^", a, literal(2)), binary("*", a, a)].map((square) => toText(square));
  const terms = termsOf(root.operands[0]);
  const place = terms.findIndex((term) => squares.includes(toText(term)));
  if (place < 0 || terms.length === 1) return undefined;
  return terms.toSpliced(place, 1).reduce((sum, term) => binary("+", sum, term));
}

/** p - q is (p^2 - q^2) / (p + q), and p + q is (p^2 - q^2) / (p - q), wherever the divisor is not 0. */
function asQuotient(node: Expression): Expression | undefined {
  if (node.kind !== "binary" || (node.operator !== "+" && node.operator !== "-")) return undefined;
  const { operator, left, right } = node;
  const conjugate = (p: Expression, q: Expression) => binary(operator === "+" ? "-" : "+", p, q);
  const underLeft = restUnder(left, right);
  if (underLeft) return binary("/", underLeft, conjugate(left, right));
  const underRight = restUnder(right, left);
  return underRight && binary("/", binary("-", literal(0), underRight), conjugate(left, right));
}

function betterOf(first: CellBounds, second: CellBounds): CellBounds {
  return {
    range: () => intersection(first.range(), second.range()),
    slopes() {
      const others = second.slopes();
      return first.slopes().map((slope, axis) => intersection(slope, others[axis]));
    },
    ellipseBound: (axis, rho) => Math.min(first.ellipseBound(axis, rho), second.ellipseBound(axis, rho)),
  };
}

/** The function that `open` makes of a formula, bounded also through its conjugate form if it has one. */
export function withConjugateForm(formula: Expression, open: (form: Expression) => ModelledFunction): ModelledFunction {
  const divisors: Expression[] = [];
  const rewritten = fold<Expression>(formula, (node, operands) => {
    const plain = withOperands(node, operands);
    const quotient = asQuotient(plain);
    if (quotient?.kind === "binary") divisors.push(quotient.right);
    return quotient ?? plain;
  });
  const written = open(formula);
  if (divisors.length === 0) return written;
  const conjugate = open(rewritten);
  const divisorFunctions = divisors.map(open);
  return {
    ...written,
    onCell(cell) {
      const formsAgree = divisorFunctions.every((divisor) => {
        const [low, high] = divisor.onCell(cell).range();
        return low > 0 || high < 0;
      });
      return formsAgree ? betterOf(written.onCell(cell), conjugate.onCell(cell)) : written.onCell(cell);
    },
  };
}
