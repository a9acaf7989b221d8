// Proves by exact algebra that two formulas agree where two pieces of the boundary meet. Intervals cannot show equality.
import { exactValue } from "../../../arithmetic/exact/double.js";
import { Rational } from "../../../arithmetic/exact/rational.js";
import { binary, type Expression, fold, literal, withOperands } from "../../../formula/expression.js";
import { coordinateNames } from "../../../formula/vocabulary.js";
import type { Bounds } from "../../../problems/domain.js";
import { isNonnegative, isPositive } from "../../prover/algebra/enclose.js";
import { closedAt } from "../../prover/algebra/range.js";
import { constantOf, negated, variableOn } from "../../prover/algebra/sum.js";
import { inWorkspace, OutOfSteps, Stuck } from "../../prover/algebra/workspace.js";
import { type Requirement, Translation } from "../../prover/translate.js";

const MOST_STEPS = 100_000;
const PI: Expression = { kind: "constant", name: "pi" };
/** The sine at each number of quarter turns. */
const SINES = [0, 1, 0, -1];

function isMet({ sum, sign }: Requirement): boolean {
  if (sign === "nonnegative") return isNonnegative(sum);
  return isPositive(sum) || (sign === "nonzero" && isPositive(negated(sum)));
}

/** The normal form knows no value of sin or cos but that at 0, so their other whole values are put in first. */
function withQuarterTurns(formula: Expression, translation: Translation): Expression {
  return fold<Expression>(formula, (node, operands) => {
    if (node.kind !== "call" || (node.name !== "sin" && node.name !== "cos")) return withOperands(node, operands);
    const turns = constantOf(translation.sumOf(binary("/", operands[0], PI)))?.mul(Rational.of(2));
    if (!turns?.isInteger()) return withOperands(node, operands);
    return literal(SINES[(Number(turns.num % 4n) + (node.name === "cos" ? 5 : 4)) % 4]);
  });
}

/** Whether the formulas are proved equal on all of a region, whose sides may be points. */
export function areProvedEqual(first: Expression, second: Expression, region: Bounds): boolean {
  try {
    return inWorkspace(MOST_STEPS, () => {
      const variables = coordinateNames(region.length).map((name, axis) => {
        const [low, high] = region[axis].map((end) => closedAt(exactValue(end)));
        return [name, variableOn(name, { low, high })] as const;
      });
      const translation = new Translation(new Map(variables));
      const difference = translation.sumOf(withQuarterTurns(binary("-", first, second), translation));
      return difference.size === 0 && translation.requirements.every(isMet);
    });
  } catch (fault) {
    if (fault instanceof Stuck || fault instanceof OutOfSteps) return false;
    throw fault;
  }
}
