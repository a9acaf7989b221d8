// The limit of a smooth sum at one end of a variable's open range, while the other variables stay fixed.
import { Rational } from "../../../arithmetic/exact/rational.js";
import { isPositive } from "../algebra/enclose.js";
import { inward, openAt, type Side } from "../algebra/range.js";
import { replacing } from "../algebra/substitute.js";
import {
  type Atom,
  add,
  atomOf,
  constant,
  MINUS_ONE,
  mapTerms,
  type Powers,
  type Sum,
  scale,
  sumOf,
  term,
  type Variable,
  variablesIn,
  ZERO,
} from "../algebra/sum.js";
import { Stuck, unlessStuck } from "../algebra/workspace.js";
import { type Goal, newVariable, nonnegative } from "../goal.js";
import { continuity } from "./smoothness.js";

const NEAR_ZERO = { low: openAt(Rational.ZERO), high: openAt(Rational.of(1, 1n << 40n)) };

interface Limit {
  readonly value: Sum;
  readonly provisos: readonly Goal[];
}

function valueAt(sum: Sum, variable: Variable, at: Sum): Limit {
  const substitute = replacing(variable, at);
  return { value: substitute(sum), provisos: continuity(sum, substitute) };
}

/** Whether the factor is exp(-c/t^k), with c and k positive and free of t, which falls faster than any power of t. */
function vanishesFast(atom: Atom, exponent: Rational, t: Variable): boolean {
  if (atom.kind !== "exp") return false;
  const [{ powers }] = atom.operands[0].keys();
  if (powers.get(t)?.sign() !== -1) return false;
  const rate = term(new Map(powers).set(t, Rational.ZERO), exponent.neg());
  return !variablesIn(rate).includes(t) && isPositive(rate);
}

/** A term is t^p log(t)^q, times factors that vanish fast, times a rest that must be continuous at t = 0. */
function limitOfTerm(powers: Powers, coefficient: Rational, t: Variable): Limit {
  const logarithm = atomOf("log", sumOf(t));
  const fast = [...powers].filter(([atom, exponent]) => vanishesFast(atom, exponent, t)).map(([atom]) => atom);
  const rest = new Map([...powers].filter(([atom]) => ![t, logarithm, ...fast].includes(atom)));
  const { value, provisos } = valueAt(term(rest, coefficient), t, ZERO);
  const decay = powers.get(t)?.sign() ?? -(powers.get(logarithm)?.sign() ?? 0);
  if (fast.length > 0 || decay > 0) return { value: ZERO, provisos };
  if (decay < 0) throw new Stuck("a term diverges");
  return { value, provisos };
}

export function limitAt(sum: Sum, variable: Variable, side: Side): Limit {
  const end = variable.range[side];
  const plain = end && unlessStuck(() => valueAt(sum, variable, constant(end.at)));
  if (plain) return plain;

  const [t] = variablesIn(newVariable(nonnegative(sum), NEAR_ZERO));
  const approach = end
    ? add(constant(end.at), scale(sumOf(t), inward(side)))
    : scale(sumOf(t, MINUS_ONE), inward(side).neg());
  const provisos: Goal[] = [];
  const value = mapTerms(replacing(variable, approach)(sum), (powers, coefficient) => {
    const limit = limitOfTerm(powers, coefficient, t);
    provisos.push(...limit.provisos);
    return limit.value;
  });
  return { value, provisos };
}
