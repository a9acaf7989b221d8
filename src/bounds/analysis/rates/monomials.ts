// Up to constants, a positive formula in the sizes is the largest of a few monomials, or the least of a few.
import { Rational } from "../../../arithmetic/exact/rational.js";
import { Defeated, type Term, termFolder } from "../terms.js";
import type { Leading, LeadingTerms } from "./leading-terms.js";

/** The power of each size, then that of X = 1/eps, and then that of log X. */
export type Powers = readonly Rational[];

export interface Monomial {
  readonly powers: Powers;
  /** It has a factor exp(-u) too, with u of the order of these powers. */
  readonly decay?: Powers;
}

export interface Envelope {
  readonly kind: "largest" | "least";
  readonly monomials: readonly Monomial[];
}

export interface Logarithm {
  readonly argument: readonly Powers[];
  readonly step: string;
}

/** A factor (1 - u)^k. */
export interface Contraction {
  readonly u: Envelope;
  /** The term 1 - u. */
  readonly base: Term;
}

type Value =
  | Envelope
  /** No size enters it. */
  | { readonly kind: "fixed"; readonly leading: Leading }
  /** -u and 1 - u, which serve only in exp(-u) and (1 - u)^k. */
  | { readonly kind: "negated" | "oneMinus"; readonly of: Envelope };

const MOST_MONOMIALS = 60;

export const sumOf = (a: Powers, b: Powers): Powers => a.map((power, index) => power.add(b[index]));
const single = (monomial: Monomial): Envelope => ({ kind: "largest", monomials: [monomial] });

function envelope(kind: Envelope["kind"], all: readonly Monomial[]): Envelope {
  const monomials = [...new Map(all.map((monomial) => [`${monomial.powers} ${monomial.decay}`, monomial])).values()];
  if (monomials.length > MOST_MONOMIALS)
    throw new Defeated(`has more than ${MOST_MONOMIALS} terms when multiplied out`);
  return { kind, monomials };
}

/** The monomials of an envelope of this kind. A single one is of both. */
export function monomialsOf(kind: Envelope["kind"], a: Envelope): readonly Monomial[] {
  if (a.kind === kind || a.monomials.length === 1) return a.monomials;
  throw new Defeated("has a minimum of sizes, or a sum of them in a denominator");
}

export function product(a: Envelope, b: Envelope): Envelope {
  const { kind } = a.monomials.length > 1 ? a : b;
  const times = (x: Monomial, y: Monomial): Monomial => {
    if (x.decay && y.decay) throw new Defeated("multiplies two exponentials");
    return { powers: sumOf(x.powers, y.powers), decay: x.decay ?? y.decay };
  };
  return envelope(
    kind,
    monomialsOf(kind, a).flatMap((x) => monomialsOf(kind, b).map((y) => times(x, y))),
  );
}

export function raised({ kind, monomials }: Envelope, exponent: Rational): Envelope {
  const isFlipped = exponent.sign() < 0;
  if (exponent.sign() <= 0 && monomials.some(({ decay }) => decay)) throw new Defeated("grows exponentially");
  const opposite = kind === "largest" ? "least" : "largest";
  const powered = monomials.map(({ powers, decay }) => ({ powers: powers.map((power) => power.mul(exponent)), decay }));
  return envelope(isFlipped ? opposite : kind, powered);
}

function plainPowers(monomials: readonly Monomial[]): Powers[] {
  if (monomials.some(({ decay }) => decay)) throw new Defeated("has an exponential inside a logarithm or an exponent");
  return monomials.map(({ powers }) => powers);
}

export class Envelopes {
  /** Each is counted as log X, which the caller must justify. */
  readonly logarithms: Logarithm[] = [];
  /** Each is counted as exp(-u k), which the caller must justify. */
  readonly contractions: Contraction[] = [];
  private readonly valueOf = termFolder<Value>((term, operands) => this.apply(term, operands));

  constructor(
    private readonly terms: LeadingTerms,
    private readonly sizes: readonly string[],
  ) {}

  /** The monomial with power 1 at this position, or the constant one. */
  unit(position = -1): Powers {
    return Array.from({ length: this.sizes.length + 2 }, (_, index) => Rational.of(index === position ? 1 : 0));
  }

  of(term: Term): Envelope {
    return this.positive(this.valueOf(term));
  }

