// Theorems 6 and 7: how large the approximant's coefficients are, and what follows for the exponent of its weights.
import { coefficientSum, gridNodes } from "../../constructions/local-polynomials.js";
import { cite } from "../../core/citation.js";
import { counterexample, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { targetWithPolynomials } from "./localisation.js";

const theorem6 = cite("drm", "Theorem 6");
const theorem7 = cite("drm", "Theorem 7");

export const coefficientSumClaims = [
  defineClaim({
    id: "drm/theorem-6/coefficient-sum",
    source: theorem6,
    statement: "The coefficients of the proof's network sum to at most C N^(d/p) (N + 1).",
    check: counterexample({
      scope:
        "f = 1 with d = n = 2 and p = inf, whose coefficients sum to (N + 1)^2; a larger constant C fails at a larger N",
      witnesses: [
        { C: 1, N: 7 },
        { C: 10, N: 49 },
      ],
      sides: ({ C, N }, at) => {
        const sizes = { d: 2, n: 2, N };
        return {
          left: at.arithmetic.fromRational(coefficientSum(targetWithPolynomials("1", sizes).polynomials)),
          right: at.bound("drm/theorem-6", { ...sizes, C, invp: 0, s: 2, eps: 1 / 16 }, "Mbar"),
        };
      },
    }),
    findings: [
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        fault: "The statement has N + 1 in Mbar.",
        repair: "It should be (N + 1)^d, as in the proof.",
        repairedBy: ["drm/theorem-6"],
        effect: "None: Theorem 7 uses the proof's value.",
        conversion: "likely",
      },
    ],
  }),
  defineClaim({
    id: "drm/theorem-7/weight-exponent",
    source: theorem7,
    statement: "For finite p, the error that Theorem 6's proof gives leads to the stated exponent of B.",
    check: counterexample({
      scope: "p = 2, comparing the exponents of 1/eps exactly",
      witnesses: [{ d: 1, n: 2, mu: "1/100" }],
      sides: (setting, at) => {
        const { nu, b } = at.bounds("drm/theorem-1/exponents", setting, ["nu", "b"]);
        return { left: at.formula("2*(1 + (d + d/2 + mu + 1)/nu)", { ...setting, nu }), right: b };
      },
    }),
    findings: [
      {
        kind: "proof-gap",
        cause: "lost-factor",
        weight: "proof",
        fault:
          "For finite p, Theorem 6's proof has a factor N^(d/p) in its error, which Theorem 7 leaves out. Followed " +
          "literally, B needs the exponent (2n + 2d + 2d/p)/(n - mu - 1).",
        repair:
          "Keep the local norms in Proposition 4. Their cubes overlap at most 2^d times, and Hoelder's inequality then " +
          "bounds the coefficients' sum by O(N^d) for every p, which gives the stated exponent.",
        repairedBy: ["drm/theorem-7/repaired"],
        effect: "None on B. The exponent of zeta even improves, from 3d/(2(n - mu - 1)) to d/(n - mu - 1).",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: "drm/theorem-7/repaired",
    source: theorem7,
    statement:
      "The local norms times N^(d/p) sum to at most 2^(d/p) (N + 1)^d times the whole norm, and without the factor " +
      "N^(d/p) the exponent of B is the stated one.",
    check: search({
      scope: "any spread of the norm's p-th power over the grid's cells, for d <= 2, N <= 4 and p <= 8",
      effort: 0.3,
      generate: (draw) => {
        const d = draw.integer(1, 2);
        const N = draw.integer(1, 4);
        const p = draw.grid(1, 8, 1);
        return {
          d,
          N,
          p,
          n: draw.integer(2, 9),
          mu: draw.grid(1 / 64, 63 / 64),
          masses: draw.vector((N + 2) ** d, 0, 1, 2),
        };
      },
      sides: ({ d, N, p, n, mu, masses }, at) => {
        const cells = gridNodes(d, N + 1);
        const localNorms = gridNodes(d, N).map((node) => {
          const touching = masses.filter((_, k) =>
            cells[k].every((index, axis) => [0, 1].includes(index - node[axis])),
          );
          return at.formula("N^(d/p) * mass^(1/p)", { N, d, p, mass: at.sum(touching) });
        });
        const { nu, b } = at.bounds("drm/theorem-1/exponents", { d, n, mu }, ["nu", "b"]);
        const whole = at.formula("2^(d/p) * (N + 1)^d * mass^(1/p)", { N, d, p, mass: at.sum(masses) });
        return [
          { label: "local norms", left: at.sum(localNorms), right: whole },
          {
            label: "exponent of B",
            left: at.formula("2*(1 + (d + mu + 1)/nu)", { d, mu, nu }),
            relation: "=",
            right: b,
          },
        ];
      },
    }),
  }),
];
