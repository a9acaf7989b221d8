// Explicit bounds on the derivatives of a sub-network and of the loss.
import { cite } from "../../../core/citation.js";
import { defineBound, type Step, standingFor, step } from "../../engine/definition.js";
import { depth, dimension, lossInputs, outerRadius, subnetworks, weightBound, width } from "./inputs.js";

/** The chain rule through one layer y -> A tanh(y) + bias; weight directions have sup-norm at most 1. */
const layerByLayer: Step = {
  kind: "recurrence",
  times: "L - 1",
  variables: [
    { name: "G", meaning: "bound on an x-partial of a sub-network", start: "b", next: "W*b*G" },
    { name: "p", meaning: "bound on a first weight derivative", start: "d + 1", next: "W*b*p + W + 1" },
    {
      name: "q",
      meaning: "bound on a first weight derivative of an x-partial",
      start: "1",
      next: "W*G + W*b*(M2*p*G + q)",
    },
    { name: "r", meaning: "bound on a second weight derivative", start: "0", next: "2*W*p + W*b*(M2*p^2 + r)" },
    {
      name: "t",
      meaning: "bound on a second weight derivative of an x-partial",
      start: "0",
      next: "2*W*(M2*p*G + q) + W*b*(2*p^2*G + M2*r*G + 2*M2*p*q + t)",
    },
  ],
};

export const subnetworkBounds = defineBound({
  id: "drm/subnetwork-derivatives",
  title: "Size of a sub-network and of its derivatives",
  source: cite("drm", "Lemmas 7 to 9"),
  standing: "derived",
  inputs: { d: dimension, W: width, L: depth, b: weightBound },
  steps: [
    ...standingFor(
      "Lemmas 7 to 9",
      step("M2", "4/(3*sqrt(3))", "maximum of |tanh''|"),
      step("V", "(W + 1)*b", "bound on a sub-network"),
      layerByLayer,
    ),
  ],
  outputs: ["V", "G", "p", "q", "r", "t"],
});

export const lossBounds = defineBound({
  id: "drm/loss-derivatives",
  title: "Derivatives of the empirical loss",
  source: cite("drm", "Lemmas 21, 23, 24 and 26"),
  standing: "derived",
  inputs: { ...lossInputs, W: width, L: depth, b: weightBound, M: outerRadius, m: { ...subnetworks, default: "1" } },
  steps: [
    ...subnetworkBounds.steps,
    ...standingFor(
      "Lemma 21",
      step("z", "(om + sg)*B0", "total size of the data"),
      step("v", "om*M*(d*G^2 + B0*V^2) + z*V", "bound on a partial of the loss in an outer weight"),
    ),
    ...standingFor(
      "Lemmas 24 and 26",
      step("U", "om*M*(d*G*q + B0*V*p) + z*p", "Lipschitz constant in the inner weights, per unit of outer weight"),
    ),
    ...standingFor(
      "Lemma 23",
      step(
        "K",
        "om*d*(m*G^2 + M^2*q^2 + M*G*(q + M*t)) + om*B0*(m*V^2 + M^2*p^2 + M*V*(p + M*r)) + z*(p + M*r)",
        "bound on the spectral norm of the Hessian",
      ),
    ),
  ],
  outputs: ["v", "U", "K"],
});
