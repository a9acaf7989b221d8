// The polynomial side of the proof in docs/derivations/runnable.md, by Gauss quadrature in float64.
import { legendreFeatures } from "../../constructions/legendre.js";
import { cholesky } from "../../kernels/linear/cholesky.js";
import { placeOf, type Triangle } from "../../kernels/linear/triangle.js";
import { matrixTimesVector } from "../../kernels/linear/vectors.js";
import { Workspace } from "../../kernels/linear/workspace.js";
import { fieldOf, interiorData } from "../../problems/data.js";
import type { EllipticProblem } from "../../problems/problem.js";
import { gaussInterior } from "../../problems/quadrature.js";
import { checkProblem } from "../../problems/read.js";
import { samplePoints } from "../../problems/sampler.js";
import type { Term } from "../../training/backends/backend.js";
import { densitiesOf, empiricalTerms } from "../../training/losses/losses.js";
import { type Dictionary, formQuadratic, type Quadratic, quadraticLoss } from "../../training/losses/quadratic.js";
import type { Draw } from "../engine/draw.js";

/** w rises from c0 to B0, and the solution is a product of cos(frequency x + phase), scaled so that F = 1. */
export interface CosineProblem {
  readonly d: number;
  readonly n: number;
  readonly c0: number;
  readonly B0: number;
  readonly waves: readonly (readonly [frequency: number, phase: number])[];
}

export const QUADRATURE_ORDER = 12;

export function drawCosineProblem(draw: Draw, mostDimension: number): CosineProblem {
  const d = draw.integer(1, mostDimension);
  const c0 = draw.scale(-1, 1);
  const waves = draw.list(d, () => [draw.grid(0.5, 4, 3), draw.grid(0, 3, 3)] as const);
  return { d, n: draw.integer(Math.max(2, d), 4), c0, B0: c0 * draw.scale(0, 1), waves };
}

function problemOf({ d, n, c0, B0, waves }: CosineProblem): Required<EllipticProblem> {
  const product = waves.map(([frequency, phase], axis) => `cos(${frequency}*x${axis + 1} + ${phase})`).join("*");
  const exact = `${product}/${Math.max(1, ...waves.map(([frequency]) => frequency))}^${n}`;
  const source = { domain: { cube: d }, w: `${c0} + ${B0 - c0}*x1`, h: "auto", neumann: "auto", exact };
  return checkProblem(source) as Required<EllipticProblem>;
}

export const dot = (a: Float64Array, b: Float64Array) => a.reduce((sum, entry, index) => sum + entry * b[index], 0);

export const vectorDifference = (a: Float64Array, b: Float64Array) => a.map((entry, index) => entry - b[index]);

/** Solves systems with the matrix of a quadratic. */
export async function solverFor({ matrix, vector: { length } }: Quadratic): Promise<(b: Float64Array) => Float64Array> {
  const workspace = await Workspace.create(length, 1);
  const upper = workspace.triangle("gram", length);
  for (let row = 0; row < length; row++) {
    for (let column = row; column < length; column++) {
      upper.entries[placeOf(row, column)] = matrix[row * length + column];
    }
  }
  const factor = (cholesky(workspace, upper, 0) as Triangle).copy();
  workspace.dispose();
  return (b) => factor.solve(factor.solveTransposed(b.slice()));
}

/** Twice this quadratic is the integral of |grad(v - u)|^2 + w (v - u)^2, for the solution u. */
export function distanceForm(
  problem: Required<EllipticProblem>,
  dictionary: Dictionary,
  w?: number,
): Promise<Quadratic> {
  const { points, weights } = gaussInterior(problem.domain, QUADRATURE_ORDER);
  const { value, gradient } = fieldOf(problem.exact, "exact", problem.domain.dimension, 1)(points);
  const scale = interiorData(problem)(points).w.map((own) => (w ?? own) / 2);
  const term: Term = {
    points,
    weight: weights,
    density: { value: { scale, target: value }, gradient: { scale: 0.5, target: gradient } },
  };
  return formQuadratic(dictionary, [term], 1);
}

export const squaredDistance = (form: Quadratic, coefficients: Float64Array) =>
  2 * quadraticLoss(form, coefficients, coefficients.slice());

/** The polynomials of that degree in each coordinate, with the problem's energy on them. */
export async function galerkinSpace(input: CosineProblem, degree: number) {
  const problem = problemOf(input);
  const polynomials: Dictionary = {
    size: (degree + 1) ** input.d,
    dimension: input.d,
    features: (points) => ({ ...legendreFeatures(input.d, degree, points), laplacian: new Float64Array(0) }),
  };
  const energy = await distanceForm(problem, polynomials);
  const solve = await solverFor(energy);
  return {
    problem,
    polynomials,
    energy,
    solve,
    /** The coefficients of the solution's projection in the energy. */
    projection: solve(energy.vector),
    norm: (coefficients: Float64Array) => Math.sqrt(dot(coefficients, matrixTimesVector(energy.matrix, coefficients))),
    sampled(dictionary: Dictionary, count: number, seed: number): Promise<Quadratic> {
      const points = samplePoints(problem.domain, { interior: count, boundary: count }, seed);
      return formQuadratic(dictionary, empiricalTerms(problem, densitiesOf(problem, "ritz"), points), 1);
    },
  };
}

export type GalerkinSpace = Awaited<ReturnType<typeof galerkinSpace>>;

const POWER_STEPS = 200;

/** The least and the greatest sampled energy of a polynomial of energy 1, as power iteration finds them. */
export function energyRatios({ solve, norm, projection }: GalerkinSpace, sampled: Quadratic): [number, number] {
  const ratioAfter = (shift: number) => {
    let vector = projection.map((_, index) => Math.cos(index));
    for (let step = 0; step < POWER_STEPS; step++) {
      const next = solve(matrixTimesVector(sampled.matrix, vector)).map(
        (entry, index) => entry - shift * vector[index],
      );
      const size = norm(next);
      vector = next.map((entry) => entry / size);
    }
    return dot(vector, matrixTimesVector(sampled.matrix, vector));
  };
  const greatest = ratioAfter(0);
  // Shifted past the greatest eigenvalue, the iteration tends to the least.
  return [ratioAfter(1.01 * greatest), greatest];
}

const TOLERANCE = 1e-6;

export const measurementConfidence =
  "measured in float64, by Gauss quadrature where there is an integral, and trusted to a relative 1e-6";

export const withinTolerance = (value: number): [number, number] => [value * (1 - TOLERANCE), value * (1 + TOLERANCE)];
