// Appendix D: that its passes give the right gradient, and what they cost.
import { JetArithmetic } from "../../arithmetic/jet.js";
import { cite } from "../../core/citation.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { type Comparison, counterexample, exhaustive, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { combinations, range } from "../engine/grid.js";
import { affineMaps, Backpropagation, operationsOf } from "./backpropagation.js";
import { drawWeights, jetAt, type SubnetworkShape, subnetwork, weightCount } from "./subnetwork.js";

/** The weights are listed layer by layer, each matrix before its biases, and move along `direction`. */
type Motion = SubnetworkShape & { readonly x: number[]; readonly weights: number[]; readonly direction: number[] };

const witness: Motion = { d: 1, W: 1, L: 3, x: [1], weights: [1, 0, 1, 0, 1, 0], direction: [0, 1, 0, 0, 0, 0] };

/** The appendix's derivative of |grad phi|^2 along the motion, against forward-mode differentiation. */
function gradientSides<T extends Scalar>(
  motion: Motion,
  factor: "printed" | "repaired",
  at: Calculator<T>,
): Comparison<T>[] {
  const { x, weights, direction } = motion;
  const network = subnetwork(motion, weights);
  const { layers } = network.subnetworks[0];
  const maps = affineMaps(layers, (weight) => at.of(weight));
  const passes = new Backpropagation(operationsOf(at.arithmetic), maps);
  passes.forward(x.map((coordinate) => at.of(coordinate)));
  const gradient = passes.backward();
  const twice = gradient.map((entry) => at.arithmetic.add(entry, entry));
  const inWeights = passes.inWeights(twice, factor).flatMap((map) => [...map.weights.flat(), ...map.biases]);

  const jets = new JetArithmetic(at.arithmetic, 1, 1);
  const [time] = jets.variables([at.of(0)]);
  const moved = (weight: number, place: number) =>
    jets.add(jets.fromNumber(weight), jets.mul(jets.fromNumber(direction[place]), time));
  const moving = new Backpropagation(operationsOf(jets), affineMaps(layers, moved));
  moving.forward(x.map((coordinate) => jets.fromNumber(coordinate)));
  const rates = moving.backward().map((entry) => entry.gradient[0]);
  return [
    { label: "gradient in x", left: gradient[0], relation: "=", right: jetAt(network, x, at).gradient[0] },
    {
      label: "derivative in the weights",
      left: at.dot(inWeights, direction),
      relation: "=",
      right: at.dot(twice, rates),
    },
  ];
}

function countOperations(W: number, L: number) {
  let total = 0;
  const count = () => total++;
  const cost = (pass: () => unknown) => {
    total = 0;
    pass();
    return total;
  };
  const shape = { d: W, W, L };
  const { layers } = subnetwork(shape, new Array(weightCount(shape)).fill(0)).subnetworks[0];
  const operations = { add: count, mul: count, rho: count, slope: count, curvature: count };
  const maps = affineMaps(layers, (weight) => weight);
  const passes = new Backpropagation(operations, maps);
  const point = new Array<number>(W).fill(0);
  return {
    forward: cost(() => passes.forward(point)),
    backward: cost(() => passes.backward()),
    inner: cost(() => passes.inWeights(point, "repaired")),
  };
}

const source = cite("drm", "Appendix D");

export const gradientCostClaims = [
  defineClaim({
    id: "drm/appendix-d",
    source,
    statement: "The three passes through a sub-network take at most the stated numbers of operations.",
    check: exhaustive({
      scope: "every W <= 8 and 2 <= L <= 7 with d = W, by running the passes and counting",
      cases: () => combinations({ W: range(1, 8), L: range(2, 7) }),
      sides: ({ W, L }, at) => {
        const stated = at.bounds("drm/appendix-d", { W, L, m: 1, Ns: 1 });
        return Object.entries(countOperations(W, L)).map(([pass, left]) => {
          return { label: `${pass} pass`, left, relation: pass === "inner" ? "<=" : "=", right: stated[pass] };
        });
      },
    }),
    findings: [
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        fault: "p_2 is formed from q_0, the sum of the r is called b_k, and p_0 is used but not defined.",
        repair: "Form p_2 from q_1, call the sum v_k, and put p_0 = A_{L-1}^T.",
        repairedBy: ["drm/appendix-d/gradient/repaired"],
        effect: "None.",
        conversion: "possible",
      },
    ],
    notes: [
      "The cost O(m W^2 L^2 Ns) of a step is true but loose: summing the r before passing them down takes O(m W^2 L Ns).",
    ],
  }),
  defineClaim({
    id: "drm/appendix-d/gradient",
    source,
    statement:
      "The printed recursion, with rho'' in r_i^j for j > 0, gives the derivative of |grad u|^2 in the weights.",
    check: counterexample({
      scope: "tanh(tanh(x + b)) at x = 1 and b = 0, differentiated in b",
      witnesses: [witness],
      sides: (motion, at) => gradientSides(motion, "printed", at)[1],
    }),
    findings: [
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        fault: "For j > 0, r_i^j carries the factor rho''(z_{i-j}).",
        repair: "It must be rho'(z_{i-j}). Only r_i^0 keeps rho''.",
        repairedBy: ["drm/appendix-d/gradient/repaired"],
        effect: "None: the appendix only counts operations, and the count stays.",
        conversion: "possible",
      },
    ],
  }),
  defineClaim({
    id: "drm/appendix-d/gradient/repaired",
    source,
    statement: "With rho' in r_i^j for j > 0, the recursion gives the derivative.",
    check: search({
      scope:
        "sub-networks with d <= 3, W <= 3 and L <= 4, along random directions, against forward-mode differentiation",
      effort: 0.2,
      extremal: [witness],
      generate: (draw) => {
        const shape = { d: draw.integer(1, 3), W: draw.integer(1, 3), L: draw.integer(2, 4) };
        return {
          ...shape,
          x: draw.vector(shape.d, 0, 1),
          weights: drawWeights(draw, shape, 1),
          direction: drawWeights(draw, shape, 1),
        };
      },
      sides: (motion, at) => gradientSides(motion, "repaired", at),
    }),
  }),
];
