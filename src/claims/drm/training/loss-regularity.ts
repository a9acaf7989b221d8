// Lemmas 21, 23, 24 and 26: the loss's gradient, Hessian and Lipschitz constants, on generated networks and samples.
import { lossBounds } from "../../../bounds/drm/chain/derivative-bounds.js";
import { cite } from "../../../core/citation.js";
import { referenceBackend } from "../../../training/backends/reference.js";
import type { Calculator, Scalar } from "../../engine/calculator.js";
import { type Check, search, statistical } from "../../engine/check.js";
import { type Claim, defineClaim } from "../../engine/claim.js";
import { differenceConfidence, hessianNorms, outerHessianNorm } from "./hessian.js";
import {
  type ClassSize,
  classOf,
  drawNearby,
  drawSampled,
  empiricalLoss,
  parallelArchitecture,
  type SampledLoss,
  squaredOuterGradient,
  termsOf,
} from "./sampled-loss.js";
import { asRadiusShrinks, needsLargeRadius } from "./small-classes.js";

const scope = "networks with m <= 3, W <= 2, L <= 3 and d <= 2, with one interior and one boundary sample and any data";

/** A neuron at its steepest in every weight, with data that outweigh the quadratic terms. */
const steep: SampledLoss = {
  d: 1,
  W: 1,
  L: 2,
  B: 1,
  M: 1,
  B0: 1024,
  inner: [0, 0, 1, -0.875],
  c: [1],
  interior: [{ x: [1], w: 1024, h: 1024 }],
  boundary: [{ x: [1], g: 1024 }],
};
/** Weights near those of `steep`. */
const uphill = [-0.125, -0.125, 1, -1];
/** Every weight at its largest, and a negative coefficient. */
const aligned: SampledLoss = { ...steep, inner: [1, 1, 1, 1], c: [-1] };

const classWithCount = (sampled: SampledLoss) => ({ ...classOf(sampled), m: sampled.c.length });

/**
 * Two right sides: a printed bound, and the tighter polynomial from which its constant is read. `sharp` is that
 * polynomial's formula, in the steps of `lossBounds`, the sizes of the class and any further `values`.
 */
function bothBounds<T extends Scalar>(sampled: SampledLoss, at: Calculator<T>, printed: T, sharp: string, values = {}) {
  const { B, ...sizes } = classWithCount(sampled);
  const right = at.formula(sharp, { ...at.bounds(lossBounds, { ...sizes, b: B }), ...sizes, ...values });
  return [
    { label: "printed form", right: printed },
    { label: "before it is rounded up to that form", right },
  ];
}

const gradientSearch = (id: string, classSize: ClassSize) =>
  search({
    scope,
    extremal: [aligned],
    generate: (draw) => drawSampled(draw, classSize),
    sides: (sampled, at) => {
      const left = squaredOuterGradient(sampled, at);
      const printed = at.bound(id, classWithCount(sampled));
      return bothBounds(sampled, at, printed, "m*v^2").map((bound) => ({ ...bound, left }));
    },
  });

const hessianSearch = (id: string, classSize: ClassSize) =>
  statistical({
    scope,
    confidence: differenceConfidence,
    extremal: [steep, aligned],
    effort: 0.5,
    floats: true,
    generate: (draw) => drawSampled(draw, classSize),
    prepare: async (sampled) => {
      const engine = await referenceBackend.create(parallelArchitecture(sampled, sampled.c.length), { order: 1 });
      const terms = termsOf(sampled);
      const point = Float64Array.of(...sampled.inner, ...sampled.c);
      return { sampled, ...hessianNorms((here, gradient) => engine.lossAndGradient(here, terms, gradient), point) };
    },
    sides: ({ sampled, frobenius, spectral }, at) => {
      const bound = at.bound(id, classWithCount(sampled));
      const [printed, sharp] = bothBounds(sampled, at, bound, "K");
      return [
        { ...printed, left: frobenius },
        { label: "spectral norm against our K", left: spectral, right: sharp.right },
      ];
    },
  });

const lipschitzSearch = (id: string, classSize: ClassSize) =>
  search({
    scope,
    extremal: [{ ...steep, others: uphill }],
    generate: (draw) => {
      const sampled = drawSampled(draw, classSize);
      return { ...sampled, others: drawNearby(draw, sampled.inner, sampled.B) };
    },
    sides: (sampled, at) => {
      const left = at.gap(empiricalLoss(sampled, at), empiricalLoss({ ...sampled, inner: sampled.others }, at));
      const norms = { outerNorm: at.norm(sampled.c), distance: at.distance(sampled.inner, sampled.others) };
      if (at.approximate(norms.distance) === 0) return undefined;
      const printed = at.bound(id, { ...classOf(sampled), ...norms });
      return bothBounds(sampled, at, printed, "U*outerNorm*distance", norms).map((bound) => ({ ...bound, left }));
    },
  });

