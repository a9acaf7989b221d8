// Proposition 3.7: the rate of wide networks, on real least-squares fits.
import { cite } from "../../core/citation.js";
import type { RandomStream } from "../../core/random.js";
import { statistical } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { medianInterval } from "../engine/confidence.js";
import { combinations, range } from "../engine/grid.js";
import { reluParameterCount, uniformLayers } from "./relu-networks.js";

const FITS = 41;
const SWEEPS = 40;
const NODES = 256;

type Setting = { units: number; n: number; M: number };

/**
 * The risk of one least-squares fit by a network with evenly spaced kinks, to a wave as fast as those kinks. In the
 * basis of hats the normal equations are tridiagonal, and Gauss-Seidel sweeps solve them.
 */
function fittedRisk({ units, n, M }: Setting, random: RandomStream): number {
  const frequency = Math.PI * units;
  const target = (x: number) => Math.sin(frequency * x) / frequency ** n;
  const diagonal = new Float64Array(units + 1);
  const offDiagonal = new Float64Array(units + 1);
  const load = new Float64Array(units + 1);
  const heights = new Float64Array(units + 1);
  for (let sample = 0; sample < M; sample++) {
    const x = random.uniform();
    const cell = Math.floor(x * units);
    const share = (x * units) % 1;
    const y = target(x);
    diagonal[cell] += (1 - share) ** 2;
    diagonal[cell + 1] += share ** 2;
    offDiagonal[cell] += share * (1 - share);
    load[cell] += (1 - share) * y;
    load[cell + 1] += share * y;
  }
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let knot = 0; knot <= units; knot++) {
      const before = knot > 0 ? offDiagonal[knot - 1] * heights[knot - 1] : 0;
      const after = knot < units ? offDiagonal[knot] * heights[knot + 1] : 0;
      if (diagonal[knot] > 0) heights[knot] = (load[knot] - before - after) / diagonal[knot];
    }
  }
  return range(1, NODES).reduce((risk, node) => {
    const x = (node - 1 / 2) / NODES;
    const cell = Math.floor(x * units);
    const share = (x * units) % 1;
    return risk + ((1 - share) * heights[cell] + share * heights[cell + 1] - target(x)) ** 2 / NODES;
  }, 0);
}

export const wideFitClaims = [
  defineClaim({
    id: "dow/proposition-3.7",
    source: cite("dow", "Proposition 3.7"),
    statement:
      "For k = 0 and d = 1, a wide network's expected risk is at most W^(-2n) + W/M, with C = 1. So its median risk is " +
      "at most twice that.",
    check: statistical({
      scope: `${FITS} least-squares fits to a sine for each setting, by one hidden layer with fixed kinks; risks are by the midpoint rule`,
      confidence: "each interval round a median misses with probability below 1e-9",
      extremal: combinations<Setting>({ units: [1, 2, 8], n: [1, 2], M: [200, 4000] }),
      prepare: (setting, { random }) => ({
        ...setting,
        median: medianInterval(range(1, FITS).map(() => fittedRisk(setting, random))),
      }),
      sides: ({ units, n, M, median }, at) => {
        const W = reluParameterCount(uniformLayers(1, units, 1));
        return { left: median, right: at.bound("dow/proposition-3.7/repaired", { d: 1, n, k: 0, W, M, C: 2 }) };
      },
    }),
    findings: [
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        fault: "The last covering number lacks its logarithm.",
        repair: "Take the logarithm of both.",
        effect: "None.",
        conversion: "possible",
      },
      {
        kind: "proof-gap",
        cause: "wide-covers",
        weight: "statement",
        bearing: {
          results: ["the rate for wide networks"],
          text: "The networks and their derivatives are bounded, and logarithmic factors are ignored.",
        },
        place: "The wide rate after Proposition 3.7",
        fault: "For k = 1 and 2 the covering numbers are infinite at small radii, so the proposition gives no rate.",
        repair: "Bound the class by B, and use covers at the sample points.",
        repairedBy: ["dow/lemma-e.2/repaired", "dow/lemma-e.3/repaired"],
        effect: "None on Theorem 3.2. The comparison of depth with width survives, up to logarithms.",
        conversion: "no",
      },
    ],
    notes: ["C = 1 is a trial value, which we have not derived. The fits test the rate, not the paper's constant."],
  }),
];
