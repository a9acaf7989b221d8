// The induction that carries a plan over to inner weights that move. Here they jump between two opposite points of their ball.
import { largestSize, upTo } from "../../core/arrays.js";
import { sumOfSquares } from "../../kernels/linear/vectors.js";
import { innerParameterCount, unflatten } from "../../network/flat.js";
import type { Network } from "../../network/network.js";
import { boxWith } from "../../problems/domain.js";
import { chainsOf, rowsAt } from "../../workflows/random-start/enclosure/subnetworks.js";
import { innerMovement } from "../../workflows/random-start/inner-weights.js";
import { addTo, combination, dot, dotEach, type Rows, spectrumOf } from "../../workflows/random-start/rows.js";
import { architectureOf } from "../../workflows/random-start/start.js";
import { FEWEST_STEPS, STEP_FACTOR } from "../../workflows/random-start/theorem.js";
import { statistical } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import type { Draw } from "../engine/draw.js";
import { withinTolerance } from "../runnable/galerkin.js";
import { citeRandomStart, inFloat64 } from "./source.js";

/** The domain is the unit interval, and the boundary sample is its two ends. */
function drawCase(draw: Draw) {
  const shape = { dimension: 1, subnetworks: draw.integer(1, 3), width: draw.integer(1, 2), depth: 2 };
  const count = shape.subnetworks * innerParameterCount(architectureOf(shape));
  const range = draw.scale(-2, 1);
  const points = draw.vector(draw.integer(1, 4), 0, 1);
  return {
    shape,
    start: draw.vector(count, -range, range, 10),
    direction: draw.vector(count, -1, 1),
    points,
    w: draw.scale(-2, 2),
    h: draw.vector(points.length, -2, 2),
    g: draw.vector(2, -1, 1),
    steps: draw.integer(FEWEST_STEPS, 200),
    stepsPerJump: draw.integer(1, 200),
    /** Of the most room that the statement allows. */
    roomShare: draw.scale(-4, 0),
  };
}

type Case = ReturnType<typeof drawCase>;

/** The loss is |Psi c|^2/2 - b.c, and Psi has a column for each sub-network. */
interface Loss {
  readonly columns: Rows;
  readonly b: Float64Array;
}

const lengthOf = (vector: Float64Array) => Math.sqrt(sumOfSquares(vector));
const minus = (first: Float64Array, second: Float64Array) => first.map((entry, at) => entry - second[at]);
const valueAt = ({ columns, b }: Loss, c: Float64Array) => sumOfSquares(combination(columns, c)) / 2 - dot(b, c);

function networkAt({ shape, start, direction }: Case, distance: number): Network {
  const inner = start.map((weight, at) => weight + (distance * direction[at]) / Math.hypot(...direction));
  return unflatten(architectureOf(shape), Float64Array.of(...inner, ...new Array(shape.subnetworks).fill(0)));
}

function lossOf(network: Network, { points, w, h, g }: Case): Loss {
  const count = points.length;
  const inside = rowsAt(chainsOf(network), [Float64Array.from(points)]);
  const atEnds = rowsAt(chainsOf(network), [Float64Array.of(0, 1)]);
  return {
    columns: inside.map((row) => row.map((entry, at) => entry * Math.sqrt((at < count ? w : 1) / count))),
    b: Float64Array.from(
      inside,
      (row, k) => dot(Float64Array.from(h), row) / count + dot(Float64Array.from(g), atEnds[k]),
    ),
  };
}

/** The coefficients after each step. */
function descend(lossAt: (step: number) => Loss, stepSize: number, steps: number): Rows {
  const c = new Float64Array(lossAt(0).b.length);
  return upTo(steps).map((step) => {
    const { columns, b } = lossAt(step);
    addTo(c, minus(b, dotEach(columns, combination(columns, c))), stepSize);
    return c.slice();
  });
}

/** The sample serves as the rule, and the frozen run's end as the solution, so ell, R and E are 0. */
function movingAgainstFrozen(given: Case) {
  const { w, h, g, steps, stepsPerJump, roomShare } = given;
  if (largestSize(given.direction) === 0) return undefined;
  const network = networkAt(given, 0);
  const frozen = lossOf(network, given);
  const A = Float64Array.from(frozen.columns.flatMap((column) => [...dotEach(frozen.columns, column)]));
  const stepSize = STEP_FACTOR / spectrumOf(A).values[0];
  const tau = stepSize * steps;
  const normInK = (c: Float64Array) => Math.sqrt(sumOfSquares(combination(frozen.columns, c)) + sumOfSquares(c) / tau);
  const frozenRun = descend(() => frozen, stepSize, steps);
  const end = frozenRun[steps - 1];
  const Z = lengthOf(end);
  const room = (roomShare * Z) / Math.sqrt(tau);
  const { etaMax, travel } = innerMovement(
    network,
    boxWith([[0, 1]]),
    { w, c0: w, h: largestSize(h), g: largestSize(g) },
    {
      constants: { steps, tau, a0: Math.min(1, w), coefficientEnergy: normInK(end) },
      bound: { E: 0, Z, ell: 0, R: 0 },
      eps: (2 * room) ** 2 / Math.min(1, w),
    },
  );
  // So small a move would be lost in rounding.
  if (!(etaMax > 1e-9)) return undefined;

  const moved = [etaMax, -etaMax].map((distance) => lossOf(networkAt(given, distance), given));
  const movingRun = descend((step) => moved[Math.floor(step / stepsPerJump) % 2], stepSize, steps);
  const target = combination(frozen.columns, end);
  const slopes = movingRun.map((c) => (valueAt(moved[0], c) - valueAt(moved[1], c)) / (2 * etaMax));
  return {
    room,
    travel,
    widestGap: largestSize(movingRun.map((c, step) => normInK(minus(c, frozenRun[step])))),
    energyError: largestSize(
      moved.map(({ columns }) => lengthOf(minus(combination(columns, movingRun[steps - 1]), target))),
    ),
    steepestPath: tau * largestSize(slopes),
  };
}

export const inductionClaim = defineClaim({
  id: "random-start/induction",
  source: citeRandomStart("Inner weights that move"),
  statement:
    "While the inner weights stay within reach, the coefficients stay within room of the frozen run's, the function ends within twice that in energy, and tau times the inner gradient is at most travel.",
  check: statistical({
    scope: "descent, step by step, on up to three sub-networks and four points of an interval, with exact integrals",
    confidence: inFloat64,
    generate: drawCase,
    effort: 0.2,
    prepare: movingAgainstFrozen,
    sides: (run) =>
      run && [
        { label: "coefficients", left: withinTolerance(run.widestGap), right: run.room },
        { label: "function", left: withinTolerance(run.energyError), right: 2 * run.room },
        { label: "inner gradient", left: withinTolerance(run.steepestPath), right: run.travel },
      ],
  }),
});
