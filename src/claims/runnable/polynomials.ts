// Steps 1 to 3, which speak only of polynomials.
import { float64 } from "../../arithmetic/float64.js";
import { degree } from "../../bounds/runnable/polynomial-error.js";
import { runnableTheorem } from "../../bounds/runnable/theorem.js";
import { l1Norm } from "../../core/arrays.js";
import { cite } from "../../core/citation.js";
import { boundaryData, interiorData } from "../../problems/data.js";
import { gaussBoundary, gaussInterior } from "../../problems/quadrature.js";
import { type Calculator, calculatorFor, type Scalar } from "../engine/calculator.js";
import { statistical } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import type { Draw } from "../engine/draw.js";
import {
  type CosineProblem,
  distanceForm,
  dot,
  drawCosineProblem,
  energyRatios,
  type GalerkinSpace,
  galerkinSpace,
  measurementConfidence,
  QUADRATURE_ORDER,
  solverFor,
  squaredDistance,
  withinTolerance,
} from "./galerkin.js";

type ProblemAtDegree = CosineProblem & { readonly p: number };

const atAnyDegree = { ...runnableTheorem, inputs: { ...runnableTheorem.inputs, p: degree } };
/** So small that no verdict depends on the seed. */
const FAIL = 1e-9;
const scope = "products of cosines with a sloping w, at low degrees";

function sizes<T extends Scalar>({ d, n, c0, B0, p }: ProblemAtDegree, at: Calculator<T>, ...names: string[]) {
  return at.bounds(atAnyDegree, { d, n, c0, B0, p, eps: 1, fail: FAIL }, names);
}

/** `mostDegrees` has the highest degree for each dimension, from 1 up. */
function drawAtDegree(draw: Draw, mostDegrees: readonly number[]): ProblemAtDegree {
  const drawn = drawCosineProblem(draw, mostDegrees.length);
  return { ...drawn, p: draw.integer(Math.max(1, drawn.d - 1), mostDegrees[drawn.d - 1]) };
}

/** For a bound that is met with equality, where a range would never be decided. */
const attained = (value: number) => withinTolerance(value)[0];

/** One entry of each function's features. */
const entryOfEach = (features: Float64Array, size: number, entry: number) =>
  Float64Array.from({ length: size }, (_, k) => features[(k * features.length) / size + entry]);

/** Integrals of squared dual norms, over the cube and its boundary. */
async function moments(input: ProblemAtDegree, { problem, polynomials, projection, solve }: GalerkinSpace) {
  const { d, c0 } = input;
  const inside = gaussInterior(problem.domain, QUADRATURE_ORDER);
  const edge = gaussBoundary(problem.domain, QUADRATURE_ORDER);
  const { w, h } = interiorData(problem)(inside.points);
  const g = boundaryData(problem)(edge);
  const within = polynomials.features(inside.points, 1);
  const onEdge = polynomials.features(edge.points, 1);
  const solveSmaller = await solverFor(await distanceForm(problem, polynomials, c0));
  const found = { S0: 0, S1: 0, V: 0 };
  for (const [point, weight] of inside.weights.entries()) {
    const values = entryOfEach(within.value, polynomials.size, point);
    const load = w[point] * dot(projection, values) - h[point];
    const residual = values.map((value) => load * value);
    for (let axis = 0; axis < d; axis++) {
      const slopes = entryOfEach(within.gradient, polynomials.size, point * d + axis);
      const slope = dot(projection, slopes);
      for (const [k, entry] of slopes.entries()) residual[k] += slope * entry;
    }
    found.V += weight * dot(residual, solve(residual));
    found.S0 += weight * dot(values, solveSmaller(values));
  }
  for (const [point, weight] of edge.weights.entries()) {
    const values = entryOfEach(onEdge.value, polynomials.size, point);
    found.V += 2 * d * weight * g[point] ** 2 * dot(values, solve(values));
    found.S1 += (weight / (2 * d)) * dot(values, solveSmaller(values));
  }
  return found;
}

export const polynomialClaims = [
  defineClaim({
    id: "runnable/step-1",
    source: cite("runnable", "Step 1"),
    statement:
      "The solution's projection on the polynomials of degree p is within E of it in the energy norm, and its coefficients lie in the l1 ball of radius zeta.",
    check: statistical({
      scope,
      confidence: measurementConfidence,
      generate: (draw) => drawAtDegree(draw, [4, 3, 2]),
      effort: 0.03,
      async prepare(input) {
        const { energy, projection } = await galerkinSpace(input, input.p);
        const outerNorm = l1Norm(projection);
        return { input, distance: Math.sqrt(Math.max(0, squaredDistance(energy, projection))), outerNorm };
      },
      sides: ({ input, distance, outerNorm }, at) => {
        const { E, zeta } = sizes(input, at, "E", "zeta");
        return [
          { label: "distance", left: withinTolerance(distance), right: E },
          { label: "coefficients", left: withinTolerance(outerNorm), right: zeta },
        ];
      },
    }),
  }),
  defineClaim({
    id: "runnable/step-2",
    source: cite("runnable", "Step 2"),
    statement:
      "With 4Q samples, every polynomial's sampled energy is from 1/2 to 1.6 times its energy, except with probability 0.2 xi; the energy's eigenvalues are at most M.",
    check: statistical({
      scope: `${scope}, with xi = 1e-9`,
      confidence: `${measurementConfidence}; each sample may fail with probability 2e-10`,
      generate: (draw) => drawAtDegree(draw, [3, 1]),
      effort: 0.02,
      async prepare(input, { random }) {
        const space = await galerkinSpace(input, input.p);
        const { Q } = sizes(input, calculatorFor(float64), "Q");
        const sampled = await space.sampled(space.polynomials, Math.ceil(4 * Q), random.index(2 ** 30));
        // The Rayleigh quotient of the last basis polynomial, which is the steepest.
        return { input, ratios: energyRatios(space, sampled), steepest: space.energy.matrix.at(-1) as number };
      },
      sides: ({ input, ratios: [least, greatest], steepest }, at) => [
        { label: "from below", left: 0.5, right: withinTolerance(least) },
        { label: "from above", left: withinTolerance(greatest), right: "1.6" },
        { label: "eigenvalue", left: attained(steepest), right: sizes(input, at, "M").M },
      ],
    }),
  }),
  defineClaim({
    id: "runnable/step-3",
    source: cite("runnable", "Step 3"),
    statement:
      "The second moments of the residual at one interior and one boundary point add up to at most V, and the eigenfunctions' squared norms to at most S0, or S1 on a face.",
    check: statistical({
      scope,
      confidence: measurementConfidence,
      generate: (draw) => drawAtDegree(draw, [6, 3]),
      effort: 0.03,
      prepare: async (input) => ({ input, found: await moments(input, await galerkinSpace(input, input.p)) }),
      sides: ({ input, found }, at) => {
        const bounds = sizes(input, at, ...Object.keys(found));
        return Object.entries(found).map(([label, value]) => ({ label, left: attained(value), right: bounds[label] }));
      },
    }),
  }),
];
