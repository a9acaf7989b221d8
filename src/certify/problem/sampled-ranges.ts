// The one rule for trusting a sampled figure: rigorous ranges of the formulas, and of their slopes, must be near what
// the samples saw. Then no spike, layer or far corner holds much that the samples missed.
import { quote } from "../../core/input-error.js";
import { type Expression, variablesOf } from "../../formula/expression.js";
import { toText } from "../../formula/text.js";
import { conditionsOf, cutOf } from "../../problems/boundary.js";
import { onSphere } from "../../problems/boundary-formulas.js";
import { boundarySubset, rowsByCondition } from "../../problems/data.js";
import { boundingBox, boxesOf, type Domain, normalOf } from "../../problems/domain.js";
import { type EllipticProblem, type Problem, typedConditions } from "../../problems/problem.js";
import { type SamplePoints, samplePoints } from "../../problems/sampler.js";
import { type Region, SizeSearch, type Sizes } from "./size-search.js";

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

function firstDoubt(data: readonly Datum[], domain: Domain): string | undefined {
  const length = Math.min(...boundingBox(domain).map(([low, high]) => high - low));
  const searches = data.map(({ formula, region }) => new SizeSearch(formula, region));
  const solutionSize = Math.max(
    ...data.map(({ order }, index) => (order === undefined ? 0 : searches[index].seen.value * length ** order)),
  );
  const factor = nearness(domain.dimension);
  for (const [index, { key, text, formula, order }] of data.entries()) {
    if (variablesOf(formula).length === 0) continue;
    const { seen } = searches[index];
    // Intervals cannot show that terms cancel, as in the Laplacian of a harmonic function. So where the samples saw only
    // rounding, and the search finds no more, the range need only be near the size that the other data suggest.
    const natural = Math.max(seen.value, order === undefined ? 0 : solutionSize / length ** order);
    const rounding = VANISHING_SHARE * natural;
    const limits = (ifVanishing: number): Sizes => ({
      value: factor * (seen.value > rounding ? seen.value : ifVanishing),
      slope: factor * (seen.slope > rounding ? seen.slope : ifVanishing),
    });
    const excess = searches[index].excessOver(limits(rounding), limits(factor * natural));
    if (!excess) continue;
    const name = text() === "auto" ? `${key}, derived from exact,` : `${key} = ${quote(text())}`;
    if (excess.of === "jump") return `${name} may jump, and samples cannot show what lies between them`;
    const subject = excess.of === "value" ? name : `the slope of ${name}`;
    const verb = excess.isAttained ? "is" : "may be";
    return `${subject} ${verb} far larger somewhere than the samples saw`;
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
