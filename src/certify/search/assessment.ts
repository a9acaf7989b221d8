import { toDouble } from "../../arithmetic/exact/double.js";
import { LARGEST_VALUE, tooLarge } from "../../arithmetic/taylor/coefficients.js";
import type { TaylorModel } from "../../arithmetic/taylor/model.js";
import type { NaturalRange } from "../../arithmetic/taylor/natural-range.js";
import { above, below, up } from "../../arithmetic/taylor/outward.js";
import type { Side, TaylorArithmetic } from "../../arithmetic/taylor/taylor-arithmetic.js";
import { maximumOf, type Polynomial } from "./polynomial-maximum.js";

/** What is maximised: the function itself, or the largest size among it and its partial derivatives. */
export type ObjectiveKind = "value" | "norm";

/** What one Taylor model says of the objective on its box. */
interface Assessment {
  /** It leaves out parts that cannot exceed a known lower bound. */
  readonly upper: number;
  /** The objective is at least this at the local coordinates `t`, in the value (part 0) or a partial derivative. */
  readonly lower: number;
  readonly t: readonly number[];
  readonly part: number;
  /** The share of `upper` that is the remainder's. */
  readonly remainder: number;
  /** The axis to split, or PRECISION. */
  readonly remedy: number;
}

interface Scrutiny {
  readonly objective: ObjectiveKind;
  /** The local coordinates that count. */
  readonly region: readonly NaturalRange[];
  /** The upper bound that would be good enough, given a lower bound. */
  readonly enough: (lower: number) => number;
  readonly lower: number;
  readonly mostParts: number;
}

/** The model's polynomial, then its derivatives in x. */
function partsOf(
  arithmetic: TaylorArithmetic,
  model: TaylorModel,
  sides: readonly Side[],
  objective: ObjectiveKind,
): Polynomial[] {
  const { ids, values } = model.polynomial;
  const coefficients = ids.map((_, n) => arithmetic.format.toNumber(values, n));
  const monomials = ids.map((id) => arithmetic.monomials.factors[id]);
  if (objective === "value") return [{ coefficients, monomials }];
  const scales = sides.map(({ radius }) => toDouble(radius.inverse()));
  const partials = sides.map(() => ({ coefficients: [] as number[], monomials: [] as number[][] }));
  for (const [term, factors] of monomials.entries()) {
    for (let n = 0; n < factors.length; n += 2) {
      const [axis, exponent] = [factors[n], factors[n + 1]];
      partials[axis].coefficients.push(coefficients[term] * (exponent * scales[axis]));
      partials[axis].monomials.push(exponent > 1 ? factors.with(n + 1, exponent - 1) : factors.toSpliced(n, 2));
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

export function assess(
  arithmetic: TaylorArithmetic,
  model: TaylorModel,
  sides: readonly Side[],
  scrutiny: Scrutiny,
): Assessment {
  const { objective, region, enough, mostParts } = scrutiny;
  const whole = arithmetic.remainderOf(model);
  const candidates = partsOf(arithmetic, model, sides, objective).flatMap((polynomial, part) => {
    const remainder = part === 0 ? whole.size : whole.slope;
    const opposite = () => ({ ...polynomial, coefficients: polynomial.coefficients.map((c) => -c) });
    return (objective === "norm" ? [polynomial, opposite()] : [polynomial]).map((signed) => ({
      polynomial: signed,
      part,
      remainder,
      crude: above(crudeMaximum(signed) + remainder),
    }));
  });
  if (candidates.some(({ crude }) => !(crude < LARGEST_VALUE))) throw tooLarge();
  let witness = { lower: -Infinity, t: region.map(([low]) => low) as readonly number[], part: 0 };
  let top = { upper: -Infinity, remainder: 0, slack: 0 };
  for (const { polynomial, part, remainder, crude } of candidates.sort((a, b) => b.crude - a.crude)) {
    const known = Math.max(scrutiny.lower, witness.lower);
    if (crude <= Math.max(known, top.upper) && witness.lower > -Infinity) break;
    const wanted = enough(known) - known;
    const scale = Math.max(Math.abs(known), Math.abs(crude) * 1e-3);
    const effort = {
      enough: Math.max(known + wanted / 2, top.upper) - remainder || 0,
      gap: remainder / 2,
      share: Math.min(0.01, (enough(scale) - scale) / scale / 4 || 0.01),
      mostParts,
    };
    const maximum = maximumOf(polynomial, region, effort);
    const lower = below(maximum.lower - remainder);
    const upper = Math.min(crude, above(maximum.upper + remainder));
    if (lower > witness.lower) witness = { lower, t: maximum.point, part };
    if (upper > top.upper) top = { upper, remainder, slack: maximum.upper - maximum.lower };
  }
  const remedy = 2 * top.remainder >= top.slack ? whole.cause : arithmetic.busiestAxis(model.polynomial);
  return { upper: top.upper, ...witness, remainder: top.remainder, remedy };
}
