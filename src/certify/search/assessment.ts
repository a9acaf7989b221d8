// Bounds the objective on one box from its Taylor model, and says how to narrow that bound.
import { toDouble } from "../../arithmetic/exact/double.js";
import type { TaylorAlgebra } from "../../arithmetic/taylor/algebra.js";
import { LARGEST_VALUE, tooLarge } from "../../arithmetic/taylor/coefficients.js";
import type { ModelExtent, TaylorModel } from "../../arithmetic/taylor/model.js";
import type { NaturalRange } from "../../arithmetic/taylor/natural-range.js";
import { above, below, up } from "../../arithmetic/taylor/outward.js";
import type { Side } from "../../arithmetic/taylor/taylor-arithmetic.js";
import { type Effort, maximumOf, type Polynomial } from "./polynomial-maximum.js";

/** What is maximised: the function itself, its size, or the largest size among it and its partial derivatives. */
export type ObjectiveKind = "value" | "size" | "norm";

/** What one Taylor model says of the objective on its box. */
interface Assessment {
  /** It leaves out components that cannot exceed a known lower bound. */
  readonly upper: number;
  /** The objective is at least this at the local coordinates `t`, in the given component. */
  readonly lower: number;
  readonly t: readonly number[];
  /** 0 for the value, and i for the partial derivative in x_i. */
  readonly component: number;
  /** The share of `upper` that is the remainder's. */
  readonly remainder: number;
  /** The axis to split, or PRECISION. */
  readonly remedy: number;
}

interface SearchSettings {
  readonly objective: ObjectiveKind;
  /** The local coordinates that count. */
  readonly region: readonly NaturalRange[];
  /** The upper bound that would end the search, given a lower bound. */
  readonly sufficientUpper: (lower: number) => number;
  /** The best lower bound so far. */
  readonly lower: number;
  /** Into how many pieces the region may be cut to maximise one polynomial. */
  readonly mostPieces: number;
}

/** One of the polynomials among which the objective is the largest. */
interface Candidate {
  readonly polynomial: Polynomial;
  readonly component: number;
  readonly remainder: number;
  /** A quick upper bound, remainder included. */
  readonly crudeUpper: number;
}

/** A monomial with the exponent of its factor at index `n` reduced by one. */
function lowered(factors: readonly number[], n: number): number[] {
  const result = factors.slice();
  if (result[n + 1] > 1) result[n + 1]--;
  else result.splice(n, 2);
  return result;
}

/** The model's polynomial, then its derivatives in x. */
function componentsOf(
  algebra: TaylorAlgebra,
  model: TaylorModel,
  sides: readonly Side[],
  objective: ObjectiveKind,
): Polynomial[] {
  const { ids, values } = model.polynomial;
  const coefficients = ids.map((_, n) => algebra.format.toNumber(values, n));
  const monomials = ids.map((id) => algebra.monomials.factors[id]);
  if (objective !== "norm") return [{ coefficients, monomials }];
  const scales = sides.map(({ radius }) => toDouble(radius.inverse()));
  const partials = sides.map(() => ({ coefficients: [] as number[], monomials: [] as number[][] }));
  for (const [term, factors] of monomials.entries()) {
    for (let n = 0; n < factors.length; n += 2) {
      const axis = factors[n];
      const exponent = factors[n + 1];
      partials[axis].coefficients.push(coefficients[term] * (exponent * scales[axis]));
      partials[axis].monomials.push(lowered(factors, n));
    }
  }
  return [{ coefficients, monomials }, ...partials];
}

/** The constant plus the sizes of the other coefficients. */
function crudeMaximum({ coefficients, monomials }: Polynomial): number {
  const constant = coefficients[monomials.findIndex((factors) => factors.length === 0)] ?? 0;
  const others = coefficients.reduce((sum, c, term) => (monomials[term].length > 0 ? sum + Math.abs(c) : sum), 0);
  return above(above(above(constant)) + up(others));
}

function negated({ coefficients, monomials }: Polynomial): Polynomial {
  return { coefficients: coefficients.map((c) => -c), monomials };
}

/** The most promising first. For a size or a norm, each component counts with both signs. */
function candidatesOf(components: readonly Polynomial[], extent: ModelExtent, objective: ObjectiveKind): Candidate[] {
  const candidates: Candidate[] = [];
  for (const [component, unsigned] of components.entries()) {
    const remainder = component === 0 ? extent.size : extent.slope;
    for (const polynomial of objective === "value" ? [unsigned] : [unsigned, negated(unsigned)]) {
      const crudeUpper = above(crudeMaximum(polynomial) + remainder);
      if (!(crudeUpper < LARGEST_VALUE)) throw tooLarge();
      candidates.push({ polynomial, component, remainder, crudeUpper });
    }
  }
  return candidates.sort((a, b) => b.crudeUpper - a.crudeUpper);
}

/** How closely a candidate is worth maximising, given the bounds so far. This steers the work; no bound rests on it. */
function effortFor(candidate: Candidate, lower: number, upper: number, settings: SearchSettings): Effort {
  const { sufficientUpper, mostPieces } = settings;
  const { remainder, crudeUpper } = candidate;
  const allowedGap = sufficientUpper(lower) - lower;
  const scale = Math.max(Math.abs(lower), Math.abs(crudeUpper) * 1e-3);
  const allowedRelativeGap = (sufficientUpper(scale) - scale) / scale;
  const sufficientTotal = Math.max(lower + allowedGap / 2, upper);
  // Until there is a lower bound these are NaN, and the values after || apply.
  return {
    sufficientUpper: sufficientTotal - remainder || 0,
    absoluteGap: remainder / 2,
    relativeGap: Math.min(0.01, allowedRelativeGap / 4 || 0.01),
    mostPieces,
  };
}

export function assess(
  algebra: TaylorAlgebra,
  model: TaylorModel,
  sides: readonly Side[],
  settings: SearchSettings,
): Assessment {
  const { objective, region } = settings;
  const modelRemainder = algebra.remainderOf(model);
  const components = componentsOf(algebra, model, sides, objective);
  let witness = { lower: -Infinity, t: region.map(([low]) => low) as readonly number[], component: 0 };
  let highest = { upper: -Infinity, remainder: 0, polynomialGap: 0 };
  for (const candidate of candidatesOf(components, modelRemainder, objective)) {
    const { polynomial, component, remainder, crudeUpper } = candidate;
    const bestLower = Math.max(settings.lower, witness.lower);
    const cannotMatter = crudeUpper <= Math.max(bestLower, highest.upper);
    if (cannotMatter && witness.lower > -Infinity) break;
    const maximum = maximumOf(polynomial, region, effortFor(candidate, bestLower, highest.upper, settings));
    const lower = below(maximum.lower - remainder);
    const upper = Math.min(crudeUpper, above(maximum.upper + remainder));
    if (lower > witness.lower) witness = { lower, t: maximum.point, component };
    if (upper > highest.upper) highest = { upper, remainder, polynomialGap: maximum.upper - maximum.lower };
  }
  const remainderDominates = 2 * highest.remainder >= highest.polynomialGap;
  const remedy = remainderDominates ? modelRemainder.cause : algebra.mostVaryingAxis(model.polynomial);
  return { ...witness, upper: highest.upper, remainder: highest.remainder, remedy };
}
