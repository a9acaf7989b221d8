// The one rule for trusting a sampled figure: rigorous ranges of the formulas, of their parts and of the slopes of
// both must be near what the samples saw. Then no spike, layer or far corner holds much that the samples missed.
import { largestSize } from "../../core/arrays.js";
import { quote } from "../../core/input-error.js";
import { type Expression, variablesOf } from "../../formula/expression.js";
import { toText } from "../../formula/text.js";
import { normalNames } from "../../formula/vocabulary.js";
import { conditionsOf, cutOf } from "../../problems/boundary.js";
import { onSphere } from "../../problems/boundary-formulas.js";
import { boundarySubset, rowsByCondition } from "../../problems/data.js";
import { boundingBox, boxesOf, type Domain, normalOf } from "../../problems/domain.js";
import { type EllipticProblem, type Problem, typedConditions } from "../../problems/problem.js";
import { type SamplePoints, samplePoints } from "../../problems/sampler.js";
import { hasOwnShape, type Part, partsOf } from "./formula-parts.js";
import { type Excess, type Region, SizeSearch, type Sizes } from "./size-search.js";

const DEFAULT_POINTS = 4096;
/** Sampled sizes below this share of the problem's own are rounding. */
const VANISHING_SHARE = 1e-9;

/** A formula of the problem, where it holds, and the samples there. */
interface Datum {
  readonly key: string;
  readonly text: () => string;
  readonly formula: Expression;
  readonly region: Region;
  /** It has the units of u over a length to this power. Absent for a coefficient. */
  readonly order?: number;
}

/** How many times the sampled size a range may be. Samples of a sum of d terms see about 1 / sqrt(d) of its range. */
const nearness = (dimension: number) => Math.max(4, 2 * Math.sqrt(dimension));

function interiorOf(domain: Domain, points: Float64Array): Region {
  const boxes = domain.kind === "ball" ? [boundingBox(domain)] : boxesOf(domain);
  return { domain, cells: boxes, points };
}

function textOf(typed: unknown, formula: Expression): () => string {
  return () => (typed === undefined ? toText(formula) : String(typed));
}

function boundaryDataOf(problem: EllipticProblem, samples: SamplePoints): Datum[] {
  const { domain, boundary } = problem;
  // The two ends of an interval are summed exactly.
  if (domain.dimension === 1) return [];
  const rows = rowsByCondition(problem, samples.boundary);
  const typed = typedConditions(problem.source);
  return conditionsOf(boundary).flatMap((condition, index) => {
    const { points, normals } = boundarySubset(samples.boundary, domain.dimension, rows[index]);
    const datum = (key: "dirichlet" | "neumann" | "robin", formula: Expression, order?: number): Datum => {
      const named = { key, text: textOf(typed[index][key], formula), order };
      if (domain.kind === "ball") {
        return {
          ...named,
          formula: onSphere(formula, domain),
          region: { ...interiorOf(domain, points), isSphere: true },
        };
      }
      const sides = cutOf(domain, boundary).pieces.filter((piece) => piece.condition === condition);
      const cells = sides.map((side) => [...side.bounds, ...normalOf(side).map((entry) => [entry, entry] as const)]);
      return { ...named, formula, region: { domain, cells, points, normals } };
    };
    if (condition.kind === "dirichlet") return [datum("dirichlet", condition.value, 0)];
    const flux = datum("neumann", condition.value, 1);
    return condition.kind === "robin" ? [flux, datum("robin", condition.coefficient)] : [flux];
  });
}

/** Near what the samples saw, or near `ifVanishing` where they saw no more than `rounding`. */
function limitsFor({ seen }: SizeSearch, factor: number, rounding: number, ifVanishing: number): Sizes {
  return {
    value: factor * (seen.value > rounding ? seen.value : ifVanishing),
    slope: factor * (seen.slope > rounding ? seen.slope : ifVanishing),
  };
}

/**
 * Intervals cannot show that terms cancel, as in the Laplacian of a harmonic function. So where the samples saw only
 * rounding beside the `natural` size, and the search finds no more, a range that `mayCancel` need only be near that size.
 */
function excessOf(search: SizeSearch, factor: number, natural: number, mayCancel: boolean): Excess | undefined {
  const rounding = VANISHING_SHARE * natural;
  const limits = limitsFor(search, factor, rounding, rounding);
  return search.excessOver(limits, mayCancel ? limitsFor(search, factor, rounding, factor * natural) : limits);
}

function doubtAbout(name: string, { of, isAttained }: Excess): string {
  if (of === "jump") return `${name} may jump, and samples cannot show what lies between them`;
  const subject = of === "value" ? name : `the slope of ${name}`;
  return `${subject} ${isAttained ? "is" : "may be"} far larger somewhere than the samples saw`;
}

