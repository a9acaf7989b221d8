// The constants of a problem, enclosed. The plans, the planned run and the error terms all take them from here.

import { exactValue, toDouble } from "../../arithmetic/exact/double.js";
import { Rational } from "../../arithmetic/exact/rational.js";
import { largestSize } from "../../core/arrays.js";
import { partials } from "../../formula/partials.js";
import { isZero } from "../../formula/simplify.js";
import { conditionsOf, cutOf } from "../../problems/boundary.js";
import { onFaces, onSide, onSphere } from "../../problems/boundary-formulas.js";
import { boundaryData } from "../../problems/data.js";
import {
  type Bounds,
  type Box,
  boxesOf,
  boxWith,
  type Domain,
  sidesOfDomain,
  surface,
  unitCube,
  volume,
} from "../../problems/domain.js";
import { type EllipticProblem, isPlain, type PlainProblem } from "../../problems/problem.js";
import { samplePoints } from "../../problems/sampler.js";
import {
  type Comparison,
  compareWithLimits,
  type Extent,
  type Limits,
  largestOf,
  type PlacedFormula,
  suprema,
} from "./extent.js";
import { HIGHEST_ORDER, normsOnCube, type SobolevNorms } from "./norms.js";
import { leastReaction } from "./reaction.js";

const SPHERE_POINTS = 4096;

function boundaryFormulas({ boundary }: PlainProblem, box: Box): PlacedFormula[] {
  if (isZero(boundary.value)) return [];
  return onFaces(boundary.value, box).map(({ formula, face }) => ({ label: "g", formula, face }));
}

function boundarySize(problem: EllipticProblem): Extent {
  const { domain, boundary } = problem;
  if (domain.kind === "box" && isPlain(problem)) return largestOf(suprema(boundaryFormulas(problem, domain), domain));
  if (domain.kind !== "ball") {
    const sizes = cutOf(domain, boundary).pieces.flatMap((piece) =>
      suprema([{ label: "g", formula: onSide(piece.condition.value, piece) }], boxWith(piece.bounds)),
    );
    return largestOf(sizes);
  }
  const [{ value }] = conditionsOf(boundary);
  // A bound over the ball holds on its sphere, but a value or a pole inside says nothing.
  const { bound } = largestOf(suprema([{ label: "g", formula: onSphere(value, domain) }], domain));
  const points = samplePoints(domain, { interior: 0, boundary: SPHERE_POINTS }, 0).boundary;
  return { seen: largestSize(boundaryData(problem)(points)), bound };
}

const exactLength = ([low, high]: Bounds[number]) => exactValue(high).sub(exactValue(low));

function exactMeasure(bounds: Bounds): Rational {
  const lengths = bounds.filter(([low, high]) => low < high).map(exactLength);
  return lengths.reduce((product, length) => product.mul(length));
}

function exactSurface({ bounds }: Box): Rational {
  const content = exactMeasure(bounds);
  return bounds.reduce((sum, ends) => sum.add(content.div(exactLength(ends))), Rational.ZERO).mul(Rational.of(2));
}

export function measuresOf(domain: Domain): Record<"volume" | "surface", Extent> {
  if (domain.kind === "ball") {
    // The margin is far more than the rounding of a product of d terms.
    const widened = (value: number) => ({ seen: value * (1 - 1e-11), bound: value * (1 + 1e-11) });
    return { volume: widened(volume(domain)), surface: widened(surface(domain)) };
  }
  const total = (parts: readonly Bounds[]) => parts.map(exactMeasure).reduce((sum, measure) => sum.add(measure));
  const content = total(boxesOf(domain));
  const area = domain.kind === "box" ? exactSurface(domain) : total(sidesOfDomain(domain).map(({ bounds }) => bounds));
  const rounded = (value: Rational) => ({ seen: toDouble(value, "down"), bound: toDouble(value, "up") });
  return { volume: rounded(content), surface: rounded(area) };
}

const isAtMost = ({ bound }: Extent, limit: Rational) => bound !== undefined && exactValue(bound).compare(limit) <= 0;
const isAtLeast = ({ bound }: Extent, limit: Rational) => bound !== undefined && exactValue(bound).compare(limit) >= 0;

/** Whether formulas are at most `limit` in size. No further search is needed if their known `size` shows it. */
function compareSize(size: Extent, formulas: readonly PlacedFormula[], region: Domain, limit: Rational): Comparison {
  if (isAtMost(size, limit)) return { status: "holds" };
  return compareWithLimits(formulas, region, { least: limit.neg(), most: limit });
}

export class ProblemEnclosures {
  /** The suprema of |w|, |h| and |g|. */
  readonly sizes: Readonly<Record<"w" | "h" | "g", Extent>>;
  /** The largest of those three, which is B0. */
  readonly dataSize: Extent;
  /** The infimum of w, which is c0. Only a positive bound counts. */
  readonly leastReaction: Extent;
  private readonly normsByOrder = new Map<number, SobolevNorms>();

  constructor(private readonly problem: EllipticProblem) {
    const { w, h, domain } = problem;
    this.sizes = {
      w: largestOf(suprema([{ label: "w", formula: w }], domain)),
      h: largestOf(suprema([{ label: "h", formula: h }], domain)),
      g: boundarySize(problem),
    };
    this.dataSize = largestOf(Object.values(this.sizes));
    this.leastReaction = leastReaction(problem);
  }

  /** Those of `exact` over the whole unit cube, if the problem has it. */
  solutionNorms(order: number): SobolevNorms | undefined {
    const { exact, domain } = this.problem;
    if (!exact) return undefined;
    const norms = this.normsByOrder.get(order) ?? normsOnCube(exact, domain.dimension, order, "exact");
    this.normsByOrder.set(order, norms);
    return norms;
  }

  compareReaction(limits: Limits): Comparison {
    const { w, domain } = this.problem;
    const meetsUpperLimit = !limits.most || isAtMost(this.sizes.w, limits.most);
    if (meetsUpperLimit && isAtLeast(this.leastReaction, limits.least)) return { status: "holds" };
    return compareWithLimits([{ label: "w", formula: w }], domain, limits);
  }

  /** Whether |h| <= limit. */
  compareSource(limit: Rational): Comparison {
    const { h, domain } = this.problem;
    return compareSize(this.sizes.h, [{ label: "h", formula: h }], domain, limit);
  }

  /** Whether |g| <= limit. The domain must be a box. */
  compareBoundaryData(limit: Rational): Comparison {
    const { problem } = this;
    const { domain } = problem;
    if (domain.kind !== "box" || !isPlain(problem)) {
      throw new Error("boundary data are compared with a limit only on a box with one condition.");
    }
    return compareSize(this.sizes.g, boundaryFormulas(problem, domain), domain, limit);
  }

  /** Whether the derivatives of `exact`, if there is one, are at most `limit`. Those past HIGHEST_ORDER are left out. */
  compareDerivatives(order: number, limit: Rational): Comparison | undefined {
    const { exact, domain } = this.problem;
    const norms = this.solutionNorms(order);
    if (!exact || !norms) return undefined;
    const derivatives = partials(exact, domain.dimension, Math.min(order, HIGHEST_ORDER));
    return compareSize(norms.sup, derivatives, unitCube(domain.dimension), limit);
  }
}
