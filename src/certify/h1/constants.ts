// The trace, Friedrichs and Poincare constants of boxes and balls, each on the side that keeps the majorant a bound.
import { type Ball, type Box, halfSides, volume } from "../../problems/domain.js";
import type { Constants, MeanFreeConstants } from "./inequality.js";

/** Pushes a constant to its safe side by more than float64 can have moved it. */
const DOWNWARD = 1 - 1e-12;
const BISECTIONS = 100;
const FRACTION_TERMS = 200;

/** A number in [0, high] that passes, as large as bisection finds. The test must pass below any number that passes. */
function largestPassing(high: number, passes: (x: number) => boolean): number {
  let below = 0;
  let above = high;
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (below + above) / 2;
    if (passes(middle)) below = middle;
    else above = middle;
  }
  return below;
}

/** Solves k_i tanh(k_i L_i / 2) = lambda with the sum of k_i^2 at most c. */
function boxTrace(halves: readonly number[], reaction: number): number {
  const root = Math.sqrt(reaction);
  // Equal sides have equal k, which is then found once.
  const sides = [...new Set(halves)].map((half) => ({ half, count: halves.filter((other) => other === half).length }));
  const rate = (half: number, trace: number) => largestPassing(2 * root, (k) => k * Math.tanh(k * half) <= trace);
  const squaredRates = (trace: number) =>
    sides.reduce((sum, { half, count }) => sum + count * rate(half, trace) ** 2, 0);
  return largestPassing(root * Math.tanh(root * Math.min(...halves)), (trace) => squaredRates(trace) <= reaction);
}

/** k I_{d/2}(k R) / I_{d/2-1}(k R) by its continued fraction, cut after an even number of terms, which errs downward. */
function ballTrace(dimension: number, radius: number, reaction: number): number {
  const argument = Math.sqrt(reaction) * radius;
  let ratio = 0;
  for (let term = FRACTION_TERMS - 1; term >= 0; term--) ratio = argument / (dimension + 2 * term + argument * ratio);
  // The fraction needs more terms for a large argument. There the root of x^2 + (d/R) x = c is as good.
  const slope = dimension / radius;
  return Math.max(Math.sqrt(reaction) * ratio, (2 * reaction) / (slope + Math.sqrt(slope ** 2 + 4 * reaction)));
}

/** A lambda with lambda |v|^2 on the boundary <= |grad v|^2 + c |v|^2 for all v in H^1, where c = `reaction` > 0. */
export function traceConstant(domain: Box | Ball, reaction: number): number {
  if (domain.kind === "box") return DOWNWARD * boxTrace(halfSides(domain), reaction);
  return DOWNWARD * ballTrace(domain.dimension, domain.radius, reaction);
}

/** Rests on the first non-zero Neumann eigenvalue: exact on a box, and Payne and Weinberger's bound on a ball. */
export function meanFreeConstants(domain: Box | Ball, { lower, upper }: Constants["reaction"]): MeanFreeConstants {
  const poincare = DOWNWARD * (Math.PI / 2 / Math.max(...halfSides(domain))) ** 2;
  const share = upper / (upper + poincare);
  // Any larger reaction is valid here, and the best is near the one at which the divisor reaches 2.
  const raised = lower + lower / share;
  const trace = traceConstant(domain, raised) / 2;
  return { share, trace, mass: DOWNWARD * lower * volume(domain) };
}

/** A mu with mu |v|^2 <= |grad v|^2 for all v that vanish on the boundary. */
export function friedrichsConstant(domain: Box | Ball): number {
  if (domain.kind === "box")
    return DOWNWARD * halfSides(domain).reduce((sum, half) => sum + (Math.PI / 2 / half) ** 2, 0);
  // Rayleigh's sum of j^-8 over the zeros j of the Bessel function J_n exceeds the first zero's term.
  const n = domain.dimension / 2 - 1;
  const sum = (5 * n + 11) / (256 * (n + 1) ** 4 * (n + 2) ** 2 * (n + 3) * (n + 4));
  return (DOWNWARD * sum ** -0.25) / domain.radius ** 2;
}
