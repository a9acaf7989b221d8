// Lemmas B.3 and E.1: covering numbers from the pseudo-dimension, and from a grid of parameters.
import { cite } from "../../core/citation.js";
import { coveringNumber, supDistance } from "../drm/finite-classes.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { counterexample, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { range } from "../engine/grid.js";
import { networkDerivative, reluParameterCount, uniformLayers } from "./relu-networks.js";
import { pseudoDimensionOf } from "./shattering.js";

type SmallClass = { functions: number[][]; B: number; eps: number };

function uniformCoverSides<T extends Scalar>({ functions, B, eps }: SmallClass, at: Calculator<T>) {
  const P = pseudoDimensionOf(functions, range(-B, B));
  const M = functions[0].length;
  if (P === 0) return undefined;
  return { left: coveringNumber(functions, supDistance, eps), right: at.bound("dow/lemma-b.3", { P, M, B, eps }) };
}

export const networkCoveringClaims = [
  defineClaim({
    id: "dow/lemma-b.3",
    source: cite("dow", "Lemma B.3"),
    statement: "For every eps > 0 and M >= P, the uniform covering number is at most (2 e M B/(eps P))^P.",
    check: counterexample({
      scope: "the constants -1 and 1 at one point",
      witnesses: [{ functions: [[-1], [1]], B: 1, eps: 10 }],
      sides: uniformCoverSides,
    }),
    findings: [
      {
        kind: "missing-hypothesis",
        cause: "edge-cases",
        weight: "unused-range",
        fault: "For a large radius the bound falls below 1.",
        repair: "Require eps <= 2B.",
        repairedBy: ["dow/lemma-b.3/repaired"],
        effect: "None. Every radius that the paper uses is at most B.",
        conversion: "unlikely",
      },
    ],
  }),
  defineClaim({
    id: "dow/lemma-b.3/repaired",
    source: cite("dow", "Lemma B.3"),
    statement: "For eps <= 2B and M >= P, the uniform covering number is at most (2 e M B/(eps P))^P.",
    check: search({
      scope: "classes of up to 7 functions on up to 3 points, with the exact pseudo-dimension and covering number",
      effort: 0.2,
      generate: (draw) => {
        const M = draw.integer(1, 3);
        const B = draw.integer(1, 2);
        const functions = draw.list(draw.integer(2, 7), () => draw.vector(M, -B, B, 0));
        return { functions, B, eps: draw.grid(1 / 8, 2 * B, 3) };
      },
      sides: uniformCoverSides,
    }),
  }),
  defineClaim({
    id: "dow/lemma-e.1",
    source: cite("dow", "Lemma E.1"),
    statement:
      "A ReLU network with parameters in [-F, F] is Lipschitz in them with the constant (L + 1) F^L (N + 1)^(L + 1) of " +
      "equation 46, so a grid of parameters gives the cover.",
    check: search({
      scope: "pairs of networks with widths and depths up to 3, at a point of the unit cube",
      effort: 0.5,
      generate: (draw) => {
        const N = draw.integer(1, 3);
        const L = draw.integer(1, 3);
        const F = draw.grid(1, 3, 1);
        const count = reluParameterCount(uniformLayers(N, N, L));
        const first = draw.vector(count, -F, F, 3);
        const second = draw.vector(count, -F, F, 3);
        return { N, L, F, x: draw.vector(N, 0, 1, 3), first, second };
      },
      extremal: [{ N: 1, L: 1, F: 1, x: [1], first: [1, 1, 1, 1], second: Array(4).fill(63 / 64) }],
      sides: ({ N, L, F, x, first, second }, at) => {
        const one = networkDerivative(uniformLayers(N, N, L), first, 0, at)(x);
        const other = networkDerivative(uniformLayers(N, N, L), second, 0, at)(x);
        const Lambda = at.bound("dow/lemma-e.1/repaired", { N, L, F, W: first.length, delta: 1 }, "Lambda");
        return { left: at.gap(one, other), right: at.arithmetic.mul(Lambda, at.of(supDistance(first, second))) };
      },
    }),
  }),
  defineClaim({
    id: "dow/lemma-e.1/squared",
    source: cite("dow", "Appendix E"),
    statement: "The bound of Lemma E.1 also holds for networks with ReLU^2 units, of depth at most log W.",
    check: counterexample({
      scope:
        "networks with F = 2 whose first L - 1 layers square 1 + x and 2, giving u in [1, A] and A = 2^(2^(L - 1)), and " +
        "whose last holds ReLU(u - j A/N) for N = 3^L values of j; output weights in steps of 3N/A give functions that " +
        "are more than 2 apart, and the left side is the logarithm of their number, counted by hand",
      witnesses: [
        { L: 16, C: 1 },
        { L: 40, C: 1e6 },
      ],
      sides: ({ L, C }, at) => ({
        left: at.formula("(3^L - 1)*(2^(L - 1)*ln(2) - ln(3*3^L))", { L }),
        right: at.bound("dow/lemma-e.1", { W: at.formula("4*3^L + 6*L - 7", { L }), L, F: 2, delta: 1, C }),
      }),
    }),
    findings: [
      {
        kind: "false-statement",
        cause: "wide-covers",
        weight: "statement",
        bearing: {
          results: ["the rate for wide networks"],
          text: "The number of squared ReLU layers is fixed.",
        },
        fault:
          "The lemma is proved for ReLU and said to carry over to ReLU^2. But each such layer can double the logarithm " +
          "of the output, so the log covering number grows as W 2^L and no constant suffices.",
        repair: "Keep to ReLU, or to a fixed number of ReLU^2 layers.",
        repairedBy: ["dow/lemma-e.1"],
        effect: "None on Theorem 3.2. The wide rate W/M is for a fixed number of such layers.",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: "dow/lemma-e.1/squared-chain",
    cause: "wide-covers",
    source: cite("dow", "Appendix E"),
    statement: "The bound of Lemma E.1 also holds for networks with ReLU^2 units, of any depth.",
    check: counterexample({
      scope: "a chain of single units with F = 2, whose output at x = 1 takes every value up to 2^(2^(L + 1) - 1)",
      witnesses: [{ L: 30, C: 1e5 }],
      sides: ({ L, C }, at) => ({
        left: at.formula("(2^(L + 1) - 2)*ln(2)", { L }),
        right: at.bound("dow/lemma-e.1", { W: reluParameterCount(uniformLayers(1, 1, L)), L, F: 2, delta: 1, C }),
      }),
    }),
    notes: [
      "A simpler witness than that of dow/lemma-e.1/squared, and no second erratum: it is deeper than the log W that " +
        "Proposition 3.7 allows. For ReLU, see dow/lemma-e.1.",
    ],
  }),
];
