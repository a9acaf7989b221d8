import { exactValue, toDouble } from "../../arithmetic/exact/double.js";
import { Rational } from "../../arithmetic/exact/rational.js";
import { above } from "../../arithmetic/taylor/outward.js";
import { largestSize, sumOf } from "../../core/arrays.js";
import { InputError } from "../../core/input-error.js";
import { randomStream } from "../../core/random.js";
import { compileBatch } from "../../formula/batch.js";
import type { Expression } from "../../formula/expression.js";
import { type Labelled, partials } from "../../formula/partials.js";
import { isZero } from "../../formula/simplify.js";
import { record } from "../../formula/tape.js";
import { coordinateNames } from "../../formula/vocabulary.js";
import { onFaces, onSphere } from "../../problems/boundary-formulas.js";
import { boundaryData } from "../../problems/data.js";
import { type Domain, surface, unitCube, volume } from "../../problems/domain.js";
import type { EllipticProblem } from "../../problems/problem.js";
import { integrate, sobolInterior } from "../../problems/quadrature.js";
import { samplePoints } from "../../problems/sampler.js";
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

/** The budget counts boxes and not seconds, so that a plan is the same on every machine. */
const boxesFor = (dimension: number, formulas: number) => Math.ceil(600 / (formulas * dimension ** 2));
/** A formula of more operations than this counts as several. */
const USUAL_LENGTH = 150;
const PATIENT_BOXES = 4000;
const GAP = 1e-3;
const POINTS = 4096;
const MOST_PARTIALS = 1000;
const HIGHEST_ORDER = 10;

function unlessUnbounded(find: () => Extent): Extent {
  try {
    return find();
  } catch (error) {
    if (error instanceof InputError) return { seen: 0, fault: error.message.replace(/\.+$/, "") };
    throw error;
  }
}

const combined = (bounds: readonly (number | undefined)[], combine: (a: number, b: number) => number) => {
  const bound = bounds.reduce<number>((sum, entry) => combine(sum, entry ?? Infinity), 0);
  return Number.isFinite(bound) ? bound : undefined;
};

export function largestOf(extents: readonly Extent[]): Extent {
  return {
    seen: extents.reduce((most, { seen }) => Math.max(most, seen), 0),
    bound: combined(
      extents.map(({ bound }) => bound),
      Math.max,
    ),
    fault: extents.find(({ fault }) => fault)?.fault,
  };
}

/** The supremum of each formula's absolute value. */
function suprema(subjects: readonly Labelled[], region: Domain): Extent[] {
  const varying = subjects.filter(({ formula }) => !isZero(formula));
  const names = coordinateNames(region.dimension);
  const lengths = varying.map(({ formula }) => record([formula], names).steps.length);
  const weight = lengths.reduce((sum, length) => sum + Math.max(1, length / USUAL_LENGTH), 0);
  const maxBoxes = boxesFor(region.dimension, weight);
  return varying.map(({ label, formula }) =>
    unlessUnbounded(() => {
      const options = { name: label, relative: GAP, absolute: 0, maxBoxes };
      const top = encloseMaximum(formula, region, options);
      // The far side need only be shown to be the smaller.
      const bottom = encloseMinimum(formula, region, { ...options, absolute: GAP * Math.max(0, top.lower) });
      return { seen: Math.max(0, top.lower, -bottom.upper), bound: Math.max(top.upper, -bottom.lower) };
    }),
  );
}

function boundarySize(problem: EllipticProblem): Extent {
  const { domain, boundary } = problem;
  const label = "g";
  if (domain.kind === "box") {
    const faces = isZero(boundary.value) ? [] : onFaces(boundary.value, domain);
    return largestOf(
      suprema(
        faces.map(({ formula }) => ({ label, formula })),
        domain,
      ),
    );
  }
  // A bound over the ball holds on its sphere, but a value or a pole inside says nothing.
  const { bound } = largestOf(suprema([{ label, formula: onSphere(boundary.value, domain) }], domain));
  const values = boundaryData(problem)(samplePoints(domain, { interior: 0, boundary: POINTS }, 0).boundary);
  return { seen: largestSize(values), bound };
}

