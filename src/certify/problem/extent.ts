// The two questions that are put to formulas on a region: how large are they, and do they stay within given limits?
// Every budget counts boxes and not seconds, so that the answers are the same on every machine.

import { toDouble } from "../../arithmetic/exact/double.js";
import type { Rational } from "../../arithmetic/exact/rational.js";
import { float64 } from "../../arithmetic/float64.js";
import { InputError } from "../../core/input-error.js";
import { compile } from "../../formula/evaluate.js";
import { binary, type Expression, literal } from "../../formula/expression.js";
import type { Labelled } from "../../formula/partials.js";
import { isZero } from "../../formula/simplify.js";
import { record } from "../../formula/tape.js";
import { coordinateNames } from "../../formula/vocabulary.js";
import { pointText } from "../../problems/data.js";
import type { Domain } from "../../problems/domain.js";
import { encloseMaximum, encloseMinimum } from "../search/range.js";

/** What is known of a quantity that a theorem needs bounded. */
export interface Extent {
  /** A value that it was seen to reach. */
  readonly seen: number;
  /** A rigorous bound on the side that the theorem needs, if one was found. */
  readonly bound?: number;
  /** Why it may have no bound at all. */
  readonly fault?: string;
}

/** A search for an extremum ends once its two ends agree to this share. */
export const RELATIVE_GAP = 1e-3;
/** A formula of more operations than this counts as several. */
const USUAL_LENGTH = 150;

/** How many boxes each of several formulas gets. The cost of a box grows like the square of the dimension. */
export const boxBudget = (dimension: number, formulaCount: number) => Math.ceil(600 / (formulaCount * dimension ** 2));

/** A search refuses a formula that may be undefined or unbounded. This is its reason; any other error is thrown on. */
function refusalReason(error: unknown): string {
  if (error instanceof InputError) return error.message.replace(/\.+$/, "");
  throw error;
}

/** Runs a search, and turns its refusal of the formula into the extent's `fault`. */
export function extentOrFault(search: () => Extent): Extent {
  try {
    return search();
  } catch (error) {
    return { seen: 0, fault: refusalReason(error) };
  }
}

/** The extent of the largest of several sizes. */
export function largestOf(extents: readonly Extent[]): Extent {
  const bound = extents.reduce((most, extent) => Math.max(most, extent.bound ?? Infinity), 0);
  return {
    seen: extents.reduce((most, { seen }) => Math.max(most, seen), 0),
    bound: Number.isFinite(bound) ? bound : undefined,
    fault: extents.find(({ fault }) => fault)?.fault,
  };
}

/** The supremum of each formula's absolute value. Formulas that are 0 are left out. */
export function suprema(formulas: readonly Labelled[], region: Domain): Extent[] {
  const nonZero = formulas.filter(({ formula }) => !isZero(formula));
  const names = coordinateNames(region.dimension);
  const lengths = nonZero.map(({ formula }) => record([formula], names).steps.length);
  const formulaCount = lengths.reduce((sum, length) => sum + Math.max(1, length / USUAL_LENGTH), 0);
  const maxBoxes = boxBudget(region.dimension, formulaCount);
  return nonZero.map(({ label, formula }) =>
    extentOrFault(() => {
      const options = { name: label, relative: RELATIVE_GAP, absolute: 0, maxBoxes };
      const top = encloseMaximum(formula, region, options);
      // A minimum that is small beside the maximum need not be found closely.
      const bottom = encloseMinimum(formula, region, { ...options, absolute: RELATIVE_GAP * Math.max(0, top.lower) });
      return { seen: Math.max(0, top.lower, -bottom.upper), bound: Math.max(top.upper, -bottom.lower) };
    }),
  );
}

export interface PlacedFormula extends Labelled {
  /** For a formula on a face of a box, whose coordinate has been put in already. */
  readonly face?: readonly [axis: number, end: number];
}

export interface Limits {
  readonly least: Rational;
  /** Absent if there is no upper limit. */
  readonly most?: Rational;
}

export interface Comparison {
  /** `holds` and `fails` rest on enclosures; `sampled` means that they did not close, and no point was found outside. */
  readonly status: "holds" | "sampled" | "fails";
  readonly detail?: string;
}

const asFormula = ({ num, den }: Rational) => binary("/", literal(num), literal(den));

/** The formulas that are positive exactly where `formula` breaks a limit. */
function excessesOf(formula: Expression, { least, most }: Limits): Expression[] {
  const shortfall = binary("-", asFormula(least), formula);
  return most ? [binary("-", formula, asFormula(most)), shortfall] : [shortfall];
}

type Sign = { kind: "never positive" } | { kind: "undecided" } | { kind: "positive"; point: readonly number[] };

function signOf(excess: Expression, region: Domain, name: string): Sign {
  // Plain intervals on one box decide most limits that are attained, which no subdivision can. So they go first.
  const budgets = [1, Math.min(200, Math.ceil(2000 / region.dimension ** 2))];
  for (const maxBoxes of budgets) {
    const { lower, upper, point } = encloseMaximum(excess, region, { relative: 0.5, absolute: 0, maxBoxes, name });
    if (upper <= 0) return { kind: "never positive" };
    if (lower > 0) return { kind: "positive", point };
  }
  return { kind: "undecided" };
}

function valueText({ label, formula, face }: PlacedFormula, point: readonly number[]): string {
  const value = compile(formula, float64, { variables: coordinateNames(point.length) })(point);
  const place = face ? point.with(...face) : point;
  return `${label} is about ${Number(value.toPrecision(6))} at x = ${pointText(place)}`;
}

/**
 * Whether each formula stays within the limits. It encloses formula - limit, and not the formula: so a limit that is
 * attained can hold even if it is a decimal such as 0.1, past which a bound in float64 would be rounded.
 */
export function compareWithLimits(formulas: readonly PlacedFormula[], region: Domain, limits: Limits): Comparison {
  const range = `[${toDouble(limits.least)}, ${limits.most ? toDouble(limits.most) : "inf"}]`;
  const undecided = new Set<string>();
  try {
    for (const placed of formulas) {
      for (const excess of excessesOf(placed.formula, limits)) {
        const sign = signOf(excess, region, placed.label);
        if (sign.kind === "positive") {
          return { status: "fails", detail: `${valueText(placed, sign.point)}, outside ${range}` };
        }
        if (sign.kind === "undecided") undecided.add(placed.label);
      }
    }
  } catch (error) {
    // A formula that may be unbounded supports no guarantee.
    return { status: "fails", detail: refusalReason(error) };
  }
  if (undecided.size === 0) return { status: "holds" };
  return { status: "sampled", detail: `enclosures did not confine ${[...undecided].join(", ")} to ${range}` };
}
