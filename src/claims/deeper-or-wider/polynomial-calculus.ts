import type { Calculator, Scalar, Value } from "../engine/calculator.js";

/** Coefficients, from the constant up. */
type Polynomial<T> = readonly Value<T>[];

/** Exact calculus of polynomials on (0, length), with the losses of Section 4 for the penalty weight lambda. */
export class PolynomialCalculus<T extends Scalar> {
  constructor(
    private readonly length: number,
    private readonly lambda: number,
    private readonly at: Calculator<T>,
  ) {}

  /** x (length - x)(a + b x), which vanishes at both ends. With a = 1/2 and b = 0 it solves -u'' = 1. */
  solution([a, b]: readonly number[] = [1 / 2, 0]): Polynomial<T> {
    return [0, a * this.length, b * this.length - a, -b];
  }

  sum(p: Polynomial<T>, q: Polynomial<T>): Polynomial<T> {
    return Array.from({ length: Math.max(p.length, q.length) }, (_, power) =>
      this.at.sum([p[power] ?? 0, q[power] ?? 0]),
    );
  }

  derivative(p: Polynomial<T>, order = 1): Polynomial<T> {
    if (order === 0) return p;
    const { at } = this;
    const once = p.slice(1).map((coefficient, power) => at.arithmetic.mul(at.of(coefficient), at.of(power + 1)));
    return this.derivative(once, order - 1);
  }

  /** The values at 0 and at `length`. */
  ends(p: Polynomial<T>): T[] {
    const powers = p.map((_, power) => this.length ** power);
    return [this.at.of(p[0] ?? 0), this.at.dot(p, powers)];
  }

  /** The integral of p q. */
  inner(p: Polynomial<T>, q: Polynomial<T>): T {
    const { at, length } = this;
    const moment = (power: number) => at.arithmetic.div(at.of(length ** (power + 1)), at.of(power + 1));
    const moments = (shift: number) => q.map((_, power) => moment(shift + power));
    const row = p.map((_, shift) => at.dot(q, moments(shift)));
    return at.dot(p, row);
  }

  /** The integral of the squared derivative of that order. */
  square(p: Polynomial<T>, order: number): T {
    const derivative = this.derivative(p, order);
    return this.inner(derivative, derivative);
  }

  /** The squared H^order norm. */
  sobolev(p: Polynomial<T>, order: number): T {
    return this.at.sum(Array.from({ length: order + 1 }, (_, lower) => this.square(p, lower)));
  }

  private penalty(p: Polynomial<T>): T {
    const { at, lambda } = this;
    const ends = this.ends(p);
    return at.arithmetic.mul(at.of(lambda), at.dot(ends, ends));
  }

  /** The Ritz energy without its source term. */
  quadratic(p: Polynomial<T>): T {
    return this.at.dot([1 / 2, 1], [this.square(p, 1), this.penalty(p)]);
  }

  /** E(base + v) - E(base), each from the definition of the energy whose source is -u''. */
  energyGap(u: Polynomial<T>, v: Polynomial<T>, base = u): T {
    const energy = (p: Polynomial<T>) => this.at.sum([this.quadratic(p), this.inner(this.derivative(u, 2), p)]);
    return this.at.arithmetic.sub(energy(this.sum(base, v)), energy(base));
  }

  /** The PINN loss of the solution plus v. */
  residual(v: Polynomial<T>): T {
    return this.at.sum([this.square(v, 2), this.penalty(v)]);
  }

  /** v(0)^2 + v(length)^2 is at most this times the squared H^1 norm. The sharp factor is coth(length/2). */
  traceFactor(): T {
    return this.at.formula("2/l + l/6", { l: this.length });
  }
}
