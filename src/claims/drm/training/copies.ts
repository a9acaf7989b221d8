// Definition 1 and equations 16 to 21 and 44: finding copies of the approximant among the randomly drawn sub-networks.
import { cite } from "../../../core/citation.js";
import { counterexample, exhaustive, search } from "../../engine/check.js";
import { defineClaim } from "../../engine/claim.js";
import { combinations, range } from "../../engine/grid.js";
import { sequences } from "../finite-classes.js";
import { drawWeights, jetAt } from "../subnetwork.js";
import { drawSampled, sampledNetwork } from "./sampled-loss.js";
import { greedyIndices, mostCopies, nearnessOf, transitionCoefficients, transitionFrom } from "./transition.js";

/** For each target, a string with 1 for each draw that is near it. */
type Pattern = Readonly<{ near: readonly string[]; R: number }>;

const tableOf = ({ near }: Pattern) => near.map((row) => [...row].map((mark) => mark === "1"));

const patternScope =
  "every pattern of near and far draws for (mbar, R, Q) = (1, 2, 3), (2, 1, 2), (2, 2, 1) and (3, 1, 1)";

function patterns(): Pattern[] {
  const sizes = [
    { mbar: 1, R: 2, Q: 3 },
    { mbar: 2, R: 1, Q: 2 },
    { mbar: 2, R: 2, Q: 1 },
    { mbar: 3, R: 1, Q: 1 },
  ];
  return sizes.flatMap(({ mbar, R, Q }) => {
    const rows = sequences(["0", "1"], mbar * R * Q).map((marks) => marks.join(""));
    return sequences(rows, mbar).map((near) => ({ near, R }));
  });
}

/** How many copies have a near draw in a block of Q of their own. Copy v of target k has block number k R + v. */
function blocksHit({ near, R }: Pattern): number {
  const Q = near[0].length / (near.length * R);
  return range(0, near.length * R - 1).filter((block) =>
    near[Math.floor(block / R)].slice(block * Q, (block + 1) * Q).includes("1"),
  ).length;
}

