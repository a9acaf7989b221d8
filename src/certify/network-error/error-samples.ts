// Samples of a network's error, for drawing it. They bound nothing.
import { exactValue, toDouble } from "../../arithmetic/exact/double.js";
import { bitLength } from "../../arithmetic/exact/integers.js";
import { Rational } from "../../arithmetic/exact/rational.js";
import { DomainError, Undecided } from "../../arithmetic/faults.js";
import { intervals } from "../../arithmetic/intervals/interval-arithmetic.js";
import { gradient } from "../../formula/derivative.js";
import { compileAll } from "../../formula/evaluate.js";
import type { Expression } from "../../formula/expression.js";
import { coordinateNames } from "../../formula/vocabulary.js";
import type { Circuit } from "../../network/circuit.js";
import { refiningEvaluator } from "../../network/evaluation/fixed-balls.js";

/** Digits for the target's own size and cancellation. */
const SPARE_DIGITS = 20;

/** network - target and its partial derivatives at a point, each to about `resolution`. NaN where one has no value. */
export function errorSampler(circuit: Circuit, target: Expression, resolution: number) {
  const { num, den } = exactValue(resolution);
  const fineBits = Math.max(0, bitLength(den) - bitLength(num)) + 2;
  const digits = Math.ceil(0.302 * fineBits) + SPARE_DIGITS;
  const arithmetic = intervals(digits);
  const variables = coordinateNames(circuit.dimension);
  const targetAt = compileAll([target, ...gradient(target, variables)], arithmetic, { variables });
  const refine = refiningEvaluator(circuit, fineBits + 32, digits);
  return (point: readonly number[]): number[] => {
    const ofNetwork = refine(point, (balls, bits) => {
      const isResolved = balls.every(({ radius }) => bitLength(radius) + fineBits <= bits);
      if (!isResolved) return undefined;
      return balls.map(({ middle }) => arithmetic.fromRational(Rational.of(middle, 1n << BigInt(bits))));
    });
    try {
      const ofTarget = targetAt(point.map((x) => arithmetic.fromNumber(x)));
      return ofTarget.map((component, n) => arithmetic.sub(ofNetwork[n], component).lo.toNumber());
    } catch (fault) {
      if (fault instanceof Undecided || fault instanceof DomainError) return ofNetwork.map(() => Number.NaN);
      throw fault;
    }
  };
}

/** The ends of a side as doubles that lie within it. */
export const innerEnds = ([low, high]: readonly [Rational, Rational]): [number, number] => [
  toDouble(low, "up"),
  toDouble(high, "down"),
];
