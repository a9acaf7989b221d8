// Lemma 1 and Proposition 4: the tanh bumps, and the Taylor polynomials that they glue together.
import { findEntry } from "../../bounds/catalogue/registry.js";
import { steepness } from "../../bounds/drm/partition-of-unity.js";
import type { Bound } from "../../bounds/engine/definition.js";
import { coefficientSum } from "../../constructions/local-polynomials.js";
import { cite } from "../../core/citation.js";
import { search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { combinations } from "../engine/grid.js";
import { drawPoint, sobolevGap } from "./built-networks.js";
import { bumpsAt, drawWave, partitionOf, targetWithPolynomials, waveScope } from "./localisation.js";
import { formulaJetAt } from "./subnetwork.js";

/** The catalogue picks a steepness, but its bound holds for every one from s0 on. */
function anySteepness(id: string): Bound {
  const { bound } = findEntry(id);
  return { ...bound, inputs: { ...bound.inputs, s: steepness } };
}

function localErrorCheck(id: string, exact: boolean) {
  const bound = anySteepness(id);
  return search({
    scope: `${waveScope}, with p = inf, k = 1, d <= 2, n <= 4, N <= 12/d^2 and s <= 6, at sampled points of the unit cube`,
    effort: 0.15,
    generate: (draw) => {
      const d = draw.integer(1, 2);
      const n = draw.integer(2, 4);
      const N = draw.integer(1, 12 / d ** 2);
      const s = draw.grid(Math.max(2, (2 * n) / 3), 6, 2);
      return { d, n, N, s, f: drawWave(draw, d), x: drawPoint(draw, d) };
    },
    prepare: ({ f, x, ...sizes }) => ({ x, sizes, ...targetWithPolynomials(f, sizes) }),
    sides: ({ x, sizes, target, polynomials }, at) => {
      const { E, Mbar } = at.bounds(bound, { ...sizes, F: 1 }, ["E", "Mbar"]);
      const glued = bumpsAt(partitionOf(sizes.N, sizes.s, exact), x, at).glued(polynomials);
      return [
        { label: "error", left: sobolevGap(glued, formulaJetAt(target, x, at), at), right: E },
        {
          label: "sum of the coefficients",
          left: at.arithmetic.fromRational(coefficientSum(polynomials)),
          right: Mbar,
        },
      ];
    },
  });
}

const proposition4 = cite("drm", "Proposition 4");

export const partitionClaims = [
  defineClaim({
    id: "drm/lemma-1",
    source: cite("drm", "Lemma 1"),
    statement:
      "The tanh bumps are bounded, decay as exp(-3s) outside their cubes, and sum to 1 up to that order, with our explicit constants.",
    check: search({
      scope: "values and first partials for d <= 2, N <= 6 and s <= 4, at sampled points of the unit cube",
      effort: 0.4,
      generate: (draw) => {
        const d = draw.integer(1, 2);
        const N = draw.integer(1, 6);
        const s = draw.grid(1, 4, 2);
        return { d, N, s, cell: draw.list(d, () => draw.integer(0, N)), x: drawPoint(draw, d) };
      },
      sides: ({ cell, x, ...sizes }, at) => {
        const { slope, tail, tailSlope, defect } = at.bounds("drm/lemma-1", sizes);
        const bumps = bumpsAt(partitionOf(sizes.N, sizes.s), x, at);
        const one = bumps.term(cell);
        const all = bumps.sum();
        const steepest = ({ gradient }: typeof one) => at.max(gradient.map((entry) => at.arithmetic.abs(entry)));
        const isOutside = x.some((coordinate, axis) => Math.abs(sizes.N * coordinate - cell[axis]) >= 1);
        const outside = [
          { label: "ii, value", left: one.value, right: tail },
          { label: "ii, partials", left: steepest(one), right: tailSlope },
        ];
        return [
          { label: "i, value", left: one.value, right: 1 },
          { label: "i, partials", left: steepest(one), right: slope },
          ...(isOutside ? outside : []),
          { label: "iii, value", left: at.gap(1, all.value), right: defect },
          { label: "iii, partials", left: steepest(all), right: tailSlope },
        ];
      },
    }),
  }),
  defineClaim({
    id: "drm/proposition-4",
    source: proposition4,
    statement:
      "Taylor polynomials glued by the bumps are within our explicit C s N^(1-n) of the target, beside a term in N s exp(-3s), " +
      "for every s >= max(2, 2n/3). With s = N^mu that is the stated rate, once N is large.",
    check: localErrorCheck("drm/proposition-4/repaired/sup", false),
  }),
  defineClaim({
    id: "drm/proposition-4/sharp",
    source: proposition4,
    statement: "With one-sided end bumps the second term vanishes, so a constant steepness gives the rate with mu = 0.",
    check: localErrorCheck("drm/proposition-4/sharp/sup", true),
  }),
  defineClaim({
    id: "drm/proposition-4/boundary-slope",
    source: proposition4,
    statement:
      "For f = 1, d = 1 and s = N^mu, the approximant's slope at 0 is 1.5 N s (sech^2(1.5 s) - sech^2((3N + 1.5) s)).",
    check: search({
      scope: "N = 1, and N = 2^k with mu = 1/k for k = 2, 5 and 8, by adding up the bumps",
      extremal: [{ N: 1, s: 1, mu: "1/10" }, ...[2, 5, 8].map((k) => ({ N: 2 ** k, s: 2, mu: `1/${k}` }))],
      sides: ({ N, s, mu }, at) => ({
        left: bumpsAt(partitionOf(N, s), [0], at).sum().gradient[0],
        relation: "=",
        right: at.bound("drm/proposition-4/boundary-slope", { N, mu }),
      }),
    }),
  }),
  defineClaim({
    id: "drm/proposition-4/threshold",
    source: proposition4,
    statement:
      "The bumps' defect exp(-3 N^mu) comes down to N^-n at the catalogued threshold, and is below it at twice that N.",
    check: search({
      scope: "n = 2, 3 and 5, with mu from 1/1000 to 1/5",
      extremal: combinations({ n: [2, 3, 5], mu: ["1/5", "1/10", "1/20", "1/100", "1/1000"] }),
      sides: (setting, at) => {
        const values = { ...setting, N: at.bound("drm/proposition-4/threshold", setting, "threshold") };
        return [
          { label: "at it", left: at.formula("n*ln(N)", values), relation: "=", right: at.formula("3*N^mu", values) },
          { label: "beyond it", left: at.formula("n*ln(2*N)", values), right: at.formula("3*(2*N)^mu", values) },
        ];
      },
    }),
    notes: [
      "With mu = 0.1 the error for f = 1 is 144 at N = 10^5, and for n = 2 the rate sets in near N = 10^13. " +
        "Proposition 4 is asymptotic, so it is not false, and a domain that keeps a margin from the cube's faces is spared.",
    ],
  }),
];
