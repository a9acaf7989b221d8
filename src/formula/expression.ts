/** A parsed formula. Plain data: it can be stored as JSON, and nothing in it is ever run as code. */
export type Expression =
  // The text is an exact decimal, such as "0.1" or "1e-400".
  | { readonly kind: "number"; readonly text: string }
  | { readonly kind: "constant"; readonly name: "pi" | "e" }
  | { readonly kind: "variable"; readonly name: string }
  | { readonly kind: "negate"; readonly operand: Expression }
  | { readonly kind: "binary"; readonly operator: Operator; readonly left: Expression; readonly right: Expression }
  | { readonly kind: "call"; readonly name: string; readonly operands: readonly Expression[] };

export type Operator = "+" | "-" | "*" | "/" | "^";

export type Relation = "<" | "<=" | ">" | ">=" | "==" | "!=";

export interface FormulaComparison {
  readonly left: Expression;
  readonly relation: Relation;
  readonly right: Expression;
}

export const variable = (name: string): Expression => ({ kind: "variable", name });
export const negate = (operand: Expression): Expression => ({ kind: "negate", operand });
export const call = (name: string, ...operands: Expression[]): Expression => ({ kind: "call", name, operands });

export function binary(operator: Operator, left: Expression, right: Expression): Expression {
  return { kind: "binary", operator, left, right };
}

/** A finite decimal. A minus sign becomes a node of its own, as it does in parsed text. */
export function literal(value: string | number | bigint): Expression {
  const text = String(value);
  return text.startsWith("-") ? negate(literal(text.slice(1))) : { kind: "number", text };
}

export function operandsOf(node: Expression): readonly Expression[] {
  if (node.kind === "binary") return [node.left, node.right];
  if (node.kind === "negate") return [node.operand];
  return node.kind === "call" ? node.operands : [];
}

interface Memo<Node, Result> {
  has(node: Node): boolean;
  get(node: Node): Result | undefined;
  set(node: Node, result: Result): void;
}

/**
 * Combines results from the leaves up, visiting a shared node once. It does not recurse, because a sum of n terms
 * is n levels deep. Pass the same `done` to several calls to share their work.
 */
export function foldTree<Node, Result>(
  root: Node,
  childrenOf: (node: Node) => readonly Node[],
  combine: (node: Node, children: Result[]) => Result,
  done: Memo<Node, Result> = new Map(),
): Result {
  const resultOf = (node: Node) => done.get(node) as Result;
  const pending = [root];
  /** The children of each pending node, once they are pending too. */
  const opened: (readonly Node[] | undefined)[] = [undefined];
  while (pending.length > 0) {
    const top = pending.length - 1;
    const node = pending[top];
    const finishedChildren = opened[top];
    if (finishedChildren) done.set(node, combine(node, finishedChildren.map(resultOf)));
    if (finishedChildren || done.has(node)) {
      pending.pop();
      opened.pop();
      continue;
    }
    const children = childrenOf(node);
    opened[top] = children;
    for (let index = children.length - 1; index >= 0; index--) {
      pending.push(children[index]);
      opened.push(undefined);
    }
  }
  return resultOf(root);
}

/** `foldTree` on a formula. */
export function fold<Result>(
  root: Expression,
  combine: (node: Expression, operands: Result[]) => Result,
  done?: Memo<Expression, Result>,
): Result {
  return foldTree(root, operandsOf, combine, done);
}

/** The variables that occur, in the order of their first appearance. */
export function variablesOf(expression: Expression): string[] {
  const names = new Set<string>();
  fold(expression, (node) => node.kind === "variable" && names.add(node.name));
  return [...names];
}

/** The same operation on other operands. */
export function withOperands(node: Expression, operands: readonly Expression[]): Expression {
  if (node.kind === "binary") return binary(node.operator, operands[0], operands[1]);
  if (node.kind === "negate") return negate(operands[0]);
  return node.kind === "call" ? { ...node, operands } : node;
}

/** Replaces the named variables, all at once. */
export function substitute(expression: Expression, values: Readonly<Record<string, Expression>>): Expression {
  return fold<Expression>(expression, (node, operands) =>
    node.kind === "variable" && Object.hasOwn(values, node.name) ? values[node.name] : withOperands(node, operands),
  );
}
