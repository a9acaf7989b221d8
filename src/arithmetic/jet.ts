import type { Arithmetic } from "./arithmetic.js";
import type { Rational } from "./exact/rational.js";

/** A function's value and derivatives at a point. Order 1 leaves the Laplacian out. */
export interface Jet<T, Order extends 1 | 2 = 2> {
  readonly value: T;
  readonly gradient: readonly T[];
  readonly laplacian: Order extends 2 ? T : undefined;
}

/**
 * Exact derivatives by the chain rule, over any arithmetic. Jets of jets give the Hessian and higher derivatives.
 * The derivatives are those that hold almost everywhere: a jump or a kink adds nothing to them.
 */
export class JetArithmetic<T, Order extends 1 | 2 = 2> implements Arithmetic<Jet<T, Order>> {
  private readonly zero: T;
  private readonly one: T;
  /** All constants share this gradient, which is how they are known and spared work. */
  private readonly zeroGradient: readonly T[];

  constructor(
    readonly base: Arithmetic<T>,
    readonly dimension: number,
    readonly order = 2 as Order,
  ) {
    this.zero = base.fromNumber(0);
    this.one = base.fromNumber(1);
    this.zeroGradient = Array.from({ length: dimension }, () => this.zero);
  }

  private jet(value: T, gradient: readonly T[], laplacian: () => T): Jet<T, Order> {
    return { value, gradient, laplacian: this.order === 2 ? laplacian() : undefined } as Jet<T, Order>;
  }

  constant(value: T): Jet<T, Order> {
    return this.jet(value, this.zeroGradient, () => this.zero);
  }

  isConstant(a: Jet<T, Order>): boolean {
    return a.gradient === this.zeroGradient;
  }

  /** The coordinate functions at a point. */
  variables(point: readonly T[]): Jet<T, Order>[] {
    return point.map((value, axis) => this.jet(value, this.zeroGradient.with(axis, this.one), () => this.zero));
  }

  /** f(a), given f, f' and f'' at the value of a. A derivative is computed only if it is needed. */
  chain(a: Jet<T, Order>, value: T, slope: () => T, curvature?: (slope: T) => T): Jet<T, Order> {
    if (this.isConstant(a)) return this.constant(value);
    const { base } = this;
    const factor = slope();
    const gradient = a.gradient.map((entry) => base.mul(factor, entry));
    return this.jet(value, gradient, () => {
      const linear = base.mul(factor, a.laplacian as T);
      if (!curvature) return linear;
      const squaredNorm = a.gradient.reduce((sum, entry) => base.add(sum, base.powInt(entry, 2)), this.zero);
      return base.add(linear, base.mul(curvature(factor), squaredNorm));
    });
  }

  /** The jet whose derivatives are `rule` of those of a and b. */
  private combine(value: T, a: Jet<T, Order>, b: Jet<T, Order>, rule: (a: T, b: T) => T): Jet<T, Order> {
    if (this.isConstant(a) && this.isConstant(b)) return this.constant(value);
    const gradient = a.gradient.map((entry, axis) => rule(entry, b.gradient[axis]));
    return this.jet(value, gradient, () => rule(a.laplacian as T, b.laplacian as T));
  }

  /** 2 grad a . grad b, the cross term in the Laplacian of a product. */
  private twiceDot(a: Jet<T, Order>, b: Jet<T, Order>): T {
    const { base } = this;
    const dot = a.gradient.reduce((sum, entry, axis) => base.add(sum, base.mul(entry, b.gradient[axis])), this.zero);
    return base.add(dot, dot);
  }

  fromNumber(value: number): Jet<T, Order> {
    return this.constant(this.base.fromNumber(value));
  }

  fromRational(value: Rational): Jet<T, Order> {
    return this.constant(this.base.fromRational(value));
  }

  pi(): Jet<T, Order> {
    return this.constant(this.base.pi());
  }

  add(a: Jet<T, Order>, b: Jet<T, Order>): Jet<T, Order> {
    const value = this.base.add(a.value, b.value);
    if (this.isConstant(a)) return { ...b, value };
    if (this.isConstant(b)) return { ...a, value };
    return this.combine(value, a, b, (p, q) => this.base.add(p, q));
  }

  sub(a: Jet<T, Order>, b: Jet<T, Order>): Jet<T, Order> {
    return this.combine(this.base.sub(a.value, b.value), a, b, (p, q) => this.base.sub(p, q));
  }

  neg(a: Jet<T, Order>): Jet<T, Order> {
    return this.combine(this.base.neg(a.value), a, a, (p) => this.base.neg(p));
  }

  mul(a: Jet<T, Order>, b: Jet<T, Order>): Jet<T, Order> {
    const { base } = this;
    const value = base.mul(a.value, b.value);
    if (this.isConstant(a)) return this.chain(b, value, () => a.value);
    if (this.isConstant(b)) return this.chain(a, value, () => b.value);
    const first = this.combine(value, a, b, (p, q) => base.add(base.mul(p, b.value), base.mul(a.value, q)));
    return this.jet(value, first.gradient, () => base.add(first.laplacian as T, this.twiceDot(a, b)));
  }

  div(a: Jet<T, Order>, b: Jet<T, Order>): Jet<T, Order> {
    const { base } = this;
    const value = base.div(a.value, b.value);
    if (this.isConstant(b)) return this.combine(value, a, b, (p) => base.div(p, b.value));
    const first = this.combine(value, a, b, (p, q) => base.div(base.sub(p, base.mul(value, q)), b.value));
    const cross = () => base.div(this.twiceDot(first, b), b.value);
    return this.jet(value, first.gradient, () => base.sub(first.laplacian as T, cross()));
  }

