import { cite } from "../../core/citation.js";
import { defineBound, overriding, step } from "../engine/definition.js";
import { architectureSteps } from "./chain/architecture.js";
import { depth, dimension, width } from "./chain/inputs.js";

export const shapeInputs = { d: dimension, W: width, L: depth };

/** Exactly when the true count D is at most W(W + 1)L. */
export const wideEnough = {
  condition: "d <= 2*W - 1",
  reason: "the count of at most W(W + 1)L weights, which Section 2.2 adopts for the whole paper, needs it",
};

export const printedParameterCount = defineBound({
  id: "drm/equation-2",
  title: "Number of weights in a sub-network",
  source: cite("drm", "Equation 2"),
  inputs: shapeInputs,
  steps: overriding(architectureSteps, step("D", "(W + 1) * ((L - 2)*W + d + 1)", "the printed count")),
  outputs: ["D", "P"],
});

export const parameterCount = defineBound({
  id: "drm/equation-2/repaired",
  title: "Number of weights in a sub-network, counted exactly",
  source: cite("drm", "Equation 2"),
  standing: "derived",
  inputs: shapeInputs,
  steps: architectureSteps,
  outputs: ["D"],
});
