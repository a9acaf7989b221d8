// What the catalogue's bounds promise of a construction, and the directed rounding in which that is stated.
import { Rational } from "../arithmetic/exact/rational.js";
import { readRational } from "../arithmetic/exact/read-real.js";
import { intervals } from "../arithmetic/intervals/interval-arithmetic.js";
import { directedDecimal, quantity } from "../arithmetic/reals/quantity.js";
import { settle } from "../arithmetic/reals/settle.js";
import { BEST_CENTRE } from "../bounds/drm/gates.js";
import type { Bound } from "../bounds/engine/definition.js";
import { boundReals, boundValues, computeBound } from "../bounds/engine/evaluate.js";
import { evaluate } from "../formula/evaluate.js";
import { parseFormula } from "../formula/parse.js";
import type { AnalyticBound } from "./blueprint.js";

/** Significant digits of the sizes and bounds in a result. */
export const SHOWN_DIGITS = 6;
/** Steps are rounded down, which keeps their bounds; with so many digits, the weights rise by nothing visible. */
const STEP_DIGITS = 18;
const GUARD_DIGITS = 8;

export type Inputs = Readonly<Record<string, string>>;

export const exact = (text: string) => readRational("a bound", text);

export function rounded(value: Rational, direction: "up" | "down", digits = SHOWN_DIGITS): string {
  return settle(digits, (real) => directedDecimal(real, real.fromRational(value), direction));
}

export const quantityOf = (value: Rational) => settle(SHOWN_DIGITS, (real) => quantity(real, real.fromRational(value)));

/** One value of a catalogued bound, whose assumptions are checked. */
export function boundValue(bound: Bound, inputs: Inputs, name: string, direction: "up" | "down"): Rational {
  const options = { outputs: [name] };
  return exact(
    settle(STEP_DIGITS, (real) => directedDecimal(real, boundReals(bound, real, inputs, options)[name], direction)),
  );
}

/** The gates' error for which a bound that is linear in it equals `error`. */
export function gateErrorFor(bound: Bound, inputs: Inputs, error: Rational): string {
  const factor = settle(STEP_DIGITS, (real) => {
    const values = Object.entries({ ...inputs, eps: "1" }).map(([name, text]) => [name, real.read(name, text)]);
    return directedDecimal(real, boundValues(bound, real, Object.fromEntries(values), ["error"]).error, "up");
  });
  return rounded(error.div(exact(factor)), "down");
}

export function analyticBound(value: Rational, bound: Bound, inputs: Inputs): AnalyticBound {
  const { standing } = computeBound(bound, inputs, { digits: SHOWN_DIGITS });
  return { value: rounded(value, "up"), standing, source: bound.source, entries: [{ id: bound.id, inputs }] };
}

/**
 * A relative change u in each weight moves a tree of gates by about u B^(3/2), where B is the largest weight: 1/h in
 * one layer, times 1/h^2 in the next. That is held against `error`, or against 1/B if that is smaller.
 */
export function digitsFor(largestWeight: Rational, error: Rational): number {
  const log10 = (value: Rational) => Number(quantityOf(value).log10);
  const size = Math.max(0, log10(largestWeight));
  return Math.ceil(1.5 * size + Math.max(size, -log10(error))) + GUARD_DIGITS + SHOWN_DIGITS;
}

/** atanh(1/sqrt(3)), where tanh''' vanishes. */
export function bestCentre(digits: number): Rational {
  return exact(evaluate(parseFormula(BEST_CENTRE), intervals(digits), {}).lo.toString());
}

/** The lemmas ask for an error below 1, and Lemma 5's sharp form for one below 0.65. */
export const withinLemmas = (eps: Rational) => eps.min(Rational.of(1, 2));
