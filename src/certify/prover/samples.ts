// Float64 values at a few seeded points. They choose which step to try, and never justify one.
import { toDouble } from "../../arithmetic/exact/double.js";
import { randomStream } from "../../core/random.js";
import { spanOfRange } from "./algebra/enclose.js";
import { rangeText } from "./algebra/range.js";
import type { Span } from "./algebra/span.js";
import type { Atom, FunctionKind, Monomial, Sum, Variable } from "./algebra/sum.js";
import { cached, spend } from "./algebra/workspace.js";
import type { Goal } from "./goal.js";

const POINTS = 32;
const SPREADS = [1, 2, 5];
/** A value counts as negative only if rounding could hardly have made it so. */
const CLEARLY = 1e-9;

/** Spreads the real line over a span, on a logarithmic scale towards each end. */
export function pointIn({ lo, hi }: Span, position: number): number {
  if (lo === -Infinity && hi === Infinity) return Math.sinh(position);
  const distance = Math.exp(position);
  if (hi === Infinity) return lo + distance * Math.max(1, Math.abs(lo));
  if (lo === -Infinity) return hi - distance * Math.max(1, Math.abs(hi));
  return lo + (hi - lo) / (1 + 1 / distance);
}

function drawn({ name, range }: Variable): Float64Array {
  const random = randomStream(1, rangeText(name, range));
  const span = spanOfRange(range);
  return new Float64Array(POINTS).map(() => {
    const value = pointIn(span, random.normal() * SPREADS[random.index(SPREADS.length)]);
    return range.integer ? Math.round(value) : value;
  });
}

/** Stirling's series, which is good to 1e-10 from 20 on. */
function logFactorial(n: number): number {
  if (!(n >= 0)) return Number.NaN;
  if (n < 20) return logFactorial(n + 1) - Math.log(n + 1);
  return (
    (n + 0.5) * Math.log(n) - n + Math.log(2 * Math.PI) / 2 + 1 / (12 * n) - 1 / (360 * n ** 3) + 1 / (1260 * n ** 5)
  );
}

const functions: Record<FunctionKind, (...operands: number[]) => number> = {
  prime: (value) => value,
  bracket: (value) => value,
  pi: () => Math.PI,
  exp: Math.exp,
  log: Math.log,
  tanh: Math.tanh,
  atan: Math.atan,
  sin: Math.sin,
  cos: Math.cos,
  max: Math.max,
  ceil: Math.ceil,
  logFactorial,
};

/** A value that cancellation, overflow or underflow has ruined becomes NaN, which says nothing. */
const sampleAtom = cached((atom: Atom): Float64Array => {
  spend(POINTS >> 2);
  if (atom.kind === "variable") return drawn(atom);
  const operands = atom.operands.map(sampleSum);
  return new Float64Array(POINTS).map((_, point) => {
    const isRuined = operands.some(({ values, sizes }) => Math.abs(values[point]) < 1e-6 * sizes[point]);
    const value = functions[atom.kind](...operands.map(({ values }) => values[point]));
    return isRuined || (atom.kind === "exp" && value === 0) ? Number.NaN : value;
  });
});

const sampleMonomial = cached(({ powers }: Monomial): Float64Array => {
  spend(powers.size);
  const product = new Float64Array(POINTS).fill(1);
  for (const [atom, exponent] of powers) {
    const values = sampleAtom(atom);
    const power = toDouble(exponent);
    for (let point = 0; point < POINTS; point++) product[point] *= power === 1 ? values[point] : values[point] ** power;
  }
  return product;
});

/** The values, and the sums of the terms' sizes. */
const sampleSum = cached((sum: Sum) => {
  spend(sum.size);
  const values = new Float64Array(POINTS);
  const sizes = new Float64Array(POINTS);
  for (const [monomial, coefficient] of sum) {
    const samples = sampleMonomial(monomial);
    const factor = toDouble(coefficient);
    for (let point = 0; point < POINTS; point++) {
      values[point] += factor * samples[point];
      sizes[point] += Math.abs(factor * samples[point]);
    }
  }
  return { values, sizes };
});

export function seemsFalse({ sum, givens }: Goal): boolean {
  const { values, sizes } = sampleSum(sum);
  const conditions = givens.map((given) => sampleSum(given.sum));
  const isAllowed = (point: number) => conditions.every((given) => given.values[point] > CLEARLY * given.sizes[point]);
  return values.some((value, point) => value < -CLEARLY * sizes[point] - 1e-250 && isAllowed(point));
}
