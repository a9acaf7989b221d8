import { encloseRange } from "../../../certify/search/range.js";
import { quote } from "../../../core/input-error.js";
import { randomStream } from "../../../core/random.js";
import { compileBatch } from "../../../formula/batch.js";
import { gradient } from "../../../formula/derivative.js";
import { type Expression, variablesOf } from "../../../formula/expression.js";
import { isZero } from "../../../formula/simplify.js";
import { toText } from "../../../formula/text.js";
import { coordinateNames } from "../../../formula/vocabulary.js";
import { onBoundary } from "../../../problems/data.js";
import type { Ball, Box } from "../../../problems/domain.js";
import type { PlainProblem } from "../../../problems/problem.js";
import { type Rules, usesGauss } from "../../../problems/quadrature-policy.js";
import type { BoundaryPoints } from "../../../problems/sampler.js";
import { type DistanceToSingularity, type Nonlinearities, nonlinearitiesOf, turnsAtZero } from "./nonlinearities.js";
import { largestSize, oneRule, sizeForFit, sizeToResolve } from "./rule-sizes.js";
import { pathToZero } from "./zeros.js";

/** The size of rule that a function needs, and why no rule will do if none will. */
export interface Resolution {
  readonly size: number;
  readonly whyUnreliable?: string;
}

type ValuesOf = (formula: Expression) => Float64Array;

/** The points of a rule, inside or on the boundary, and the operations of the data there. */
interface Part extends Nonlinearities {
  readonly points: Float64Array;
  readonly normals?: Float64Array;
  readonly valuesOf: ValuesOf;
}

/** The pilot rule is that for a fit with this many neurons. */
export const PILOT_NEURONS = 200;
/** A piece of the domain is seen if it holds this share of the points. */
const VISIBLE_SHARE = 0.01;
const MOST_SWITCHES = 64;

/** The point of a part at which an argument is least in size. */
function nearestToZero({ points, normals, valuesOf }: Part, argument: Expression, dimension: number): BoundaryPoints {
  const sizes = valuesOf(argument).map(Math.abs);
  const first = dimension * sizes.reduce((least, size, index) => (size < sizes[least] ? index : least), 0);
  return {
    points: points.slice(first, first + dimension),
    normals: normals?.slice(first, first + dimension) ?? new Float64Array(dimension),
  };
}

function sizeFor(
  domain: Box | Ball,
  argument: Expression,
  distanceToSingularity: DistanceToSingularity,
  part: Part,
): number {
  const { dimension } = domain;
  const partials = gradient(argument, coordinateNames(dimension));
  const sampled = sizeSeen(domain, argument, partials, distanceToSingularity, part.valuesOf);
  if (usesGauss(domain) || !turnsAtZero(distanceToSingularity)) return sampled;
  const path = pathToZero(argument, partials, domain, nearestToZero(part, argument, dimension));
  const onPath: ValuesOf = (formula) => onBoundary(formula, dimension)(path);
  return Math.max(sampled, sizeSeen(domain, argument, partials, distanceToSingularity, onPath));
}

function sizeSeen(
  domain: Box | Ball,
  argument: Expression,
  partials: readonly Expression[],
  distanceToSingularity: DistanceToSingularity,
  valuesOf: ValuesOf,
): number {
  const values = valuesOf(argument);
  const range = { top: -Infinity, size: 0 };
  for (const value of values) {
    if (value > range.top) range.top = value;
    if (Math.abs(value) > range.size) range.size = Math.abs(value);
  }
  const distances = values.map((value) => distanceToSingularity(value, range));
  const slopes = partials.map((partial) => {
    if (isZero(partial)) return 0;
    return valuesOf(partial).reduce((most, slope, index) => Math.max(most, Math.abs(slope) / distances[index] || 0), 0);
  });
  return sizeToResolve(domain, slopes);
}

const isRare = (count: number, total: number) => Math.min(count, total - count) < VISIBLE_SHARE * total;

