// Steps 4 and 5 and the theorem itself, measured on runs of the planned sizes.
import { float64 } from "../../arithmetic/float64.js";
import { type DictionaryShape, legendreDictionary } from "../../constructions/legendre-dictionary.js";
import { l1Norm } from "../../core/arrays.js";
import { cite } from "../../core/citation.js";
import { matrixTimesVector } from "../../kernels/linear/vectors.js";
import { quadraticDescent } from "../../training/optimisers/quadratic-descent.js";
import { openDictionary } from "../../workflows/planned-run/dictionary-features.js";
import { calculatorFor } from "../engine/calculator.js";
import { type Context, statistical } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import type { Draw } from "../engine/draw.js";
import {
  type CosineProblem,
  distanceForm,
  drawCosineProblem,
  energyRatios,
  galerkinSpace,
  measurementConfidence,
  solverFor,
  squaredDistance,
  vectorDifference,
  withinTolerance,
} from "./galerkin.js";

type ProblemWithAccuracy = CosineProblem & { readonly eps: number };

const SIZES = ["d", "p", "s", "tau", "J", "q", "Ns", "T", "Q", "D", "lambda", "zeta"];

/** The planned run, or undefined if its sample is one that steps 2 and 3 exclude. */
async function plannedRun(input: ProblemWithAccuracy, { random }: Context) {
  const { d, n, c0, B0, eps } = input;
  const sizes = calculatorFor(float64).bounds("runnable/theorem", { d, n, c0, B0, eps, fail: 0.5 }, SIZES);
  const { p, Ns, T, Q, D, lambda, zeta } = sizes;
  const space = await galerkinSpace(input, p);
  const seed = random.index(2 ** 30);
  const theta = Math.sqrt(Q / Ns);
  const ideal = await space.sampled(space.polynomials, Ns, seed);
  const [least, greatest] = energyRatios(space, ideal);
  const residual = space.norm(
    space.solve(vectorDifference(matrixTimesVector(ideal.matrix, space.projection), ideal.vector)),
  );
  const passesStep2 = least >= 1 - theta && greatest <= 1.6;
  const passesStep3 = residual <= 0.9 * (1 - theta) * D;
  if (!passesStep2 || !passesStep3) return undefined;

  const networks = await openDictionary(legendreDictionary(sizes as DictionaryShape), 1);
  const loss = await space.sampled(networks, Ns, seed);
  const error = await distanceForm(space.problem, networks, 1);
  networks.dispose();
  const minimiser = (await solverFor(loss))(loss.vector);
  if (l1Norm(minimiser) > zeta) return undefined;
  const descent = quadraticDescent(loss, { zeta, stepSize: lambda });
  if (!descent.run(T)) throw new Error(`the descent diverged at step ${descent.progress.step + 1}`);
  const last = descent.current.point;
  return {
    eps,
    D,
    squaredError: squaredDistance(error, last),
    fromProjection: space.norm(vectorDifference(minimiser, space.projection)),
    fromMinimiser: space.norm(vectorDifference(last, minimiser)),
  };
}

const runs = {
  scope: "planned runs on products of cosines in one and two dimensions, with xi = 1/2",
  confidence: measurementConfidence,
  extremal: [
    {
      d: 2,
      n: 2,
      c0: 1,
      B0: 1,
      eps: 0.5,
      waves: [
        [1, 0.5],
        [2, 0],
      ],
    },
  ] as ProblemWithAccuracy[],
  generate: (draw: Draw): ProblemWithAccuracy => ({ ...drawCosineProblem(draw, 1), eps: draw.scale(-4, -1) }),
  effort: 0.008,
  prepare: plannedRun,
};

export const plannedRunClaims = [
  defineClaim({
    id: "runnable/step-4",
    source: cite("runnable", "Step 4"),
    statement:
      "On a sample that passes steps 2 and 3, the tanh networks' empirical minimiser is within 0.95 D of the solution's projection.",
    check: statistical({
      ...runs,
      sides: (run) => run && { left: withinTolerance(run.fromProjection), right: 0.95 * run.D },
    }),
  }),
  defineClaim({
    id: "runnable/step-5",
    source: cite("runnable", "Step 5"),
    statement: "On such a sample, T projected steps end within 0.01 D of that minimiser.",
    check: statistical({
      ...runs,
      sides: (run) => run && { left: withinTolerance(run.fromMinimiser), right: 0.01 * run.D },
    }),
  }),
  defineClaim({
    id: "runnable/theorem",
    source: cite("runnable", "Theorem"),
    statement:
      "On such a sample, which has probability at least 1 - xi, the trained network's squared H^1 error is at most eps.",
    check: statistical({ ...runs, sides: (run) => run && { left: withinTolerance(run.squaredError), right: run.eps } }),
  }),
];
