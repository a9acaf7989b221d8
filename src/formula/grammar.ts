// mathjs parses a formula, and this file turns its nodes into ours. The conversion is an allow-list: a node that is
// not named here is refused, and mathjs never evaluates anything.
import {
  create,
  isConstantNode,
  isFunctionNode,
  isOperatorNode,
  isParenthesisNode,
  isRelationalNode,
  isSymbolNode,
  type MathJsInstance,
  type MathNode,
  parseDependencies,
} from "mathjs/number";
import {
  binary,
  call,
  type Expression,
  type FormulaComparison,
  foldTree,
  literal,
  negate,
  type Operator,
  type Relation,
  variable,
} from "./expression.js";
import { CONSTANT_PREFIX, VARIABLE_PREFIX } from "./spelling.js";

/** By the names that mathjs gives them. */
const OPERATORS: ReadonlyMap<string, Operator> = new Map([
  ["add", "+"],
  ["subtract", "-"],
  ["multiply", "*"],
  ["divide", "/"],
  ["pow", "^"],
]);

const RELATIONS: ReadonlyMap<string, Relation> = new Map([
  ["smaller", "<"],
  ["smallerEq", "<="],
  ["larger", ">"],
  ["largerEq", ">="],
  ["equal", "=="],
  ["unequal", "!="],
]);

let mathjs: MathJsInstance | undefined;

function parse(strict: string): MathNode {
  mathjs ??= create({ parseDependencies });
  return mathjs.parse(strict);
}

function childrenOf(node: MathNode): readonly MathNode[] {
  if (isParenthesisNode(node)) return [node.content];
  return isOperatorNode(node) || isFunctionNode(node) ? node.args : [];
}

/** The relations of a comparison or a chain of them, with the sides between which they stand. */
function chainOf(node: MathNode): { relations: Relation[]; sides: readonly MathNode[] } | undefined {
  const relationsNamed = (names: readonly string[]) => names.flatMap((name) => RELATIONS.get(name) ?? []);
  if (isRelationalNode(node)) return { relations: relationsNamed(node.conditionals), sides: node.params };
  if (isOperatorNode(node) && RELATIONS.has(node.fn)) return { relations: relationsNamed([node.fn]), sides: node.args };
  return undefined;
}

function convertSymbol(name: string): Expression {
  if (name === `${CONSTANT_PREFIX}pi`) return { kind: "constant", name: "pi" };
  if (name === `${CONSTANT_PREFIX}e`) return { kind: "constant", name: "e" };
  return variable(name.slice(VARIABLE_PREFIX.length));
}

function convertOperator(name: string, operands: Expression[]): Expression {
  if (name === "unaryPlus") return operands[0];
  if (name === "unaryMinus") return negate(operands[0]);
  if (name === "factorial") return call(name, operands[0]);
  const operator = OPERATORS.get(name);
  if (!operator) throw new SyntaxError(`the operator ${name} is not allowed`);
  return binary(operator, operands[0], operands[1]);
}

function convertNode(node: MathNode, operands: Expression[]): Expression {
  if (isConstantNode(node) && typeof node.value === "string") return literal(node.value);
  if (isSymbolNode(node)) return convertSymbol(node.name);
  if (isParenthesisNode(node)) return operands[0];
  if (isFunctionNode(node)) return { kind: "call", name: node.fn.name, operands };
  if (chainOf(node)) throw new SyntaxError("expected a value, not a comparison");
  if (isOperatorNode(node)) return convertOperator(node.fn, operands);
  throw new SyntaxError("only arithmetic and function calls are allowed");
}

const convert = (root: MathNode): Expression => foldTree(root, childrenOf, convertNode);

/** Reads a value from the output of `strictSpelling`. Throws SyntaxError. */
export function readExpression(strict: string): Expression {
  return convert(parse(strict));
}

/** Reads a comparison, or a chain of them, from the output of `strictSpelling`. Throws SyntaxError. */
export function readComparisons(strict: string): FormulaComparison[] {
  const root = parse(strict);
  const chain = chainOf(root);
  if (!chain) {
    // A fault inside the formula, such as a comparison in brackets, is the more useful message.
    convert(root);
    throw new SyntaxError("expected a comparison such as a <= b");
  }
  const sides = chain.sides.map(convert);
  return chain.relations.map((relation, index) => ({ left: sides[index], relation, right: sides[index + 1] }));
}
