// Theorems 3, 6 and 7: the parallel networks that approximate a target, built and then measured at sampled points.
import { toDouble } from "../../arithmetic/exact/double.js";
import { gridNodes, type LocalPolynomials } from "../../constructions/local-polynomials.js";
import { cite } from "../../core/citation.js";
import type { Network } from "../../network/network.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import type { Draw } from "../engine/draw.js";
import { cataloguedStep, drawPoint, roundedNetwork, sizeComparisons, sobolevGap } from "./built-networks.js";
import { bumpsAt, drawWave, partitionOf, targetWithPolynomials, waveScope } from "./localisation.js";
import { monomialBuilder } from "./localised-monomials.js";
import { formulaJetAt, jetAt } from "./subnetwork.js";

const GLUED = "drm/theorem-6/repaired/sup";

function parallelNetwork(
  { grid, exponents, coefficients }: LocalPolynomials,
  build: ReturnType<typeof monomialBuilder>,
): Network {
  const terms = gridNodes(exponents[0].length, grid).flatMap((cell, row) =>
    exponents.map((alpha, column) => ({ coefficient: coefficients[row][column], chain: build(cell, alpha).chain })),
  );
  return roundedNetwork(terms);
}

function classComparisons<T extends Scalar>(
  network: Network,
  { W, L, B, mbar, Mbar }: Record<string, T>,
  at: Calculator<T>,
) {
  const coefficients = network.subnetworks.map(({ coefficient }) => at.arithmetic.abs(at.of(coefficient)));
  return [
    ...sizeComparisons(network, { W, L, B }),
    { label: "sub-networks", left: coefficients.length, right: mbar },
    { label: "sum of the coefficients", left: at.sum(coefficients), right: Mbar },
  ];
}

function drawGluing(draw: Draw) {
  const { d, n } = draw.pick([
    { d: 1, n: 2 },
    { d: 1, n: 3 },
    { d: 2, n: 2 },
  ]);
  const N = draw.integer(1, 4 / d ** 2);
  const s = draw.grid(2, 4, 1);
  const eps = draw.scale(-16, -4);
  return { d, n, N, s, eps, f: drawWave(draw, d), x: drawPoint(draw, d) };
}

/** What the checks of Theorems 6 and 7 share. */
const gluing = {
  scope: `the network as built for ${waveScope}, with p = inf, d + n <= 4, N <= 4/d^2 and eps <= 1/16, at sampled points`,
  floats: false,
  effort: 0.012,
  generate: drawGluing,
  prepare({ f, x, ...inputs }: ReturnType<typeof drawGluing>) {
    const { target, polynomials } = targetWithPolynomials(f, inputs);
    const network = parallelNetwork(polynomials, monomialBuilder("drm/lemma-6/repaired", inputs));
    return { x, inputs, target, polynomials, network };
  },
};

function plannedCheck(variant: "repaired" | "sharp") {
  const id = `drm/theorem-3/${variant}/sup`;
  return search({
    scope: `the network as built for ${waveScope}, with d = 1, n = 3 or 4 and eps >= 1/16, at sampled points`,
    floats: false,
    effort: 0.008,
    generate: (draw) => ({
      n: draw.integer(3, 4),
      eps: draw.scale(-4, -1),
      f: drawWave(draw, 1),
      x: drawPoint(draw, 1),
    }),
    prepare: ({ n, eps, f, x }) => {
      const inputs = { d: 1, n, eps };
      const N = toDouble(cataloguedStep(id, inputs, "N"), "up");
      const s = toDouble(cataloguedStep(id, inputs, "s"), "up");
      const { target, polynomials } = targetWithPolynomials(f, { ...inputs, N });
      const build = monomialBuilder(id, inputs, partitionOf(N, s, variant === "sharp"));
      return { x, inputs, target, network: parallelNetwork(polynomials, build) };
    },
    sides: ({ x, inputs, target, network }, at) => {
      const u = jetAt(network, x, at);
      const f = formulaJetAt(target, x, at);
      return [
        { label: "error", left: at.distance([u.value, ...u.gradient], [f.value, ...f.gradient]), right: inputs.eps },
        ...classComparisons(network, at.bounds(id, inputs), at),
      ];
    },
  });
}

const theorem3 = cite("drm", "Theorem 3");
const theorem6 = cite("drm", "Theorem 6");
const theorem7 = cite("drm", "Theorem 7");

export const approximantClaims = [
  defineClaim({
    id: "drm/theorem-3",
    source: theorem3,
    statement: "A parallel network of our explicit size is within eps of the target in H^1, and even at each point.",
    check: plannedCheck("repaired"),
  }),
  defineClaim({
    id: "drm/theorem-3/sharp",
    source: theorem3,
    statement: "With one-sided end bumps and second-order gates, a smaller network serves.",
    check: plannedCheck("sharp"),
  }),
  defineClaim({
    id: "drm/theorem-6",
    source: theorem6,
    statement:
      "A parallel network of order (N + 1)^d in size and in the sum of its coefficients is within C s N (N + 1)^d eps of " +
      "the glued polynomials, with our explicit constants.",
    check: search({
      ...gluing,
      sides: ({ x, inputs, polynomials, network }, at) => {
        const promised = at.bounds(GLUED, inputs);
        const glued = bumpsAt(partitionOf(inputs.N, inputs.s), x, at).glued(polynomials);
        const error = { label: "error", left: sobolevGap(jetAt(network, x, at), glued, at), right: promised.error };
        return [error, ...classComparisons(network, promised, at)];
      },
    }),
  }),
  defineClaim({
    id: "drm/theorem-7",
    source: theorem7,
    statement:
      "The network's distance from the target is at most the sum of our explicit bounds for Proposition 4 and Theorem 6.",
    check: search({
      ...gluing,
      sides: ({ x, inputs, target, network }, at) => ({
        left: sobolevGap(jetAt(network, x, at), formulaJetAt(target, x, at), at),
        right: at.sum(Object.values(at.bounds(GLUED, inputs, ["E", "error"]))),
      }),
    }),
  }),
];
