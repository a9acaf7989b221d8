// Table 1 and Section 3.2: the number of samples from which a deep network's bound beats a wide one's.
import { asymptoticCrossover, errorTerms, exactCrossover } from "../../bounds/deeper-or-wider/crossover.js";
import { cite } from "../../core/citation.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { counterexample, exhaustive } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { FROM_ONE, forAllInputs, fromLemma } from "../formulas/for-all.js";
import { anySizes, everyTarget, exampleTarget, type Target } from "./rates.js";

/** Depth wins once M exceeds W^2 divided by the wide network's approximation term. This compares the powers of W. */
function crossoverExponent<T extends Scalar>(table: string, target: Target, at: Calculator<T>) {
  return {
    left: at.sum([2, at.bound(table, { ...target, ...anySizes }, "ewide")]),
    relation: "=" as const,
    right: at.formula("(2*n + 2*d - 2*k)/d", target),
  };
}

/** The largest W at which depth wins. */
const deepLimit = <T extends Scalar>(target: Target, M: number, at: Calculator<T>) =>
  at.bound("dow/crossover", { ...target, ...anySizes, M }, "Wasymptotic");

export const crossoverClaims = [
  defineClaim({
    id: "dow/table-1",
    source: cite("dow", "Table 1"),
    statement: "Adding the table's approximation and sampling errors gives the crossover exponent of Section 3.2.",
    check: counterexample({
      scope: "the exponents for n = 3 and d = 2",
      witnesses: [exampleTarget(0)],
      sides: (target, at) => crossoverExponent("dow/table-1", target, at),
    }),
    findings: [
      {
        kind: "typo",
        cause: "missing-squares",
        weight: "slip",
        fault: "The approximation errors are norms, and the sampling errors beside them are of squared norms.",
        repair: "Square the approximation errors before adding.",
        repairedBy: ["dow/table-1/repaired"],
        effect: "None. Theorem 3.2 and the crossover use the squares.",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: "dow/table-1/repaired",
    source: cite("dow", "Table 1"),
    statement: "With the approximation errors squared, the table gives the crossover exponent of Section 3.2.",
    check: exhaustive({ ...everyTarget, sides: (target, at) => crossoverExponent("dow/table-1/repaired", target, at) }),
  }),
  defineClaim({
    id: "dow/crossover",
    source: cite("dow", "Section 3.2"),
    statement: "The deep and the wide rate are equal at our M*, and the paper's deep region grows with k.",
    check: forAllInputs(
      "all d >= 1, W > 1 and M >= 1, and every smoothness n - k that the loss leaves",
      {
        bound: exactCrossover,
        free: { s: FROM_ONE },
        steps: [fromLemma(errorTerms, { deepRate: "deep", wideRate: "wide" }, { M: "Mstar", s: "s" })],
        claims: { "equal rates": "deepRate == wideRate" },
      },
      {
        bound: asymptoticCrossover,
        free: { s: { atLeast: "2" } },
        steps: [fromLemma(asymptoticCrossover, { atNextOrder: "Wasymptotic" }, { s: "s - 1" })],
        claims: { "deep region": "Wasymptotic <= atNextOrder" },
      },
    ),
    notes: [
      "The crossover compares two upper bounds without their constants. It does not say which network trains better.",
    ],
  }),
  defineClaim({
    id: "dow/crossover/direction",
    source: cite("dow", "Section 1"),
    statement: "A loss of higher order favours wide networks: the largest W at which depth wins does not grow with k.",
    check: counterexample({
      scope: "n = 3, d = 2 and a million samples, from k to k + 1",
      witnesses: [exampleTarget(0), exampleTarget(1)],
      sides: (target, at) => ({
        left: deepLimit({ ...target, k: target.k + 1 }, 1e6, at),
        right: deepLimit(target, 1e6, at),
      }),
    }),
    findings: [
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        fault:
          "One sentence of the introduction says that wide networks gain. It also puts the deep region left of the " +
          "curve, which Section 3.2 then says moves left. We have not seen the figure itself.",
        repair: "Deep networks gain, as the abstract and the conclusion say; the boundary moves to larger W.",
        repairedBy: ["dow/crossover"],
        effect: "None.",
        conversion: "unlikely",
      },
    ],
  }),
];