export const copyClaims = [
  defineClaim({
    id: "drm/definition-1",
    source: cite("drm", "Definition 1 and Appendix C.8"),
    statement:
      "At least as many copies can be given distinct near draws as have one in a block of their own. So the event G holds if every block has one.",
    check: exhaustive({
      scope: patternScope,
      cases: patterns,
      sides: (pattern) => ({ left: blocksHit(pattern), right: mostCopies(tableOf(pattern), pattern.R) }),
    }),
    findings: [
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        place: "Appendix C.8, Step 2",
        fault:
          "Each block runs from a multiple of Q to the next, so neighbours overlap and the first starts at 0. The words that describe the complement of G describe G.",
        repair: "Start each block one later, and negate the description.",
        effect: "None.",
        conversion: "unlikely",
      },
    ],
  }),
  defineClaim({
    id: "drm/equation-16",
    source: cite("drm", "Equation 16"),
    statement: "On the event G, each target in turn finds R near draws among those that are still free.",
    check: counterexample({
      scope:
        "two targets and two draws that differ in one weight, with R = 1: the first target takes the only draw near the second",
      witnesses: [{ targets: [[0], [0.75]], draws: [0.375, -0.25], delta: 0.5, R: 1 }],
      sides: ({ targets, draws, delta, R }) => {
        const near = nearnessOf(targets, draws, delta);
        return {
          label: "copies that G provides against those found",
          left: mostCopies(near, R),
          right: greedyIndices(near, R).flat().length,
        };
      },
    }),
    findings: [
      {
        kind: "proof-gap",
        cause: "small-gaps",
        weight: "proof",
        fault:
          "The indices are chosen greedily, so an early target can take a draw that a later one needs, and then they do not exist.",
        repair:
          "Choose any indices that Definition 1 provides. Or let G be the event that the greedy choice succeeds: " +
          "Lemma 25's bound holds for it too, by giving each target R consecutive blocks.",
        repairedBy: ["drm/equation-16/repaired", "drm/lemma-25/small-radius"],
        effect: "None.",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: "drm/equation-16/repaired",
    source: cite("drm", "Equation 16"),
    statement: "The greedy choice succeeds if each target has a near draw in each of its R consecutive blocks.",
    check: exhaustive({
      scope: `${patternScope} in which every block has one`,
      cases: () => patterns().filter((pattern) => blocksHit(pattern) === pattern.near.length * pattern.R),
      sides: (pattern) => ({
        left: blocksHit(pattern),
        right: greedyIndices(tableOf(pattern), pattern.R).flat().length,
      }),
    }),
  }),
  defineClaim({
    id: "drm/equation-20",
    source: cite("drm", "Equations 17 to 21"),
    statement:
      "When the copies equal their targets, the transition network is the approximant, whatever else was drawn.",
    check: search({
      scope:
        "approximants of up to 3 sub-networks, with R = Q = 2 and the copies among random draws, at a point of the unit cube",
      effort: 0.1,
      generate: (draw) => {
        const sampled = drawSampled(draw, "large");
        const size = sampled.inner.length / sampled.c.length;
        const targets = sampled.c.map((_, k) => sampled.inner.slice(k * size, (k + 1) * size));
        const blocks = [...targets, ...targets].map((target) => [target, drawWeights(draw, sampled, sampled.B)]);
        return {
          sampled,
          targets,
          draws: blocks.flatMap((pair) => (draw.integer(0, 1) ? pair : pair.toReversed())).flat(),
        };
      },
      sides: ({ sampled, targets, draws }, at) => {
        const start = Float64Array.of(...draws, ...new Array(4 * targets.length).fill(0));
        const { transition } = transitionFrom(start, { targets, cbar: sampled.c, R: 2, Q: 2, delta: 0 });
        const copied = { ...sampled, inner: draws, c: [...transition.subarray(draws.length)] };
        const left = jetAt(sampledNetwork(copied), sampled.interior[0].x, at).value;
        const right = jetAt(sampledNetwork(sampled), sampled.interior[0].x, at).value;
        // Both are moved away from 0, where no relative gap can be judged.
        return { left: at.formula("exp(left)", { left }), relation: "=", right: at.formula("exp(right)", { right }) };
      },
    }),
  }),
  defineClaim({
    id: "drm/equation-44",
    source: cite("drm", "Equation 44"),
    statement: "The transition coefficients have the approximant's l1 norm M, and squared l2 norm |cbar|^2/R <= M^2/R.",
    check: exhaustive({
      scope: "every two coefficients from -4 to 4, for R = 1, 2, 3 and 4",
      cases: () => combinations({ cbar: sequences(range(-4, 4), 2), R: range(1, 4) }),
      sides: ({ cbar, R }, at) => {
        const indices = cbar.map((_, k) => range(0, R - 1).map((copy) => 2 * (copy * cbar.length + k)));
        const shares = cbar.map((entry) => at.formula("entry/R", { entry, R }));
        const c = transitionCoefficients(indices, shares, at.of(0), 2 * cbar.length * R);
        const M = at.sum(cbar.map(Math.abs));
        const square = at.dot(c, c);
        return [
          { label: "l1 norm", left: at.sum(c.map((entry) => at.arithmetic.abs(entry))), relation: "=", right: M },
          {
            label: "squared l2 norm",
            left: square,
            relation: "=",
            right: at.formula("all/R", { all: at.dot(cbar, cbar), R }),
          },
          { label: "its bound", left: square, right: at.formula("M^2/R", { M, R }) },
        ];
      },
    }),
    notes: [
      "Sharing a coefficient among R copies does not change the l1 norm: for cbar = (3, -4) and R = 4 it is 7, and the squared l2 norm is 25/4.",
    ],
  }),
];
