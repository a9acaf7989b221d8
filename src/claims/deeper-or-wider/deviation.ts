// Lemma B.1: the chance that a sampled excess risk is far below the true one.
import { cite } from "../../core/citation.js";
import { counterexample, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";

const id = "dow/lemma-b.1";
const source = cite("dow", "Lemma B.1");

export const excessRiskClaims = [
  defineClaim({
    id,
    source,
    statement:
      "For any labels y in [-B, B], the chance that a sampled excess risk is far below the true one is at most the bound.",
    check: counterexample({
      scope: "a constant target f, constant labels y and one constant function phi, so that the event is certain",
      witnesses: [{ f: -1, y: 1, phi: 1, alpha: 1, beta: 1, eps: 1 / 2, M: 1e4 }],
      sides: (setting, at) => {
        const { alpha, eps, M } = setting;
        const margin = "(f - phi)^2 - ((phi - y)^2 - (f - y)^2) - eps*(alpha + beta + (f - phi)^2)";
        const left = at.arithmetic.step(at.formula(margin, setting));
        return { left, right: at.bound(id, { K: 1, B: 1, alpha, eps, M }) };
      },
    }),
    findings: [
      {
        kind: "missing-hypothesis",
        cause: "edge-cases",
        weight: "unused-range",
        fault: "Nothing ties the labels to f.",
        repair: "Require independent pairs (x, y) of one distribution, with f(x) = E[y | x].",
        repairedBy: [`${id}/repaired`],
        effect: "None. The paper applies it with y = f(x).",
        conversion: "unlikely",
      },
    ],
  }),
  defineClaim({
    id: `${id}/repaired`,
    source,
    statement:
      "With y = f(x) at independent points the bound holds, and at eps = 1/2 it gives the 5136 of equation 10.",
    check: search({
      scope:
        "one function that is 2B from f on a set of measure p, with alpha = beta such that the event is that no point " +
        "falls there; its chance is exactly (1 - p)^M, and the logarithms are compared",
      effort: 0.3,
      generate: (draw) => ({
        p: draw.grid(1 / 64, 63 / 64),
        eps: draw.grid(1 / 64, 1 / 2),
        B: draw.grid(1, 4, 2),
        M: draw.scale(4, 30),
      }),
      sides: ({ p, eps, B, M }, at) => {
        const alpha = at.formula("2*B^2*p*(1 - eps)/eps", { B, p, eps });
        const c = at.bound(id, { K: 1, M, alpha, eps, B }, "c");
        return [
          {
            label: "minus the log of the chance",
            left: at.formula("c*M - ln(14)", { c, M }),
            right: at.formula("-M*ln(1 - p)", { M, p }),
          },
          {
            label: "5136",
            left: at.formula("1/(5136*B^4)", { B }),
            relation: "=",
            right: at.bound(id, { K: 1, M, alpha: 1 / 2, eps: 1 / 2, B }, "c"),
          },
        ];
      },
    }),
    notes: ["The constants 14, 20 and 214 are as the paper quotes them. We have not compared them with the book."],
  }),
];