  powInt(a: Jet<T, Order>, n: number): Jet<T, Order> {
    if (n === 0) return this.constant(this.one);
    if (n === 1) return a;
    const { base } = this;
    const timesN = (value: T) => base.mul(base.fromNumber(n), value);
    const slope = () => timesN(base.powInt(a.value, n - 1));
    const curvature = () => timesN(base.mul(base.fromNumber(n - 1), base.powInt(a.value, n - 2)));
    return this.chain(a, base.powInt(a.value, n), slope, curvature);
  }

  pow(a: Jet<T, Order>, b: Jet<T, Order>): Jet<T, Order> {
    const { base } = this;
    const value = base.pow(a.value, b.value);
    if (!this.isConstant(b)) return this.exponential(this.mul(b, this.ln(a)), value);
    const lower = base.sub(b.value, this.one);
    const slope = () => base.mul(b.value, base.pow(a.value, lower));
    const curvature = () => base.mul(base.mul(b.value, lower), base.pow(a.value, base.sub(lower, this.one)));
    return this.chain(a, value, slope, curvature);
  }

  /** e^a, given its value. */
  private exponential(a: Jet<T, Order>, value: T): Jet<T, Order> {
    const itself = () => value;
    return this.chain(a, value, itself, itself);
  }

  exp(a: Jet<T, Order>): Jet<T, Order> {
    return this.exponential(a, this.base.exp(a.value));
  }

  ln(a: Jet<T, Order>): Jet<T, Order> {
    const { base } = this;
    const curvature = (slope: T) => base.neg(base.powInt(slope, 2));
    return this.chain(a, base.ln(a.value), () => base.div(this.one, a.value), curvature);
  }

  sqrt(a: Jet<T, Order>): Jet<T, Order> {
    const { base } = this;
    const value = base.sqrt(a.value);
    const curvature = (slope: T) => base.mul(base.fromNumber(-2), base.powInt(slope, 3));
    return this.chain(a, value, () => base.div(base.fromNumber(0.5), value), curvature);
  }

  sin(a: Jet<T, Order>): Jet<T, Order> {
    const value = this.base.sin(a.value);
    const curvature = () => this.base.neg(value);
    return this.chain(a, value, () => this.base.cos(a.value), curvature);
  }

  cos(a: Jet<T, Order>): Jet<T, Order> {
    const value = this.base.cos(a.value);
    const curvature = () => this.base.neg(value);
    return this.chain(a, value, () => this.base.neg(this.base.sin(a.value)), curvature);
  }

  tanh(a: Jet<T, Order>): Jet<T, Order> {
    const { base } = this;
    const value = base.tanh(a.value);
    const curvature = (slope: T) => base.mul(base.neg(base.add(value, value)), slope);
    return this.chain(a, value, () => base.sub(this.one, base.powInt(value, 2)), curvature);
  }

  atan(a: Jet<T, Order>): Jet<T, Order> {
    const { base } = this;
    const slope = () => base.div(this.one, base.add(this.one, base.powInt(a.value, 2)));
    const curvature = (first: T) => base.mul(base.neg(base.add(a.value, a.value)), base.powInt(first, 2));
    return this.chain(a, base.atan(a.value), slope, curvature);
  }

  erf(a: Jet<T, Order>): Jet<T, Order> {
    const { base } = this;
    const slope = () => {
      const bell = base.exp(base.neg(base.powInt(a.value, 2)));
      return base.div(base.add(bell, bell), base.sqrt(base.pi()));
    };
    const curvature = (first: T) => base.mul(base.neg(base.add(a.value, a.value)), first);
    return this.chain(a, base.erf(a.value), slope, curvature);
  }

  abs(a: Jet<T, Order>): Jet<T, Order> {
    const { base } = this;
    return this.chain(a, base.abs(a.value), () => base.sub(base.step(a.value), base.step(base.neg(a.value))));
  }

  /** The derivatives of a where `difference` is positive, and of b elsewhere. */
  private select(value: T, a: Jet<T, Order>, b: Jet<T, Order>, difference: T): Jet<T, Order> {
    if (this.isConstant(a) && this.isConstant(b)) return this.constant(value);
    const { base } = this;
    const weightOfA = base.step(difference);
    const weightOfB = base.sub(this.one, weightOfA);
    return this.combine(value, a, b, (p, q) => base.add(base.mul(weightOfA, p), base.mul(weightOfB, q)));
  }

  min(a: Jet<T, Order>, b: Jet<T, Order>): Jet<T, Order> {
    return this.select(this.base.min(a.value, b.value), a, b, this.base.sub(b.value, a.value));
  }

  max(a: Jet<T, Order>, b: Jet<T, Order>): Jet<T, Order> {
    return this.select(this.base.max(a.value, b.value), a, b, this.base.sub(a.value, b.value));
  }

  floor(a: Jet<T, Order>): Jet<T, Order> {
    return this.constant(this.base.floor(a.value));
  }

  ceil(a: Jet<T, Order>): Jet<T, Order> {
    return this.constant(this.base.ceil(a.value));
  }

  step(a: Jet<T, Order>): Jet<T, Order> {
    return this.constant(this.base.step(a.value));
  }
}
