// Steps 1, 3, 4 and 5, on small matrices whose sampling error is as large as the theorem allows.
import { sumOf } from "../../core/arrays.js";
import { weightedSquares } from "../../workflows/random-start/rows.js";
import { FEWEST_STEPS } from "../../workflows/random-start/theorem.js";
import { statistical } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import type { Draw } from "../engine/draw.js";
import { withinTolerance } from "../runnable/galerkin.js";
import { perturbedDescent } from "./perturbed-descent.js";
import { citeRandomStart, inFloat64 } from "./source.js";

/** A = diag(roots)^2, and A_N = F F' for F = diag(roots) (I + mixing), so both are semidefinite. b = A v. */
interface Case {
  readonly roots: readonly number[];
  readonly mixing: readonly (readonly number[])[];
  readonly v: readonly number[];
  /** b_N - b, over the roots. */
  readonly noise: readonly number[];
  readonly steps: number;
  readonly a0: number;
}

function drawCase(draw: Draw): Case {
  const size = draw.integer(1, 4);
  return {
    roots: draw.list(size, (k) => (k === 0 ? 1 : draw.scale(-7, 0))),
    mixing: draw.list(size, () => draw.vector(size, -0.25 / size, 0.25 / size, 10)),
    v: draw.vector(size, -4, 4),
    noise: draw.vector(size, -1, 1),
    steps: draw.integer(FEWEST_STEPS, 400),
    a0: draw.scale(-3, 0),
  };
}

/** Undefined if theta is above 1/2, or so small that the remainder is only rounding. */
function descentOf({ roots, mixing, v, noise, steps, a0 }: Case) {
  const factor = mixing.map((row, k) => row.map((entry, j) => roots[k] * (entry + (j === k ? 1 : 0))));
  const mean = {
    matrix: Float64Array.from(roots.flatMap((root, k) => roots.map((_, j) => (j === k ? root ** 2 : 0)))),
    vector: Float64Array.from(roots, (root, k) => root ** 2 * v[k]),
    constant: 0,
  };
  const sampled = {
    matrix: Float64Array.from(factor.flatMap((row) => factor.map((other) => sumOf(row.map((x, j) => x * other[j]))))),
    vector: mean.vector.map((entry, k) => entry + roots[k] * noise[k]),
    constant: 0,
  };
  const found = perturbedDescent(mean, sampled, steps);
  if (found.theta > 0.5 || found.R < 1e-8) return undefined;
  // This is the largest H^1 norm that a0 allows.
  const h1Weights = Float64Array.from(roots, (root) => root ** 2 / a0);
  const errorAt = (point: Float64Array) =>
    Math.sqrt(
      weightedSquares(
        point.map((x, k) => x - v[k]),
        h1Weights,
      ),
    );
  return { ...found, error: errorAt(found.end), E: errorAt(found.firstOrder) + found.R / Math.sqrt(a0) };
}

type Descended = NonNullable<ReturnType<typeof descentOf>>;

function stepClaim(step: number, statement: string, sides: (run: Descended) => readonly [left: number, right: number]) {
  return defineClaim({
    id: `random-start/step-${step}`,
    source: citeRandomStart(`Step ${step}`),
    statement,
    check: statistical({
      scope: "descent, step by step, on perturbed matrices of up to four rows with theta <= 1/2 and exact integrals",
      confidence: inFloat64,
      generate: drawCase,
      effort: 0.5,
      prepare: descentOf,
      sides(run) {
        if (!run) return undefined;
        const [left, right] = sides(run);
        return { left: withinTolerance(left), right };
      },
    }),
  });
}

export const matrixClaims = [
  stepClaim(1, "The step size times the largest eigenvalue of A_N is at most 1.", (run) => [run.largestRate, 1]),
  stepClaim(3, "The remainder c_N - c - lin has a K-norm of at most R.", (run) => [run.remainder, run.R]),
  stepClaim(4, "The H^1 error is at most that of c + lin, plus R over the root of a0.", (run) => [run.error, run.E]),
  stepClaim(5, "Every iterate has a Euclidean norm of at most Z.", (run) => [run.longest, run.Z]),
];
