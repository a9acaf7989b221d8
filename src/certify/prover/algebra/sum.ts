// The normal form: a sum of terms, each an exact fraction times atoms to fractional powers.
//
// A sum is defined at a point if each of its logarithms has a positive argument, each atom under a fractional power is
// at least 0, and each under a negative power is not 0. Every operation of this folder keeps one promise: at a point
// within the variables' ranges where the operation has a value, its result is defined and has that value.
import { bitLength } from "../../../arithmetic/exact/integers.js";
import { Rational } from "../../../arithmetic/exact/rational.js";
import { type Range, rangeText } from "./range.js";
import { cached, Stuck, shared, spend } from "./workspace.js";

const MOST_PRODUCTS = 6000;
const MOST_BITS = 8192;
const MOST_EXPANDED_POWER = 24n;
const MOST_NESTING = 100;

/** A "bracket" is a sum under a negative or fractional power. A "prime" is a whole number under a fractional one. */
export type FunctionKind =
  "prime" | "pi" | "bracket" | "exp" | "log" | "tanh" | "atan" | "sin" | "cos" | "max" | "ceil" | "logFactorial";

interface Shared {
  /** An atom's is larger than that of any atom inside it. */
  readonly id: number;
  readonly operands: readonly Sum[];
  readonly nesting: number;
}

export interface Variable extends Shared {
  readonly kind: "variable";
  readonly name: string;
  readonly range: Range;
}

export type Atom = Variable | (Shared & { readonly kind: FunctionKind });

export type Powers = ReadonlyMap<Atom, Rational>;

export interface Monomial {
  readonly id: number;
  readonly powers: Powers;
}

/** The coefficient of each monomial, never 0. */
export type Sum = ReadonlyMap<Monomial, Rational>;

export const ZERO: Sum = new Map();
export const MINUS_ONE = Rational.of(-1);
export const HALF = Rational.of(1, 2);

const byId = (a: { id: number }, b: { id: number }) => a.id - b.id;

/** Equal sums have equal keys. */
export const keyOf = cached((sum: Sum) =>
  [...sum.keys()]
    .sort(byId)
    .map((monomial) => `${monomial.id}:${sum.get(monomial)}`)
    .join(),
);

export function monomialOf(powers: Powers): Monomial {
  const factors = [...powers].filter(([, exponent]) => exponent.sign() !== 0).sort(([a], [b]) => byId(a, b));
  const key = factors.map(([atom, exponent]) => `${atom.id}^${exponent}`).join();
  return shared(`monomial ${key}`, (id) => ({ id, powers: new Map(factors) }));
}

export function constant(value: Rational | number | bigint): Sum {
  const coefficient = value instanceof Rational ? value : Rational.of(value);
  return coefficient.sign() === 0 ? ZERO : new Map([[monomialOf(new Map()), coefficient]]);
}

export function constantOf(sum: Sum): Rational | undefined {
  if (sum.size === 0) return Rational.ZERO;
  const [[monomial, coefficient]] = sum;
  return sum.size === 1 && monomial.powers.size === 0 ? coefficient : undefined;
}

export function sumOf(atom: Atom, exponent = Rational.ONE): Sum {
  return term(new Map([[atom, exponent]]));
}

/** The atom, if the monomial is one atom to the power 1. */
export function loneAtom({ powers }: Monomial): Atom | undefined {
  if (powers.size !== 1) return undefined;
  const [[atom, exponent]] = powers;
  return exponent.equals(Rational.ONE) ? atom : undefined;
}

export function atomOf(kind: FunctionKind, ...operands: Sum[]): Atom {
  const nesting = 1 + operands.flatMap(outerAtoms).reduce((deepest, atom) => Math.max(deepest, atom.nesting), 0);
  if (nesting > MOST_NESTING) throw new Stuck(`functions are nested more than ${MOST_NESTING} deep`);
  return shared(`${kind} ${operands.map(keyOf).join(";")}`, (id) => ({ id, kind, operands, nesting }));
}

/** A range is part of its variable, so narrowing a range makes a new one. A range of one point gives a constant. */
export function variableOn(name: string, range: Range): Sum {
  const { low, high } = range;
  if (low && high?.at.equals(low.at)) return constant(low.at);
  const make = (id: number): Variable => ({ id, kind: "variable", name, range, operands: [], nesting: 0 });
  return sumOf(shared(`variable ${rangeText(name, range)}`, make));
}

export const outerAtoms = cached((sum: Sum) => [
  ...new Set([...sum.keys()].flatMap(({ powers }) => [...powers.keys()])),
]);

/** The atom and all inside it. */
export const atomsWithin = cached((atom: Atom): Set<Atom> => new Set([atom, ...atomsOf(...atom.operands)]));

