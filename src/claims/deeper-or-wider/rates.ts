// The rates that the paper draws from Theorems 3.2 and 5.1.
import { deepRisk, rademacherRate } from "../../bounds/deeper-or-wider/rates.js";
import { step, use } from "../../bounds/engine/definition.js";
import { cite } from "../../core/citation.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { counterexample, exhaustive, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { combinations, range } from "../engine/grid.js";
import { forAllInputs } from "../formulas/for-all.js";
import { uniformLayers } from "./relu-networks.js";

export type Target = { d: number; n: number; k: number };

export const everyTarget = {
  scope: "every d <= 10, n <= 6 and k <= 2 with k < n",
  cases: () => combinations<Target>({ d: range(1, 10), n: range(1, 6), k: range(0, 2) }).filter(({ n, k }) => k < n),
};
export const exampleTarget = (k: number): Target => ({ d: 2, n: 3, k });
/** An entry asks for all of its inputs, even for an exponent that does not depend on these. */
export const anySizes = { W: 2, M: 2 };

/** The exponent that a corollary states, against the one that its size of network gives. */
function deliveredRate<T extends Scalar>(bound: string, target: Target, at: Calculator<T>) {
  const { rate, delivered } = at.bounds(bound, { ...target, M: anySizes.M }, ["rate", "delivered"]);
  return { left: rate, right: delivered };
}

export const rateClaims = [
  defineClaim({
    id: "dow/corollary-3.5",
    source: cite("dow", "Corollary 3.5"),
    statement: "With W = M^(d/(2d + 4(n - k))), both terms of Theorem 3.2 fall at the stated rate, up to logarithms.",
    check: exhaustive({
      ...everyTarget,
      sides: (target, at) => deliveredRate("dow/corollary-3.5/repaired", target, at),
    }),
  }),
  defineClaim({
    id: "dow/corollary-3.5/printed-size",
    source: cite("dow", "Proof of Corollary 3.5"),
    statement: "The proof's W = M^(d/(2d + 4n)) gives the stated rate.",
    check: counterexample({
      scope: "the exponents for n = 3 and d = 2",
      witnesses: [exampleTarget(1), exampleTarget(2)],
      sides: (target, at) => deliveredRate("dow/corollary-3.5", target, at),
    }),
    findings: [
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        fault: "For k > 0 this size gives only the exponent 2(n - k)/(2n + d).",
        repair: "Write n - k for n.",
        repairedBy: ["dow/corollary-3.5"],
        effect: "None. The corollary holds as stated.",
        conversion: "unlikely",
      },
    ],
  }),
  defineClaim({
    id: "dow/remark-3.6",
    source: cite("dow", "Remark 3.6"),
    statement:
      "The rate of Corollary 3.5 is nearly optimal for the paper's data: no method's risk is below C times it.",
    check: counterexample({
      scope:
        "d = n = 1 and k = 0, where copying the nearest sample has a risk of at most the mean squared distance to it, " +
        "which is (M + 7)/(2 (M + 1)(M + 2)(M + 3)); a larger M defeats any C and any logarithm",
      witnesses: [
        { M: 1000, C: "1" },
        { M: 1e9, C: "1e-9" },
      ],
      sides: ({ M, C }, at) => ({
        left: at.bound("dow/corollary-3.5", { d: 1, n: 1, k: 0, M, C }),
        right: at.formula("(M + 7)/(2*(M + 1)*(M + 2)*(M + 3))", { M }),
      }),
    }),
    findings: [
      {
        kind: "missing-hypothesis",
        cause: "overstated-remarks",
        weight: "side-remark",
        fault: "The cited lower bound is for noisy labels. The paper's labels are exact, and then faster rates exist.",
        repair: "Say that the upper bound matches the optimal rate for noisy regression.",
        repairedBy: ["dow/corollary-3.5"],
        effect: "None on the upper bounds.",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: "dow/corollary-3.9",
    source: cite("dow", "Corollary 3.9"),
    statement:
      "For k = 0, B = 1 and ReLU networks of width N >= d and depth L, with a sup error of (NL)^(-2n/d), our explicit " +
      "risk bound is at most the stated rate with C = 600,000.",
    check: search({
      scope: "widths from 2 to 64, depths from 2 to 12, and from P to 2^80 samples",
      effort: 0.1,
      extremal: [{ d: 2, n: 6, N: 2, L: 2, M: 512 }],
      generate: (draw) => {
        const N = draw.integer(2, 64);
        const L = draw.integer(2, 12);
        return { d: draw.integer(1, N), n: draw.integer(1, 6), N, L, M: draw.scale(9, 80) };
      },
      sides: ({ M, ...sizes }, at) => {
        const P = at.bound("dow/pseudo-dimension", uniformLayers(sizes.d, sizes.N, sizes.L), "closed");
        if (at.approximate(P) > M) return undefined;
        const eps = at.bound("dow/proposition-a.1", { ...sizes, C: 1 });
        return {
          left: at.bound("dow/proposition-c.2/repaired", { P, M, eps, B: 1 }),
          right: at.bound("dow/corollary-3.9", { ...sizes, k: 0, M, C: 6e5 }),
        };
      },
    }),
    findings: [
      {
        kind: "proof-gap",
        cause: "sign-counts",
        weight: "side-remark",
        fault:
          "No proof is given. The network has width N log N and depth L log L, whose logarithms the sampling term " +
          "leaves out. With ReLU^2 in every layer the degree is 2^L, and the count gives N^2 L^3 in place of N^2 L^2.",
        repair: "Put the true width and depth into the sampling term, and allow only O(log L) layers of ReLU^2.",
        repairedBy: ["dow/pseudo-dimension"],
        effect: "None on Theorem 3.2.",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: "dow/theorem-3.2/parameters",
    source: cite("dow", "Remark 3.3"),
    statement: "With N = ln L and W = L (ln L)^3, the quotient W/(ln W)^2 lies between N L/5 and N L.",
    check: forAllInputs("all L >= 4", {
      free: { L: { atLeast: "4" } },
      steps: [step("W", "L*ln(L)^3", "number of parameters")],
      claims: { below: "L*ln(L)/5 <= W/ln(W)^2", above: "W/ln(W)^2 <= L*ln(L)" },
    }),
    notes: ["W must be of the order L (log L)^3, not only at most that, as the paper's use of O(..) intends."],
  }),
  defineClaim({
    id: "dow/theorem-5.1/comparison",
    source: cite("dow", "Section 5"),
    statement: "Wherever the sampling term of Theorem 5.1 is below that of Theorem 3.2, both are at least 1.",
    check: forAllInputs("all W >= 2 and M >= 4", {
      free: { W: { atLeast: "2" }, M: { atLeast: "4" } },
      steps: [use(deepRisk, { byCovering: "sampling" }), use(rademacherRate, { byComplexity: "sampling" })],
      claims: { "sampling terms": "min(1, byCovering) <= byComplexity" },
    }),
    notes: [
      "So as a rate Theorem 5.1 improves on Theorem 3.2 only where neither says anything. Its proof also needs M to be " +
        "at least the pseudo-dimension, which excludes overparameterised networks.",
    ],
  }),
];
