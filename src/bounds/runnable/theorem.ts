import { cite } from "../../core/citation.js";
import * as input from "../drm/chain/inputs.js";
import { defineBound, type Step, step, use } from "../engine/definition.js";
import { dictionarySizes } from "./dictionary.js";
import { derivativeBound, orderConditions, polynomialError, reactionBound } from "./polynomial-error.js";

/** Every degree from p0 on is admissible, so the guarantee does not rest on finding the best. */
const degreeSteps: Step[] = [
  step("goal", "min(c0, 1)*eps", "squared energy error that implies eps", "e^2"),
  step("room", "0.9*goal/F^2", "most that the polynomials may leave of it, for F = 1", "e_1^2"),
  use(polynomialError, { unit0: "unit" }, { p: "max(p1, d - 1)" }),
  {
    kind: "search",
    name: "p1",
    meaning: "least accurate enough degree",
    falling: "unit0",
    target: "room",
    decreasingFrom: 1,
  },
  step("p0", "max(p1, d - 1)", "least admissible degree"),
  { kind: "minimum", name: "j", meaning: "strides from there to the fewest samples", of: "need" },
  step("p", "p0 + j*ceil(p0/1024)", "degree of the polynomials in each variable"),
  step("m", "(p + 1)^d", "number of sub-networks"),
  use(polynomialError, { E: "E", r: "r" }),
  step("D", "sqrt(goal - E^2)", "energy error left for sampling, tanh and descent"),
];

/** At most 4,096 terms are added. The shell of largest coordinate k adds at most d (k + 1)^(d - 1) more. */
const sumSteps: Step[] = [
  step("P", "min(p, 2^(12/d) - 1)", "last degree that is summed term by term"),
  {
    kind: "lattice",
    name: "inner",
    meaning: "sum over the modes of the cube",
    latex: "S_0'",
    term: "1/(c0 + pi^2*K)",
    square: "K",
    dimension: "d",
    last: "P",
  },
  {
    kind: "lattice",
    name: "face",
    meaning: "sum over the modes of a face",
    latex: "S_1'",
    term: "1/(sqrt(c0 + pi^2*K)*tanh(sqrt(c0 + pi^2*K)))",
    square: "K",
    dimension: "d - 1",
    last: "P",
  },
  step("tail", "max(P^(d - 2), p^(d - 2))*log(p/P)", "bound on the sum of k^(d - 3) from P + 1 to p", "R"),
  step("S0", "inner + d*tail/8", "bound on the eigenfunctions' squared L2 norms, in all"),
  step("S1", "face + 0.35*(d - 1)*tail", "the same on a face"),
];

const sampleSteps: Step[] = [
  step("kappa", "m^2*B0/c0", "most that one point weighs in the energy"),
  step("Q", "2*kappa*log(10*m/fail)", "samples at which the Gram matrix starts to concentrate"),
  step(
    "V",
    "(F*(sqrt(d*m) + d*sqrt(S0)) + E*sqrt(kappa))^2 + 4*d^2*F^2*S1",
    "bound on the variance of the residual at one sample",
  ),
  step("need", "max(4*Q, (sqrt(Q) + sqrt(V/(0.8*fail))/(0.9*D))^2)", "samples before rounding", "N"),
  step("Ns", "ceil(need)", "number of interior, and of boundary, points", "N_s"),
];

const descentSteps: Step[] = [
  step("U", "F*sqrt(d + B0)", "bound on the solution's energy norm"),
  step("M", "B0 + d*p*(p + 1)^2*(p + 2)", "bound on the largest eigenvalue of the energy"),
  step("zeta", "U*sqrt(m/c0)", "l1 radius of the outer weights"),
  step("eta", "0", "l2 radius of the inner weights"),
  step("lambda", "1/(1.7*M)", "step size"),
  step("T", "ceil(3.6*M/c0*log(1 + 100*zeta*sqrt(M)/D))", "number of gradient steps"),
  step("G", "3*U + (3*d + B0)*F/sqrt(B0)", "how far an error of the dictionary moves the residual"),
  step("gamma", "min(0.003, D/(50*G))", "relative error allowed to the dictionary"),
  step("delta", "gamma*sqrt(c0/m)", "error allowed to each sub-network"),
];

/** docs/derivations/runnable.md states and proves it. */
export const runnableTheorem = defineBound({
  id: "runnable/theorem",
  title: "Sizes that guarantee a squared error eps from a dictionary of tanh networks",
  source: cite("runnable", "Theorem"),
  standing: "derived",
  inputs: {
    d: input.dimension,
    n: input.smoothness,
    eps: input.accuracy,
    F: derivativeBound,
    B0: reactionBound,
    c0: input.coercivity,
    fail: input.failure,
  },
  assumes: orderConditions,
  steps: [
    ...degreeSteps,
    ...sumSteps,
    ...sampleSteps,
    ...descentSteps,
    use(dictionarySizes, { W: "W", L: "L", beta: "beta", s: "s", tau: "tau", J: "J", q: "q" }),
    step(
      "operations",
      "Ns*((d + 1)*m^2 + 6*W*(p + 1)) + 2*T*m^2",
      "operations in the matrix products of the Gram matrix, the first layer and the descent",
    ),
    step("trivial", "(d + 1)*F^2", "squared error of the zero function"),
  ],
  outputs: ["p", "W", "L", "zeta", "eta", "m", "T", "lambda", "Ns"],
  notes: [
    "This is our theorem, not the paper's: the inner weights are fixed, not random, and training is taken as exact.",
    "It needs the unit cube, d <= 3, n >= max(2, d), and every derivative up to order n at most F in the sup norm.",
  ],
});