/** The suprema of |w|, |h| and |g|. */
export function dataSizes(problem: EllipticProblem): Record<"w" | "h" | "g", Extent> {
  const [w, h] = (["w", "h"] as const).map((label) =>
    largestOf(suprema([{ label, formula: problem[label] }], problem.domain)),
  );
  return { w, h, g: boundarySize(problem) };
}

/** The infimum of w. Only a positive bound counts. */
export function leastReaction({ w, domain }: EllipticProblem): Extent {
  return unlessUnbounded(() => {
    const within = (maxBoxes: number) => encloseMinimum(w, domain, { name: "w", relative: GAP, absolute: 0, maxBoxes });
    const quick = within(boxesFor(domain.dimension, 1));
    const { lower, upper } =
      quick.lower > 0 || quick.upper <= 0 ? quick : within(Math.ceil(PATIENT_BOXES / domain.dimension ** 2));
    if (upper <= 0) return { seen: upper, fault: `w falls to ${Number(upper.toPrecision(6))}` };
    return { seen: upper, bound: lower > 0 ? lower : undefined };
  });
}

export function measuresOf(domain: Domain): Record<"volume" | "surface", Extent> {
  if (domain.kind === "ball") {
    // Far more than the rounding of a product of d terms.
    const around = (value: number) => ({ seen: value * (1 - 1e-11), bound: value * (1 + 1e-11) });
    return { volume: around(volume(domain)), surface: around(surface(domain)) };
  }
  const sides = domain.bounds.map(([low, high]) => exactValue(high).sub(exactValue(low)));
  const whole = sides.reduce((product, side) => product.mul(side));
  const area = sides.reduce((sum, side) => sum.add(whole.div(side)), Rational.ZERO).mul(Rational.of(2));
  const around = (value: Rational) => ({ seen: toDouble(value, "down"), bound: toDouble(value, "up") });
  return { volume: around(whole), surface: around(area) };
}

function hasFewPartials(dimension: number, order: number): boolean {
  let count = 1;
  for (let k = 1; k <= order; k++) count *= (dimension + k) / k;
  return order <= HIGHEST_ORDER && count <= MOST_PARTIALS;
}

/** The norms of a formula over the unit cube, in W^{n,inf} and in H^n. */
export function normsOnCube(u: Expression, dimension: number, order: number): Record<"sup" | "H", Extent> {
  const unknown = (fault: string) => ({ sup: { seen: 0, fault }, H: { seen: 0, fault } });
  if (!hasFewPartials(dimension, order)) {
    return unknown(`exact is differentiated to order ${HIGHEST_ORDER} and ${MOST_PARTIALS} derivatives at most`);
  }
  const cube = unitCube(dimension);
  const derivatives = partials(u, dimension, order).filter(({ formula }) => !isZero(formula));
  const sizes = suprema(derivatives, cube);
  const sup = largestOf(sizes);
  if (sup.fault) return unknown(sup.fault);
  const rule = sobolInterior(cube, POINTS, randomStream(0, "norm points"));
  const formulas = derivatives.map(({ formula }) => formula);
  const columns = formulas.length > 0 ? compileBatch(formulas, coordinateNames(dimension))(rule.points) : [];
  const squares = columns.map((column) =>
    integrate(
      rule,
      column.map((value) => value ** 2),
    ),
  );
  const seen = Math.sqrt(sumOf(squares));
  if (!Number.isFinite(seen)) return unknown("the derivatives of exact are not finite in float64");
  // The cube has volume 1, so each L2 norm is at most the supremum.
  const bound = combined(
    sizes.map(({ bound }) => bound),
    (norm, entry) => (norm === 0 ? entry : above(Math.sqrt(above(above(norm * norm) + above(entry * entry))))),
  );
  return { sup, H: { seen, bound } };
}
