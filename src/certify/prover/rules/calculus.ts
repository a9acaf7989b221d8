// Rules that differentiate. They need a goal with no givens and no rough atom, whose variables are real and open.
import { Rational } from "../../../arithmetic/exact/rational.js";
import { derivative } from "../algebra/derivative.js";
import { isPositive } from "../algebra/enclose.js";
import { withoutNonnegativeFactors } from "../algebra/factor.js";
import { inward, openAt, type Range, type Side, sides } from "../algebra/range.js";
import { replacing } from "../algebra/substitute.js";
import {
  atomsOf,
  constant,
  type Sum,
  scale,
  subtract,
  sumOf,
  type Variable,
  variableOn,
  variablesIn,
  varies,
  ZERO,
} from "../algebra/sum.js";
import { sumText } from "../algebra/text.js";
import { unlessStuck } from "../algebra/workspace.js";
import { type Attempt, type Goal, nonnegative, type Reduction, stripped } from "../goal.js";
import { seemsFalse } from "../samples.js";
import { limitAt } from "./limit.js";
import { smoothness } from "./smoothness.js";
import { solveFor } from "./solve.js";

/** A logarithm that stands alone vanishes under differentiation, so such a sum is tried as it is too. */
function formsOf(goal: Goal): Sum[] {
  const simpler = stripped(goal);
  const hasLogarithm = atomsOf(goal.sum).some((atom) => (atom.kind === "log" || atom.kind === "atan") && varies(atom));
  return hasLogarithm && simpler !== goal.sum ? [goal.sum, simpler] : [simpler];
}

function subject(goal: Goal, form: Sum): string {
  return form === goal.sum
    ? "The left side"
    : `Clearing denominators and common factors leaves ${sumText(form)}, which`;
}

function fromEnd(
  goal: Goal,
  form: Sum,
  variable: Variable,
  side: Side,
  strictPart?: "end" | "slope",
): Reduction | undefined {
  const slope = { ...nonnegative(scale(derivative(form, variable), inward(side))), strict: strictPart === "slope" };
  if (seemsFalse(slope)) return undefined;
  const { value, provisos } = limitAt(form, variable, side);
  const end = variable.range[side]?.at ?? (side === "low" ? "-infinity" : "infinity");
  const { name } = variable;
  return {
    goals: [{ ...nonnegative(value), strict: strictPart === "end" }, slope],
    provisos: [...smoothness(form), ...provisos],
    reason: () =>
      `${subject(goal, form)} tends to ${sumText(value)} as ${name} tends to ${end}, ` +
      `and ${side === "low" ? "rises" : "falls"} with ${name}, by the sign of its derivative.`,
  };
}

export function* followSlope(goal: Goal): Iterable<Attempt> {
  const strictParts = goal.strict ? (["end", "slope"] as const) : [undefined];
  for (const form of formsOf(goal)) {
    const length = (variable: Variable) => derivative(form, variable).size;
    for (const variable of variablesIn(form)
      .reverse()
      .sort((a, b) => length(a) - length(b))) {
      for (const side of sides) for (const part of strictParts) yield () => fromEnd(goal, form, variable, side, part);
    }
  }
}

/** An open range that holds the variable's own and the point. */
function rangeAround({ range }: Variable, point: Sum): Range {
  const isWithin = (side: Side) => {
    const end = range[side];
    return end && isPositive(scale(subtract(point, constant(end.at)), inward(side)));
  };
  const staysPositive = range.low && range.low.at.sign() >= 0 && isPositive(point);
  const widerLow = staysPositive ? openAt(Rational.ZERO) : undefined;
  return { low: isWithin("low") ? range.low : widerLow, high: isWithin("high") ? range.high : undefined };
}

function fromMinimum(goal: Goal, form: Sum, variable: Variable, point: Sum): Reduction | undefined {
  const [wider] = variablesIn(variableOn(variable.name, rangeAround(variable, point)));
  const extended = replacing(variable, sumOf(wider))(form);
  const slope = derivative(extended, wider);
  const atPoint = replacing(wider, point);
  if (withoutNonnegativeFactors(atPoint(slope)).size > 0) return undefined;
  return {
    goals: [{ ...goal, sum: atPoint(extended) }, nonnegative(derivative(slope, wider))],
    provisos: [...smoothness(extended), ...smoothness(point)],
    reason: () =>
      `${subject(goal, form)} is convex in ${variable.name}, by its second derivative, ` +
      `and has slope 0 at ${variable.name} = ${sumText(point)}, so it is least there.`,
  };
}

export function* useConvexity(goal: Goal): Iterable<Attempt> {
  for (const form of formsOf(goal)) {
    const variables = variablesIn(form);
    for (const variable of variables) {
      const slope = derivative(form, variable);
      const curvature = derivative(slope, variable);
      if (curvature.size === 0 || seemsFalse(nonnegative(curvature))) continue;
      const root = unlessStuck(() => solveFor(withoutNonnegativeFactors(slope), variable))?.root;
      const others = variables.filter((other) => other !== variable).map((other) => sumOf(other));
      for (const point of root ? [root] : [ZERO, constant(1), ...others])
        yield () => fromMinimum(goal, form, variable, point);
    }
  }
}
