// Propositions A.1 to A.3: the approximation error of a deep network.
import { cite } from "../../core/citation.js";
import { defineBound, step } from "../engine/definition.js";
import {
  depth,
  dimension,
  hiddenConstant,
  RATE_NOTE,
  smootherThanLoss,
  smoothness,
  spareSmoothness,
  width,
} from "./inputs.js";

const approximationRate = (order: number) =>
  defineBound({
    id: `dow/proposition-a.${order + 1}`,
    title: `Approximation error of a deep network in W^{${order},inf}`,
    source: cite("dow", `Proposition A.${order + 1}`),
    inputs: { d: dimension, n: smoothness, N: width, L: depth, C: hiddenConstant },
    assumes: [smootherThanLoss],
    steps: [step("k", `${order}`, "order of the norm"), spareSmoothness],
    formula: "C*(N*L)^(-2*s/d)",
    notes: [RATE_NOTE],
  });

export const valueApproximation = approximationRate(0);
export const gradientApproximation = approximationRate(1);

const secondOrder = approximationRate(2);

export const hessianApproximation = defineBound({
  ...secondOrder,
  assumes: [smootherThanLoss, "2 <= d", "N <= L", "max(d, n) <= N*log2(L) + 2^floor(log2(N))"],
  steps: [
    ...secondOrder.steps,
    step("width", "2^(d + 6)*n^(d + 1)*(N + d)*log2(8*N)", "width of the network"),
    step("depth", "10*(L + 1)*log2(4*L)", "depth of the network"),
    step("squared", "6*log2(depth)", "most final layers that may use ReLU^2"),
  ],
  outputs: ["bound", "width", "depth", "squared"],
  notes: [
    "The error is a rate; the sizes are explicit. The statement allows a target in W^{n,p}, but needs p = inf.",
    "Equation 2 does not give the base of the logarithm in the count of ReLU^2 layers; it is 2 here, as in the proof of Proposition C.10.",
  ],
});