  /** Whether no size enters the term, and it is at most 0 for small eps. */
  isNeverPositive(term: Term): boolean {
    const value = this.valueOf(term);
    if (value.kind !== "fixed") return false;
    return this.terms.isZero(value.leading) || this.terms.real.sign(value.leading.coefficient) === -1;
  }

  private positive(value: Value): Envelope {
    if ("monomials" in value) return value;
    if (value.kind !== "fixed") throw new Defeated("has a difference in which a size occurs");
    const { coefficient, order } = value.leading;
    if (this.terms.isZero(value.leading)) return { kind: "largest", monomials: [] };
    if (this.terms.real.sign(coefficient) !== 1) throw new Defeated("has a term that may not be positive");
    const [p, q, r] = order.map((power) => power.rational());
    if (!p || !q || r?.sign() !== 0) throw new Defeated("has an irrational exponent or a double logarithm");
    return single({ powers: [...this.sizes.map(() => Rational.ZERO), p, q] });
  }

  private joined(kind: Envelope["kind"], operands: Value[]): Envelope {
    return envelope(
      kind,
      operands.flatMap((operand) => monomialsOf(kind, this.positive(operand))),
    );
  }

  private apply(term: Term, operands: Value[]): Value {
    const { terms, sizes } = this;
    if (term.kind === "input") {
      if (!sizes.includes(term.name)) return { kind: "fixed", leading: terms.powerOfX(-1) };
      return single({ powers: this.unit(sizes.indexOf(term.name)) });
    }
    const fixed = operands.flatMap((operand) => (operand.kind === "fixed" ? [operand.leading] : []));
    if (fixed.length === operands.length) return { kind: "fixed", leading: terms.apply(term, fixed) };

    const [a, b] = operands;
    switch (term.kind) {
      case "add": {
        const isOneMinus = b.kind === "negated" && this.constantOf(a)?.is(1);
        return isOneMinus ? { kind: "oneMinus", of: b.of } : this.joined("largest", operands);
      }
      case "max":
        return this.joined("largest", operands);
      case "min":
        return this.joined("least", operands);
      case "ceil":
        return this.joined("largest", [a, single({ powers: this.unit() })]);
      case "neg":
        return a.kind === "negated" ? a.of : { kind: "negated", of: this.positive(a) };
      case "mul":
        return this.times(a, b);
      case "pow":
        return this.power(a, b, term.operands[0]);
      case "exp":
        if (a.kind !== "negated") throw new Defeated("grows exponentially in a size");
        return this.decaying(a.of);
      case "ln":
        this.logarithms.push({ argument: plainPowers(monomialsOf("largest", this.positive(a))), step: term.step });
        return single({ powers: this.unit(sizes.length + 1) });
      default:
        throw new Defeated(`takes ${term.kind} of a size`);
    }
  }

  private constantOf(value: Value) {
    return value.kind === "fixed" && this.terms.isConstant(value.leading) ? value.leading.coefficient : undefined;
  }

  private times(a: Value, b: Value): Value {
    const { real } = this.terms;
    const magnitude = (value: Value): Value => {
      if (value.kind === "negated") return value.of;
      if (value.kind !== "fixed" || real.sign(value.leading.coefficient) !== -1) return value;
      return { ...value, leading: { ...value.leading, coefficient: real.neg(value.leading.coefficient) } };
    };
    const [first, second] = [a, b].map(magnitude);
    const size = product(this.positive(first), this.positive(second));
    return (first === a) === (second === b) ? size : { kind: "negated", of: size };
  }

  private power(base: Value, exponent: Value, baseTerm: Term): Value {
    const { real } = this.terms;
    const fraction = this.constantOf(exponent)?.rational();
    if (fraction) return raised(this.positive(base), fraction);
    if (base.kind === "oneMinus") {
      this.contractions.push({ u: base.of, base: baseTerm });
      return this.decaying(product(base.of, this.positive(exponent)));
    }
    const ratio = this.constantOf(base);
    const side = ratio && real.sign(ratio) === 1 ? real.compare(ratio, real.fromNumber(1)) : undefined;
    if (side === 1 && exponent.kind === "negated") return this.decaying(exponent.of);
    if (side === -1) return this.decaying(this.positive(exponent));
    throw new Defeated("has an exponent that is irrational, or changes with a size or with eps");
  }

  /** exp(-u) is the largest of the exp(-v) for the v of which u is the least. */
  private decaying(rate: Envelope): Envelope {
    return envelope(
      "largest",
      plainPowers(monomialsOf("least", rate)).map((decay) => ({ powers: this.unit(), decay })),
    );
  }
}
