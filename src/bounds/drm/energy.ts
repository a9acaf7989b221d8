// From the Ritz energy to the H^1 error: Proposition 1 and Theorem 2.
import { cite } from "../../core/citation.js";
import { defineBound, step, use } from "../engine/definition.js";
import { coercivity, dataBound } from "./chain/inputs.js";

export const energyEquivalence = defineBound({
  id: "drm/proposition-1",
  title: "Excess energy against the H^1 error",
  source: cite("drm", "Proposition 1"),
  inputs: {
    distance: { meaning: "H^1 distance from u to the solution, not squared", latex: "\\|u-u_0\\|", atLeast: "0" },
    c0: coercivity,
    B0: dataBound,
  },
  steps: [
    step("lower", "min(c0, 1)/2 * distance^2", "least possible L(u) - L(u0)"),
    step("upper", "max(B0, 1)/2 * distance^2", "greatest possible L(u) - L(u0)"),
  ],
  outputs: ["lower", "upper"],
});

export const errorDecomposition = defineBound({
  id: "drm/theorem-2",
  title: "Squared H^1 error from its three parts",
  source: cite("drm", "Theorem 2"),
  inputs: {
    distance: {
      meaning: "H^1 distance from the approximant to the solution, not squared",
      latex: "\\|\\bar u-u_0\\|",
      atLeast: "0",
    },
    Eopt: { meaning: "optimisation error, which may be negative", latex: "\\mathcal{E}_{\\mathrm{opt}}" },
    Esta: { meaning: "statistical error", latex: "\\mathcal{E}_{\\mathrm{sta}}", atLeast: "0" },
    c0: coercivity,
    B0: dataBound,
  },
  assumes: [{ condition: "Eapp + Eopt + 2*Esta >= 0", reason: "no network has less energy than the solution" }],
  steps: [use(energyEquivalence, { Eapp: "upper" })],
  formula: "2/min(c0, 1) * (Eapp + Eopt + 2*Esta)",
  notes: ["The approximant may be any fixed network of the class over which the statistical error is taken."],
});
