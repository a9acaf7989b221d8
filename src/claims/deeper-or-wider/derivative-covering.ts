// Lemmas E.2 and E.3: covering numbers of the derivatives of ReLU networks, which jump at the kinks.
import { cite } from "../../core/citation.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { counterexample, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { networkDerivative, sampledValues, uniformLayers } from "./relu-networks.js";
import { distinctCount } from "./shattering.js";

/** How far apart the derivatives of that order of ReLU(x)^order and ReLU(x - shift)^order are, between the kinks. */
function jump<T extends Scalar>(order: 1 | 2, shift: number, at: Calculator<T>): T {
  const derivative = (kink: number) => networkDerivative(uniformLayers(1, 1, 1, order), [1, -kink, 1, 0], order, at);
  return at.gap(derivative(0)([shift / 2]), derivative(shift)([shift / 2]));
}

function derivativeCovers(place: string, order: 1 | 2, subject: string) {
  const id = `dow/lemma-${place.toLowerCase()}`;
  const source = cite("dow", `Lemma ${place}`);
  const NETWORKS = 100;
  const M = 64;
  const B = 8;
  const delta = 1 / 4;
  return [
    defineClaim({
      id,
      source,
      statement: `With bounded parameters, the ${subject} of networks have a log covering number of order W, up to logarithms, in the sup norm.`,
      check: counterexample({
        scope:
          "one unit, with F = 2 and its kink at each multiple of 2^-bits, so that a ball of radius 1/4 holds only one of them",
        witnesses: [
          { bits: 40, C: 1 },
          { bits: 1000, C: 20 },
        ],
        sides: ({ bits, C }, at) => {
          const apart = at.arithmetic.step(at.formula("jump - 2*delta", { jump: jump(order, 2 ** -bits, at), delta }));
          return {
            left: at.formula("apart*bits*ln(2)", { apart, bits }),
            right: at.bound("dow/lemma-e.2", { W: 4, L: 1, F: 2, delta, C }),
          };
        },
      }),
      findings: [
        {
          kind: "false-statement",
          cause: "wide-covers",
          weight: "proof",
          fault:
            `The ${subject} of ReLU(x - t)${order === 2 ? "^2" : ""} for any two t are ${order} apart. So there is no ` +
            "finite cover of radius below 1/2, whatever the constant.",
          repair: "Cover the derivatives at the M sample points only, by their pseudo-dimension and Lemma B.3.",
          repairedBy: [`${id}/repaired`],
          effect:
            `None on Theorem 3.2. Proposition 3.7 says nothing for k = ${order}, but the repair gives the wide rate W/M, ` +
            "up to logarithms, for a class that is bounded by B.",
          conversion: "no",
        },
      ],
    }),
    defineClaim({
      id: `${id}/repaired`,
      source,
      statement: `At M points, the ${subject} that are bounded by B have a log covering number of at most P ln(2 e M B/(delta P)).`,
      check: search({
        scope: `${NETWORKS} random one-unit networks at ${M} points; so few can only show a gross error`,
        extremal: [uniformLayers(1, 1, 1, order)],
        prepare: (layers, { random }) => {
          const rows = sampledValues(layers, order, NETWORKS, M, random);
          // The values are integers, so different rows need different balls.
          return { layers, apart: distinctCount(rows.filter((row) => row.every((value) => Math.abs(value) <= B))) };
        },
        sides: ({ layers, apart }, at) => ({
          left: at.formula("ln(apart)", { apart }),
          right: at.bound("dow/lemma-e.2/repaired", { ...layers, M, B, delta }, "H"),
        }),
      }),
    }),
  ];
}

export const derivativeCoveringClaims = [
  ...derivativeCovers("E.2", 1, "first derivatives"),
  ...derivativeCovers("E.3", 2, "second derivatives"),
  defineClaim({
    id: "dow/equation-49",
    source: cite("dow", "Equation 49"),
    statement: "Moving the parameters by delta moves a derivative by at most (L + 1)^2 delta F^(2L) (W + 1)^(L + 1).",
    check: counterexample({
      scope: "ReLU(x) and ReLU(x - delta), at x = delta/2; Proposition 3.7 asks for F > 1",
      witnesses: [1, 2].map((F) => ({ delta: 1e-9, W: 4, L: 1, F })),
      sides: (sizes, at) => ({
        left: jump(1, sizes.delta, at),
        right: at.formula("(L + 1)^2*delta*F^(2*L)*(W + 1)^(L + 1)", sizes),
      }),
    }),
    findings: [
      {
        kind: "false-statement",
        cause: "wide-covers",
        weight: "proof",
        fault: "Equation 48 treats the slope of ReLU as Lipschitz, but it jumps. This is where Lemma E.2 fails.",
        repair: "Count sign patterns instead.",
        repairedBy: ["dow/lemma-e.2/repaired"],
        effect: "None on Theorem 3.2.",
        conversion: "no",
      },
    ],
  }),
];
