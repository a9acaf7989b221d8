import * as mathjs from "mathjs/number";
import {
  binary,
  type Expression,
  type FormulaComparison,
  literal,
  negate,
  type Operator,
  type Relation,
} from "./expression.js";

/**
 * mathjs's parser takes its node classes as dependencies. We give it these instead of its own, which need the whole
 * library and tens of milliseconds to start. So they are also the allow-list: nothing else can be built.
 */
abstract class SyntaxNode {
  constructor(private readonly content: Expression | FormulaComparison[]) {}

  /** The parser asks the prototype for this. */
  get isNode(): true {
    return true;
  }

  get expression(): Expression {
    if (Array.isArray(this.content)) throw new SyntaxError("expected a value, not a comparison");
    return this.content;
  }

  get comparisons(): FormulaComparison[] {
    if (!Array.isArray(this.content)) throw new SyntaxError("expected a comparison such as a <= b");
    return this.content;
  }
}

class ConstantNode extends SyntaxNode {
  constructor(digits: string) {
    super(literal(digits));
  }
}

class SymbolNode extends SyntaxNode {
  readonly isSymbolNode = true;

  /** The prefixes are those of `strictSpelling`. */
  constructor(readonly name: string) {
    super(
      name === "_pi" || name === "_e"
        ? { kind: "constant", name: name === "_e" ? "e" : "pi" }
        : { kind: "variable", name: name.slice(1) },
    );
  }
}

class FunctionNode extends SyntaxNode {
  constructor({ name }: SymbolNode, operands: SyntaxNode[]) {
    super({ kind: "call", name, operands: operands.map((operand) => operand.expression) });
  }
}

class ParenthesisNode extends SyntaxNode {
  constructor(inner: SyntaxNode) {
    super(inner.expression);
  }
}

const relations: Readonly<Record<string, Relation | undefined>> = {
  smaller: "<",
  smallerEq: "<=",
  larger: ">",
  largerEq: ">=",
  equal: "==",
  unequal: "!=",
};

function chain(names: string[], sides: SyntaxNode[]): FormulaComparison[] {
  return names.map((name, index) => ({
    left: sides[index].expression,
    relation: relations[name] as Relation,
    right: sides[index + 1].expression,
  }));
}

function operation(sign: string, name: string, nodes: SyntaxNode[]): Expression | FormulaComparison[] {
  if (relations[name]) return chain([name], nodes);
  const operands = nodes.map((node) => node.expression);
  if (name === "unaryPlus") return operands[0];
  if (name === "unaryMinus") return negate(operands[0]);
  if (name === "factorial") return { kind: "call", name, operands };
  if (!/^[-+*/^]$/.test(sign)) throw new SyntaxError(`the operator ${sign} is not allowed`);
  return binary(sign as Operator, operands[0], operands[1]);
}

class OperatorNode extends SyntaxNode {
  constructor(sign: string, name: string, operands: SyntaxNode[]) {
    super(operation(sign, name, operands));
  }
}

class RelationalNode extends SyntaxNode {
  constructor(names: string[], sides: SyntaxNode[]) {
    super(chain(names, sides));
  }
}

class ForbiddenNode {
  constructor() {
    throw new SyntaxError("only arithmetic and function calls are allowed");
  }
}

type Parser = (text: string) => SyntaxNode;
type ParserFactory = ((dependencies: Record<string, unknown>) => Parser) & { dependencies: string[] };

function createParser(): Parser {
  // The factories are exported, but missing from mathjs's type declarations.
  const factory = (mathjs as unknown as { createParse: ParserFactory }).createParse;
  return factory({
    ...Object.fromEntries(factory.dependencies.map((name) => [name, ForbiddenNode])),
    ...{ ConstantNode, SymbolNode, FunctionNode, ParenthesisNode, OperatorNode, RelationalNode },
    typed: Object.assign((_: string, overloads: { string: Parser }) => overloads.string, { addConversion() {} }),
    // Numbers stay as the exact decimals that were typed.
    numeric: (digits: string) => digits,
    config: { number: "number" },
  });
}

let parser: Parser | undefined;

/** Reads the output of `strictSpelling`. Throws SyntaxError. */
export function readSyntax(text: string): {
  readonly expression: Expression;
  readonly comparisons: FormulaComparison[];
} {
  parser ??= createParser();
  return parser(text);
}
