import { cite } from "../../../core/citation.js";
import { defineBound, standingFor, step, use } from "../../engine/definition.js";
import { depth, lossInputs, width } from "./inputs.js";
import { statisticalBound } from "./statistical-error.js";

/** The bounds are polynomials in b, M and m with no negative coefficient, so their values at 1 serve as constants. */
export const explicitConstants = defineBound({
  id: "drm/constants",
  title: "The constants C4 to C8 and C17, made explicit",
  source: cite("drm", "Theorems 4 and 5"),
  standing: "derived",
  inputs: { ...lossInputs, W: width, L: depth },
  steps: [
    ...statisticalBound.steps,
    ...standingFor(
      "Theorems 4 and 5",
      step("b", "1", "weight bound at which the constants are read"),
      step("M", "1", "outer radius at which they are read"),
      step("m", "1", "number of sub-networks at which they are read"),
    ),
    ...standingFor("Lemma 23", step("C4", "K", "K <= C4 m M^2 B^(4L)")),
    ...standingFor("Lemma 24", step("C5", "U", "U <= C5 M B^(3L)")),
    ...standingFor("Lemma 21", step("C6", "v^2/2", "v^2 <= 2 C6 M^2 B^(4L)")),
    ...standingFor("Lemma 26", step("C7", "U", "a start within delta costs at most C7 M^2 B^(3L) delta")),
    ...standingFor(
      "Lemma 14",
      step(
        "C17",
        "12*max(G, V)*sqrt(1 + D*((1 + ln(1 + max(q/G, p/V)))/ln(2) + L - 1))",
        "constant of a sub-network's Rademacher complexity",
      ),
    ),
    ...standingFor("Theorem 5", step("C8", "max((k1 + k2)*C17, k3)", "constant of the statistical error")),
  ],
  outputs: ["C4", "C5", "C6", "C7", "C8", "C17"],
  notes: ["They serve for B, M and m of at least 1."],
});

export const constantSteps = [
  use(explicitConstants, Object.fromEntries(explicitConstants.outputs.map((name) => [name, name]))),
];
