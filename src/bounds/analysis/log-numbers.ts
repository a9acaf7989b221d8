// Numbers held by their logarithms, with gradients, so that 10^1000 is an ordinary one. They steer, and prove nothing.
import { float64 } from "../../arithmetic/float64.js";
import type { Real } from "../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { foldTree } from "../../formula/expression.js";
import { Defeated, type Term } from "./terms.js";

export interface LogNumber {
  readonly sign: number;
  /** The natural logarithm of its size; NaN outside a function's domain. */
  readonly log: number;
  /** Of `log`, with respect to the logarithms of the inputs. Entries past its end are 0. */
  readonly gradient: readonly number[];
  /** The number less 1, where that is tiny, so that (1 - u)^k does not lose u. */
  readonly offset?: LogNumber;
}

const ZERO: LogNumber = { sign: 0, log: -Infinity, gradient: [] };
const ONE: LogNumber = { sign: 1, log: 0, gradient: [] };
const UNDEFINED: LogNumber = { sign: 1, log: NaN, gradient: [] };
/** Below e to this power, log(1 + u) is u in float64. */
const TINY = -36;
/** Exponents are capped at e to this power, so that the products of a few stay finite. */
const HUGE = 200;
const STIRLING_FROM = 12;
const MOST_BINOMIAL_FACTORS = 1000;

/** a x + b y. */
export function combination(a: number, x: readonly number[], b = 0, y: readonly number[] = []): number[] {
  const sum: number[] = [];
  for (let at = 0; at < x.length || at < y.length; at++) sum.push(a * (x[at] ?? 0) + b * (y[at] ?? 0));
  return sum;
}

const floatOf = ({ sign, log }: LogNumber) => sign * Math.exp(Math.min(log, HUGE));
const isConstant = ({ gradient }: LogNumber) => gradient.length === 0;

export function logNumberOf(real: RealArithmetic, value: Real): LogNumber {
  const sign = real.sign(value);
  if (!sign) return ZERO;
  const log = real.approximate(real.ln(real.abs(value)));
  const isNearOne = sign === 1 && Math.abs(log) < Math.exp(TINY) && !value.is(1);
  const offset = isNearOne ? logNumberOf(real, real.sub(value, real.fromNumber(1))) : undefined;
  return { sign, log, gradient: [], offset };
}

/** The input at this position among `count`. */
export function logInput(log: number, position: number, count: number): LogNumber {
  return { sign: 1, log, gradient: Array.from({ length: count }, (_, at) => +(at === position)) };
}

/** A function's value at `a`, given with its slope there. */
function chained(a: LogNumber, value: number, slope: number): LogNumber {
  if (value === 0) return ZERO;
  const gradient = combination((slope * floatOf(a)) / value, a.gradient);
  return { sign: Math.sign(value), log: Math.log(Math.abs(value)), gradient };
}

const neg = (a: LogNumber): LogNumber => ({ sign: -a.sign, log: a.log, gradient: a.gradient });
const whole = (value: number) => chained(ONE, value, 0);

function add(a: LogNumber, b: LogNumber): LogNumber {
  if (a.sign === 0 || b.sign === 0) return a.sign === 0 ? b : a;
  if (b.log > a.log) return add(b, a);
  const gap = b.log - a.log;
  if (a.sign === 1 && a.log === 0 && isConstant(a) && gap < TINY) return { ...ONE, offset: b };
  const ratio = a.sign * b.sign * Math.exp(gap);
  if (ratio === -1) return ZERO;
  const gradient = combination(1 / (1 + ratio), a.gradient, ratio / (1 + ratio), b.gradient);
  return { sign: a.sign, log: a.log + Math.log1p(ratio), gradient };
}

export const difference = (a: LogNumber, b: LogNumber) => add(a, neg(b));

function mul(a: LogNumber, b: LogNumber): LogNumber {
  return { sign: a.sign * b.sign, log: a.log + b.log, gradient: combination(1, a.gradient, 1, b.gradient) };
}

function ln(a: LogNumber): LogNumber {
  if (a.sign <= 0) return UNDEFINED;
  if (a.offset) return a.offset;
  if (a.log === 0) return ZERO;
  return { sign: Math.sign(a.log), log: Math.log(Math.abs(a.log)), gradient: combination(1 / a.log, a.gradient) };
}

function exp(a: LogNumber): LogNumber {
  const value = floatOf(a);
  return { sign: 1, log: value, gradient: combination(value, a.gradient), offset: a.log < TINY ? a : undefined };
}

