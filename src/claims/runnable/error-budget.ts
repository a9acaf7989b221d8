// The arithmetic that closes each step of the proof in docs/derivations/runnable.md, for all inputs. The sizes are the plan's own
// steps. The other formulas are what the proof's lemmas give, as that page states them.
import { step } from "../../bounds/engine/definition.js";
import { runnableTheorem as bound } from "../../bounds/runnable/theorem.js";
import { cite } from "../../core/citation.js";
import { defineClaim } from "../engine/claim.js";
import { type Comparisons, FROM_ONE, forAllInputs, POSITIVE, PROBABILITY } from "../formulas/for-all.js";

const theta = step("theta", "sqrt(Q/Ns)", "share of the energy that sampling may lose");
/** What the root of Ns must reach. */
const LEAST_ROOT = "sqrt(Q) + sqrt(V/(0.8*fail))/(0.9*D)";
const smallTheta = { above: "0", atMost: "1/2" };
const smallGamma = { above: "0", atMost: "0.003" };

const claim = (part: string, place: string, statement: string, ...groups: Omit<Comparisons, "bound">[]) =>
  defineClaim({
    id: `runnable/budget/${part}`,
    source: cite("runnable", place),
    statement,
    check: forAllInputs(
      "all inputs of the plan, with each earlier step that a formula names free in a range of its own",
      ...groups.map((group) => ({ ...group, bound })),
    ),
  });

export const budgetClaims = [
  claim(
    "degree",
    "Step 1",
    "A degree that is accurate enough leaves a positive D, and the energy error e implies eps.",
    {
      claims: {
        "the polynomials leave room": "F^2*room < goal",
        "the energy error implies eps": "goal/min(c0, 1) <= eps",
      },
    },
  ),
  claim(
    "gram-matrix",
    "Step 2",
    "Ns makes theta at most 1/2, and each tail of the matrix Chernoff bound at most a tenth of the failure probability.",
    { free: { Q: POSITIVE, V: POSITIVE, D: POSITIVE }, claims: { "the sample size": "4*Q <= need <= Ns" } },
    {
      free: { m: FROM_ONE, kappa: POSITIVE, Ns: { atLeast: "4*Q" } },
      steps: [theta],
      claims: {
        theta: "0 < theta <= 1/2",
        "the lower tail": "m*exp(-theta^2*Ns/(2*kappa)) <= 0.1*fail",
        "the upper tail": "m*(exp(0.6)/1.6^1.6)^(Ns/kappa) <= 0.1*fail",
      },
    },
  ),
  claim(
    "residual",
    "Step 3",
    "At Ns samples, Markov's inequality leaves a residual of at most 0.9 (1 - theta) D.",
    {
      free: { Q: POSITIVE, V: POSITIVE, D: POSITIVE },
      claims: { "the sample size": `(${LEAST_ROOT})^2 <= need <= Ns` },
    },
    {
      free: { Q: POSITIVE, V: POSITIVE, D: POSITIVE, root: { atLeast: LEAST_ROOT } },
      steps: [step("Ns", "root^2", "any sample size that is large enough"), theta],
      claims: { "the residual": "sqrt(V/(0.8*fail*Ns)) <= 0.9*(1 - theta)*D" },
    },
  ),
  claim(
    "dictionary",
    "Step 4",
    "gamma keeps the bounds on the eigenvalues within the factors 0.495 and 1.7, and that on the minimiser within 0.95 D.",
    {
      free: { D: POSITIVE, G: POSITIVE, m: FROM_ONE, theta: smallTheta },
      claims: {
        gamma: "0 < delta*sqrt(m/c0) <= gamma <= 0.003",
        "the minimiser": "(0.9*(1 - theta)*D + gamma*G)/(0.99*(1 - theta)) <= 0.95*D",
      },
    },
    {
      free: { gamma: smallGamma, theta: smallTheta },
      claims: {
        "the least eigenvalue": "0.495 <= 0.99*(1 - theta) <= (sqrt(1 - theta) - gamma)^2",
        "the largest eigenvalue": "(sqrt(1.6) + gamma)^2 <= 1.7",
      },
    },
  ),
  claim(
    "descent",
    "Step 5",
    "The bounds on the distance left after T steps and on the swap are at most 0.01 D each, and their total with the rest at most e.",
    {
      free: { D: POSITIVE, zeta: POSITIVE, M: { atLeast: "c0" } },
      steps: [step("share", "0.495*c0*lambda", "share of the distance that a step removes")],
      claims: {
        "the step size": "1.7*M*lambda <= 1",
        "the share that a step removes": "0 < share < 1",
        "the number of steps": "ln(1 + zeta*sqrt(M)/(0.01*D)) <= share*T",
      },
    },
    {
      free: { share: PROBABILITY, gain: POSITIVE, T: { atLeast: "ln(1 + gain)/share" } },
      claims: { "that many steps divide the distance by the gain": "(1 - share)^T <= 1/gain" },
    },
    { free: { D: POSITIVE }, claims: { "the swap": "gamma*(U + 0.96*D) <= 0.01*D" } },
    {
      free: { goal: POSITIVE, E: { atLeast: "0", atMost: "sqrt(0.9*goal)" } },
      claims: { "the total": "sqrt(E^2 + (0.96*D)^2) + 0.01*D <= sqrt(goal)" },
    },
  ),
];
