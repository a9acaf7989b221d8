// The Galerkin solution among the polynomials of one total degree. It is not trusted: Lemma 2 judges it.
import { mean, sumOf } from "../../../core/arrays.js";
import { conjugateGradients } from "../box/galerkin/solution.js";
import type { Tensor } from "../box/galerkin/tensors.js";
import { indicesBelow } from "../polynomials/cells.js";
import { gaussRule } from "../polynomials/gauss-rule.js";
import { EnclosedTensor } from "../polynomials/tensor.js";
import { BallBasis, type Shells } from "./ball-basis.js";
import type { BallFrame } from "./ball-frame.js";
import { BallPolynomial } from "./ball-polynomial.js";
import { shrunk } from "./nested-rules.js";
import { interpolationMatrix } from "./projection.js";

/** Past these, a polynomial that is small on the ball is so large in the box's corners that rounding spoils it. */
export const trialDegrees = (dimension: number): number[] =>
  dimension === 3 ? [4, 8, 12, 16, 20, 24, 28] : [4, 8, 12, 16, 20, 24, 28, 32, 40, 48];

export interface PolynomialData {
  readonly w: BallPolynomial;
  readonly h: BallPolynomial;
  readonly g: BallPolynomial;
  /** Robin data count as Neumann data that have a coefficient. */
  readonly boundary: "neumann" | "dirichlet";
  readonly robin?: BallPolynomial;
  /** Whether the solution and the test functions have the mean 0. */
  readonly isMeanFree?: boolean;
}

/** Lemma 2 sees two derivatives of the error that the solver leaves, so that must be this small a share of the tolerance. */
const SOLVER_SHARE = 1e-4;

type Operator = (coefficients: Float64Array) => Float64Array;

/** An unknown whose entry in `inverseDiagonal` is 0 keeps its starting value. */
function solveSystem(
  apply: Operator,
  load: Float64Array,
  start: Float64Array,
  inverseDiagonal: Float64Array,
  tolerance: number,
) {
  const asTensor = (data: Float64Array): Tensor => ({ shape: [data.length], data });
  const solution = start.slice();
  const residual = apply(start).map((entry, at) => load[at] - entry);
  conjugateGradients(
    asTensor(solution),
    asTensor(residual),
    ({ data }) => asTensor(apply(data)),
    ({ data }) => asTensor(data.map((entry, at) => entry * inverseDiagonal[at])),
    { tolerance, deadline: Infinity },
  );
  return solution;
}

/** The same polynomial in the Legendre basis of the box. */
export function inBoxBasis(frame: BallFrame, degree: number, valueAt: (point: readonly number[]) => number) {
  const { nodes } = gaussRule(degree + 1);
  const shape = frame.box.map(() => degree + 1);
  const values = Float64Array.from(indicesBelow(shape), (indices) => valueAt(indices.map((at) => nodes[at].high)));
  const matrix = interpolationMatrix(degree + 1);
  return BallPolynomial.truncating(frame, degree, new EnclosedTensor(shape, values).alongEach(shape.map(() => matrix)));
}

/** Takes a constant from h so that the data balance, and one from the solution so that its mean is 0. */
function solveMeanFree(basis: BallBasis, load: Float64Array): Float64Array {
  const [constant] = basis.starts;
  const one = basis.expandOnSphere(basis.valuesOnSphere(new Float64Array(basis.starts.length)).fill(1));
  const integrals = basis.integrals(Array.from(basis.radial.nodes, () => one));
  const excess = load[constant] / integrals[constant];
  const solution = basis
    .stiffness()
    .map((entry, at) => (at === constant ? 0 : (load[at] - excess * integrals[at]) / entry));
  solution[constant] = -sumOf(solution.map((entry, at) => entry * integrals[at])) / integrals[constant];
  return solution;
}

/** On the unit ball the equation is -Laplace(u) + R^2 w u = R^2 h, and g and a Robin coefficient gain the factor R. */
export function galerkinSolution(
  { w, h, g, boundary, robin, isMeanFree }: PolynomialData,
  degree: number,
  tolerance = 0,
): BallPolynomial {
  const { frame } = w;
  const { radius } = frame.ball;
  const basis = new BallBasis(frame.dimension, degree);
  const timesSquaredRadius = (f: BallPolynomial): Shells =>
    Array.from(basis.radial.nodes, (r) =>
      f.valuesOn(shrunk(basis.sphere.grid, r)).midpoints.map((value) => value * radius * radius),
    );
  const reaction = timesSquaredRadius(w);
  const timesReaction = (harmonics: Float64Array, shell: number) =>
    w.degree === 0
      ? harmonics.map((entry) => entry * reaction[0][0])
      : basis.expandOnSphere(basis.valuesOnSphere(harmonics).map((value, at) => value * reaction[shell][at]));
  const stiffness = basis.stiffness();
  const robinValues = robin?.valuesOn(basis.sphere.grid).midpoints.map((value) => value * radius);
  const apply: Operator = (coefficients) => {
    const image = basis
      .integrals(basis.toShells(coefficients).map(timesReaction))
      .map((entry, at) => entry + stiffness[at] * coefficients[at]);
    if (!robinValues) return image;
    const trace = basis.valuesOnSphere(Float64Array.from(basis.starts, (at) => coefficients[at]));
    const outflow = basis.expandOnSphere(trace.map((value, at) => value * robinValues[at]));
    for (const [harmonic, at] of basis.starts.entries()) image[at] += outflow[harmonic];
    return image;
  };

  const typicalReaction = Math.max(0, mean(reaction.flatMap((values) => [...values])));
  const typicalRobin = robinValues ? Math.max(0, mean([...robinValues])) : 0;
  const diagonal = basis.mass().map((mass, at) => stiffness[at] + typicalReaction * mass);
  for (const at of basis.starts) diagonal[at] += typicalRobin;
  const inverseDiagonal = diagonal.map((entry) => 1 / entry);
  const load = basis.integrals(timesSquaredRadius(h).map((values) => basis.expandOnSphere(values)));
  const start = new Float64Array(basis.size);
  const onSphere = basis.expandOnSphere(g.valuesOn(basis.sphere.grid).midpoints);
  for (const [harmonic, at] of basis.starts.entries()) {
    if (boundary === "neumann") {
      load[at] += radius * onSphere[harmonic];
    } else {
      start[at] = onSphere[harmonic];
      inverseDiagonal[at] = 0;
    }
  }
  const accuracy = ((SOLVER_SHARE * tolerance) / Math.sqrt(frame.magnification(frame.dimension))) * Math.min(1, radius);
  const solution = isMeanFree ? solveMeanFree(basis, load) : solveSystem(apply, load, start, inverseDiagonal, accuracy);
  return inBoxBasis(frame, degree, basis.polynomial(solution));
}
