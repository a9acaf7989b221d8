// Lemma 1's tanh bumps, and what their failure to sum to 1 costs in Proposition 4.
import { cite } from "../../core/citation.js";
import { defineBound, type Input, step } from "../engine/definition.js";
import { dimension, rateLoss, smoothness } from "./chain/inputs.js";

export const gridSize: Input = { meaning: "grid cells along each axis", integer: true, atLeast: "1" };
export const steepness: Input = { meaning: "steepness of the bumps", atLeast: "1" };

export const partitionOfUnity = defineBound({
  id: "drm/lemma-1",
  title: "Constants of the exponential partition of unity",
  source: cite("drm", "Lemma 1"),
  standing: "derived",
  inputs: { d: dimension, N: gridSize, s: steepness },
  steps: [
    step("C", "max(6, 1.01*d)", "the constant C of Definition 2, properties i to iii"),
    step("D", "3", "the decay rate D of Definition 2"),
    step("slope", "1.5*s*N", "bound on a bump's partial derivatives"),
    step("tail", "exp(-D*s)", "bound on a bump outside its cube"),
    step("tailSlope", "6*s*N*tail", "bound on a bump's partials outside its cube, and on those of the bumps' sum"),
    step("defect", "d * (1 + exp(-6*s*N)) * tail", "bound on 1 minus the bumps' sum"),
  ],
  outputs: ["C", "D", "slope", "tail", "tailSlope", "defect"],
  notes: [
    "The constants hold for derivatives of order at most 1, which is all that the paper uses.",
    "Property iv also bounds the number of weights by C, and for that C = 6d serves.",
    "In one dimension the sum telescopes to (tanh(s(3Nx + 3/2)) + tanh(s(3N(1 - x) + 3/2)))/2.",
  ],
});

export const boundarySlope = defineBound({
  id: "drm/proposition-4/boundary-slope",
  title: "Slope at x = 0 of the approximant of f = 1, with s = N^mu",
  source: cite("drm", "Proposition 4"),
  standing: "derived",
  inputs: { N: gridSize, mu: { meaning: "the bumps have steepness N^mu", above: "0", default: rateLoss.default } },
  steps: [
    step("s", "N^mu", steepness.meaning),
    step("near", "exp(-3*s)", "tail of the bump that is missing left of 0"),
    step("far", "exp(-6*s*N)", "how much smaller the tail of the one missing right of 1 is"),
  ],
  formula: "6*s*N*near * (1/(1 + near)^2 - far/(1 + near*far)^2)",
  notes: ["This is the exact slope for d = 1, so the W^{1,inf} error on [0,1] is at least this large."],
});

/** The start is within 15% of the root, and each step squares the error: eleven give over 2,000 digits. */
const NEWTON_STEPS = "11";

export const rateThreshold = defineBound({
  id: "drm/proposition-4/threshold",
  title: "Grid size from which the rate of Proposition 4 sets in",
  source: cite("drm", "Proposition 4"),
  standing: "derived",
  inputs: { n: smoothness, mu: rateLoss },
  assumes: [{ condition: "3*mu*exp(1) < n", reason: "otherwise 3 N^mu >= n ln N for every N: there is no threshold" }],
  steps: [
    step("u", "ln(n/(3*mu)) - 1", "the threshold's equation is z - ln(1 + z) = u, with z = mu ln(N) - 1"),
    {
      kind: "recurrence",
      times: NEWTON_STEPS,
      variables: [
        {
          name: "z",
          meaning: "the root -1 - LambertW_{-1}(-3 mu/n), by Newton's method from above",
          start: "u + sqrt(2*u)",
          next: "(1 + 1/z) * (ln(1 + z) + u) - 1",
        },
      ],
    },
    step("threshold", "exp((1 + z)/mu)", "the larger root of 3 N^mu = n ln N", "\\tilde N"),
  ],
  outputs: ["threshold"],
  notes: [
    "From here on the bumps' defect exp(-3 N^mu) is below N^-n. The proposition is asymptotic, so it is not false: " +
      "this cost sits in its threshold or in its constant.",
    "The defect lives at the faces of the cube. It does not matter on a domain that keeps a margin from them.",
  ],
});
