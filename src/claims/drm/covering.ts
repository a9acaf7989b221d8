// Lemmas 14 to 16: Dudley's integral and covering numbers, on classes small enough to be covered exactly.
import { cite } from "../../core/citation.js";
import { counterexample, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import type { Draw } from "../engine/draw.js";
import { coveringNumber, meanSignSize, supDistance } from "./finite-classes.js";

// All coordinates here are short dyadic numbers, so these distances are exact in float64.
const offsets = (a: readonly number[], b: readonly number[]) => a.map((entry, axis) => Math.abs(entry - b[axis]));
const sumDistance = (a: readonly number[], b: readonly number[]) => offsets(a, b).reduce((sum, gap) => sum + gap);
const squaredDistance = (a: readonly number[], b: readonly number[]) =>
  offsets(a, b).reduce((sum, gap) => sum + gap * gap, 0);

/** How many of the points can be kept over 2 eps apart. No ball of radius eps holds two, so a cover needs as many. */
function packingSize(points: readonly number[][], eps: number): number {
  const kept: number[][] = [];
  for (const point of points) {
    const isApart = kept.every((other) => squaredDistance(point, other) > 4 * eps * eps);
    if (isApart) kept.push(point);
  }
  return kept.length;
}

function drawPoints(draw: Draw) {
  const d = draw.integer(1, 3);
  const B = draw.grid(0.5, 2, 1);
  const eps = draw.scale(-3, 3);
  return { d, B, eps, points: draw.list(10, () => draw.vector(d, -B, B, 3)) };
}

const lemma16 = cite("drm", "Lemma 16");
const packings = "packings in up to 3 dimensions, whose size is a lower bound on the covering number";

export const coveringNumberClaims = [
  defineClaim({
    id: "drm/lemma-14",
    source: cite("drm", "Lemma 14"),
    statement:
      "Dudley's bound: the complexity is at most 4 delta + (12/sqrt(N)) times the integral of sqrt(ln(2 C(eps))) from delta to B.",
    check: search({
      scope: "classes of 0 and up to 4 other constants, with N <= 512, exact covering numbers and the best delta",
      effort: 0.2,
      generate: (draw) => ({
        N: draw.integer(1, 512),
        constants: [0, 1, ...draw.vector(draw.integer(0, 3), -1, 1, 3)],
      }),
      sides: ({ N, constants }, at) => {
        const gap = (a: number, b: number) => Math.abs(a - b);
        // The covering number is constant between these radii, so the best delta is one of them.
        const distances = constants.flatMap((a) => constants.map((b) => Math.min(1, gap(a, b))));
        const radii = [...new Set(distances)].toSorted((a, b) => a - b);
        const pieces = radii.slice(1).map((to, index) => {
          const count = coveringNumber(constants, gap, radii[index]);
          return at.formula("12*width*sqrt(ln(2*count)/N)", { width: to - radii[index], count, N });
        });
        const bounds = radii.map((delta, index) => at.sum([4 * delta, ...pieces.slice(index)]));
        return { left: meanSignSize(N, at), right: bounds.reduce((a, b) => at.arithmetic.min(a, b)) };
      },
    }),
  }),
  defineClaim({
    id: "drm/lemma-14/lipschitz-class",
    source: cite("drm", "Lemma 14"),
    statement: "For a class that is Lipschitz in D bounded parameters, the integral gives our closed form.",
    check: search({
      scope: "the linear functions on {-1, 1}^D with coefficients up to b, whose complexity is known exactly",
      effort: 0.2,
      generate: (draw) => ({ D: draw.integer(1, 40), b: draw.scale(-4, 4), Ns: draw.integer(1, 512) }),
      sides: ({ D, b, Ns }, at) => ({
        left: at.arithmetic.mul(at.of(b * D), meanSignSize(Ns, at)),
        right: at.bound("drm/lemma-14", { V: b * D, p: D, b, D, Ns }),
      }),
    }),
  }),
  defineClaim({
    id: "drm/lemma-15",
    source: cite("drm", "Lemma 15"),
    statement:
      "If a class is lambda-Lipschitz in its parameters, it needs no more eps-balls than they need (eps/lambda)-balls.",
    check: search({
      scope:
        "6 parameters in the plane under the l1 norm and the functions |<theta, x> + 1| on 3 points, with exact covering numbers",
      effort: 0.3,
      generate: (draw) => ({
        radius: draw.grid(1 / 4, 4, 2),
        parameters: draw.list(6, () => draw.vector(2, -2, 2, 1)),
        points: draw.list(3, () => draw.vector(2, -2, 2, 1)),
      }),
      sides: ({ radius, parameters, points }) => {
        const lambda = Math.max(...points.flat().map(Math.abs));
        const functions = parameters.map(([a, b]) => points.map(([x, y]) => Math.abs(a * x + b * y + 1)));
        return {
          left: coveringNumber(functions, supDistance, lambda * radius),
          right: coveringNumber(parameters, sumDistance, radius),
        };
      },
    }),
    notes: [
      "The centres of the parameters' cover are taken to be parameters themselves, as they are where the lemma is used.",
    ],
  }),
  defineClaim({
    id: "drm/lemma-16",
    source: lemma16,
    statement: "For every eps, a set of l2 radius B in R^d is covered by (2B sqrt(d)/eps)^d balls of radius eps.",
    check: counterexample({
      scope: "a single point, which needs one ball",
      witnesses: [{ d: 1, B: 1, eps: 4 }],
      sides: (sizes, at) => ({ left: packingSize([[0]], sizes.eps), right: at.bound("drm/lemma-16", sizes) }),
    }),
    findings: [
      {
        kind: "missing-hypothesis",
        cause: "large-radius",
        weight: "unused-range",
        fault: "For eps > 2B sqrt(d) the bound is below 1.",
        repair: "Assume eps <= 2B sqrt(d), or use ceil(B sqrt(d)/eps)^d.",
        repairedBy: ["drm/lemma-16/small-radius", "drm/lemma-16/repaired"],
        effect: "None: Lemma 17 uses only small radii.",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: "drm/lemma-16/small-radius",
    source: lemma16,
    statement: "The printed bound holds when eps <= 2B sqrt(d).",
    check: search({
      scope: packings,
      generate: drawPoints,
      sides: ({ d, B, eps, points }, at) => {
        if (eps * eps > 4 * B * B * d) return undefined;
        return { left: packingSize(points, eps), right: at.bound("drm/lemma-16", { d, B, eps }) };
      },
    }),
  }),
  defineClaim({
    id: "drm/lemma-16/repaired",
    source: lemma16,
    statement: "For every eps, the whole cube [-B, B]^d is covered by ceil(B sqrt(d)/eps)^d balls of radius eps.",
    check: search({
      scope: packings,
      generate: drawPoints,
      sides: ({ points, ...sizes }, at) => ({
        left: packingSize(points, sizes.eps),
        right: at.bound("drm/lemma-16/repaired", sizes),
      }),
    }),
  }),
];