/** The size that a part has if nothing in it cancels. */
function sizeFromOperands({ kind }: Part, sizes: readonly number[]): number {
  if (kind === "function") return 0;
  return kind === "sum" ? largestSize(sizes) : sizes.reduce((product, size) => product * size, 1);
}

/** A fit removes the smooth part of the data, so a spike that is small beside it can still be most of the error. */
function doubtAboutParts({ key, formula: whole, region }: Datum, factor: number): string | undefined {
  const normals = new Set(normalNames(region.domain.dimension));
  const sizes = new Map<Part, number>();
  /** Sums that cancel, as 1 - |x|^2 does on the unit sphere, and the parts that vanish with them. */
  const cancelled = new Set<Part>();
  for (const part of partsOf(whole)) {
    const { formula, kind, operands } = part;
    // A part with an entry of the normal lives on two faces, which in many dimensions have too few samples to judge it.
    if (formula === whole || variablesOf(formula).some((name) => normals.has(name))) continue;
    const search = new SizeSearch(formula, region);
    const size = search.seen.value;
    sizes.set(part, size);
    const ofOperands = operands.map((operand) => sizes.get(operand) ?? 0);
    const natural = Math.max(size, sizeFromOperands(part, ofOperands));
    const isCancelled = (operand: Part) => cancelled.has(operand);
    const vanishesWithOperands =
      kind === "sum"
        ? operands.every(isCancelled)
        : operands.some(isCancelled) && (kind === "product" || size <= VANISHING_SHARE);
    if (vanishesWithOperands || (kind === "sum" && size <= VANISHING_SHARE * natural)) cancelled.add(part);
    if (vanishesWithOperands || !hasOwnShape(part)) continue;
    const excess = excessOf(search, factor, natural, kind === "sum");
    if (excess) return doubtAbout(`the part ${quote(toText(formula))} of ${key}`, excess);
  }
  return undefined;
}

function firstDoubt(data: readonly Datum[], domain: Domain): string | undefined {
  const length = Math.min(...boundingBox(domain).map(([low, high]) => high - low));
  const searches = data.map(({ formula, region }) => new SizeSearch(formula, region));
  const solutionSize = Math.max(
    ...data.map(({ order }, index) => (order === undefined ? 0 : searches[index].seen.value * length ** order)),
  );
  const factor = nearness(domain.dimension);
  for (const [index, { key, text, formula, order }] of data.entries()) {
    if (variablesOf(formula).length === 0) continue;
    const natural = Math.max(searches[index].seen.value, order === undefined ? 0 : solutionSize / length ** order);
    const excess = excessOf(searches[index], factor, natural, true);
    if (!excess) continue;
    return doubtAbout(text() === "auto" ? `${key}, derived from exact,` : `${key} = ${quote(text())}`, excess);
  }
  for (const datum of data) {
    const doubt = doubtAboutParts(datum, factor);
    if (doubt) return doubt;
  }
  return undefined;
}

const defaultSamples = (domain: Domain) =>
  samplePoints(domain, { interior: DEFAULT_POINTS, boundary: DEFAULT_POINTS }, 0);

/**
 * Why a figure that samples w, h and the boundary data, or a regression's target, is not reliable, as a clause. It is
 * undefined if the figure is reliable. Without `samples`, 4096 uniform points stand for those of the figure.
 */
export function whyDataAreUnseen(problem: Problem, samples = defaultSamples(problem.domain)): string | undefined {
  if (problem.kind === "regression") return whyExactIsUnseen(problem, samples.interior);
  const { domain, source, w, h } = problem;
  const region = interiorOf(domain, samples.interior);
  const inside: Datum[] = [
    { key: "w", text: textOf(source.w, w), formula: w, region },
    { key: "h", text: textOf(source.h, h), formula: h, region, order: 2 },
  ];
  return firstDoubt([...inside, ...boundaryDataOf(problem, samples)], domain);
}

/** The same for a figure that samples `exact` at these points of the domain. */
export function whyExactIsUnseen(
  { domain, exact, kind }: Pick<Problem, "domain" | "exact"> & Partial<Pick<Problem, "kind">>,
  points = samplePoints(domain, { interior: DEFAULT_POINTS, boundary: 0 }, 0).interior,
): string | undefined {
  if (!exact) return undefined;
  const key = kind === "regression" ? "target" : "exact";
  const region = interiorOf(domain, points);
  return firstDoubt([{ key, text: () => toText(exact), formula: exact, region, order: 0 }], domain);
}
