// Proposition 2 and Theorem 4: the error that gradient descent leaves.
import { cite } from "../../core/citation.js";
import { type Bound, defineBound, step, use } from "../engine/definition.js";
import { constantSteps } from "./chain/constants.js";
import { innerRadius, stepCount, subnetworks } from "./chain/inputs.js";
import { copies, drawInputs, initialisationError, repairedInitialisationError } from "./initialisation.js";
import { classInputs, largeOuterRadius } from "./network-class.js";

const trainingInputs = { ...classInputs, eta: { meaning: innerRadius.meaning, atLeast: "0" }, T: stepCount };

const trainingWeightBound = step("Be", "B + eta", "bound on the weights during training", "B_\\eta");
const stepSize = step("lambda", "min(1/T, 2/(C4*Y))", "step size");
const iterationSum = step("bound", "approach + drift + stepping", "bound on the iteration error");
const COMMON_FACTOR = "common factor of the gradient and Hessian bounds";
const APPROACH = "cost of starting the outer weights at 0";
const DRIFT = "cost of the movement of the inner weights";
const STEPPING = "cost of taking finite steps";

/** What the printed proposition and its repair share. */
const proposition2 = {
  source: cite("drm", "Proposition 2"),
  inputs: { ...trainingInputs, m: subnetworks, R: { ...copies, atMost: "m", reason: "the copies are sub-networks" } },
  outputs: ["bound", "lambda", "approach", "drift", "stepping"],
  notes: ["M and B are those of the approximant, and zeta = M. Appendix C restates this as Corollary 1."],
};

export const iterationError = defineBound({
  id: "drm/proposition-2",
  title: "Iteration error",
  assumes: [
    largeOuterRadius,
    { condition: "T >= C4*Y/2", reason: "Lemma 20 needs lambda = 1/T; the statement omits this" },
  ],
  steps: [
    ...constantSteps,
    trainingWeightBound,
    step("Y", "m*M^2*Be^(4*L)", COMMON_FACTOR),
    stepSize,
    step("approach", "M^2/(2*R)", APPROACH),
    step("drift", "C5*M^2*Be^(3*L)*eta/sqrt(R)", DRIFT),
    step("stepping", "C6*Y/T", STEPPING),
    iterationSum,
  ],
  ...proposition2,
});

export const repairedIterationError = defineBound({
  id: "drm/proposition-2/repaired",
  title: "Iteration error, for every T and M",
  // For small M the loss's derivatives are bounded with max(M, 1); the distance to the target keeps M itself.
  steps: [
    ...constantSteps,
    trainingWeightBound,
    step("Y", "m*max(M, 1)^2*Be^(4*L)", COMMON_FACTOR),
    stepSize,
    step("approach", "M^2/(2*R*lambda*T)", APPROACH),
    step("drift", "C5*max(M, 1)*M*Be^(3*L)*eta/sqrt(R)", DRIFT),
    step("stepping", "C6*Y*lambda", STEPPING),
    iterationSum,
  ],
  ...proposition2,
});

const sumSteps = (iterating: Bound, starting: Bound) => [
  step("m", "mbar*R*Q", subnetworks.meaning),
  use(iterating, { iteration: "bound", lambda: "lambda" }),
  use(starting, { initialisation: "bound", probability: "probability", failure: "failure" }),
  step("bound", "iteration + initialisation", "bound on the optimisation error"),
];

export const optimisationError = defineBound({
  id: "drm/theorem-4",
  title: "Optimisation error and its probability",
  source: cite("drm", "Theorem 4"),
  inputs: { ...trainingInputs, ...drawInputs },
  steps: sumSteps(iterationError, initialisationError),
  outputs: ["bound", "probability", "failure", "m", "lambda", "iteration", "initialisation"],
});

export const repairedOptimisationError: Bound = {
  ...optimisationError,
  id: "drm/theorem-4/repaired",
  title: `${optimisationError.title}, for every T, delta, d and M`,
  steps: sumSteps(repairedIterationError, repairedInitialisationError),
};
