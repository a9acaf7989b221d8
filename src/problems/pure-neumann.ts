// With w = 0 and Neumann data alone, a solution exists only if the data balance, and is fixed by its mean being 0.
import { largestSize, sumOf } from "../core/arrays.js";
import { InputError } from "../core/input-error.js";
import { type RandomStream, randomStream } from "../core/random.js";
import { boundaryData, fieldOf, interiorData, isAuto } from "./data.js";
import { type Domain, surface, volume } from "./domain.js";
import { mayHoldPeak } from "./narrow-peaks.js";
import { type EllipticProblem, typedConditions } from "./problem.js";
import { equalWeights, integrate, type Rule } from "./quadrature.js";
import { interiorRule, type Rules, rulesOn, SCRAMBLINGS, sizeOn, usesGauss } from "./quadrature-policy.js";
import { sampleBoundary, sampleInterior } from "./sampler.js";

/** Several orders for each dimension, since two may agree by chance on data that jump. */
const GAUSS_ORDERS = [
  [600, 734, 862, 1000],
  [90, 106, 122, 140],
  [22, 26, 30, 34],
];
/** Even four agree by chance now and then, so before a refusal each order is also lowered by these. */
const CONFIRMING_STEPS = [1, 2, 3];
const SOBOL_POINTS = 1024;
/** Beyond this, a Sobol sequence for each face takes too long to set up, and independent points serve. */
const MOST_SOBOL_DIMENSIONS = 100;
/** An integral is not 0 if it exceeds this many times the spread of its estimates. */
const SPREADS = 3;
/** Data that are typed to seven digits balance to about this share of their size. */
const AGREEMENT = 1e-6;

/** The integral of a function, and that of its absolute value. */
interface Integral {
  readonly value: number;
  readonly size: number;
}

const integralOf = (rule: Rule, values: Float64Array): Integral => ({
  value: integrate(rule, values),
  size: integrate(rule, values.map(Math.abs)),
});

/** The mean of several estimates of an integral, unless quadrature and rounding could explain it. */
function unlessZero(estimates: readonly Integral[]): number | undefined {
  const values = estimates.map(({ value }) => value);
  const mean = sumOf(values) / values.length;
  const spread = Math.max(...values) - Math.min(...values);
  return Math.abs(mean) > SPREADS * spread + AGREEMENT * estimates[0].size ? mean : undefined;
}

function checkBalance(problem: EllipticProblem, replicates: readonly Rules[], moreReplicates: () => Rules[]): void {
  const { source } = problem;
  const typed = [source.h, ...typedConditions(source).map(({ neumann }) => neumann)];
  if (typed.every((text) => isAuto(String(text)))) return;
  const interiorDataAt = interiorData(problem);
  const boundaryDataAt = boundaryData(problem);
  const seen = { h: 0, g: 0 };
  const estimateOn = ({ interior, boundary }: Rules) => {
    const { h } = interiorDataAt(interior.points);
    const g = boundaryDataAt(boundary);
    seen.h = Math.max(seen.h, largestSize(h));
    seen.g = Math.max(seen.g, largestSize(g));
    const load = integralOf(interior, h);
    const flux = integralOf(boundary, g);
    return { value: load.value + flux.value, size: load.size + flux.size };
  };
  const estimates = replicates.map(estimateOn);
  if (unlessZero(estimates) === undefined) return;
  const defect = unlessZero([...estimates, ...moreReplicates().map(estimateOn)]);
  if (defect === undefined) return;
  // Every rule may miss the peak that balances the rest. Where errors are enclosed, that enclosure decides instead.
  const isLowDimensional = usesGauss(problem.domain);
  if (isLowDimensional && mayHoldPeak(problem, seen)) return;
  const proviso = isLowDimensional ? "" : ", unless the data hold a peak too narrow for the samples";
  throw new InputError(
    `Neumann data need w > 0, or else the integrals of h over the domain and of du/dn over the boundary must sum to 0. They sum to about ${Number(defect.toPrecision(7))}, so there is no solution${proviso}.`,
  );
}

function checkMeanOfExact({ exact, domain }: EllipticProblem, replicates: readonly Rules[]): void {
  if (!exact) return;
  const valuesAt = fieldOf(exact, "exact", domain.dimension, 0);
  const integral = unlessZero(replicates.map(({ interior }) => integralOf(interior, valuesAt(interior.points).value)));
  if (integral === undefined) return;
  const mean = Number((integral / volume(domain)).toPrecision(10));
  throw new InputError(
    `with Neumann data and w = 0 the solution is that of mean zero, but exact has a mean of about ${mean}. Subtract it.`,
  );
}

function randomRules(domain: Domain, count: number, stream: RandomStream): Rules {
  return {
    interior: { points: sampleInterior(domain, count, stream), weights: equalWeights(count, volume(domain)) },
    boundary: { ...sampleBoundary(domain, count, stream), weights: equalWeights(count, surface(domain)) },
  };
}

/** Refuses data that are seen not to balance, and an `exact` whose mean is seen not to be 0. */
export function checkPureNeumann(problem: EllipticProblem): void {
  const { domain } = problem;
  const stream = randomStream(0, "balance points");
  const sizes = usesGauss(domain) ? GAUSS_ORDERS[domain.dimension - 1] : Array(SCRAMBLINGS).fill(SOBOL_POINTS);
  const replicates = sizes.map((size) =>
    domain.dimension > MOST_SOBOL_DIMENSIONS ? randomRules(domain, size, stream) : rulesOn(problem, size, stream),
  );
  const lowerOrders = usesGauss(domain) ? sizes.flatMap((size) => CONFIRMING_STEPS.map((step) => size - step)) : [];
  checkBalance(problem, replicates, () => lowerOrders.map((order) => rulesOn(problem, order, stream)));
  checkMeanOfExact(problem, replicates);
}

/** Estimates the means of functions over a domain, all on one rule. */
export function meanOver(domain: Domain): (valuesAt: (points: Float64Array) => Float64Array) => number {
  const size = sizeOn(domain, {
    gaussOrders: [256, 64, 24],
    sobolPoints: Math.min(2 ** 14, 2 ** 21 / domain.dimension),
  });
  const rule = interiorRule(domain, size, randomStream(0, "mean points"));
  return (valuesAt) => integrate(rule, valuesAt(rule.points)) / volume(domain);
}
