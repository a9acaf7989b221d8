// Section 4.1: the penalised Ritz loss, on polynomials over an interval.
import { cite } from "../../core/citation.js";
import { counterexample, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import type { Draw } from "../engine/draw.js";
import { PolynomialCalculus } from "./polynomial-calculus.js";

const BIAS = "dow/theorem-4.2/penalty-bias";

export const onCubics = {
  scope: "cubic solutions and cubic errors on intervals of length up to 1, integrated exactly",
  effort: 0.3,
  generate: (draw: Draw) => ({
    ell: draw.grid(1 / 8, 1, 3),
    lambda: draw.scale(-3, 6),
    factor: draw.vector(2, -2, 2, 3),
    v: draw.vector(4, -1, 1, 5),
  }),
};

export const ritzClaims = [
  defineClaim({
    id: "dow/lemma-4.1",
    source: cite("dow", "Lemma 4.1"),
    statement:
      "With e the H^1 error and t the trace factor, the energy gap is at most |du/dn| sqrt(t) e + (1/2 + lambda t) e^2, " +
      "which is at most C e in a bounded class.",
    check: search({
      ...onCubics,
      sides: ({ ell, lambda, factor, v }, at) => {
        const calculus = new PolynomialCalculus(ell, lambda, at);
        const u = calculus.solution(factor);
        const terms = {
          flux: at.norm(calculus.ends(calculus.derivative(u))),
          t: calculus.traceFactor(),
          E: calculus.sobolev(v, 1),
          lambda,
        };
        return { left: calculus.energyGap(u, v), right: at.formula("flux*sqrt(t*E) + (1/2 + lambda*t)*E", terms) };
      },
    }),
    notes: ["The first power of the error cannot be improved: adding a small constant to the solution attains it."],
  }),
  defineClaim({
    id: "dow/equation-44",
    source: cite("dow", "Equation 44"),
    statement: "The energy gap of u + v is half the squared gradient of v plus the penalty of v.",
    check: counterexample({
      scope:
        "-u'' = 1 on an interval, with a constant v. The proof takes u + v to minimise the energy, as v = 1/4 does",
      witnesses: [-1 / 8, 1 / 4].map((shift) => ({ ell: 1, lambda: 1, v: [shift] })),
      sides: ({ ell, lambda, v }, at) => {
        const calculus = new PolynomialCalculus(ell, lambda, at);
        return { left: calculus.energyGap(calculus.solution(), v), relation: "=", right: calculus.quadratic(v) };
      },
    }),
    findings: [
      {
        kind: "false-statement",
        cause: "boundary-penalty",
        weight: "proof",
        fault: "It drops the boundary integral of v du/dn, which the line above it derives.",
        repair:
          "Keep that term, as Lemma 4.1 allows. The identity is exact about the minimiser of the penalised energy.",
        repairedBy: ["dow/lemma-4.1", "dow/theorem-4.2/repaired"],
        effect: "None on Theorem 3.2. Lemma 4.1 holds, but it does not give the squared rate of Theorem 4.2.",
        conversion: "unlikely",
      },
    ],
  }),
  defineClaim({
    id: "dow/theorem-4.2",
    source: cite("dow", "Theorem 4.2"),
    statement: "The minimiser of the printed sampled Ritz loss has an expected energy gap of at most the stated rate.",
    check: counterexample({
      scope:
        "-u'' = 1 on an interval of length 1/4. The left side is the limit for many samples and large networks, where " +
        "the minimiser is the solution plus a constant; the right side tends to 0 for any C. `interior` is the factor " +
        "of the interior mean, 1/2 as printed",
      witnesses: [1 / 2, 1].map((interior) => ({ ell: 1 / 4, lambda: 1, interior, W: 1e6, M: 1e24, C: 1e6 })),
      sides: ({ ell, lambda, interior, W, M, C }, at) => {
        const calculus = new PolynomialCalculus(ell, lambda, at);
        // The means divide the interior integral by the length, and the boundary sum by 2.
        const shift = at.bound(BIAS, { ell, lambda: (lambda * ell) / (2 * interior) }, "shift");
        return {
          left: calculus.energyGap(calculus.solution(), [shift]),
          right: at.bound("dow/theorem-4.2", { d: 1, n: 2, W, M1: M, M2: M, C }),
        };
      },
    }),
    findings: [
      {
        kind: "false-statement",
        cause: "sampled-ritz-loss",
        weight: "overturns",
        bearing: {
          results: ["Theorem 4.2"],
          text: "It is false with the sampled loss as printed, which is easy to mend.",
        },
        place: "Section 4.1, the sampled loss",
        fault:
          "It halves the interior term a second time and lacks the measures of the domain and its boundary, so it " +
          "tends to an energy with another penalty. On the unit interval the two slips cancel.",
        repair: "Multiply the interior mean by the volume, and the boundary mean by lambda times the surface.",
        repairedBy: ["dow/theorem-4.2/repaired"],
        effect: "Theorem 4.2 is false with the loss as printed. Theorem 3.2 is not affected.",
        conversion: "unlikely",
      },
      {
        kind: "proof-gap",
        cause: "boundary-penalty",
        weight: "overturns",
        bearing: {
          results: ["Theorem 4.2"],
          text: "Its proof also falls short of the stated rate, and for that we have only a partial repair.",
        },
        fault:
          "Lemma 4.1 is linear in the error, so it gives half of the stated exponent. Theorem 3.2 is for a squared " +
          "residual, which the Ritz loss is not. And at a fixed lambda the minimiser solves a Robin problem: its " +
          "energy gap is negative while its distance from the solution stays fixed.",
        repair:
          "Compare with the minimiser of the penalised energy, about which the gap is exactly quadratic. We have not " +
          "proved a rate for the sampling error.",
        repairedBy: ["dow/theorem-4.2/repaired"],
        effect: "Theorem 4.2 does not show convergence to the solution of equation 6. Theorem 3.2 is not affected.",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: "dow/theorem-4.2/repaired",
    source: cite("dow", "Theorem 4.2"),
    statement:
      "For -u'' = 1 on (0, l), the penalised energy is least at u + l/(4 lambda), where it is l^2/(8 lambda) below that " +
      "of u. About that minimiser, equation 44 holds.",
    check: search({
      ...onCubics,
      scope: "cubic errors on intervals of length up to 1, integrated exactly",
      effort: 0.05,
      floats: false,
      sides: ({ ell, lambda, v }, at) => {
        const calculus = new PolynomialCalculus(ell, lambda, at);
        const u = calculus.solution();
        const { shift, gap } = at.bounds(BIAS, { ell, lambda });
        return [
          { label: "bias", left: calculus.energyGap(u, [shift]), relation: "=", right: gap },
          {
            label: "gap",
            left: calculus.energyGap(u, v, calculus.sum(u, [shift])),
            relation: "=",
            right: calculus.quadratic(v),
          },
        ];
      },
    }),
  }),
];
