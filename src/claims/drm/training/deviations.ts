// Lemma 10 and the bounded differences of Theorem 8: how far the sampled loss can be from its mean.
import { statisticalBound } from "../../../bounds/drm/chain/statistical-error.js";
import { cite } from "../../../core/citation.js";
import type { Calculator, Scalar } from "../../engine/calculator.js";
import { counterexample, search } from "../../engine/check.js";
import { defineClaim } from "../../engine/claim.js";
import { combinations, range } from "../../engine/grid.js";
import { meanOf, sampleMean, sequences } from "../finite-classes.js";
import { classOf, densitiesAt, drawNearby, drawSampled, type SampledLoss } from "./sampled-loss.js";

/** Both sides of Lemma 10 when the samples are drawn from the given points, which all networks share. */
function expectedErrors<T extends Scalar>(networks: readonly SampledLoss[], N: number, at: Calculator<T>) {
  const densities = networks.map((network) => densitiesAt(network, at));
  const deviation = (values: T[], sample: number[]) =>
    at.arithmetic.sub(meanOf(values, at), sampleMean(values, sample, at));
  const largest = (values: T[]) => at.max(values.map((value) => at.arithmetic.abs(value)));
  const samples = sequences(range(0, networks[0].interior.length - 1), N);
  const draws = combinations({ X: samples, Y: samples }).map(({ X, Y }) => {
    // For each network, the deviations of the three interior terms and of the boundary term.
    const deviations = densities.map(({ inside, edge }) => {
      const interiorTerms = range(0, 2).map((term) => inside.map((point) => point[term]));
      return [...interiorTerms.map((values) => deviation(values, X)), deviation(edge, Y)];
    });
    return {
      whole: largest(deviations.map((terms) => at.sum(terms))),
      parts: at.sum(range(0, 3).map((term) => largest(deviations.map((terms) => terms[term])))),
    };
  });
  const ofWhole = draws.map(({ whole }) => whole);
  const ofParts = draws.map(({ parts }) => parts);
  return { left: meanOf(ofWhole, at), right: meanOf(ofParts, at) };
}

/** Ns times the change of the loss when its first interior, or its first boundary, sample becomes the second. */
function influences<T extends Scalar>(sampled: SampledLoss, at: Calculator<T>) {
  const { inside, edge } = densitiesAt(sampled, at);
  return { interior: at.gap(at.sum(inside[0]), at.sum(inside[1])), boundary: at.gap(edge[0], edge[1]) };
}

const PRINTED_INFLUENCE = "4*om*d*M^2*(B0 + 1)*W^(2*L - 2)*B^(2*L)";

/** u = 1 + tanh(x + 1), with the data at their extremes. */
const narrow: SampledLoss = {
  d: 1,
  W: 1,
  L: 2,
  B: 1,
  M: 1,
  B0: 10,
  inner: [1, 1, 1, 1],
  c: [1],
  interior: [
    { x: [0.9375], w: 10, h: -10 },
    { x: [0.5], w: 0.125, h: 10 },
  ],
  boundary: [
    { x: [0], g: 0 },
    { x: [1], g: 0 },
  ],
};
const small: SampledLoss = { ...narrow, W: 2, inner: [0, 0, 0, 0, 0, 0, 1], M: 0.0625, c: [0.0625] };

const source = cite("drm", "the proof of Theorem 8");
const scope = "networks with m <= 3, W <= 2, L <= 3 and d <= 2, at two points with any data";

export const lossDeviationClaims = [
  defineClaim({
    id: "drm/lemma-10",
    source: cite("drm", "Lemma 10"),
    statement: "The expected statistical error is at most the sum of those of the loss's four terms.",
    check: search({
      scope:
        "classes of 2 networks, with 2 interior and 2 boundary points, averaging over every draw of up to 2 samples " +
        "of each; the lemma's argument applies to any class and any distribution. The sides may differ by 1e-12",
      effort: 0.3,
      generate: (draw) => {
        const sampled = drawSampled(draw, "any", 2);
        return { sampled, other: drawNearby(draw, sampled.inner, sampled.B), N: draw.integer(1, 2) };
      },
      sides: ({ sampled, other, N }, at) => {
        const { left, right } = expectedErrors([sampled, { ...sampled, inner: other }], N, at);
        // The sides are often equal, which enclosures cannot show.
        return { left, right: at.formula("right*(1 + 1e-12) + 1e-12", { right }) };
      },
    }),
  }),
  defineClaim({
    id: "drm/theorem-8/differences",
    source,
    statement: "One interior sample moves any network's loss by at most 4 |Omega| d M^2 (B0 + 1) W^(2L-2) B^(2L)/Ns.",
    check: counterexample({
      scope:
        "u = 1 + tanh(x + 1) with W = 1, and the constant 1/16 with W = 2 and M = 1/16, on (0, 1) with B0 = 10; both sides are times Ns",
      witnesses: [narrow, small],
      sides: (sampled, at) => ({
        left: influences(sampled, at).interior,
        right: at.formula(PRINTED_INFLUENCE, classOf(sampled)),
      }),
    }),
    findings: [
      {
        kind: "proof-gap",
        cause: "small-class",
        weight: "unused-range",
        fault:
          "The bounded difference absorbs (W + 1)^2 into a power of W, and M into M^2. That needs W >= 2 and M >= 1.",
        repair:
          "Assume both, or keep the three terms of the difference apart. Only the theorem's constant changes for W = 1.",
        repairedBy: ["drm/theorem-8/differences/repaired"],
        effect: "None: Theorem 1 has W >= 4 and a large M.",
        conversion: "no",
      },
    ],
    notes: [
      "McDiarmid's inequality gives ln(2/xi) where the theorem has ln(1/xi). The constant absorbs that, so it is no fault.",
    ],
  }),
  defineClaim({
    id: "drm/theorem-8/differences/repaired",
    source,
    statement:
      "The printed difference holds for W >= 2, M >= 1 and B >= 1. Our cX and cY, which keep its terms apart, hold for every class.",
    check: search({
      scope,
      extremal: [narrow, small, { ...small, M: 1, c: [1] }],
      generate: (draw) => drawSampled(draw, "any", 2),
      sides: (sampled, at) => {
        const { B, ...sizes } = classOf(sampled);
        const { interior, boundary } = influences(sampled, at);
        const { cX, cY } = at.bounds(statisticalBound, { ...sizes, b: B, xi: 0.5 }, ["cX", "cY"]);
        const repaired = [
          { label: "interior sample", left: interior, right: cX },
          { label: "boundary sample", left: boundary, right: cY },
        ];
        const printedApplies = sizes.W >= 2 && sizes.M >= 1 && B >= 1;
        if (!printedApplies) return repaired;
        const printed = { label: "printed", left: interior, right: at.formula(PRINTED_INFLUENCE, classOf(sampled)) };
        return [...repaired, printed];
      },
    }),
  }),
];
