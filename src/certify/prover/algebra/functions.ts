// Powers and functions of sums, written so that equal values mostly get equal forms and cancel exactly.
import { rangeProduct } from "../../../arithmetic/exact/integers.js";
import { Rational } from "../../../arithmetic/exact/rational.js";
import { enclose, encloseAtom, isNonnegative, isPositive } from "./enclose.js";
import { commonFactor, contentOf, primePowers } from "./factor.js";
import {
  type Atom,
  add,
  addAll,
  atomOf,
  combined,
  constant,
  constantOf,
  type FunctionKind,
  isWhole,
  loneAtom,
  MINUS_ONE,
  multiply,
  negated,
  type Sum,
  scale,
  subtract,
  sumOf,
  term,
  variablesIn,
  wholePower,
  ZERO,
} from "./sum.js";
import { Stuck } from "./workspace.js";

const MOST_MULTIPLIED = Rational.of(12);
const LARGEST_EXACT_FACTORIAL = 200n;

const isModest = (exponent: Rational) => exponent.abs().compare(MOST_MULTIPLIED) <= 0;

function integerPower(base: Sum, exponent: Rational): Sum {
  if (base.size === 1) {
    const [[{ powers }, coefficient]] = base;
    return term(combined(new Map(), powers, exponent), wholePower(coefficient, exponent.num));
  }
  if (!isModest(exponent)) {
    if (isPositive(base)) return exp(scale(log(base), exponent));
    throw new Stuck("a power of a sum is too high to multiply out");
  }
  if (exponent.sign() > 0) return new Array<Sum>(Number(exponent.num)).fill(base).reduce(multiply);
  const { common, rest } = commonFactor(base, "nonnegative");
  if (rest.size === 0) throw new Stuck("a divisor is 0");
  const content = enclose(rest).hi <= 0 ? contentOf(rest).neg() : contentOf(rest);
  const primitive = scale(rest, content.inverse());
  const inner =
    primitive.size === 1 ? integerPower(primitive, exponent) : sumOf(atomOf("bracket", primitive), exponent);
  return multiply(term(combined(new Map(), common, exponent), wholePower(content, exponent.num)), inner);
}

function fractionalPower(base: Sum, exponent: Rational): Sum {
  // Where a factor is 0, the rest may be negative although the product has a root.
  const widest = commonFactor(base, "nonnegative");
  const { common, rest } = exponent.sign() < 0 || isNonnegative(widest.rest) ? widest : commonFactor(base, "positive");
  if (rest.size === 0) return power(rest, exponent);
  const content = contentOf(rest);
  const primitive = scale(rest, content.inverse());
  const factors = new Map<Atom, Rational>();
  for (const [prime, count] of primePowers(content)) factors.set(atomOf("prime", constant(prime)), count);
  const value = constantOf(primitive);
  if (value?.sign() === -1) throw new Stuck("a root has a negative argument");
  if (!value) factors.set(atomOf("bracket", primitive), Rational.ONE);
  return term(combined(new Map(), combined(common, factors), exponent));
}

export function power(base: Sum, exponent: Rational): Sum {
  if (exponent.sign() === 0) return constant(1);
  if (exponent.equals(Rational.ONE)) return base;
  if (base.size === 0 && exponent.sign() < 0) throw new Stuck("a divisor is 0");
  if (base.size === 0) return ZERO;
  return exponent.isInteger() ? integerPower(base, exponent) : fractionalPower(base, exponent);
}

export const reciprocal = (sum: Sum): Sum => power(sum, MINUS_ONE);

/** The sum that an atom stands for. */
export const valueOfAtom = (atom: Atom): Sum =>
  atom.kind === "prime" || atom.kind === "bracket" ? atom.operands[0] : sumOf(atom);

/** A positive product has no factor 0, so its logarithm splits over those that are never negative. */
export function log(sum: Sum): Sum {
  const { common, rest } = commonFactor(sum, "nonnegative");
  if ((constantOf(rest)?.sign() ?? 1) <= 0) throw new Stuck("a logarithm has an argument that is not positive");
  const content = contentOf(rest);
  const primitive = scale(rest, content.inverse());
  const logOfAtom = (atom: Atom) => (atom.kind === "exp" ? atom.operands[0] : sumOf(atomOf("log", valueOfAtom(atom))));
  return addAll([
    ...[...primePowers(content)].map(([prime, count]) => scale(sumOf(atomOf("log", constant(prime))), count)),
    ...[...common].map(([atom, exponent]) => scale(logOfAtom(atom), exponent)),
    constantOf(primitive) ? ZERO : sumOf(atomOf("log", primitive)),
  ]);
}

export function exp(sum: Sum): Sum {
  const factors = [...sum].map(([monomial, coefficient]) => {
    const atom = loneAtom(monomial);
    if (atom?.kind === "log" && isModest(coefficient)) return power(atom.operands[0], coefficient);
    return sumOf(atomOf("exp", new Map([[monomial, Rational.ONE]])), coefficient);
  });
  return factors.reduce(multiply, constant(1));
}

/** Of a sum and its negative, exactly one has this property. */
function leadsPositively(sum: Sum): boolean {
  const [, coefficient] = [...sum].reduce((a, b) => (a[0].id < b[0].id ? a : b));
  return coefficient.sign() > 0;
}

function oddFunction(kind: FunctionKind, sum: Sum): Sum {
  if (sum.size === 0) return ZERO;
  return leadsPositively(sum) ? sumOf(atomOf(kind, sum)) : negated(sumOf(atomOf(kind, negated(sum))));
}

export function tanhByExp(sum: Sum): Sum {
  return subtract(constant(1), scale(reciprocal(add(exp(add(sum, sum)), constant(1))), Rational.of(2)));
}

export const tanh = (sum: Sum): Sum => (variablesIn(sum).length === 0 ? tanhByExp(sum) : oddFunction("tanh", sum));
export const atan = (sum: Sum): Sum => oddFunction("atan", sum);
export const sin = (sum: Sum): Sum => oddFunction("sin", sum);
export const pi = (): Sum => sumOf(atomOf("pi"));

export function cos(sum: Sum): Sum {
  if (sum.size === 0) return constant(1);
  return sumOf(atomOf("cos", leadsPositively(sum) ? sum : negated(sum)));
}

export function max(a: Sum, b: Sum): Sum {
  const { lo, hi } = enclose(subtract(a, b));
  if (lo >= 0) return a;
  return hi <= 0 ? b : sumOf(atomOf("max", a, b));
}

export const abs = (sum: Sum): Sum => max(sum, negated(sum));

export function ceil(sum: Sum): Sum {
  const value = constantOf(sum);
  if (value) return constant(value.ceil());
  if (isWhole(sum)) return sum;
  const atom = atomOf("ceil", sum);
  const { lo, hi } = encloseAtom(atom);
  return lo === hi ? constant(lo) : sumOf(atom);
}

/** It is defined only at whole numbers from 0 on. */
export function logFactorial(sum: Sum): Sum {
  const value = constantOf(sum);
  const isSmall = value?.isInteger() && value.num >= 0n && value.num <= LARGEST_EXACT_FACTORIAL;
  return value && isSmall ? log(constant(rangeProduct(1n, value.num))) : sumOf(atomOf("logFactorial", sum));
}
