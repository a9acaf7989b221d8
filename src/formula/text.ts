import type { Expression, FormulaComparison } from "./expression.js";
import { ATOM, POWER, PRODUCT, type Printed, printWith, productBinding, SIGNED, SUM } from "./printing.js";

const atLeast = (least: number, { text, binding }: Printed) => (binding >= least ? text : `(${text})`);

function print(node: Expression, operands: Printed[]): Printed {
  const [first, second] = operands;
  if (node.kind === "number") return { text: node.text, binding: ATOM };
  if (node.kind === "negate") return { text: `-${atLeast(PRODUCT, first)}`, binding: SIGNED };
  if (node.kind === "call") {
    return { text: `${node.name}(${operands.map(({ text }) => text).join(", ")})`, binding: ATOM };
  }
  if (node.kind !== "binary") return { text: node.name, binding: ATOM };
  const { operator } = node;
  if (operator === "^") return { text: `${atLeast(ATOM, first)}^${atLeast(ATOM, second)}`, binding: POWER };
  if (operator === "+" || operator === "-") {
    return { text: `${first.text} ${operator} ${atLeast(PRODUCT, second)}`, binding: SUM };
  }
  return { text: `${atLeast(SIGNED, first)} ${operator} ${atLeast(POWER, second)}`, binding: productBinding(first) };
}

/** Plain text that parses back to the same value, with the operations in the same order. */
export function toText(expression: Expression): string {
  return printWith(expression, print);
}

/** Prints what `parseCondition` read. */
export function conditionToText(chain: readonly FormulaComparison[]): string {
  return toText(chain[0].left) + chain.map(({ relation, right }) => ` ${relation} ${toText(right)}`).join("");
}
