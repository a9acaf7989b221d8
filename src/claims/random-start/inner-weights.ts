// The two bounds that carry a plan over to inner weights that move.
import { sumOf, upTo } from "../../core/arrays.js";
import { innerParameterCount, unflatten } from "../../network/flat.js";
import { boxWith } from "../../problems/domain.js";
import { chainsOf, rowsAt } from "../../workflows/random-start/enclosure/subnetworks.js";
import { dampingSums, lipschitzConstant } from "../../workflows/random-start/inner-weights.js";
import { architectureOf } from "../../workflows/random-start/start.js";
import { FEWEST_STEPS } from "../../workflows/random-start/theorem.js";
import { statistical } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import type { Draw } from "../engine/draw.js";
import { withinTolerance } from "../runnable/galerkin.js";
import { citeRandomStart, inFloat64 } from "./source.js";

const source = citeRandomStart("Inner weights that move");

function drawMove(draw: Draw) {
  const shape = { dimension: draw.integer(1, 3), subnetworks: 1, width: draw.integer(1, 3), depth: draw.integer(2, 3) };
  const count = innerParameterCount(architectureOf(shape));
  const range = draw.scale(-4, 2);
  const reach = 1 / Math.sqrt(count);
  return {
    shape,
    start: draw.vector(count, -range, range, 10),
    moves: draw.list(2, () => draw.vector(count, -reach, reach, 10)),
    point: draw.vector(shape.dimension, 0, 1),
    w: draw.scale(-2, 4),
  };
}

function changeOf({ shape, start, moves, point, w }: ReturnType<typeof drawMove>) {
  const networkAt = (weights: readonly number[]) => unflatten(architectureOf(shape), Float64Array.of(...weights, 1));
  const coordinates = point.map((x) => Float64Array.of(x));
  const [first, second] = moves.map((move) => {
    const moved = networkAt(start.map((weight, at) => weight + move[at]));
    return rowsAt(chainsOf(moved), coordinates)[0];
  });
  const change = Math.hypot(...first.map((entry, at) => (at === 0 ? Math.sqrt(w) : 1) * (entry - second[at])));
  const distance = Math.hypot(...moves[0].map((entry, at) => entry - moves[1][at]));
  const cube = boxWith(point.map(() => [0, 1]));
  return { change, bound: distance * lipschitzConstant(networkAt(start).subnetworks[0], cube, w) };
}

const lipschitzClaim = defineClaim({
  id: "random-start/lipschitz",
  source,
  statement:
    "Within distance 1 of its start, a sub-network's value and gradient change by at most Lambda times the move.",
  check: statistical({
    scope: "sub-networks of width and depth up to 3, on the unit cube in up to three dimensions",
    confidence: inFloat64,
    generate: drawMove,
    effort: 0.5,
    prepare: changeOf,
    sides: ({ change, bound }) => ({ left: withinTolerance(change), right: bound }),
  }),
});

/** The step size is 1. Each supremum is where the derivative in s vanishes, or at an end of [0, 1]. */
function sumsOfSuprema({ T }: { T: number }) {
  const shift = 1 / T;
  const damped = (s: number, j: number) => Math.sqrt(s + shift) * (1 - s) ** j;
  const ofFirst = upTo(T).map((j) => damped(Math.max(0, (1 - 2 * j * shift) / (1 + 2 * j)), j));
  const ofSecond = upTo(T).map((j) => {
    const linear = 2 - shift * (1 + 2 * j);
    const s = Math.min(1, (linear + Math.sqrt(linear ** 2 + 8 * (j + 1) * shift)) / (4 * (j + 1)));
    return Math.sqrt(s) * damped(s, j);
  });
  return { T, ofFirst: sumOf(ofFirst), ofSecond: sumOf(ofSecond) };
}

const dampingClaim = defineClaim({
  id: "random-start/damping",
  source,
  statement:
    "Over j < T, the suprema of lambda sqrt(s + 1/tau) (1 - lambda s)^j sum to at most 2.5 sqrt(tau), and with a factor sqrt(s) to at most 2 + (ln T)/2.",
  check: statistical({
    scope: "from 100 to 2,000 steps",
    confidence: inFloat64,
    extremal: [{ T: FEWEST_STEPS }],
    generate: (draw) => ({ T: draw.integer(FEWEST_STEPS, 2000) }),
    effort: 0.1,
    prepare: sumsOfSuprema,
    sides: ({ T, ofFirst, ofSecond }) => [
      { label: "first", left: withinTolerance(ofFirst), right: dampingSums(T, T).ofFirst },
      { label: "second", left: withinTolerance(ofSecond), right: dampingSums(T, T).ofSecond },
    ],
  }),
});

export const innerWeightClaims = [lipschitzClaim, dampingClaim];
