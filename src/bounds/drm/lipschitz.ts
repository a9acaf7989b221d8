// Lemmas 7 to 9: how large a sub-network and its x-partials are, and how fast they move with the weights.
// Each repair is the paper's proof, stopped before it replaces the number of weights D by 4 W^2 L.
import { cite } from "../../core/citation.js";
import { defineBound, step } from "../engine/definition.js";
import { architectureSteps } from "./chain/architecture.js";
import { weightBound } from "./chain/inputs.js";
import { shapeInputs, wideEnough } from "./parameter-count.js";

export const networkInputs = { ...shapeInputs, B: weightBound };

export const valueSize = (name: string) => step(name, "(W + 1)*B", "bound on a sub-network");
export const slopeSize = (name: string) => step(name, "W^(L - 1)*B^L", "bound on an x-partial of a sub-network");

const OF_VALUE = "its Lipschitz constant in the weights";
const OF_SLOPE = "that partial's Lipschitz constant in the weights";
const NORM_NOTE = "Lipschitz constants are for the l2 norm of the weights, at any x in the unit cube.";

export const valueLipschitz = defineBound({
  id: "drm/lemma-7",
  title: "How fast a sub-network moves with its weights",
  source: cite("drm", "Lemma 7"),
  inputs: networkInputs,
  assumes: [wideEnough],
  steps: [...architectureSteps, valueSize("size"), step("bound", "2*W^L*sqrt(L)*B^(L - 1)", OF_VALUE)],
  outputs: ["size", "bound"],
  notes: [NORM_NOTE],
});

export const repairedValueLipschitz = defineBound({
  id: "drm/lemma-7/repaired",
  title: `${valueLipschitz.title}, for every d`,
  source: cite("drm", "Lemma 7"),
  standing: "derived",
  inputs: networkInputs,
  steps: [...architectureSteps, valueSize("size"), step("bound", "sqrt(D)*(W*B)^(L - 1)", OF_VALUE)],
  outputs: ["size", "bound"],
  notes: valueLipschitz.notes,
});

export const slopeLipschitz = defineBound({
  id: "drm/lemma-8",
  title: "How fast a sub-network's x-partials move with its weights",
  source: cite("drm", "Lemma 8"),
  inputs: networkInputs,
  assumes: [wideEnough],
  steps: [...architectureSteps, slopeSize("size"), step("bound", "2*W^(2*L - 1)*sqrt(L)*(L + 1)*B^(2*L)", OF_SLOPE)],
  outputs: ["size", "bound"],
  notes: [NORM_NOTE],
});

export const repairedSlopeLipschitz = defineBound({
  id: "drm/lemma-8/repaired",
  title: `${slopeLipschitz.title}, for every d`,
  source: cite("drm", "Lemma 8"),
  standing: "derived",
  inputs: networkInputs,
  steps: [...architectureSteps, slopeSize("size"), step("bound", "sqrt(D)*(L + 1)*W^(2*L - 2)*B^(2*L)", OF_SLOPE)],
  outputs: ["size", "bound"],
  notes: slopeLipschitz.notes,
});

export const classLipschitz = defineBound({
  id: "drm/lemma-9",
  title: "Size and Lipschitz constant of the sub-network classes",
  source: cite("drm", "Lemma 9"),
  inputs: networkInputs,
  assumes: [wideEnough],
  steps: [
    ...architectureSteps,
    slopeSize("B1"),
    step("L1", "2*W^(2*L - 1)*sqrt(L)*(L + 1)*B^(2*L)", OF_SLOPE),
    valueSize("B2"),
    step("L2", "2*W^L*sqrt(L)*B^(L - 1)", OF_VALUE),
  ],
  outputs: ["B1", "L1", "B2", "L2"],
  notes: [NORM_NOTE, "On the boundary, B3 = B2 and L3 = L2."],
});

export const repairedClassLipschitz = defineBound({
  id: "drm/lemma-9/repaired",
  title: `${classLipschitz.title}, for every d`,
  source: cite("drm", "Lemma 9"),
  standing: "derived",
  inputs: networkInputs,
  steps: [
    ...architectureSteps,
    slopeSize("B1"),
    step("L1", "sqrt(D)*(L + 1)*W^(2*L - 2)*B^(2*L)", OF_SLOPE),
    valueSize("B2"),
    step("L2", "sqrt(D)*(W*B)^(L - 1)", OF_VALUE),
  ],
  outputs: ["B1", "L1", "B2", "L2"],
  notes: classLipschitz.notes,
});
