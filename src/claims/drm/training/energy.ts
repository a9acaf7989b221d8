// Proposition 1 and Theorem 2: the energy against the H^1 error, and the decomposition of that error.
import { lossBounds } from "../../../bounds/drm/chain/derivative-bounds.js";
import { cite } from "../../../core/citation.js";
import { fieldOf } from "../../../problems/data.js";
import { solutionErrors } from "../../../problems/errors.js";
import { atPoint } from "../../../training/backends/terms.js";
import { decomposeError } from "../../../workflows/error-terms/decompose.js";
import { Energy } from "../../../workflows/error-terms/energy.js";
import { counterexample, statistical } from "../../engine/check.js";
import { defineClaim } from "../../engine/claim.js";
import {
  constantProblem,
  drawRun,
  floatConfidence,
  type ManufacturedProblem,
  measuredRange,
  optionsOf,
  problemOf,
  runScope,
  runToEnd,
  type TrainerRun,
  usualRun,
  withRun,
} from "./runs.js";

/** L(u0), from the formula of the solution. */
function leastEnergy(stated: ManufacturedProblem): number {
  const { problem, quadrature } = problemOf(stated);
  const { d } = quadrature.constants;
  const solution = fieldOf(problem.exact as NonNullable<typeof problem.exact>, "exact", d, 1);
  let energy = 0;
  for (const { points, weight, density } of quadrature.fine) {
    const { value, gradient } = solution(points);
    for (const [point, u] of value.entries()) {
      const slope = Math.hypot(...gradient.subarray(point * d, (point + 1) * d));
      const stiffness = atPoint(density.gradient?.scale, point) * slope ** 2;
      const reactionAndSource = (atPoint(density.value?.scale, point) * u + atPoint(density.linear, point)) * u;
      energy += atPoint(weight, point) * (stiffness + reactionAndSource);
    }
  }
  return energy;
}

const excessEnergy = (run: TrainerRun) =>
  withRun(run, undefined, async (training) => {
    const { problem, quadrature } = problemOf(run.problem);
    runToEnd(training);
    const energy = await Energy.open(training, quadrature);
    const { value, uncertainty } = energy.at(training.parameters());
    energy.dispose();
    const errors = solutionErrors(problem, (points) => training.evaluate(points, 1));
    const excess = measuredRange(value - leastEnergy(run.problem), uncertainty);
    return { ...quadrature.constants, excess, distances: measuredRange(errors.h1, errors.uncertainty.h1) };
  });

export const energyClaims = [
  defineClaim({
    id: "drm/proposition-1",
    source: cite("drm", "Proposition 1"),
    statement: "L(u) - L(u0) lies between min(c0, 1)/2 and max(B0, 1)/2 times the squared H^1 error of u.",
    check: statistical({
      scope: `the outputs of ${runScope}; with w = 1 and B0 = 1 both bounds are attained`,
      confidence: floatConfidence,
      extremal: [{ ...usualRun, problem: constantProblem, T: 2 }],
      generate: drawRun,
      effort: 0.06,
      floats: true,
      prepare: excessEnergy,
      sides: ({ excess, distances, c0, B0 }, at) => {
        const [shortest, longest] = distances;
        const near = at.bounds("drm/proposition-1", { distance: Math.max(shortest, 0), c0, B0 });
        const far = at.bounds("drm/proposition-1", { distance: Math.max(longest, 0), c0, B0 });
        return [
          { label: "lower bound", left: [near.lower, far.lower], right: excess },
          { label: "upper bound", left: excess, right: [near.upper, far.upper] },
        ];
      },
    }),
  }),
  defineClaim({
    id: "drm/theorem-2",
    source: cite("drm", "Theorem 2"),
    statement:
      "For an approximant in the trained class, the squared H^1 error is at most 2/min(c0, 1) (E_app + E_opt + 2 E_sta).",
    check: statistical({
      scope:
        `${runScope}, with each term measured. The approximant is the best network found. E_sta comes from a search, ` +
        "so it is only a lower estimate, which makes the test stricter",
      confidence: floatConfidence,
      extremal: [{ ...usualRun, problem: constantProblem, T: 2 }, usualRun],
      generate: drawRun,
      effort: 0.03,
      floats: true,
      prepare: (run) => decomposeError(problemOf(run.problem).problem, { ...optionsOf(run), fitSteps: 100 }),
      sides: ({ squaredError, total, uncertainty, constants: { c0, B0 } }) => {
        if (squaredError === null || total === null) return undefined;
        const left = measuredRange(squaredError, uncertainty);
        const allowance = (uncertainty * (4 + Math.max(B0, 1))) / Math.min(c0, 1);
        return [
          { label: "with the searched E_sta", left, right: measuredRange(total.measured, allowance) },
          { label: "with only the deviations at the two networks", left, right: measuredRange(total.tight, allowance) },
        ];
      },
    }),
    notes: [
      "Equation 13 defines the approximant as a minimiser, and Section 3.3 takes the network that Theorem 3 builds. " +
        "Either serves, since the proofs use only its class and its error. That is no fault.",
    ],
  }),
  defineClaim({
    id: "drm/theorem-2/other-class",
    source: cite("drm", "Theorem 2"),
    statement:
      "The decomposition also holds when the approximant's class differs from the trained one, as Section 3.1 allows.",
    check: counterexample({
      scope:
        "u0 = tanh(x) on (0, 1) with w = 1, which is its own approximant; one interior sample X and the boundary sample " +
        "0; and every output in the class with W = 1, L = 2, weights at most 1 and outer radius M",
      witnesses: [{ X: "1/2", M: "1/1000" }],
      sides: ({ X, M }, at) => {
        const { v, V, G } = at.bounds(lossBounds, { d: 1, om: 1, sg: 2, B0: 2, W: 1, L: 2, b: 1, M }, ["v", "V", "G"]);
        const t = at.formula("tanh(X)", { X });
        // h = 3t - 2t^3, u0(0) = 0, and neither L nor Lhat exceeds M v in size on the class.
        const Eopt = at.formula("M*v - ((1 - t^2)^2/2 + t^2/2 - (3*t - 2*t^3)*t)", { M, v, t });
        const Esta = at.formula("2*M*v", { M, v });
        return {
          label: "least possible error against the largest possible bound",
          left: at.formula("(sqrt(1 - tanh(1)^3/3) - M*sqrt(V^2 + G^2))^2", { M, V, G }),
          right: at.bound("drm/theorem-2", { distance: 0, Eopt, Esta, c0: 1, B0: 2 }),
        };
      },
    }),
    findings: [
      {
        kind: "missing-hypothesis",
        cause: "small-gaps",
        weight: "proof",
        fault:
          "The approximant may come from another class than the trained one, but the proof bounds its deviation " +
          "Lhat - L by the supremum over the trained class.",
        repair: "Assume that the trained class holds the approximant, or take E_sta over both classes.",
        repairedBy: ["drm/theorem-2"],
        effect: "None: with zeta = Mbar and m >= mbar, the trained class holds the approximant.",
        conversion: "unlikely",
      },
    ],
  }),
];
