// From a formula to its normal form, with all that must be proved for the formula to have that value.
import { Rational } from "../../arithmetic/exact/rational.js";
import { formulaOf } from "../../formula/definitions.js";
import { exactConstant } from "../../formula/exact-constant.js";
import { type Expression, type FormulaComparison, fold, type Operator, substitute } from "../../formula/expression.js";
import { isNonnegative } from "./algebra/enclose.js";
import { abs, atan, ceil, cos, exp, log, logFactorial, max, pi, power, sin, tanh } from "./algebra/functions.js";
import {
  add,
  addAll,
  constant,
  constantOf,
  HALF,
  isWhole,
  keyOf,
  MINUS_ONE,
  multiply,
  negated,
  type Sum,
  scale,
  subtract,
  ZERO,
} from "./algebra/sum.js";
import { sumText } from "./algebra/text.js";
import { cached, Stuck, spend } from "./algebra/workspace.js";
import type { Inequality } from "./goal.js";

export interface Requirement {
  readonly sum: Sum;
  readonly sign: "positive" | "nonnegative" | "nonzero";
  /** What the sum is to the formula, such as "a divisor". */
  readonly role: string;
  /** The formula may have a value where this fails, but its normal form has none. */
  readonly limitsNormalForm?: boolean;
}

/** Sums to whole powers, by their keys. Quotients, roots and logarithms go through a product before it is multiplied out. */
type Product = ReadonlyMap<string, { readonly base: Sum; readonly exponent: Rational }>;

const productOf = (base: Sum): Product => new Map([[keyOf(base), { base, exponent: Rational.ONE }]]);

function raised(product: Product, exponent: Rational): Sum {
  return [...product.values()]
    .map((factor) => power(factor.base, factor.exponent.mul(exponent)))
    .reduce(multiply, constant(1));
}

const expanded = cached((product: Product) => raised(product, Rational.ONE));

/** `first` times `second` to a whole power. */
function times(first: Product, second: Product, wholePower = Rational.ONE): Product {
  spend(first.size + second.size);
  const product = new Map(first);
  for (const [key, { base, exponent }] of second) {
    product.set(key, { base, exponent: exponent.mul(wholePower).add(first.get(key)?.exponent ?? Rational.ZERO) });
  }
  return product;
}

/** The product in factors that are never negative if it has such, and otherwise as one factor. */
function inNonnegativeFactors(product: Product): Product {
  return [...product.values()].every(({ base }) => isNonnegative(base)) ? product : productOf(expanded(product));
}

const plainFunctions: ReadonlyMap<string, (...operands: Sum[]) => Sum> = new Map(
  Object.entries({
    exp,
    tanh,
    atan,
    sin,
    cos,
    abs,
    ceil,
    floor: (sum: Sum) => negated(ceil(negated(sum))),
    max: (...sums: Sum[]) => sums.reduce(max),
    min: (...sums: Sum[]) => negated(sums.map(negated).reduce(max)),
    sech: (sum: Sum) => power(subtract(constant(1), power(tanh(sum), Rational.of(2))), HALF),
  }),
);

export class Translation {
  /** Inner parts come first. Where all of these hold, each formula so far is defined and equals its normal form. */
  readonly requirements: Requirement[] = [];
  private readonly done = new Map<Expression, Product>();

  constructor(private readonly variables: ReadonlyMap<string, Sum>) {}

  sumOf(expression: Expression): Sum {
    return expanded(this.productOf(expression));
  }

  /** Inequalities that hold together exactly where the comparison does. */
  inequalitiesOf({ left, relation, right }: FormulaComparison): Inequality[] {
    const excess = subtract(this.sumOf(left), this.sumOf(right));
    if (relation === "!=") return [{ sum: abs(excess), strict: true }];
    if (relation === "==") return [negated(excess), excess].map((sum) => ({ sum, strict: false }));
    return [{ sum: relation.startsWith(">") ? excess : negated(excess), strict: !relation.endsWith("=") }];
  }

  private productOf(expression: Expression): Product {
    return fold<Product>(expression, (node, operands) => this.combine(node, operands), this.done);
  }

