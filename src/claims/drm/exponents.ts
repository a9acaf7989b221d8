// The exponents of 1/eps that Theorem 1 states, against those that its proof needs.

import { printedExponents } from "../../bounds/drm/chain/printed-theorem.js";
import { neededExponents } from "../../bounds/drm/rates.js";
import { use } from "../../bounds/engine/definition.js";
import { cite } from "../../core/citation.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { counterexample, exhaustive, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import type { Draw } from "../engine/draw.js";
import { combinations, range } from "../engine/grid.js";
import { FROM_ONE, forAllInputs, PROBABILITY } from "../formulas/for-all.js";

const PRINTED = "drm/theorem-1/exponents";
const NEEDED = "drm/theorem-1/exponents/needed";
const proof = cite("drm", "Section 3.5");

type Setting = Readonly<{ d: number; n: number; mu: number | string; beta: number }>;

function drawSetting(draw: Draw): Setting {
  const d = draw.integer(1, 40);
  const n = draw.integer(2, 20);
  return { d, n, mu: (n - 1) * draw.grid(1 / 1024, 1023 / 1024, 10), beta: draw.scale(-4, 40) };
}

/** The product tree's depth against the logarithm of its number of factors, d + n - 1. */
function depthSides<T extends Scalar>(factors: number, logarithm: string, at: Calculator<T>) {
  const left = at.bound(NEEDED, { d: factors - 1, n: 2 }, "L");
  return { left, right: at.formula(`${logarithm}(factors) + 3`, { factors }) };
}

const largeRadius: Setting = { d: 16, n: 2, mu: "1/10", beta: 1e9 };

