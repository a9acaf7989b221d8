// Two rules can agree because both miss a spike, so the formulas themselves are searched for what could make one.
// A sum or product of resolved functions is resolved; only the other operations need a look.
import { float64 } from "../../../arithmetic/float64.js";
import { formulaOf } from "../../../formula/definitions.js";
import { evaluate } from "../../../formula/evaluate.js";
import {
  binary,
  call,
  type Expression,
  fold,
  operandsOf,
  substitute,
  variablesOf,
} from "../../../formula/expression.js";

/**
 * How far the argument of a function may move before the function changes its character: the distance to a pole, or
 * to the top of its range, near which a fast-growing function has all its weight.
 */
export type DistanceToSingularity = (argument: number, range: { top: number; size: number }) => number;

export interface Nonlinearities {
  readonly smooth: { argument: Expression; distanceToSingularity: DistanceToSingularity }[];
  /** Where one of these changes sign, the formula has a kink or a jump. */
  readonly switches: { argument: Expression; jumps: boolean }[];
  /** Products of two factors with switches. Each may be on in much of the domain, and both in very little of it. */
  readonly patches: Expression[];
}

const TURN = 1.5;
const wave: DistanceToSingularity = () => TURN;
const front: DistanceToSingularity = (argument) => Math.hypot(argument, TURN);
const pole: DistanceToSingularity = (argument) => Math.abs(argument);
const growth: DistanceToSingularity = (argument, { top }) => TURN + top - argument;
const evenGrowth: DistanceToSingularity = (argument, { size }) => TURN + size - Math.abs(argument);
const power =
  (exponent: number): DistanceToSingularity =>
  (argument, { size }) =>
    (TURN * size) / exponent + size - Math.abs(argument);

/** Whether the function changes fastest where its argument vanishes. */
export const turnsAtZero = (distanceToSingularity: DistanceToSingularity): boolean =>
  distanceToSingularity === front || distanceToSingularity === pole;

const distances: Record<string, DistanceToSingularity | undefined> = {
  sin: wave,
  cos: wave,
  tanh: front,
  sech: front,
  atan: front,
  erf: front,
  asinh: front,
  log: pole,
  exp: growth,
  sinh: evenGrowth,
  cosh: evenGrowth,
};
/** Lower powers are as tame as products. */
const STEEP_POWER = 4;

/** The operations of some formulas that act on the given variables. */
export function nonlinearitiesOf(formulas: readonly Expression[], variables: readonly string[]): Nonlinearities {
  const found: Nonlinearities = { smooth: [], switches: [], patches: [] };
  const switched = new Set<Expression>();
  const visited = new Map<Expression, boolean>();
  const smooth = (argument: Expression, distanceToSingularity: DistanceToSingularity) => {
    const isKnown = found.smooth.some(
      (known) => known.argument === argument && known.distanceToSingularity === distanceToSingularity,
    );
    if (!isKnown) found.smooth.push({ argument, distanceToSingularity });
  };
  const rough = (argument: Expression, jumps: boolean) => found.switches.push({ argument, jumps });

  function raised(base: Expression, exponent: Expression): void {
    if (visited.get(exponent)) {
      visit(call("exp", binary("*", exponent, call("log", base))));
      return;
    }
    // An exponent that holds a normal has no single value, so it may be negative.
    const value = variablesOf(exponent).length > 0 ? -1 : evaluate(exponent, float64, {});
    if (value < 0) smooth(base, pole);
    else if (value > STEEP_POWER) smooth(base, power(value));
  }

  function called(name: string, operands: readonly Expression[]): void {
    const [x] = operands;
    const distanceToSingularity = distances[name];
    if (distanceToSingularity) smooth(x, distanceToSingularity);
    else if (name === "abs" || name === "step" || name === "sign") rough(x, name !== "abs");
    else if (name === "floor" || name === "ceil") {
      const sawtooth = call("sin", binary("*", { kind: "constant", name: "pi" }, x));
      visit(sawtooth);
      rough(sawtooth, true);
    } else if (name === "atan2") {
      // It is singular at the origin, and may jump where its first argument changes sign.
      smooth(
        operands.map((operand) => binary("*", operand, operand)).reduce((a, b) => binary("+", a, b)),
        pole,
      );
      rough(x, true);
    } else if (name === "min" || name === "max") {
      for (let last = 1; last < operands.length; last++) {
        rough(binary("-", last > 1 ? call(name, ...operands.slice(0, last)) : x, operands[last]), false);
      }
    } else if (name !== "sqrt" && name !== "cbrt") {
      const definition = formulaOf(name, "definition");
      if (definition) visit(substitute(definition, { x }));
    }
  }

  function visit(root: Expression): void {
    const combine = (node: Expression, varying: boolean[]) => {
      if (!varying.includes(true)) return node.kind === "variable" && variables.includes(node.name);
      const known = found.switches.length;
      const operands = operandsOf(node);
      if (node.kind === "call") called(node.name, operands);
      else if (node.kind === "binary" && node.operator === "^") raised(node.left, node.right);
      else if (node.kind === "binary" && node.operator === "/" && varying[1]) smooth(node.right, pole);
      const inherited = operands.filter((operand) => switched.has(operand)).length;
      if (inherited > 0 || found.switches.length > known) switched.add(node);
      if (inherited === 2 && node.kind === "binary" && node.operator === "*") found.patches.push(node);
      return true;
    };
    fold(root, combine, visited);
  }

  for (const formula of formulas) visit(formula);
  return found;
}