function pow(base: LogNumber, exponent: LogNumber): LogNumber {
  if (base.offset) return exp(mul(exponent, base.offset));
  const power = floatOf(exponent);
  if (base.sign === 0) return power > 0 ? ZERO : UNDEFINED;
  const isWhole = Math.abs(power - Math.round(power)) < 1e-9;
  if (base.sign < 0 && !isWhole) return UNDEFINED;
  const gradient = combination(power, base.gradient, power * base.log, exponent.gradient);
  return { sign: base.sign < 0 && Math.round(power) % 2 !== 0 ? -1 : 1, log: power * base.log, gradient };
}

const quotient = (a: LogNumber, b: LogNumber) => mul(a, pow(b, neg(ONE)));
const max = (a: LogNumber, b: LogNumber) => (difference(a, b).sign >= 0 ? a : b);

/** Stirling's series, after raising the argument to where it is accurate. */
function factorial(n: LogNumber): LogNumber {
  if (n.sign < 0) return UNDEFINED;
  if (floatOf(n) < STIRLING_FROM) return quotient(factorial(add(n, ONE)), add(n, ONE));
  const x = floatOf(n);
  const log = x * n.log - x + (Math.log(2 * Math.PI) + n.log) / 2 + 1 / (12 * x) - 1 / (360 * x ** 3);
  return { sign: 1, log, gradient: combination(x * n.log + 1 / 2 - 1 / (12 * x), n.gradient) };
}

function binomial(n: LogNumber, k: LogNumber): LogNumber {
  const count = Math.round(floatOf(k));
  if (!isConstant(k) || count > MOST_BINOMIAL_FACTORS) {
    return quotient(factorial(n), mul(factorial(k), factorial(difference(n, k))));
  }
  let result = ONE;
  for (let at = 0; at < count; at++) result = mul(result, quotient(difference(n, whole(at)), whole(at + 1)));
  return result;
}

type Operation = (a: LogNumber, b: LogNumber) => LogNumber;

/** Rounding is smoothed away. A function that is near its argument at 0 stays so far below float64's range. */
export const logOperations: Partial<Record<Term["kind"], Operation>> = {
  add,
  neg,
  mul,
  pow,
  exp,
  ln,
  max,
  factorial,
  binomial,
  min: (a, b) => (max(a, b) === a ? b : a),
  ceil: (a) => (a.sign > 0 ? max(a, ONE) : a),
  floor: (a) => a,
  step: (a) => (a.sign > 0 ? ONE : ZERO),
  cos: (a) => chained(a, Math.cos(floatOf(a)), -Math.sin(floatOf(a))),
  sin: (a) => (a.log < TINY ? a : chained(a, Math.sin(floatOf(a)), Math.cos(floatOf(a)))),
  tanh: (a) => (a.log < TINY ? a : chained(a, Math.tanh(floatOf(a)), Math.cosh(floatOf(a)) ** -2)),
  erf: (a) => chained(a, float64.erf(floatOf(a)), (2 / Math.sqrt(Math.PI)) * Math.exp(-(floatOf(a) ** 2))),
  atan: (a) => (a.log < TINY ? a : chained(a, Math.atan(floatOf(a)), 1 / (1 + floatOf(a) ** 2))),
};

export interface LogFunction {
  /** The number of operations in one call. */
  readonly size: number;
  at(inputs: Readonly<Record<string, LogNumber>>): LogNumber[];
}

/** Several terms as one function of their inputs. */
export function logFunction(real: RealArithmetic, outputs: readonly Term[], operations = logOperations): LogFunction {
  type Action = (results: LogNumber[], inputs: Readonly<Record<string, LogNumber>>) => LogNumber;
  const actions: Action[] = [];
  const actionOf = (term: Term, [first, second]: number[]): Action => {
    if (term.kind === "input") return (_, inputs) => inputs[term.name];
    if (term.kind === "constant") {
      const value = logNumberOf(real, term.value);
      return () => value;
    }
    const operate = operations[term.kind];
    if (operate) return (results) => operate(results[first], results[second]);
    throw Object.assign(new Defeated("is a search, a sum or a recurrence that changes with a size"), {
      step: term.step,
    });
  };
  const known = new Map<Term, number>();
  const append = (term: Term, operands: number[]) => actions.push(actionOf(term, operands)) - 1;
  const positions = outputs.map((output) => foldTree(output, ({ operands }) => operands, append, known));
  return {
    size: actions.length,
    at(inputs) {
      const results: LogNumber[] = [];
      for (const action of actions) results.push(action(results, inputs));
      return positions.map((position) => results[position]);
    },
  };
}