  private combine(node: Expression, operands: Product[]): Product {
    switch (node.kind) {
      case "number": {
        const value = exactConstant(node, []);
        if (!value) throw new Stuck(`the number ${node.text} is too large or too small`);
        return productOf(constant(value));
      }
      case "constant":
        return productOf(node.name === "pi" ? pi() : exp(constant(1)));
      case "variable":
        return productOf(this.variables.get(node.name) as Sum);
      case "negate":
        return times(operands[0], productOf(constant(-1)));
      case "binary":
        return this.operate(node.operator, operands[0], operands[1]);
      case "call":
        return this.call(node, operands);
    }
  }

  private operate(operator: Operator, left: Product, right: Product): Product {
    if (operator === "+") return productOf(add(expanded(left), expanded(right)));
    if (operator === "-") return productOf(subtract(expanded(left), expanded(right)));
    if (operator === "*") return times(left, right);
    if (operator === "/") return times(left, this.constantPower(right, MINUS_ONE));
    const exponent = expanded(right);
    const fixed = constantOf(exponent);
    if (fixed) return this.constantPower(left, fixed);
    const isNegative = [...left.values()].every(({ base }) => constantOf(base)) && !isNonnegative(expanded(left));
    if (isNegative) throw new Stuck("a negative base has a variable exponent");
    if ([...left.values()].some((factor) => factor.base.size === 0 && factor.exponent.sign() > 0)) {
      this.requirements.push({ sum: exponent, sign: "positive", role: "an exponent of 0", limitsNormalForm: true });
      return productOf(ZERO);
    }
    return productOf(
      exp(multiply(exponent, this.logarithm(left, { role: "the base of a power", limitsNormalForm: true }))),
    );
  }

  private requireOfEach(product: Product, requirement: Omit<Requirement, "sum">): void {
    for (const { base } of product.values()) this.requirements.push({ ...requirement, sum: base });
  }

  private constantPower(base: Product, exponent: Rational): Product {
    if (exponent.sign() < 0) this.requireOfEach(base, { sign: "nonzero", role: "a divisor" });
    if (exponent.isInteger()) return times(new Map(), base, exponent);
    const factors = inNonnegativeFactors(base);
    this.requireOfEach(factors, { sign: "nonnegative", role: "the argument of a root" });
    return productOf(raised(factors, exponent));
  }

  private logarithm(argument: Product, purpose: Omit<Requirement, "sum" | "sign">): Sum {
    const factors = inNonnegativeFactors(argument);
    this.requireOfEach(factors, { ...purpose, sign: "positive" });
    return addAll([...factors.values()].map(({ base, exponent }) => scale(log(base), exponent)));
  }

  private logOfFactorial(sum: Sum): Sum {
    if (!isWhole(sum)) throw new Stuck(`${sumText(sum)}, under a factorial, is not plainly a whole number`);
    // A binomial coefficient with k > n is 0, but is no quotient of factorials.
    this.requirements.push({ sum, sign: "nonnegative", role: "the argument of a factorial", limitsNormalForm: true });
    return logFactorial(sum);
  }

  private call({ name, operands: written }: Expression & { kind: "call" }, operands: Product[]): Product {
    if (name === "sqrt") return this.constantPower(operands[0], HALF);
    if (name === "log") return productOf(this.logarithm(operands[0], { role: "the argument of a logarithm" }));
    const plain = plainFunctions.get(name);
    if (plain) return productOf(plain(...operands.map(expanded)));
    if (name === "factorial") return productOf(exp(this.logOfFactorial(expanded(operands[0]))));
    if (name === "binomial") {
      const [n, k] = operands.map(expanded);
      const divisor = add(this.logOfFactorial(k), this.logOfFactorial(subtract(n, k)));
      return productOf(exp(subtract(this.logOfFactorial(n), divisor)));
    }
    const definition = formulaOf(name, "definition");
    if (!definition) {
      const lacking = name === "step" ? "step, sign and cbrt" : name;
      throw new Stuck(`the prover has no rules for ${lacking}`);
    }
    return this.productOf(substitute(definition, { x: written[0] }));
  }
}