/** Inner atoms come before those that hold them. */
export function atomsOf(...sums: Sum[]): Atom[] {
  return [...new Set(sums.flatMap(outerAtoms).flatMap((atom) => [...atomsWithin(atom)]))].sort(byId);
}

export const variablesIn = (...sums: Sum[]): Variable[] => atomsOf(...sums).filter((atom) => atom.kind === "variable");
export const varies = (atom: Atom): boolean => variablesIn(sumOf(atom)).length > 0;

function checkedSize(value: Rational, times = 1): Rational {
  const bits = Math.max(bitLength(value.num), bitLength(value.den));
  if (bits > 1 && bits * times > MOST_BITS) throw new Stuck(`a number needs more than ${MOST_BITS} bits`);
  if (bits > 64) spend(Math.ceil((bits * times) / 64));
  return value;
}

export function wholePower(base: Rational, exponent: bigint): Rational {
  if (base.abs().equals(Rational.ONE)) return exponent % 2n === 0n ? Rational.ONE : base;
  return checkedSize(base, Math.abs(Number(exponent))).pow(exponent);
}

function accumulate(total: Map<Monomial, Rational>, sum: Sum, factor: Rational): void {
  spend(sum.size);
  for (const [monomial, coefficient] of sum) {
    const added = coefficient.mul(factor);
    const updated = checkedSize(total.get(monomial)?.add(added) ?? added);
    if (updated.sign() === 0) total.delete(monomial);
    else total.set(monomial, updated);
  }
}

export function addAll(sums: Iterable<Sum>): Sum {
  const total = new Map<Monomial, Rational>();
  for (const sum of sums) accumulate(total, sum, Rational.ONE);
  return total;
}

export function scale(sum: Sum, factor: Rational): Sum {
  const scaled = new Map<Monomial, Rational>();
  accumulate(scaled, sum, factor);
  return scaled;
}

export const add = (...sums: Sum[]): Sum => addAll(sums);
export const negated = (sum: Sum): Sum => scale(sum, MINUS_ONE);
export const subtract = (a: Sum, b: Sum): Sum => add(a, negated(b));

export function mapTerms(sum: Sum, change: (powers: Powers, coefficient: Rational) => Sum): Sum {
  return addAll([...sum].map(([{ powers }, coefficient]) => change(powers, coefficient)));
}

/** The powers of `first` times `second` to the given exponent. */
export function combined(first: Powers, second: Powers, exponent = Rational.ONE): Powers {
  const powers = new Map(first);
  for (const [atom, power] of second) powers.set(atom, power.mul(exponent).add(first.get(atom) ?? Rational.ZERO));
  return powers;
}

/** Whole powers of primes join the coefficient, and positive whole powers of brackets are multiplied out. */
export function term(powers: Powers, factor = Rational.ONE): Sum {
  spend(1 + powers.size);
  const kept = new Map(powers);
  const brackets: Sum[] = [];
  let coefficient = factor;
  for (const [atom, exponent] of powers) {
    checkedSize(exponent);
    if (atom.kind !== "prime" && atom.kind !== "bracket") continue;
    const whole = exponent.floor();
    if (atom.kind === "prime") {
      coefficient = coefficient.mul(wholePower(constantOf(atom.operands[0]) as Rational, whole));
    } else {
      if (whole < 1n) continue;
      if (whole > MOST_EXPANDED_POWER) throw new Stuck("a power of a sum is too high to multiply out");
      brackets.push(...new Array<Sum>(Number(whole)).fill(atom.operands[0]));
    }
    kept.set(atom, exponent.sub(Rational.of(whole)));
  }
  return brackets.reduce(multiply, new Map([[monomialOf(kept), coefficient]]));
}

const productsWith = cached((first: Monomial) =>
  cached((second: Monomial) => term(combined(first.powers, second.powers))),
);

export function multiply(a: Sum, b: Sum): Sum {
  if (a.size * b.size > MOST_PRODUCTS) throw new Stuck("a product has too many terms to multiply out");
  const product = new Map<Monomial, Rational>();
  for (const [first, left] of a) {
    for (const [second, right] of b) accumulate(product, productsWith(first)(second), left.mul(right));
  }
  return product;
}

/** Whether its form shows that the sum takes only whole values. */
export function isWhole(sum: Sum): boolean {
  const isWholeAtom = (atom: Atom) =>
    atom.kind === "variable"
      ? atom.range.integer
      : atom.kind === "ceil" || (atom.kind === "max" && atom.operands.every(isWhole));
  const isWholePower = ([atom, exponent]: [Atom, Rational]) =>
    exponent.isInteger() && exponent.sign() > 0 && isWholeAtom(atom);
  return [...sum].every(([{ powers }, coefficient]) => coefficient.isInteger() && [...powers].every(isWholePower));
}