function keepsItsSign(argument: Expression, domain: Box | Ball): boolean {
  if (variablesOf(argument).some((name) => name.startsWith("n"))) return false;
  const { lower, upper } = encloseRange(argument, domain, { relative: 0.5 });
  return lower >= 0 || upper <= 0;
}

const areProportional = (a: Float64Array, b: Float64Array) => {
  const pivot = a.findIndex((value) => value !== 0);
  const ratio = b[pivot] / a[pivot];
  return a.every((value, index) => Math.abs(ratio * value - b[index]) <= 1e-12 * Math.abs(b[pivot]));
};

/** A switch that cuts off a sliver of the domain, alone or with another. Slopes do not show such a layer. */
function hiddenSwitch({ switches, patches, valuesOf }: Part, domain: Box | Ball): Expression | undefined {
  const seen: Float64Array[] = [];
  for (const { argument } of switches) {
    const values = valuesOf(argument);
    const total = values.length;
    const rarer = Math.min(...[1, -1].map((sign) => values.filter((value) => sign * value > 0).length));
    if (isRare(rarer, total)) {
      if (keepsItsSign(argument, domain)) continue;
      return argument;
    }
    if (seen.some((other) => areProportional(other, values))) continue;
    const isNear = (other: Float64Array) => isRare(values.filter((value, at) => value * other[at] > 0).length, total);
    if (seen.length === MOST_SWITCHES || seen.some(isNear)) return argument;
    seen.push(values);
  }
  return patches.find((patch) => {
    const values = valuesOf(patch);
    return values.filter((value) => value !== 0).length < VISIBLE_SHARE * values.length;
  });
}

/** What the formulas of the problem ask of a rule. A rule that seems too coarse is refined and asked again. */
export function dataResolution({ domain, w, h, boundary }: PlainProblem): Resolution {
  const { dimension } = domain;
  const names = coordinateNames(dimension);
  const isDirichlet = boundary.kind === "dirichlet";
  const inside = nonlinearitiesOf([w, h], names);
  // The two ends of an interval are summed exactly.
  const given = dimension === 1 ? [] : [boundary.value];
  const { switches: ownSwitches, patches } = nonlinearitiesOf(given, names);
  const slopes = isDirichlet ? given.flatMap((value) => gradient(value, names)) : [];
  const outside = { ...nonlinearitiesOf([...given, ...slopes], names), switches: ownSwitches, patches };
  const partsOn = (rules: Rules): Part[] => [
    { ...inside, ...rules.interior, valuesOf: (formula) => compileBatch([formula], names)(rules.interior.points)[0] },
    { ...outside, ...rules.boundary, valuesOf: (formula) => onBoundary(formula, dimension)(rules.boundary) },
  ];
  const stream = randomStream(0, "resolution points");
  const unresolved = (size: number, argument: Expression) => ({
    size,
    whyUnreliable: `the data change too quickly for the quadrature, through ${quote(toText(argument))}`,
  });
  const pilot = sizeForFit(domain, PILOT_NEURONS);
  if (isDirichlet && ownSwitches.some(({ argument, jumps }) => jumps && !keepsItsSign(argument, domain))) {
    return { size: pilot, whyUnreliable: "the Dirichlet data may jump, and then no solution has a finite H^1 norm" };
  }
  for (let size = pilot; ; size = Math.min(2 * size, largestSize(domain))) {
    const parts = partsOn(oneRule(domain, size, stream));
    const needs = parts.flatMap((part) =>
      part.smooth.map(({ argument, distanceToSingularity }) => ({
        argument,
        size: sizeFor(domain, argument, distanceToSingularity, part),
      })),
    );
    const most = needs.reduce((a, b) => (b.size > a.size ? b : a), { argument: h, size: 0 });
    if (most.size > size && size < largestSize(domain)) continue;
    if (most.size > size) return unresolved(pilot, most.argument);
    const [hidden] = parts.flatMap((part) => hiddenSwitch(part, domain) ?? []);
    if (hidden) return unresolved(pilot, hidden);
    // Kinks and jumps were seen on this rule, so no coarser one is used.
    return { size: parts.some(({ switches }) => switches.length > 0) && usesGauss(domain) ? size : most.size };
  }
}
