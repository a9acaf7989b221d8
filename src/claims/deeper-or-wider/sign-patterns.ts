// The counting of sign patterns behind the bounds on the pseudo-dimension.
import { cite } from "../../core/citation.js";
import { sequences } from "../drm/finite-classes.js";
import type { Calculator, Scalar, Value } from "../engine/calculator.js";
import { counterexample, exhaustive, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { range } from "../engine/grid.js";
import { distinctCount } from "./shattering.js";

/** m if 2^m <= 2^t (m r/w)^w, and otherwise 0. */
function admitted<T extends Scalar>(values: Record<"m" | "t" | "w" | "r", Value<T>>, at: Calculator<T>): T {
  return at.arithmetic.mul(at.of(values.m), at.arithmetic.step(at.formula("t + w*log2(m*r/w) - m", values)));
}

/** Just below the largest such m, which this iteration approaches from below. */
function nearlyLargest(t: number, w: number, r: number): number {
  let m = w;
  for (let iteration = 0; iteration < 30; iteration++) m = t + w * Math.log2((m * r) / w);
  return Math.floor(1024 * m - 1) / 1024;
}

interface CountingStep {
  readonly equation: number;
  /** The equation with the count from which it should follow. */
  readonly premise: number;
  /** The formulas for Lemma C.7's t and r. */
  readonly growth: { t: string; r: string };
  readonly repair: string;
}

/** A use of Lemma C.7 whose printed result has lost the width. */
const droppedWidth = ({ equation, premise, growth, repair }: CountingStep) =>
  defineClaim({
    id: `dow/equation-${equation}`,
    source: cite("dow", `Equation ${equation}`),
    statement: `Every number of points m that satisfies the count of equation ${premise} is at most the printed bound.`,
    check: counterexample({
      scope: "one hidden layer of 20 units in two dimensions",
      witnesses: [{ d: 2, N: 20, m: 600 }],
      sides: ({ d, N, m }, at) => {
        const layers = { d, widths: [N], powers: [1] };
        const { L, U0: w } = at.bounds("dow/pseudo-dimension", layers, ["L", "U0"]);
        const t = at.formula(growth.t, { L, N });
        const r = at.formula(growth.r, { L, N });
        return { left: admitted({ m, t, w, r }, at), right: at.bound(`dow/equation-${equation}`, { d, widths: [N] }) };
      },
    }),
    findings: [
      {
        kind: "proof-gap",
        cause: "sign-counts",
        weight: "proof",
        fault:
          `Lemma C.7 applies with r = ${growth.r}, but the printed logarithm has lost the factor e N, and U leaves out ` +
          "the output layer. The witness refutes this step; it is not a set that networks shatter.",
        repair: "Keep the factor, and sum U over all L + 1 layers.",
        repairedBy: [repair, "dow/pseudo-dimension"],
        effect: "None. The order that the equation concludes with has room for the factor.",
        conversion: "unlikely",
      },
    ],
  });

/** The sum d_2 in the proof of Proposition C.10, whose last 6 log2(L) layers have ReLU^2. */
function laplacianDegree<T extends Scalar>(L: number, at: Calculator<T>): T {
  const plain = L - 6 * Math.log2(L);
  return at.sum(range(0, L).map((n) => at.formula("2*(1 + n*2^j)", { n, j: Math.max(0, n - plain) })));
}

/** The points at which signs are read, for one and for two variables. */
const grids = [sequences(range(-24, 24), 1), sequences(range(-5, 5), 2)];

export const signPatternClaims = [
  defineClaim({
    id: "dow/lemma-c.6",
    source: cite("dow", "Lemma C.6"),
    statement: "M polynomials of degree at most D in W <= M variables have at most 2 (2 e M D/W)^W sign patterns.",
    check: search({
      scope: "up to 12 products of up to 3 affine forms in 1 or 2 variables, counting the patterns on a grid",
      effort: 0.2,
      generate: (draw) => {
        const W = draw.integer(1, 2);
        const D = draw.integer(1, 3);
        const form = () => [draw.integer(-12, 12), ...draw.vector(W, -2, 2, 0)];
        return { W, D, polynomials: draw.list(draw.integer(W, 12), () => draw.list(D, form)) };
      },
      sides: ({ W, D, polynomials }, at) => {
        const isPositive = (forms: number[][], [x, y = 0]: number[]) =>
          forms.reduce((product, [c, a, b = 0]) => product * (c + a * x + b * y), 1) > 0;
        const patterns = grids[W - 1].map((point) => polynomials.map((forms) => isPositive(forms, point)));
        return { left: distinctCount(patterns), right: at.bound("dow/lemma-c.6", { W, D, M: polynomials.length }) };
      },
    }),
  }),
  defineClaim({
    id: "dow/lemma-c.7",
    source: cite("dow", "Lemma C.7"),
    statement: "If 2^m <= 2^t (m r/w)^w with r >= 16 and m >= w >= t >= 0, then m <= t + w log2(2 r log2 r).",
    check: search({
      scope: "w up to 1000 and r up to 2^40, with m nearly as large as the hypothesis allows",
      extremal: [{ t: 1, w: 1, r: 16 }],
      generate: (draw) => {
        const w = draw.integer(1, 1000);
        return { t: draw.integer(0, w), w, r: draw.scale(4, 40) };
      },
      sides: ({ t, w, r }, at) => ({
        left: admitted({ m: nearlyLargest(t, w, r), t, w, r }, at),
        right: at.bound("dow/lemma-c.7", { t, w, r }),
      }),
    }),
  }),
  droppedWidth({
    equation: 32,
    premise: 30,
    growth: { t: "L + 1", r: "e*(L + 1)*(L + 2)*N" },
    repair: "dow/proposition-c.8",
  }),
  droppedWidth({ equation: 58, premise: 57, growth: { t: "L", r: "2*e*(L + 1)*L*N" }, repair: "dow/proposition-f.6" }),
  defineClaim({
    id: "dow/proposition-c.10/degree",
    source: cite("dow", "Proof of Proposition C.10"),
    statement: "The sum that defines the degree d_2 is at most its printed closed form, 2L + 2 + L^6 (L - 1).",
    check: counterexample({
      scope: "depth 64, of which the last 6 log2(L) layers have ReLU^2",
      witnesses: [{ L: 64 }],
      sides: ({ L }, at) => ({ left: laplacianDegree(L, at), right: at.formula("2*L + 2 + L^6*(L - 1)", { L }) }),
    }),
    findings: [
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        fault: "The closed form is about a quarter of the sum.",
        repair: "The sum is at most (L + 1)(L + 2) + 4 L^7.",
        repairedBy: ["dow/proposition-c.10/degree/repaired"],
        effect: "None. Only the logarithm of the degree is used.",
        conversion: "possible",
      },
    ],
  }),
  defineClaim({
    id: "dow/proposition-c.10/degree/repaired",
    source: cite("dow", "Proof of Proposition C.10"),
    statement: "The sum that defines the degree d_2 is at most (L + 1)(L + 2) + 4 L^7.",
    check: exhaustive({
      scope: "the depths 32, 64, 128 and 256",
      cases: () => range(5, 8).map((power) => ({ L: 2 ** power })),
      sides: ({ L }, at) => ({ left: laplacianDegree(L, at), right: at.formula("(L + 1)*(L + 2) + 4*L^7", { L }) }),
    }),
  }),
];
