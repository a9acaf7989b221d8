import { cite } from "../../../core/citation.js";
import { defineBound, standingFor, step } from "../../engine/definition.js";
import { architectureSteps } from "./architecture.js";
import { lossBounds } from "./derivative-bounds.js";
import { depth, lossInputs, outerRadius, tailProbability, weightBound, width } from "./inputs.js";

export const statisticalBound = defineBound({
  id: "drm/statistical-error",
  title: "Statistical error times the root of the sample size",
  source: cite("drm", "Theorem 5"),
  standing: "derived",
  inputs: { ...lossInputs, W: width, L: depth, b: weightBound, M: outerRadius, xi: tailProbability },
  steps: [
    ...architectureSteps,
    ...lossBounds.steps,
    ...standingFor(
      "Lemma 13",
      step("k1", "4*d*om*G*M^2", "weight of the gradients' complexity"),
      step("k2", "4*B0*om*V*M^2 + 2*z*M", "weight of the values' complexity"),
    ),
    ...standingFor(
      "Theorem 5",
      step("cX", "om*(d*M^2*G^2/2 + B0*M^2*V^2/2 + 2*B0*M*V)", "influence of one interior point", "c_X"),
      step("cY", "2*sg*B0*M*V", "influence of one boundary point", "c_Y"),
      step("k3", "sqrt((cX^2 + cY^2)/2)", "weight of McDiarmid's tail"),
    ),
    ...standingFor(
      "Lemma 14",
      // Dudley's integral for each class, from its size and its slope in the D weights.
      step(
        "RadG",
        "12*G*sqrt(ln(2) + D*(1 + ln(1 + b*q/G)))",
        "Rademacher complexity of an x-partial, times sqrt(Ns)",
        "\\mathrm{Rad}_G",
      ),
      step(
        "RadV",
        "12*V*sqrt(ln(2) + D*(1 + ln(1 + b*p/V)))",
        "Rademacher complexity of a sub-network, times sqrt(Ns)",
        "\\mathrm{Rad}_V",
      ),
    ),
    ...standingFor(
      "Theorem 5",
      step("Sta", "k1*RadG + k2*RadV + k3*sqrt(ln(1/xi))", "E_sta times sqrt(Ns)", "\\mathrm{Sta}"),
    ),
  ],
  outputs: ["Sta"],
  notes: ["E_sta <= Sta/sqrt(Ns), except with probability xi."],
});
