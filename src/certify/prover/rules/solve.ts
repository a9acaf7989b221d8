// Solves an equation that holds a variable in just one place.
import { Rational } from "../../../arithmetic/exact/rational.js";
import { encloseAtom, isNonnegative } from "../algebra/enclose.js";
import { exp, log, power, reciprocal } from "../algebra/functions.js";
import {
  atomsWithin,
  keyOf,
  mapTerms,
  multiply,
  negated,
  outerAtoms,
  type Sum,
  sumOf,
  term,
  type Variable,
} from "../algebra/sum.js";

export interface Solution {
  /** It does not hold the variable. */
  readonly root: Sum;
  /** The sum has the sign of variable - root if this is true, and the opposite sign if not. */
  readonly rises: boolean;
  /** All that holds where these, which do not hold the variable either, are positive. */
  readonly positives: readonly Sum[];
}

/** Solves a y^k + b = 0, where y is the variable, its exponential or its logarithm, and k > 0. */
export function solveFor(sum: Sum, variable: Variable): Solution | undefined {
  const holders = outerAtoms(sum).filter((atom) => atomsWithin(atom).has(variable));
  if (holders.length !== 1) return undefined;
  const [holder] = holders;
  const isInvertible =
    (holder.kind === "exp" || holder.kind === "log") && keyOf(holder.operands[0]) === keyOf(sumOf(variable));
  if (holder !== variable && !isInvertible) return undefined;

  const moving = new Map([...sum].filter(([{ powers }]) => powers.has(holder)));
  const [exponent, ...others] = [...moving.keys()].map(({ powers }) => powers.get(holder) as Rational);
  if (exponent.sign() < 0 || !others.every((other) => other.equals(exponent))) return undefined;
  const factor = mapTerms(moving, (powers, coefficient) =>
    term(new Map(powers).set(holder, Rational.ZERO), coefficient),
  );
  const rises = isNonnegative(factor);
  const size = rises ? factor : negated(factor);
  if (!isNonnegative(size)) return undefined;

  const rest = new Map([...sum].filter(([monomial]) => !moving.has(monomial)));
  const quotient = negated(multiply(rest, reciprocal(factor)));
  const needsRoot = holder.kind === "exp" || !exponent.equals(Rational.ONE);
  if (needsRoot && (encloseAtom(holder).lo < 0 || !isNonnegative(quotient))) return undefined;
  const value = power(quotient, exponent.inverse());
  const inverse = holder.kind === "exp" ? log : exp;
  return {
    root: holder === variable ? value : inverse(value),
    rises,
    positives: needsRoot ? [size, quotient] : [size],
  };
}
