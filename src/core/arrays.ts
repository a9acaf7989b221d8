/** 0, ..., count - 1. */
export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

export function sumOf(values: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index];
  return sum;
}

export function l1Norm(vector: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < vector.length; index++) sum += Math.abs(vector[index]);
  return sum;
}

/** The largest absolute value: 0 if there are no values, and NaN if one is NaN. */
export function largestSize(values: ArrayLike<number>): number {
  let most = 0;
  for (let index = 0; index < values.length; index++) most = Math.max(most, Math.abs(values[index]));
  return most;
}

/** Interpolates linearly between order statistics, as NumPy and R do by default. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const place = share * (sorted.length - 1);
  const below = Math.floor(place);
  return place === below ? sorted[below] : sorted[below] + (place - below) * (sorted[below + 1] - sorted[below]);
}

export const median = (values: readonly number[]) => quantile(values, 0.5);

/** Each value is divided before it is added, so that the sum cannot overflow. */
export const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value / values.length, 0);
