// Leading terms c X^p (log X)^q (log log X)^r as X grows. Each operation keeps "value / leading term -> 1".
import type { Real } from "../../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../../arithmetic/reals/real-arithmetic.js";
import { Defeated, type Term, termFolder } from "../terms.js";

/** The powers of X, log X and log log X. */
type Order = readonly Real[];

export interface Leading {
  /** If it may be 0, the value is only known to be at most of this order. */
  readonly coefficient: Real;
  readonly order: Order;
  /** From some X on, the value is exactly this term. */
  readonly isExact: boolean;
}

export const cancellation = () => new Defeated("has leading terms that cancel");

export class LeadingTerms {
  constructor(readonly real: RealArithmetic) {}

  constant(coefficient: Real): Leading {
    return { coefficient, order: this.order(0, 0, 0), isExact: true };
  }

  powerOfX(power: number): Leading {
    return { coefficient: this.real.fromNumber(1), order: this.order(power, 0, 0), isExact: true };
  }

  /** The leading term of any term, whose inputs are all `input`. */
  folder(input: Leading): (term: Term) => Leading {
    return termFolder((term, operands) => (term.kind === "input" ? input : this.apply(term, operands)));
  }

  apply(term: Term, [a, b]: Leading[]): Leading {
    switch (term.kind) {
      case "constant":
        return this.constant(term.value);
      case "add":
        return this.add(a, b);
      case "neg":
        return this.neg(a);
      case "mul":
        return this.mul(a, b);
      case "pow":
        return this.isConstant(b) ? this.pow(a, b.coefficient) : this.exp(this.mul(b, this.ln(a)));
      case "exp":
        return this.exp(a);
      case "ln":
        return this.ln(a);
      case "max":
        return this.max(a, b);
      case "min":
        return this.neg(this.max(this.neg(a), this.neg(b)));
      case "ceil":
        return this.ceil(a);
      case "floor":
        return this.neg(this.ceil(this.neg(a)));
      case "search":
        return this.inverse(this.folder(this.powerOfX(1))(term.falling), a);
      case "opaque":
        throw new Defeated("is a search, a sum or a recurrence that changes with eps");
      default:
        throw new Defeated(`takes ${term.kind} of a value that changes with eps`);
    }
  }

  isConstant(a: Leading): boolean {
    return a.isExact && this.growth(a) === 0;
  }

  /** 1 if it grows, -1 if it vanishes, and 0 if it tends to its coefficient. */
  growth(a: Leading): number {
    return this.compare(a.order, this.order(0, 0, 0));
  }

  isZero(a: Leading): boolean {
    return a.isExact && a.coefficient.is(0);
  }

  private order(...powers: number[]): Order {
    return powers.map((power) => this.real.fromNumber(power));
  }

  private compare(a: Order, b: Order): number {
    for (const [index, power] of a.entries()) {
      const sign = power === b[index] ? 0 : this.real.compare(power, b[index]);
      if (sign === undefined) throw new Defeated("has irrational exponents that cannot be told apart");
      if (sign !== 0) return sign;
    }
    return 0;
  }

  private add(a: Leading, b: Leading): Leading {
    if (this.isZero(a)) return b;
    if (this.isZero(b)) return a;
    const comparison = this.compare(a.order, b.order);
    if (comparison !== 0) return { ...(comparison > 0 ? a : b), isExact: false };
    return { ...a, coefficient: this.real.add(a.coefficient, b.coefficient), isExact: a.isExact && b.isExact };
  }

  private neg(a: Leading): Leading {
    return { ...a, coefficient: this.real.neg(a.coefficient) };
  }

  private mul(a: Leading, b: Leading): Leading {
    if (this.isZero(a) || this.isZero(b)) return this.constant(this.real.fromNumber(0));
    return {
      coefficient: this.real.mul(a.coefficient, b.coefficient),
      order: a.order.map((power, index) => this.real.add(power, b.order[index])),
      isExact: a.isExact && b.isExact,
    };
  }

