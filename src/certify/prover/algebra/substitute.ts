import type { Rational } from "../../../arithmetic/exact/rational.js";
import { atan, ceil, cos, exp, log, logFactorial, max, pi, power, sin, tanh } from "./functions.js";
import {
  type Atom,
  atomsWithin,
  type FunctionKind,
  mapTerms,
  multiply,
  outerAtoms,
  type Sum,
  scale,
  term,
} from "./sum.js";
import { cached } from "./workspace.js";

export type Substitution = (sum: Sum) => Sum;

const itself = (sum: Sum) => sum;
const functions: Record<FunctionKind, (...operands: Sum[]) => Sum> = {
  prime: itself,
  bracket: itself,
  pi,
  exp,
  log,
  tanh,
  atan,
  sin,
  cos,
  max,
  ceil,
  logFactorial,
};

/** Puts values in the place of atoms, all at once. It is stuck if a factor then plainly has no value, even beside a 0. */
export function substitution(values: ReadonlyMap<Atom, Sum>): Substitution {
  const changes = cached((atom: Atom) => [...values.keys()].some((replaced) => atomsWithin(atom).has(replaced)));
  const newValue = cached(
    (atom: Atom) => values.get(atom) ?? functions[atom.kind as FunctionKind](...atom.operands.map(apply)),
  );

  function newPower(atom: Atom, exponent: Rational): Sum {
    if (atom.kind === "exp" && !values.has(atom)) return exp(scale(apply(atom.operands[0]), exponent));
    return power(newValue(atom), exponent);
  }

  const apply: Substitution = cached((sum) => {
    if (!outerAtoms(sum).some(changes)) return sum;
    return mapTerms(sum, (powers, coefficient) => {
      const kept = term(new Map([...powers].filter(([atom]) => !changes(atom))), coefficient);
      const changed = [...powers].filter(([atom]) => changes(atom)).map(([atom, exponent]) => newPower(atom, exponent));
      return changed.reduce(multiply, kept);
    });
  });
  return apply;
}

export const replacing = (atom: Atom, value: Sum): Substitution => substitution(new Map([[atom, value]]));
