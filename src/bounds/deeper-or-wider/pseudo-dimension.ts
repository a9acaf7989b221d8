// Pseudo-dimensions, by counting the sign patterns of a network layer by layer (Appendix C).
import { cite } from "../../core/citation.js";
import { defineBound, type Input, type Step, step } from "../engine/definition.js";
import { aboveOne, depth, dimension, hiddenConstant, RATE_NOTE, width } from "./inputs.js";

const widths: Input = { ...width, meaning: "widths of the hidden layers, as in 10,10", latex: "N_l", list: true };
const powers: Input = {
  meaning: "for each hidden layer, 2 if it has a ReLU^2 unit and otherwise 1",
  latex: "p_l",
  list: true,
  integer: true,
  atLeast: "1",
  atMost: "2",
  default: "1",
};
export const layerInputs = { d: dimension, widths, powers };

const counting: Step[] = [
  { kind: "length", name: "L", of: "widths", meaning: "number of hidden layers" },
  {
    kind: "recurrence",
    times: "L",
    variables: [
      { name: "F", meaning: "inputs of the next layer", start: "d", next: "widths" },
      { name: "S", meaning: "parameters so far", start: "0", next: "S + widths*(F + 1)" },
      { name: "D", meaning: "degree of the next layer in the parameters", start: "1", next: "powers*D + 1" },
      { name: "U0", meaning: "sum of S over the hidden layers", start: "0", next: "U0 + S + widths*(F + 1)" },
      { name: "R0", meaning: "sum of the hidden units' degrees", start: "0", next: "R0 + widths*D" },
      {
        name: "K0",
        meaning: "the hidden layers' share of K",
        start: "0",
        next: "K0 + (S + widths*(F + 1))*log2(2*e*widths*D/(S + widths*(F + 1)))",
      },
    ],
  },
  step("W", "S + F + 1", "number of parameters"),
  step("U", "U0 + W", "sum over all layers of the parameters so far"),
  step("R", "R0 + q*D", "sum of all units' degrees"),
  step("r", "2*e*R", "the r of Lemma C.7"),
  step("closed", "floor(L + 1 + U*log2(2*r*log2(r)))", "bound on the pseudo-dimension, in closed form"),
  step("K", "L + 1 + K0 + W*log2(2*e*q*D/W)", "m >= W points have at most 2^K m^U sign patterns"),
  // The quotient is above log2(2e) at m = U and falls from there. It is never 1, since e is transcendental.
  {
    kind: "search",
    name: "j",
    meaning: "U + j points cannot be shattered",
    falling: "(K + U*log2(U + j))/(U + j)",
    target: "1",
    decreasingFrom: 1,
  },
  step("tight", "U + j - 1", "bound on the pseudo-dimension: the largest m with 2^m <= 2^K m^U"),
];

export const explicitPseudoDimension = defineBound({
  id: "dow/pseudo-dimension",
  title: "Pseudo-dimension of a network, a derivative or its Laplacian",
  source: cite("dow", "Propositions C.3, C.8 and C.10"),
  standing: "derived",
  inputs: layerInputs,
  steps: [...counting, step("q", "1", "power of the output")],
  outputs: ["tight", "closed", "W", "U", "R"],
  notes: ["At a kink, a derivative is that of the inactive side."],
});

export const derivativeCount = defineBound({
  id: "dow/equation-32",
  title: "Pseudo-dimension of a ReLU network's derivative",
  source: cite("dow", "Equation 32"),
  inputs: { d: dimension, widths },
  steps: counting,
  formula: "L + 1 + U0*log2(2*(L + 1)*(L + 2)*log2((L + 1)*(L + 2)))",
});

export const repairedDerivativeCount = defineBound({
  ...explicitPseudoDimension,
  id: "dow/equation-32/repaired",
  source: derivativeCount.source,
});

export const squareCount = defineBound({
  id: "dow/equation-58",
  title: "Pseudo-dimension of a ReLU network's square",
  source: cite("dow", "Equation 58"),
  inputs: { d: dimension, widths },
  steps: counting,
  formula: "L + U0*log2(4*L*(L + 1)*log2(L*(L + 1)))",
});

export const repairedSquareCount = defineBound({
  ...explicitPseudoDimension,
  id: "dow/equation-58/repaired",
  title: "Pseudo-dimension of the square of a network, a derivative or its Laplacian",
  source: squareCount.source,
  steps: [...counting, step("q", "2", "power of the output")],
});

export const pseudoDimensionRate = defineBound({
  id: "dow/proposition-c.3",
  title: "Rate of the pseudo-dimension",
  source: cite("dow", "Propositions C.3, C.8, C.10, F.6, F.8 and F.10"),
  inputs: { N: aboveOne(width), L: aboveOne(depth), C: hiddenConstant },
  formula: "C*N^2*L^2*log2(L)*log2(N)",
  notes: [RATE_NOTE],
});

export const signPatterns = defineBound({
  id: "dow/lemma-c.6",
  title: "Sign patterns of polynomials",
  source: cite("dow", "Lemma C.6"),
  inputs: {
    M: { meaning: "number of polynomials", integer: true, atLeast: "1" },
    D: { meaning: "their greatest degree", integer: true, atLeast: "1" },
    W: { meaning: "number of variables", integer: true, atLeast: "1" },
  },
  assumes: ["W <= M"],
  formula: "2*(2*e*M*D/W)^W",
});

export const shatteredPoints = defineBound({
  id: "dow/lemma-c.7",
  title: "Bound on any m >= w with 2^m <= 2^t (m r/w)^w",
  source: cite("dow", "Lemma C.7"),
  inputs: {
    t: { meaning: "exponent of the leading 2", atLeast: "0" },
    w: { meaning: "exponent of the growth function", above: "0" },
    r: { meaning: "factor of m", atLeast: "16" },
  },
  assumes: ["t <= w"],
  formula: "t + w*log2(2*r*log2(r))",
});
