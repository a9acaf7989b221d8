// Lemmas 2, 4, 5 and 6 again, with the error of a few built networks enclosed over the whole box.
import { certify } from "../../certify/network-error/certify.js";
import type { Chain } from "../../constructions/algebra.js";
import { bumpFormula } from "../../constructions/bumps.js";
import { productGate, productTree, squareGate } from "../../constructions/gates.js";
import { cite } from "../../core/citation.js";
import { toText } from "../../formula/text.js";
import { exhaustive } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { combinations } from "../engine/grid.js";
import { type BoundInputs, gateSetting, singleNetwork } from "./built-networks.js";
import { partitionOf } from "./localisation.js";
import { monomialBuilder } from "./localised-monomials.js";

/** A network, and the function that it should approximate on [from, to] along each axis. */
interface Approximation {
  readonly chain: Chain;
  readonly target: string;
  readonly side: readonly [number, number];
}

interface CertifiedLemma {
  readonly lemma: number;
  readonly scope: string;
  readonly cases: BoundInputs[];
  /** The step of the catalogued lemma that bounds the error. */
  readonly bound: string;
  readonly build: (inputs: BoundInputs) => Approximation;
}

/** The searches see single points. Here the certifier encloses the supremum, for a few networks. */
function certified({ lemma, scope, cases, bound, build }: CertifiedLemma) {
  const id = `drm/lemma-${lemma}`;
  return defineClaim({
    id: `${id}/certified`,
    source: cite("drm", `Lemma ${lemma}`),
    statement: "For these networks, the bound on the error holds at every point of the domain.",
    check: exhaustive({
      scope: `the network as built for ${scope}, with its supremum enclosed`,
      cases: () => cases,
      prepare: (inputs) => {
        const { chain, target, side } = build(inputs);
        const box = chain[0].weights[0].map(() => side);
        return { inputs, ...certify(singleNetwork(chain), { target, box }).error };
      },
      sides: ({ inputs, lower, upper }, at) => ({ left: [lower, upper], right: at.bound(id, inputs, bound) }),
    }),
  });
}

const gateCases = combinations({ eps: [2 ** -4, 2 ** -20], B: [1, 2], x0: [1] });
const gateScope = "eps = 2^-4 and 2^-20, B = 1 and 2, and x0 = 1";

export const certifiedClaims = [
  certified({
    lemma: 2,
    scope: `x^2, with ${gateScope}`,
    cases: gateCases,
    bound: "eps",
    build: (inputs) => ({
      chain: squareGate(gateSetting("drm/lemma-2", inputs)),
      target: "x1^2",
      side: [-inputs.B, inputs.B],
    }),
  }),
  certified({
    lemma: 4,
    scope: gateScope,
    cases: gateCases,
    bound: "eps",
    build: (inputs) => ({
      chain: productGate(gateSetting("drm/lemma-4", inputs)),
      target: "x1*x2",
      side: [-inputs.B, inputs.B],
    }),
  }),
  certified({
    lemma: 5,
    scope: "d = 3, eps = 2^-10 and x0 = 1",
    cases: [{ d: 3, eps: 2 ** -10, x0: 1 }],
    bound: "error",
    build: (inputs) => ({
      chain: productTree(gateSetting("drm/lemma-5", inputs), inputs.d),
      target: "x1*x2*x3",
      side: [0, 1],
    }),
  }),
  certified({
    lemma: 6,
    scope: "x^2 times the bump at 3/4, with N = 4, s = 2 and eps = 2^-10",
    cases: [{ d: 1, n: 3, N: 4, s: 2, eps: 2 ** -10 }],
    bound: "error",
    build: (inputs) => ({
      chain: monomialBuilder("drm/lemma-6/repaired", inputs)([3], [2]).chain,
      target: `x1^2 * (${toText(bumpFormula(partitionOf(inputs.N, inputs.s), "x1", 3))})`,
      side: [0, 1],
    }),
  }),
];
