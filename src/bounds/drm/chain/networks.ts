import { type Step, standingFor, step } from "../../engine/definition.js";
import type { Variant } from "./variant.js";

/** Each bump times monomial becomes a tree of product gates (Lemmas 4 to 6), to within `a_net` in all. */
export function networkSteps(variant: Variant): Step[] {
  const sharp = variant === "sharp";
  return [
    ...standingFor(
      "Lemmas 5 and 6",
      step("gate", "min(a_net/(2.6*Kf*M*(1.5*s*N + n - 1)), 1/(4*Kf))", "error of one gate", "e_{\\mathrm{gate}}"),
    ),
    ...standingFor(
      "Lemma 4",
      // Centred where tanh''' vanishes, the gate is of second order in its step.
      step("h", sharp ? "sqrt(gate/53)" : "gate/13", "difference step of a product gate"),
    ),
    ...standingFor("Lemma 2", step("h1", sharp ? "gate/1.16" : "h", "difference step of an identity unit")),
    ...standingFor("Theorem 3", step("B", "max((3*N + 1.5)*s, 3*sqrt(3)/(8*h^2))", "range of the initial weights")),
    ...standingFor("Theorem 4", step("Be", "B + eta", "bound on the weights during training", "B_\\eta")),
  ];
}
