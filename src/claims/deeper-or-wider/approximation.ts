// Propositions A.1 to A.3: the approximation rates that the paper quotes.
import { cite } from "../../core/citation.js";
import { counterexample, notCheckable, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { range } from "../engine/grid.js";
import { networkDerivative, uniformLayers } from "./relu-networks.js";

/**
 * Interpolates x^2/2 at the multiples of 2^-depth (Yarotsky 2017). Each layer holds ReLU(t) and ReLU(t - 1/2) of a
 * sawtooth t, and the sum so far.
 */
function sawtoothParameters(depth: number): number[] {
  const tooth = [2, -4, 0];
  const biases = [0, -1 / 2, 0];
  const sum = (layer: number) => [-2 / 4 ** layer, 4 / 4 ** layer, 1];
  const hidden = range(1, depth - 1).flatMap((layer) => [...tooth, ...tooth, ...sum(layer), ...biases]);
  return [1, 1, 1, ...biases, ...hidden, ...sum(depth).map((weight) => weight / 2), 0];
}

function sawtoothRate(order: 0 | 1) {
  const id = `dow/proposition-a.${order + 1}`;
  return defineClaim({
    id,
    source: cite("dow", `Proposition A.${order + 1}`),
    statement: `For x^2/2, with n = 2 and N = 1, a ReLU network of width 3 and depth L attains the W^{${order},inf} rate with C = 1.`,
    check: search({
      scope:
        "that one target, at points between the kinks, for L <= 10; the cited construction for all targets is not built",
      effort: 0.2,
      generate: (draw) => ({ L: draw.integer(1, 10), x: (2 * draw.integer(0, 2047) + 1) / 4096 }),
      sides: ({ L, x }, at) => {
        const errorIn = (derivative: 0 | 1, exact: number) => {
          const network = networkDerivative(uniformLayers(1, 3, L), sawtoothParameters(L), derivative, at);
          return at.gap(network([x]), exact);
        };
        const errors = [errorIn(0, x ** 2 / 2)];
        if (order === 1) errors.push(errorIn(1, x));
        return { left: at.max(errors), right: at.bound(id, { d: 1, n: 2, N: 1, L, C: 1 }) };
      },
    }),
  });
}

const source = cite("dow", "Proposition A.3");

export const approximationClaims = [
  sawtoothRate(0),
  sawtoothRate(1),
  defineClaim({
    id: "dow/proposition-a.3",
    source,
    statement: "A network with a few final ReLU^2 layers attains the W^{2,inf} rate (NL)^(-2(n - 2)/d).",
    check: notCheckable(
      "It quotes another paper's existence result with an unknown constant, and we have no explicit version. Its " +
        "smallest networks are thousands of units wide.",
    ),
  }),
  defineClaim({
    id: "dow/proposition-a.3/finite-p",
    source,
    statement: "The W^{2,inf} bound holds for targets in the unit ball of W^{n,p} with a finite p.",
    check: counterexample({
      scope:
        "the target x^(7/4)/4, in the unit ball for d = n = p = 2, against any network whose second derivative is at " +
        "most K; a smaller x defeats any K and C",
      witnesses: [{ x: "1e-40", K: 1e6, C: 1e6 }],
      sides: ({ x, K, C }, at) => ({
        left: at.formula("21/64*x^(-1/4) - K", { x, K }),
        right: at.bound("dow/proposition-a.3", { d: 2, n: 2, N: 2, L: 2, C }),
      }),
    }),
    findings: [
      {
        kind: "typo",
        cause: "edge-cases",
        weight: "unused-range",
        fault:
          "The target may be in W^{n,p} for any p, and its second derivatives unbounded, but the error is in W^{2,inf}.",
        repair: "Take p = inf, as Theorem 3.2 does.",
        repairedBy: ["dow/theorem-3.2"],
        effect: "None.",
        conversion: "possible",
      },
    ],
  }),
];
