// Facts of calculus that the proofs quote: chain and product rules, Lipschitz gradients, and extensions.
import { cite } from "../../core/citation.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { counterexample, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";

/** The constant term, then the slopes. On [-1, 1]^d its norms are known exactly, and short dyadic data keep them so. */
type Affine = readonly number[];

const supNorm = (f: Affine) => f.reduce((sum, term) => sum + Math.abs(term), 0);
const seminorm = (f: Affine) => Math.max(...f.slice(1).map(Math.abs));
const sobolevNorm = (f: Affine) => Math.max(supNorm(f), seminorm(f));
const valueAt = (f: Affine, x: readonly number[]) => x.reduce((sum, entry, axis) => sum + f[axis + 1] * entry, f[0]);
const largest = (terms: readonly number[]) => Math.max(...terms.map(Math.abs));

/** a + b (x/t) + c (x/t)^2 on (0, t). */
type Parabola = Readonly<Record<"a" | "b" | "c" | "t", number>>;

/** Squared H^1 norms. The least extension decays as exp(-distance), and each tail adds its end value squared. */
function extensionNorms<T extends Scalar>(f: Parabola, at: Calculator<T>) {
  const own = at.formula("t*(a^2 + a*b + (b^2 + 2*a*c)/3 + b*c/2 + c^2/5) + (b^2 + 2*b*c + 4*c^2/3)/t", f);
  return { own, extended: at.formula("own + a^2 + (a + b + c)^2", { ...f, own }) };
}

export const calculusClaims = [
  defineClaim({
    id: "drm/lemma-3",
    source: cite("drm", "Lemma 3"),
    statement: "The chain rule and the two product rules hold in W^{1,inf}, here with the constants d2 and 2.",
    check: search({
      scope: "affine functions on [-1, 1]^d with d <= 3, whose norms are exact, at points of the cube",
      generate: (draw) => {
        const d1 = draw.integer(1, 3);
        const d2 = draw.integer(1, 3);
        const affine = (d: number) => draw.vector(d + 1, -2, 2, 2);
        const x = draw.vector(d1, -1, 1, 2);
        const y = draw.vector(d2, -1, 1, 2);
        return {
          x,
          y,
          u: affine(d1),
          v: affine(d1),
          g: affine(d2),
          f: draw.list(d2, () => draw.vector(d1 + 1, -1 / 4, 1 / 4, 4)),
        };
      },
      sides: ({ x, y, u, v, g, f }) => {
        // g after f is affine too. Only its constant term takes g's constant.
        const composed = u.map((_, term) => {
          const termsOfF = f.map((part) => part[term]);
          return valueAt(g, termsOfF) - (term > 0 ? g[0] : 0);
        });
        const ux = valueAt(u, x);
        const vx = valueAt(v, x);
        const gy = valueAt(g, y);
        return [
          {
            label: "chain rule (29)",
            left: sobolevNorm(composed),
            right: f.length * Math.max(supNorm(g), seminorm(g) * largest(f.map(sobolevNorm))),
          },
          {
            label: "product rule (30)",
            left: largest([ux * vx, ...x.map((_, axis) => u[axis + 1] * vx + ux * v[axis + 1])]),
            right: 2 * sobolevNorm(u) * sobolevNorm(v),
          },
          {
            label: "separated variables (31)",
            left: largest([ux * gy, seminorm(u) * gy, ux * seminorm(g)]),
            right: Math.max(sobolevNorm(u) * supNorm(g), supNorm(u) * sobolevNorm(g)),
          },
        ];
      },
    }),
  }),
  defineClaim({
    id: "drm/lemma-22",
    source: cite("drm", "Lemma 22"),
    statement: "If the Hessian's Frobenius norm is at most K everywhere, the gradient is K-Lipschitz.",
    check: search({
      scope: "x^T A x/2 + a ln cosh(<w, x>) in up to 3 dimensions, convex or not",
      generate: (draw) => {
        const d = draw.integer(1, 3);
        const triangle = draw.list(d, (row) => draw.vector(row + 1, -2, 2, 1));
        const A = triangle.map((_, row) =>
          triangle.map((_, column) => triangle[Math.max(row, column)][Math.min(row, column)]),
        );
        const w = draw.vector(d, -2, 2, 3);
        const x = draw.vector(d, -2, 2, 3);
        const y = draw.vector(d, -2, 2, 3);
        return { A, a: draw.grid(-2, 2, 1), w, x, y };
      },
      sides: ({ A, a, w, x, y }, at) => {
        // The gradient is A x + a tanh(w . x) w.
        const gradient = (point: number[]) => {
          const ridge = at.arithmetic.tanh(at.dot(w, point));
          return A.map((row, axis) => at.dot([...row, a * w[axis]], [...point, ridge]));
        };
        // The Hessian stays on the segment from A to A + a w w^T, and a norm is largest at an end.
        const steepest = A.flatMap((row, i) => row.map((entry, j) => entry + a * w[i] * w[j]));
        const K = at.max([at.norm(A.flat()), at.norm(steepest)]);
        return { left: at.distance(gradient(x), gradient(y)), right: at.arithmetic.mul(K, at.distance(x, y)) };
      },
    }),
    notes: [
      "The lemma asks for a convex function, and the loss is not one. Only the domain must be convex, so that is no fault.",
    ],
  }),
  defineClaim({
    id: "drm/remark-9",
    source: cite("drm", "Remark 9"),
    statement: "One constant C(n, d, p), the same for every domain, bounds the norm of an extension to all of R^d.",
    check: counterexample({
      scope:
        "f = 1 on (0, t) with p = 2, against the candidates C = 10 and 1000. Every extension has at least " +
        "sqrt(1 + 2/t) times the norm of f (derived here), so any other C fails in the same way",
      witnesses: [
        { C: 10, t: 2 ** -6 },
        { C: 1000, t: 2 ** -20 },
      ],
      sides: ({ C, t }, at) => {
        const norms = extensionNorms({ a: 1, b: 0, c: 0, t }, at);
        return { left: at.formula("sqrt(extended/own)", norms), right: C };
      },
    }),
    findings: [
      {
        kind: "missing-hypothesis",
        cause: "small-gaps",
        weight: "proof",
        fault:
          "The extension constant depends on the domain, and so do the constants of Proposition 4 and Theorems 3, 6 and 7.",
        repair: "Hold the domain fixed, and list it among the arguments of these constants.",
        repairedBy: ["drm/remark-9/repaired"],
        effect: "None: Theorem 1 already lets C depend on the domain.",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: "drm/remark-9/repaired",
    source: cite("drm", "Remark 9"),
    statement: "A constant that depends on the domain serves: for H^1 on (0, t), C^2 = 1 + coth(t/2).",
    check: search({
      scope: "parabolas on intervals of length 1/256 to 8",
      generate: (draw) => ({ t: draw.scale(-8, 3), a: draw.grid(1 / 8, 2), b: draw.grid(-4, 4), c: draw.grid(-4, 4) }),
      sides: (f, at) => {
        const { own, extended } = extensionNorms(f, at);
        return { left: extended, right: at.formula("(1 + 1/tanh(t/2))*own", { t: f.t, own }) };
      },
    }),
  }),
];
