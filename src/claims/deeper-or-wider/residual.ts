// Section 4.2 and Appendix D: the PINN loss.
import { cite } from "../../core/citation.js";
import { counterexample, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { PolynomialCalculus } from "./polynomial-calculus.js";
import { onCubics } from "./ritz.js";

const residualBound = {
  statement:
    "In one dimension, with t the trace factor, the PINN loss is at most 1 + lambda t times the squared H^2 error, " +
    "which is at most C times the error in a bounded class.",
  check: search({
    ...onCubics,
    sides: ({ ell, lambda, v }, at) => {
      const calculus = new PolynomialCalculus(ell, lambda, at);
      const terms = { lambda, t: calculus.traceFactor(), E: calculus.sobolev(v, 2) };
      return { left: calculus.residual(v), right: at.formula("(1 + lambda*t)*E", terms) };
    },
  }),
};

export const residualClaims = [
  defineClaim({
    id: "dow/lemma-4.3",
    source: cite("dow", "Lemma 4.3"),
    ...residualBound,
    findings: [
      {
        kind: "typo",
        cause: "missing-squares",
        weight: "proof",
        place: "Lemmas 4.3 and D.2",
        fault:
          "They state the first power of the error. That is true but weaker than the square that equation 45 proves.",
        repair: "State the square.",
        effect: "None on Theorem 3.2. Theorem 4.4 needs the square for its exponent.",
        conversion: "possible",
      },
    ],
  }),
  defineClaim({ id: "dow/lemma-d.2", source: cite("dow", "Lemma D.2"), ...residualBound }),
  defineClaim({
    id: "dow/lemma-d.1",
    source: cite("dow", "Lemma D.1"),
    statement:
      "The solution is in H^2. On an interval of length l, its squared norm is at most 1 + (l/pi)^2 + (l/pi)^4 times " +
      "that of f in L2.",
    check: search({
      ...onCubics,
      scope: "cubic solutions on intervals of length up to 1, integrated exactly",
      sides: ({ ell, lambda, factor }, at) => {
        const calculus = new PolynomialCalculus(ell, lambda, at);
        const u = calculus.solution(factor);
        const right = at.formula("(1 + (ell/pi)^2 + (ell/pi)^4)*F", { ell, F: calculus.square(u, 2) });
        return { left: calculus.sobolev(u, 2), right };
      },
    }),
  }),
  defineClaim({
    id: "dow/theorem-4.4",
    source: cite("dow", "Theorem 4.4"),
    statement:
      "On the unit interval with lambda = 1/2, our explicit form of Proposition C.9 bounds the expected PINN loss.",
    check: search({
      scope:
        "the source eps cos(2 pi x), fitted by the ReLU^2 networks c x (1 - x)/2; the best c is the sampled mean of " +
        "the source, so the expected loss has a closed form",
      effort: 0.2,
      generate: (draw) => ({ eps: draw.grid(1 / 64, 1), M: draw.scale(3, 60) }),
      sides: (sizes, at) => ({
        left: at.formula("eps^2/2*(1 + 1/M)", sizes),
        right: at.bound("dow/proposition-c.9/repaired", { ...sizes, d: 1, P: 1, B: 1 }),
      }),
    }),
    findings: [
      {
        kind: "proof-gap",
        cause: "unstated-hypotheses",
        weight: "statement",
        bearing: {
          results: ["Theorem 4.2", "Theorem 4.4"],
          text: "The domain is smooth, n exceeds the order of the loss, and B exceeds the solution's norm.",
        },
        place: "Theorems 4.2 and 4.4",
        fault:
          "They assume that f is smooth, but the network approximates the solution. Its regularity and its extension " +
          "to the cube are not shown, and n is not required to exceed the order of the loss.",
        repair:
          "On a smooth domain, elliptic regularity and an extension put the solution in W^{n,inf} of the cube. Take n " +
          "above that order and B above that norm.",
        effect: "None on Theorem 3.2.",
        conversion: "no",
      },
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        place: "Section 4.2, the sampled loss",
        fault: "The source is taken at x, and the measures of the domain and its boundary are missing.",
        repair: "Take it at the sample point. The measures change only the constant, as both terms are squares.",
        effect: "None.",
        conversion: "possible",
      },
    ],
  }),
  defineClaim({
    id: "dow/equation-3/full-norm",
    source: cite("dow", "Equation 3"),
    statement: "The loss for k = 2 is an H^2 norm: C times it bounds the squared second derivatives.",
    check: counterexample({
      scope: "the harmonic error cos(m x) exp(-m y)/m^2 on the unit square; a larger m defeats any C",
      witnesses: [{ m: 100, C: 1e6 }],
      sides: ({ m, C }, at) => {
        const curvature = at.formula("(1/2 + sin(2*m)/(4*m))*(1 - exp(-2*m))/(2*m)", { m });
        return { left: curvature, right: at.formula("C*curvature/m^4", { C, curvature, m }) };
      },
    }),
    findings: [
      {
        kind: "typo",
        cause: "overstated-remarks",
        weight: "side-remark",
        fault: "The introduction speaks of the H^2 norm, but this loss holds only the value and the Laplacian.",
        repair: "Call it the Laplacian loss. The H^2 norm bounds it, which is the direction that the proofs use.",
        repairedBy: ["dow/lemma-4.3"],
        effect: "None, but for d >= 2 Theorem 3.2 does not bound the H^2 error.",
        conversion: "no",
      },
    ],
  }),
];
