import { cite } from "../../core/citation.js";
import * as input from "../drm/chain/inputs.js";
import { defineBound, step } from "../engine/definition.js";
import { degree, orderConditions, reactionBound } from "./polynomial-error.js";

/** The lemma of docs/derivations/runnable.md. src/constructions/legendre-dictionary.ts builds the networks. */
export const dictionarySizes = defineBound({
  id: "runnable/dictionary",
  title: "Tanh sub-networks within delta of the tensor Legendre polynomials",
  source: cite("runnable", "Lemma"),
  standing: "derived",
  inputs: {
    d: input.dimension,
    p: degree,
    delta: { meaning: "bound on the error's pointwise energy norm", above: "0" },
    B0: reactionBound,
  },
  assumes: [orderConditions[0]],
  steps: [
    step("A", "p*(p + 1)", "bound on the slope of a Legendre polynomial on [0, 1]"),
    step("beta", "min(0.01, delta/(4*A*sqrt((2*p + 1)^d*(d + B0))))", "error allowed to each hidden layer"),
    step("s", "p^2/4", "steepness of the first layer"),
    step("l", "log(1 + 7200*A/beta)", "decay that the trapezoid rule must reach", "\\ell"),
    step("tau", "2*pi^2/(3*l)", "spacing of the first layer's neurons"),
    step("J", "ceil((s + 2*l/3)/tau)", "neurons on each side of the centre"),
    step("q", "sqrt(sqrt(beta/900))", "step of the product gate"),
    step("W", "d*(2*J + 1)", "width of a sub-network"),
    step("L", "min(d + 1, 3)", "affine layers of a sub-network"),
  ],
  outputs: ["W", "L", "beta", "s", "tau", "J", "q"],
});