  private pow(base: Leading, exponent: Real): Leading {
    const { real } = this;
    if (!this.isConstant(base) && !real.sign(base.coefficient)) throw cancellation();
    const order = base.order.map((power) => real.mul(power, exponent));
    return { coefficient: real.pow(base.coefficient, exponent), order, isExact: base.isExact };
  }

  private exp(a: Leading): Leading {
    const one = this.real.fromNumber(1);
    const growth = this.growth(a);
    if (growth < 0) return { ...this.constant(one), isExact: this.isZero(a) };
    if (growth === 0) return { ...a, coefficient: this.real.exp(a.coefficient) };
    const isMultipleOfLogX = a.isExact && this.compare(a.order, this.order(0, 1, 0)) === 0;
    if (!isMultipleOfLogX) throw new Defeated("has an exponent that changes with eps");
    return { coefficient: one, order: [a.coefficient, ...this.order(0, 0)], isExact: true };
  }

  private ln(a: Leading): Leading {
    if (this.real.sign(a.coefficient) !== 1)
      throw new Defeated("takes the logarithm of a value that may not be positive");
    if (this.growth(a) === 0) return { ...a, coefficient: this.real.ln(a.coefficient) };
    const [p, q, r] = a.order;
    if (this.real.sign(p) !== 0) {
      const isExact = a.isExact && a.coefficient.is(1) && q.is(0) && r.is(0);
      return { coefficient: p, order: this.order(0, 1, 0), isExact };
    }
    if (this.real.sign(q) === 0) throw new Defeated("takes a third logarithm");
    return { coefficient: q, order: this.order(0, 0, 1), isExact: false };
  }

  private max(a: Leading, b: Leading): Leading {
    const difference = this.add(a, this.neg(b));
    const sign = this.real.sign(difference.coefficient);
    if (sign === 1 || this.isZero(difference)) return a;
    if (sign === -1) return b;
    if (this.compare(a.order, b.order) !== 0) throw cancellation();
    return { ...a, coefficient: this.real.max(a.coefficient, b.coefficient), isExact: a.isExact && b.isExact };
  }

  private ceil(a: Leading): Leading {
    const { real } = this;
    if (this.isZero(a)) return a;
    const growth = this.growth(a);
    if (growth > 0) return { ...a, isExact: false };
    if (growth < 0) {
      if (!real.sign(a.coefficient)) throw cancellation();
      return this.constant(real.step(a.coefficient));
    }
    const ceiling = real.ceil(a.coefficient);
    const isInsideStep = real.less(a.coefficient, ceiling) && real.less(real.floor(a.coefficient), a.coefficient);
    if (!a.isExact && !isInsideStep) throw new Defeated("rounds a value that tends to a whole number");
    return this.constant(ceiling);
  }

  /**
   * The least N with falling(N) <= target, where falling(N) ~ c N^-a (log N)^q (log log N)^r. Then log N ~ (1/a) log(1/target),
   * which settles the logarithms, and N^a ~ c (log N)^q (log log N)^r / target.
   */
  private inverse(falling: Leading, target: Leading): Leading {
    const { real } = this;
    const [p, q, r] = falling.order;
    const isPositive = real.sign(falling.coefficient) === 1 && real.sign(target.coefficient) === 1;
    if (!isPositive || real.sign(p) !== -1 || real.sign(target.order[0]) !== -1) {
      throw new Defeated("is a search in which the two sides do not both fall as powers");
    }
    const roughly = this.pow(target, real.div(real.fromNumber(1), p));
    const logarithms = this.mul(this.pow(this.ln(roughly), q), this.pow(this.ln(this.ln(roughly)), r));
    const correction = this.pow(
      this.mul(this.constant(falling.coefficient), logarithms),
      real.div(real.fromNumber(-1), p),
    );
    return { ...this.mul(roughly, correction), isExact: false };
  }
}
