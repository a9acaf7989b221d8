// Finds a first tolerance for something whose size is not known. Samples would miss a spike, so it comes from above.

/** Below this, allowances for underflow outweigh everything else. */
export const LEAST_TOLERANCE = 1e-80;

const FIRST_TOLERANCE = 1e30;
const ROUGH_SHARE = 0.01;
const LARGEST_STEP = 300;

interface Attempt<Result> {
  readonly result: Result;
  readonly error: number;
  readonly size: number;
}

/** Lowers the tolerance until the error is a small share of the size, or until the tolerance is missed. */
export function roughlyResolved<Result>(attempt: (tolerance: number) => Attempt<Result>): Result {
  let tolerance = FIRST_TOLERANCE;
  for (;;) {
    const { result, error, size } = attempt(tolerance);
    if (!(error <= tolerance) || error <= Math.max(ROUGH_SHARE * size, LEAST_TOLERANCE)) return result;
    tolerance = Math.max((ROUGH_SHARE * size) / 2, error / LARGEST_STEP);
  }
}
