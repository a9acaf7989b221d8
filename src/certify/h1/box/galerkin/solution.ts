// The Galerkin solution, by conjugate gradients. With w replaced by its mean the system separates by axis.
import type { Effort } from "../../reference.js";
import type { DiscreteProblem } from "./discrete-problem.js";
import type { Ends } from "./space.js";
import {
  addTo,
  along,
  alongEach,
  asMatrix,
  innerProduct,
  type Matrix,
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

function preconditioner({ spaces, meanReaction }: DiscreteProblem, ends: Ends): LinearMap {
  if (spaces.length > 1) {
    const modes = spaces.map((space) => space.modes(ends));
    return separableInverse(modes, meanReaction);
  }
  const solve = spaces[0].solver(ends, 1, meanReaction);
  return (load) => solve(load, 0);
}

function bilinearForm(problem: DiscreteProblem): LinearMap {
  const { spaces } = problem;
  const values = spaces.map((space) => space.values);
  const tests = spaces.map((space) => space.testValues);
  const masses: (Matrix | undefined)[] = spaces.map((space) => space.mass);
  return (v) => {
    const sum = alongEach(tests, problem.timesReaction(alongEach(values, v)));
    for (const [axis, { slopes, testSlopes }] of spaces.entries()) {
      // Differences are taken first, which keeps their digits on thin cells.
      addTo(sum, along(testSlopes, alongEach(masses.with(axis, undefined), along(slopes, v, axis)), axis));
    }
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
    const atHat = problem.atHatOf(face);
    if (data.condition === "neumann") {
      addTo(load, alongEach(tests.with(face.axis, atHat), problem.projectedOnFace(face)));
    } else {
      const missing = addTo(problem.interpolatedOnFace(face), along(transposed(atHat), v, face.axis), -1);
      addTo(v, along(atHat, missing, face.axis));
    }
  }
  const form = bilinearForm(problem);
  const invert = preconditioner(problem, data.condition === "neumann" ? "free" : "fixed");
  for (let pass = 0; pass < PASSES; pass++) {
    const residual = addTo(addTo(zeros(load.shape), load), form(v), -1);
    if (pass > 0 && innerProduct(residual, invert(residual)) <= effort.tolerance ** 2) break;
    conjugateGradients(v, residual, form, invert, effort);
  }
  return v;
}