/** Two copies of each target share its coefficient, as in equation 20. */
const copiesSearch = (id: string, classSize: ClassSize) =>
  search({
    scope: `${scope}, and R = 2`,
    extremal: [{ ...steep, copies: [...uphill, ...uphill] }],
    generate: (draw) => {
      const sampled = drawSampled(draw, classSize);
      return { ...sampled, copies: drawNearby(draw, [...sampled.inner, ...sampled.inner], sampled.B) };
    },
    sides: (sampled, at) => {
      const { inner, c, copies } = sampled;
      const delta = Math.max(...copies.map((weight, index) => Math.abs(weight - inner[index % inner.length])));
      if (delta === 0) return undefined;
      const transition = { ...sampled, inner: copies, c: [...c, ...c].map((entry) => entry / 2) };
      const left = at.arithmetic.sub(empiricalLoss(transition, at), empiricalLoss(sampled, at));
      const printed = at.bound(id, { ...classOf(sampled), delta });
      return bothBounds(sampled, at, printed, "U*M*delta", { delta }).map((bound) => ({ ...bound, left }));
    },
  });

const repairedStatement = "With max(M, 1) for M and max(B, 1) for B, the bound holds for every class.";

interface RegularityLemma {
  readonly number: number;
  readonly statement: string;
  readonly witnesses: Check;
  /** Makes the search for a catalogued form of the lemma. */
  readonly searchOf: (id: string, classSize: ClassSize) => Check;
  readonly notes?: string[];
}

/** The lemma as printed, which fails for a small M, and its two repairs. */
function lemmaWithRepairs({ number, statement, witnesses, searchOf, notes }: RegularityLemma): Claim[] {
  const id = `drm/lemma-${number}`;
  const source = cite("drm", `Lemma ${number}`);
  const large = `${id}/large-radius`;
  const repaired = `${id}/repaired`;
  return [
    defineClaim({
      id,
      source,
      statement: `For every M, ${statement}`,
      check: witnesses,
      findings: [needsLargeRadius([large, repaired])],
      notes,
    }),
    defineClaim({ id: large, source, statement: "The printed bound holds when M >= 1.", check: searchOf(id, "large") }),
    defineClaim({ id: repaired, source, statement: repairedStatement, check: searchOf(repaired, "any") }),
  ];
}

/** What halving the output bias of a constant sub-network adds to the loss. */
const halvingCost = <T extends Scalar>(sampled: SampledLoss, at: Calculator<T>) =>
  at.arithmetic.sub(empiricalLoss({ ...sampled, inner: sampled.inner.with(-1, 0.5) }, at), empiricalLoss(sampled, at));

const halved = { m: 1, coefficientShare: 1, remark: "the output bias moves to 1/2" };
const atZero = { m: 3, coefficientShare: 0, remark: "the left side does not depend on M" };

export const lossRegularityClaims = [
  ...lemmaWithRepairs({
    number: 21,
    statement: "the squared gradient of the loss in the coefficients is at most C m M^2 B^(4L).",
    witnesses: asRadiusShrinks(atZero, (sampled, inputs, at) => ({
      left: squaredOuterGradient(sampled, at),
      right: at.bound("drm/lemma-21", { ...inputs, m: sampled.c.length }),
    })),
    searchOf: gradientSearch,
  }),
  ...lemmaWithRepairs({
    number: 23,
    statement: "the Frobenius norm of the loss's Hessian is at most C m M^2 B^(4L).",
    witnesses: asRadiusShrinks(atZero, (sampled, inputs, at) => ({
      left: outerHessianNorm(sampled, at),
      right: at.bound("drm/lemma-23", { ...inputs, m: sampled.c.length }),
    })),
    searchOf: hessianSearch,
    notes: ["The factor m is right: the Hessian has (m (D + 1))^2 bounded entries."],
  }),
  ...lemmaWithRepairs({
    number: 24,
    statement: "moving the inner weights changes the loss by at most C M B^(3L) |c| times their l2 distance.",
    witnesses: asRadiusShrinks(halved, (sampled, inputs, at) => ({
      left: halvingCost(sampled, at),
      right: at.bound("drm/lemma-24", { ...inputs, outerNorm: sampled.M, distance: 0.5 }),
    })),
    searchOf: lipschitzSearch,
  }),
  defineClaim({
    id: "drm/lemma-26",
    source: cite("drm", "Lemma 26"),
    statement:
      "For Theorem 3's class, whose M and B are at least 1, copies within delta of their targets raise the loss by at most C M^2 B^(3L) delta.",
    check: copiesSearch("drm/lemma-26", "large"),
  }),
  defineClaim({
    id: "drm/lemma-26/any-radius",
    cause: "small-class",
    source: cite("drm", "Lemma 26"),
    statement: "The bound holds for every M.",
    check: asRadiusShrinks(halved, (sampled, inputs, at) => ({
      left: halvingCost(sampled, at),
      right: at.bound("drm/lemma-26", { ...inputs, delta: 0.5 }),
    })),
    notes: [
      "The bound fails as M tends to 0, but the lemma is about Theorem 3's class, where a small eps makes M large. " +
        "So this is no fault; for other classes see drm/lemma-26/repaired.",
    ],
  }),
  defineClaim({
    id: "drm/lemma-26/repaired",
    source: cite("drm", "Lemma 26"),
    statement: repairedStatement,
    check: copiesSearch("drm/lemma-26/repaired", "any"),
  }),
];
