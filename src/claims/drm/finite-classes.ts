// Rademacher complexities and covering numbers of tiny classes, computed exactly by listing every case.
import { largestSize } from "../../core/arrays.js";
import type { Calculator, Scalar, Value } from "../engine/calculator.js";
import { range } from "../engine/grid.js";

/** Functions on a few equally likely points, each given by its values there. Expectations over it are finite sums. */
type FiniteClass<T> = readonly (readonly Value<T>[])[];

/** Every sequence of `length` items. */
export function sequences<Item>(items: readonly Item[], length: number): Item[][] {
  if (length === 0) return [[]];
  return sequences(items, length - 1).flatMap((start) => items.map((item) => [...start, item]));
}

export function meanOf<T extends Scalar>(terms: readonly Value<T>[], at: Calculator<T>): T {
  return at.arithmetic.div(at.sum(terms), at.of(terms.length));
}

/** The mean of a function's values at the sampled points. */
export function sampleMean<T extends Scalar>(values: readonly T[], sample: readonly number[], at: Calculator<T>): T {
  const drawn = sample.map((index) => values[index]);
  return meanOf(drawn, at);
}

/** E sup over the class of (1/N) sum of sign_k f(X_k), from every draw of the N points and signs (Definition 4). */
export function complexity<T extends Scalar>(functions: FiniteClass<T>, N: number, at: Calculator<T>): T {
  // Each point is listed twice, once with each sign, so that one index draws both.
  const signed = functions.map((values) => values.flatMap((value) => [at.of(value), at.arithmetic.neg(at.of(value))]));
  const suprema = sequences(range(0, signed[0].length - 1), N).map((sample) =>
    at.max(signed.map((values) => at.sum(sample.map((index) => values[index])))),
  );
  return at.arithmetic.div(meanOf(suprema, at), at.of(N));
}

/** The same with the sum in absolute value. */
export function absoluteComplexity<T extends Scalar>(functions: FiniteClass<T>, N: number, at: Calculator<T>): T {
  const negated = functions.map((values) => values.map((value) => at.arithmetic.neg(at.of(value))));
  return complexity([...functions, ...negated], N, at);
}

/** E |mean of N signs|, which is the absolute complexity of the constant 1 (de Moivre's mean deviation). */
export function meanSignSize<T extends Scalar>(N: number, at: Calculator<T>): T {
  return at.formula("binomial(N - 1, floor((N - 1)/2))/2^(N - 1)", { N });
}

/** The fewest of the points that leave none farther than `radius`, by trying every subset. */
export function coveringNumber<Point>(
  points: readonly Point[],
  distance: (a: Point, b: Point) => number,
  radius: number,
) {
  const covers = sequences([false, true], points.length)
    .map((chosen) => points.filter((_, index) => chosen[index]))
    .filter((centres) => points.every((point) => centres.some((centre) => distance(point, centre) <= radius)));
  return Math.min(...covers.map((centres) => centres.length));
}

export const supDistance = (a: readonly number[], b: readonly number[]) =>
  largestSize(a.map((value, point) => value - b[point]));
