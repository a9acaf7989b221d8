// The sub-expressions of a formula. A chain of sums, or of products, is one part however it is bracketed.
import { binary, type Expression, fold, foldTree, literal, operandsOf } from "../../formula/expression.js";

export interface Part {
  readonly formula: Expression;
  readonly kind: "sum" | "product" | "function";
  /** Its terms, factors or arguments, without those that are constant. */
  readonly operands: readonly Part[];
}

/** The whole formula and every part of it that varies, each after its operands. */
export function partsOf(whole: Expression): Part[] {
  const varying = new Map<Expression, boolean>();
  const varies = (formula: Expression) =>
    fold<boolean>(formula, (node, operands) => node.kind === "variable" || operands.includes(true), varying);
  const reciprocals = new Set<Expression>();

  function kindOf(node: Expression): Part["kind"] {
    if (node.kind === "negate") return "sum";
    if (node.kind !== "binary" || node.operator === "^" || reciprocals.has(node)) return "function";
    return node.operator === "+" || node.operator === "-" ? "sum" : "product";
  }

  /** The factor that a divisor stands for is its reciprocal, which is where a peak would show. */
  function linksOf(node: Expression): readonly Expression[] {
    if (node.kind !== "binary" || node.operator !== "/") return operandsOf(node);
    const reciprocal = binary("/", literal(1), node.right);
    reciprocals.add(reciprocal);
    return [node.left, reciprocal];
  }

  function varyingOperands(formula: Expression): Expression[] {
    const kind = kindOf(formula);
    if (kind === "function") return operandsOf(formula).filter(varies);
    const chain = new Set([formula]);
    const operands: Expression[] = [];
    for (const link of chain) {
      for (const operand of linksOf(link).filter(varies)) {
        if (kindOf(operand) === kind) chain.add(operand);
        else operands.push(operand);
      }
    }
    return operands;
  }

  const parts = new Map<Expression, Part>();
  foldTree(
    whole,
    varyingOperands,
    (formula, operands: Part[]) => ({ formula, kind: kindOf(formula), operands }),
    parts,
  );
  return [...parts.values()];
}

/** Whether its ranges could show more than those of its operands: it is no variable, and not linear in one other part. */
export const hasOwnShape = ({ kind, operands }: Part): boolean => operands.length > (kind === "function" ? 0 : 1);
