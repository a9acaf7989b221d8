// Lemma 6: the network for a bump times a monomial, built and then measured near the bump.
import { localisedMonomials } from "../../constructions/localised-monomials.js";
import { cite } from "../../core/citation.js";
import type { Network } from "../../network/network.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { counterexample, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import {
  type BoundInputs,
  cataloguedStep,
  drawPoint,
  gateSetting,
  singleNetwork,
  sizeComparisons,
  sobolevGap,
} from "./built-networks.js";
import { bumpsAt, partitionOf } from "./localisation.js";
import { jetAt } from "./subnetwork.js";

const PRINTED = "drm/lemma-6";
const REPAIRED = "drm/lemma-6/repaired";
const SHARP = "drm/lemma-6/sharp";

/** Lemma 6's constructor, with the steps h and h1 of a catalogued bound. */
export function monomialBuilder(id: string, inputs: BoundInputs, partition = partitionOf(inputs.N, inputs.s)) {
  const steps = { ...gateSetting(id, inputs), identityStep: cataloguedStep(id, inputs, "h1") };
  return localisedMonomials({ ...steps, partition, dimension: inputs.d, degree: inputs.n - 1 });
}

function firstLayerSize<T extends Scalar>({ subnetworks }: Network, at: Calculator<T>): T {
  const { weights, biases } = subnetworks[0].layers[0];
  return at.max([...weights.flat(), ...biases].map((weight) => at.arithmetic.abs(at.of(weight))));
}

/** Holds the network that is built with the step sizes of `steps` to the promises of `bound`. Both are catalogued. */
function monomialCheck(bound: string, steps: string) {
  return search({
    scope:
      "the network as built, for d <= 2, n <= 3, N <= 8, s <= 3 and eps from 2^-16 to 1/16, at sampled points near the bump",
    floats: false,
    effort: 0.03,
    extremal: [{ d: 2, n: 3, N: 4, s: 2, eps: 2 ** -6, cell: [3, 2], alpha: [1, 1], x: [7 / 8, 1 / 2] }],
    generate: (draw) => {
      const d = draw.integer(1, 2);
      const n = draw.integer(2, 3);
      const N = draw.integer(1, 8);
      const s = draw.grid(1, 3, 1);
      const eps = draw.scale(-16, -4);
      const x = drawPoint(draw, d);
      const cell = x.map((coordinate) => Math.min(N, Math.floor(N * coordinate) + draw.integer(0, 1)));
      // Each of the n - 1 factors is a coordinate or, if it draws d, the constant 1.
      const axes = draw.list(n - 1, () => draw.integer(0, d));
      const alpha = x.map((_, axis) => axes.filter((chosen) => chosen === axis).length);
      return { d, n, N, s, eps, cell, alpha, x };
    },
    prepare: ({ cell, alpha, x, ...inputs }) => {
      return { cell, alpha, x, inputs, network: singleNetwork(monomialBuilder(steps, inputs)(cell, alpha).chain) };
    },
    sides: ({ cell, alpha, x, inputs, network }, at) => {
      const { W, L, B, error, firstLayer } = at.bounds(bound, inputs);
      const target = bumpsAt(partitionOf(inputs.N, inputs.s), x, at).term(cell, alpha);
      const comparisons = [
        { label: "error", left: sobolevGap(jetAt(network, x, at), target, at), right: error },
        ...sizeComparisons(network, { W, L, B }),
      ];
      if (bound !== REPAIRED) return comparisons;
      return [...comparisons, { label: "first layer", left: firstLayerSize(network, at), right: firstLayer }];
    },
  });
}

const source = cite("drm", "Lemma 6");

export const monomialClaims = [
  defineClaim({
    id: PRINTED,
    source,
    statement:
      "For small eps, a network of the stated size comes within C(n, d) s N eps of a bump times a monomial, with our explicit constants.",
    check: monomialCheck(PRINTED, REPAIRED),
    findings: [
      {
        kind: "proof-gap",
        cause: "small-gaps",
        weight: "proof",
        place: "Lemma 6 and Theorem 6",
        fault:
          "The depth depends on the monomial's degree, but Theorem 6 needs one depth, and tanh has no exact identity " +
          "layer. For a lone bump in one dimension, Lemma 5 does not apply.",
        repair:
          "Pad every product with ones to the size of the one of highest degree. The networks checked here are padded so.",
        repairedBy: [REPAIRED],
        effect: "None.",
        conversion: "no",
      },
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        place: "Lemma 6, Steps 2 and 3",
        fault:
          "The first layer has 2^kappa - |alpha| padding rows, and Step 3 equates kappa + 2 with ceil(log2(d + |alpha|)) + 1.",
        repair:
          "There are 2^kappa - d - |alpha| padding rows, and the depth is the lemma's ceil(log2(d + |alpha|)) + 2.",
        effect: "None.",
        conversion: "unlikely",
      },
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        place: "Lemma 6, Step 2",
        fault: "The product's domain is written [0, 1]^kappa.",
        repair: "It has 2^kappa factors.",
        effect: "None.",
        conversion: "likely",
      },
    ],
  }),
  defineClaim({
    id: "drm/lemma-6/bias-bound",
    source,
    statement: "The proof's first layer has weights and biases of at most max(3Ns, (3d + 3/2)s).",
    check: counterexample({
      scope: "the network as built for the last bump",
      witnesses: [{ d: 2, N: 4, s: 2 }],
      prepare: (sizes) => {
        const inputs = { ...sizes, n: 2, eps: 1 / 16 };
        return { inputs, network: singleNetwork(monomialBuilder(REPAIRED, inputs)([sizes.N, sizes.N], [0, 0]).chain) };
      },
      sides: ({ inputs, network }, at) => ({
        left: firstLayerSize(network, at),
        right: at.bound(PRINTED, inputs, "firstLayer"),
      }),
    }),
    findings: [
      {
        kind: "proof-gap",
        cause: "small-gaps",
        weight: "proof",
        place: "Lemma 6 and Theorem 6",
        fault: "The bias -3 m s - 3s/2 reaches (3N + 3/2)s in size, not (3d + 3/2)s.",
        repair:
          "Write N for d. The lemma itself stands, because C/eps^2 covers the bias once eps is small in terms of N and s.",
        repairedBy: [REPAIRED],
        effect: "None: Theorem 7 takes eps that small.",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: REPAIRED,
    source,
    statement:
      "The first layer is at most (3N + 3/2)s, and the error at most 2.6 eps (1.5 N s + n - 1) for each leaf of the product.",
    check: monomialCheck(REPAIRED, REPAIRED),
  }),
  defineClaim({
    id: SHARP,
    source,
    statement: "The same error is reached with weights of order 1/eps.",
    check: monomialCheck(SHARP, SHARP),
  }),
];
