// The Galerkin solution, by conjugate gradients. On one box, with w and each Robin coefficient replaced by its mean,
// the system separates by axis.
import { planePreconditioner } from "../../parts/plane-solution.js";
import type { Effort } from "../../reference.js";
import type { DiscreteProblem } from "./discrete-problem.js";
import { FIXED } from "./space.js";
import {
  addTo,
  along,
  alongEach,
  asMatrix,
  innerProduct,
  multiplyBy,
  outerSum,
  type Tensor,
  transposed,
  zeros,
} from "./tensors.js";

type LinearMap = (tensor: Tensor) => Tensor;

const MOST_ITERATIONS = 400;
/** Each pass starts from the true residual, from which the iteration's own drifts. */
const PASSES = 2;
/** The least and the most by which one pass shrinks the residual. */
const LEAST_GAIN = 1e-4;
const MOST_GAIN = 1e-14;

/** The inverse of a sum of one operator for each axis, plus a shift. Each is given by its rows of eigenvectors. */
export function separableInverse(
  axes: readonly { readonly vectors: Tensor; readonly eigenvalues: Float64Array }[],
  shift: number,
): LinearMap {
  const analyses = axes.map(({ vectors }) => asMatrix(vectors));
  const syntheses = analyses.map(transposed);
  const sums = outerSum(axes.map(({ eigenvalues }) => eigenvalues));
  const factors = sums.map((sum) => (sum + shift > 0 ? 1 / (sum + shift) : 0));
  return (load) => alongEach(syntheses, multiplyBy(alongEach(analyses, load), factors));
}

function preconditioner(problem: DiscreteProblem): LinearMap {
  const { data, spaces, meanReaction } = problem;
  if (data.boxes.length > 1) return planePreconditioner(problem);
  const endsOf = (axis: number) =>
    problem.facesAcross(axis).map((face) => (face.kind === "dirichlet" ? FIXED : problem.meanRobin(face)));
  if (spaces.length > 1) {
    const modes = spaces.map((space, axis) => space.modes(endsOf(axis)));
    return separableInverse(modes, meanReaction);
  }
  const solve = spaces[0].solver(endsOf(0), 1, meanReaction);
  return (load) => solve(load, 0);
}

function bilinearForm(problem: DiscreteProblem): LinearMap {
  const { spaces, data } = problem;
  const values = spaces.map((space) => space.values);
  const tests = spaces.map((space) => space.testValues);
  const robinFaces = data.faces.filter(({ robin }) => robin);
  return (v) => {
    const sum = alongEach(tests, problem.timesReaction(alongEach(values, v)));
    for (const [axis, slope] of problem.gradientOf(v).entries()) {
      addTo(sum, alongEach(tests.with(axis, spaces[axis].testSlopes), slope));
    }
    for (const face of robinFaces) addTo(sum, problem.testedOnFace(face, problem.timesRobin(face, v)));
    return sum;
  };
}

/** Adds to v the solution for this residual. The tolerance is for the energy norm. */
export function conjugateGradients(
  v: Tensor,
  residual: Tensor,
  form: LinearMap,
  invert: LinearMap,
  effort: Effort,
): void {
  let direction = invert(residual);
  let energy = innerProduct(residual, direction);
  const enough = Math.max(MOST_GAIN ** 2 * energy, Math.min(effort.tolerance ** 2, LEAST_GAIN ** 2 * energy));
  for (let iteration = 0; iteration < MOST_ITERATIONS && energy > enough; iteration++) {
    const image = form(direction);
    const step = energy / innerProduct(direction, image);
    if (!(step > 0 && step < Infinity)) return;
    addTo(v, direction, step);
    if (performance.now() > effort.deadline) return;
    const preconditioned = invert(addTo(residual, image, -step));
    const nextEnergy = innerProduct(residual, preconditioned);
    direction = addTo(preconditioned, direction, nextEnergy / energy);
    energy = nextEnergy;
  }
}

/** Its coefficients in hats and bubbles. */
export function galerkinSolution(problem: DiscreteProblem, effort: Effort): Tensor {
  const { spaces, data } = problem;
  const tests = spaces.map((space) => space.testValues);
  const load = alongEach(tests, problem.source);
  const v = zeros(load.shape);
  for (const face of data.faces) {
    if (face.kind === "dirichlet") {
      const atHat = problem.atHatOf(face);
      const missing = addTo(problem.interpolatedOnFace(face), along(transposed(atHat), v, face.axis), -1);
      addTo(v, along(atHat, problem.confinedTo(face, missing), face.axis));
    } else {
      addTo(load, problem.testedOnFace(face, problem.projectedOnFace(face)));
    }
  }
  const form = bilinearForm(problem);
  const invert = preconditioner(problem);
  for (let pass = 0; pass < PASSES; pass++) {
    const residual = addTo(addTo(zeros(load.shape), load), form(v), -1);
    if (pass > 0 && innerProduct(residual, invert(residual)) <= effort.tolerance ** 2) break;
    conjugateGradients(v, residual, form, invert, effort);
  }
  return v;
}
