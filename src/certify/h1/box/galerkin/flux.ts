// The flux nearest to the gradient of v that balances the load. Its component i is continuous along axis i, where it
// has coefficients in hats and bubbles, and one degree lower along the others.
import { upTo } from "../../../../core/arrays.js";
import { planeFlux } from "../../parts/plane-flux.js";
import type { DiscreteProblem } from "./discrete-problem.js";
import { separableInverse } from "./solution.js";
import { type Ends, FIXED, legendreNorms, type Modes, type Space } from "./space.js";
import {
  addTo,
  along,
  alongEach,
  diagonalMatrix,
  innerProduct,
  type Matrix,
  matrixProduct,
  type Tensor,
  transposed,
  zeros,
} from "./tensors.js";

/** Each correction removes what rounding left of the imbalance. */
const MOST_CORRECTIONS = 8;

const lowerValues = (space: Space) => matrixProduct(space.toLower, space.values);

/** The constant 1, among the functions of the lower degree. */
function one({ lower }: Space): Tensor {
  const constant = zeros([lower.length]);
  for (const cell of upTo(lower.cellCount)) constant.data[lower.starts[cell]] = Math.sqrt(lower.width(cell));
  return constant;
}

/** The modes of the Lagrange multiplier are the derivatives of the flux's, with the constant if no derivative gives it. */
function multiplierModes(space: Space, ends: Ends): Modes {
  const { vectors, eigenvalues } = space.modes(ends);
  const size = space.lower.length;
  const slopes = along(space.slopes, vectors, 1).data;
  for (let place = 0; place < slopes.length; place++) slopes[place] /= Math.sqrt(eigenvalues[Math.floor(place / size)]);
  const shape = [size, size];
  if (!ends.includes(FIXED))
    return { vectors: { shape, data: slopes.subarray(size) }, eigenvalues: eigenvalues.subarray(1) };
  if (ends[0] !== ends[1]) return { vectors: { shape, data: slopes }, eigenvalues };
  const modes = zeros(shape);
  modes.data.set(one(space).data.map((entry) => entry / Math.sqrt(space.extent)));
  modes.data.set(slopes, size);
  return { vectors: modes, eigenvalues: Float64Array.of(0, ...eigenvalues) };
}

/** The part of a component that Neumann and Robin data fix: its values on such faces across its axis. */
function fluxThroughFaces(problem: DiscreteProblem, v: Tensor, axis: number): Tensor {
  const { spaces } = problem;
  const flux = zeros(spaces.map((space, i) => (i === axis ? space.count : space.lower.length)));
  for (const face of problem.facesAcross(axis).filter(({ kind }) => kind !== "dirichlet")) {
    const matrices = spaces.map((space) => space.toLower).with(axis, problem.atHatOf(face));
    addTo(flux, alongEach(matrices, problem.outflowOn(face, v)), face.end === "low" ? -1 : 1);
  }
  return flux;
}

/** On an interval the load fixes the flux up to a constant. */
function fluxOnInterval(problem: DiscreteProblem, v: Tensor, load: Tensor): Tensor {
  const [space] = problem.spaces;
  const { lower, count } = space;
  const flux = fluxThroughFaces(problem, v, 0);
  const atHighEnd = flux.data[count - 1];
  for (const [cell, degree] of lower.sizes.entries()) {
    const start = lower.starts[cell];
    const root = Math.sqrt(lower.width(cell));
    flux.data[start + degree] = flux.data[start] - root * load.data[start];
    for (let k = 1; k < degree; k++) flux.data[start + k] = (-root * load.data[start + k]) / (2 * Math.sqrt(2 * k + 1));
  }
  const [low, high] = problem.facesAcross(0);
  if (low.kind !== "dirichlet") return flux;
  const integral = innerProduct(one(space), along(lowerValues(space), flux, 0));
  const constant =
    high.kind === "dirichlet"
      ? (v.data[count - 1] - v.data[0] - integral) / space.extent
      : atHighEnd - flux.data[count - 1];
  for (const hat of lower.starts) flux.data[hat] += constant;
  return flux;
}

function fluxOnBox(problem: DiscreteProblem, v: Tensor, load: Tensor, tolerance: number): Tensor[] {
  const { spaces } = problem;
  const ends = spaces.map((_, axis) => problem.facesAcross(axis).map(({ kind }) => (kind === "dirichlet" ? 0 : FIXED)));
  const massSolvers = spaces.map((space, axis) => space.solver(ends[axis], 0, 1));
  const lowering: (Matrix | undefined)[] = spaces.map(lowerValues);
  const flux = spaces.map((space, axis) => {
    const component = fluxThroughFaces(problem, v, axis);
    const slope = alongEach(lowering.with(axis, undefined), along(space.slopes, v, axis));
    const moments = along(transposed(lowerValues(space)), slope, axis);
    return addTo(component, massSolvers[axis](addTo(moments, along(space.mass, component, axis), -1), axis));
  });
  const modes = spaces.map((space, axis) => multiplierModes(space, ends[axis]));
  const multiplierFor = separableInverse(modes, 0);
  let previous = Infinity;
  for (let correction = 0; correction < MOST_CORRECTIONS; correction++) {
    const imbalance = addTo(zeros(load.shape), load);
    for (const [axis, { slopes }] of spaces.entries()) addTo(imbalance, along(slopes, flux[axis], axis));
    const size = Math.sqrt(innerProduct(imbalance, imbalance));
    // On thin cells the first correction can leave more than it found, but of a kind that the second removes.
    const isStalled = correction > 1 && !(size < previous / 2);
    if (isStalled || (correction > 0 && size < Math.min(tolerance, previous / 100))) break;
    previous = size;
    const multiplier = multiplierFor(imbalance);
    for (const [axis, { testSlopes }] of spaces.entries()) {
      addTo(flux[axis], massSolvers[axis](along(testSlopes, multiplier, axis), axis), -1);
    }
  }
  return flux;
}

/** Along the axes on which a component may jump, it has plain Legendre coefficients. */
export function balancedFlux(problem: DiscreteProblem, v: Tensor, tolerance: number): Tensor[] {
  const { spaces, source } = problem;
  const values = spaces.map((space) => space.values);
  const reaction = problem.timesReaction(alongEach(values, v));
  const truncations = spaces.map((space) => space.toLower);
  const load = alongEach(truncations, addTo(addTo(zeros(source.shape), source), reaction, -1));
  if (spaces.length === 1) return [fluxOnInterval(problem, v, load)];
  const toPlain: (Matrix | undefined)[] = spaces.map(({ lower }) =>
    diagonalMatrix(legendreNorms(lower).map((norm) => 1 / norm)),
  );
  const flux = problem.data.boxes.length > 1 ? planeFlux(problem, v, load) : fluxOnBox(problem, v, load, tolerance);
  return flux.map((component, axis) => alongEach(toPlain.with(axis, undefined), component));
}
