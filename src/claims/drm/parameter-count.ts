// Equation 2: the number of weights of a sub-network.
import { cite } from "../../core/citation.js";
import { counterexample, exhaustive } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { combinations, range } from "../engine/grid.js";
import { weightCount } from "./subnetwork.js";

const source = cite("drm", "Equation 2");

export const parameterCountClaims = [
  defineClaim({
    id: "drm/equation-2",
    source,
    statement: "A sub-network has at most (W + 1)((L - 2)W + d + 1) weights and biases.",
    check: counterexample({
      scope: "three shapes, counted layer by layer",
      witnesses: [
        { W: 4, L: 3, d: 1 },
        { W: 8, L: 4, d: 2 },
        { W: 32, L: 6, d: 10 },
      ],
      sides: (shape, at) => ({ left: weightCount(shape), right: at.bound("drm/equation-2", shape, "D") }),
    }),
    findings: [
      {
        kind: "false-statement",
        cause: "slips",
        weight: "slip",
        fault: "The padded weight vector that Section 2.2 lists has W - d more entries than the formula gives.",
        repair: "The count is (L - 2)W(W + 1) + W(d + 2) + 1.",
        repairedBy: ["drm/equation-2/repaired"],
        effect: "None. Later steps use only the bound W(W + 1)L, which holds for the width that Theorem 1 chooses.",
        conversion: "unlikely",
      },
    ],
  }),
  defineClaim({
    id: "drm/equation-2/repaired",
    source,
    statement: "The count is (L - 2)W(W + 1) + W(d + 2) + 1, and this is at most W(W + 1)L if d <= 2W - 1.",
    check: exhaustive({
      scope: "every shape with W <= 10, 2 <= L <= 6 and d <= 20",
      cases: () => combinations({ W: range(1, 10), L: range(2, 6), d: range(1, 20) }),
      sides: (shape, at) => {
        const { D, P } = at.bounds("drm/equation-2/repaired", shape, ["D", "P"]);
        const count = { label: "count", left: weightCount(shape), relation: "=", right: D } as const;
        if (shape.d > 2 * shape.W - 1) return count;
        return [count, { label: "simpler bound", left: count.left, right: P }];
      },
    }),
  }),
];