export const exponentClaims = [
  defineClaim({
    id: PRINTED,
    source: cite("drm", "Theorem 1"),
    statement:
      "With the default C' and C'', and Q = ceil(ln(mbar R/xi)/p), the stated exponents of m, T and Ns are at least those that the proof needs.",
    check: search({
      scope: "d <= 40, n <= 20, 0 < mu < n - 1 and beta up to 2^40",
      extremal: [largeRadius, { d: 8, n: 2, mu: "1e-6", beta: 1 }],
      generate: drawSetting,
      sides: (setting, at) => {
        const needed = at.bounds(NEEDED, setting);
        const stated = at.bounds(PRINTED, setting);
        return [
          { label: "m", left: needed.em, right: stated.C1 },
          { label: "T", left: needed.eT, right: stated.C2 },
          { label: "Ns", left: needed.eN, right: stated.C3 },
        ];
      },
    }),
    findings: [
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        place: "Equation 24, and the display after it",
        fault: "The term in 1/T has mbar, the size of the approximant.",
        repair: "It should have m, the size of the trained network. The stated exponent of T already allows for m.",
        effect: "None.",
        conversion: "possible",
      },
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        place: "Section 2.1",
        fault: "The words define the floor and the ceiling by strict inequalities; the formulas beside them do not.",
        repair: "Follow the formulas. The two differ in W and L when d + n - 1 is a power of 2.",
        effect: "None.",
        conversion: "no",
      },
    ],
    notes: [
      "The paper says only that C' and C'' are positive. They are not near 1: see drm/theorem-1/exponents/constant.",
      "The stated exponent of Ns differs from the one in Step 2 of the proof. It is that one rounded up, and no fault.",
    ],
  }),
  defineClaim({
    id: `${PRINTED}/samples`,
    source: cite("drm", "Theorem 1"),
    statement: "The stated exponent of Ns is at least the one that the proof needs.",
    check: forAllInputs("all d and n up to 10,000, 0 < mu < n - 1 and beta > 0", {
      bound: printedExponents,
      steps: [use(neededExponents, { needed: "eN" })],
      claims: { Ns: "needed <= C3" },
    }),
  }),
  defineClaim({
    id: `${PRINTED}/constant`,
    source: proof,
    statement: "C' = 256 covers the terms of the exponent of m that are free of beta, even as mu tends to 0.",
    check: exhaustive({
      scope: "all d, n <= 16, and all d <= 300 with n = 2, which for a given d + n is the hardest case",
      cases: () => [
        ...combinations({ d: range(1, 16), n: range(3, 16) }),
        ...combinations({ d: range(1, 300), n: [2] }),
      ],
      sides: (sizes, at) => {
        const setting = { ...sizes, mu: 0 };
        return { left: at.bound(NEEDED, setting, "CpNeeded"), right: at.formula("256", {}) };
      },
    }),
  }),
  defineClaim({
    id: `${PRINTED}/choice-of-q`,
    source: proof,
    statement:
      "Step 3's choice Q = sqrt(mbar R/xi)/p, with the failure probability that Theorem 1 states, fits the stated exponent of m.",
    check: counterexample({
      scope: "d + n - 1 = 17 and a large beta, with C' = 256; a larger C' fails at a larger beta",
      witnesses: [largeRadius],
      sides: (setting, at) => {
        const needed = at.bounds(NEEDED, setting, ["em", "eR", "nu", "d"]);
        const C3 = at.bound(PRINTED, setting, "C3");
        return {
          left: at.formula("em + (d/nu + eR + C3)/2", { ...needed, C3 }),
          right: at.bound(PRINTED, { ...setting, Cp: 256 }, "C1"),
        };
      },
    }),
    findings: [
      {
        kind: "proof-gap",
        cause: "choice-of-q",
        weight: "proof",
        fault:
          "With this Q the coefficient of a large beta in the exponent of m is 9L + 2 log2(d + n - 1) + 10.5. That is " +
          "81.67 at the witness, against the stated 80.96; the stated value fits Step 2's smaller exponent of xi. Also, " +
          "the cited 1 - x <= x^-2 says nothing at x = p: what is needed is (1 - p)^Q <= exp(-pQ).",
        repair: "Take Q = ceil(ln(mbar R/xi)/p).",
        repairedBy: [`${PRINTED}/logarithmic-q`, PRINTED],
        effect: "None: with the smaller Q the stated exponent is ample.",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: `${PRINTED}/logarithmic-q`,
    source: proof,
    statement: "Q = ceil(ln(mbar R/xi)/p) satisfies Equation 23: mbar R (1 - p)^Q <= xi.",
    check: forAllInputs("all 0 < p < 1, mbar R >= 1 and 0 < xi < 1", {
      free: { p: PROBABILITY, blocks: FROM_ONE, xi: PROBABILITY },
      claims: { "Equation 23": "blocks*(1 - p)^ceil(ln(blocks/xi)/p) <= xi" },
    }),
  }),
  defineClaim({
    id: `${PRINTED}/natural-logarithm`,
    source: proof,
    statement: "Steps 2 and 3 use L <= log(d + n - 1) + 3, read here with the natural logarithm.",
    check: counterexample({
      scope: "values of d + n - 1",
      witnesses: [5, 6, 7, 9, 23].map((factors) => ({ factors })),
      sides: ({ factors }, at) => depthSides(factors, "ln", at),
    }),
    findings: [
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        fault: "These steps write log, which elsewhere in the paper is the natural logarithm.",
        repair: "Write log2, as Theorem 1 does.",
        repairedBy: [`${PRINTED}/binary-logarithm`],
        effect: "None.",
        conversion: "possible",
      },
    ],
  }),
  defineClaim({
    id: `${PRINTED}/binary-logarithm`,
    source: proof,
    statement: "L <= log2(d + n - 1) + 3.",
    check: exhaustive({
      scope: "every d + n - 1 from 2 to 260",
      cases: () => combinations({ factors: range(2, 260) }),
      sides: ({ factors }, at) => depthSides(factors, "log2", at),
    }),
  }),
  defineClaim({
    id: "drm/remark-6",
    source: cite("drm", "Remark 6"),
    statement:
      "The remark's rate is the reciprocal of Theorem 1's exponent of Ns, and is below the minimax rate that it cites.",
    check: exhaustive({
      scope: "every d and n with d + n - 1 = 2, 4, ..., 64, where the logarithm is exact, at mu = 1/100, 1/10 and 1/2",
      cases: () =>
        [2, 4, 8, 16, 32, 64].flatMap((factors) =>
          combinations({ d: range(1, factors - 1), mu: ["1/100", "1/10", "1/2"] }).map((rest) => ({
            ...rest,
            n: factors + 1 - rest.d,
          })),
        ),
      sides: (setting, at) => {
        const { rate, minimax } = at.bounds("drm/remark-6", setting);
        const C3 = at.bound(PRINTED, { ...setting, beta: 1 }, "C3");
        return [
          { label: "reciprocal", left: rate, relation: "=", right: at.formula("1/C3", { C3 }) },
          { label: "minimax", left: rate, right: minimax },
        ];
      },
    }),
    notes: [
      "The cited rate is taken as the remark quotes it. It belongs to a Dirichlet problem and a modified method.",
    ],
  }),
];
