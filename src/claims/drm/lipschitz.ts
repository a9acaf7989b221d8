// Lemmas 7 to 9: how large a sub-network and its x-partials are, and how fast they change with the weights.
import { cite } from "../../core/citation.js";
import type { Network } from "../../network/network.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { counterexample, search } from "../engine/check.js";
import { type Claim, defineClaim } from "../engine/claim.js";
import type { Draw } from "../engine/draw.js";
import { drawWeights, jetAt, type SubnetworkShape, subnetwork } from "./subnetwork.js";

/** Two weight vectors in [-B, B], and a point. */
type Pair = SubnetworkShape & {
  readonly B: number;
  readonly x: number[];
  readonly weights: number[];
  readonly others: number[];
};

/** tanh(first x1 + bias), against the same neuron with `shift` added to all d weights; each coordinate is x. */
type Neuron = Readonly<{ d: number; x: string; first: number; bias: number; shift: string }>;

const valueWitness: Neuron = { d: 16, x: "0.99", first: 0, bias: 0, shift: "0.001" };
const slopeWitness: Neuron = { d: 256, x: "0.99", first: 1, bias: -0.25, shift: "-0.001" };

/** For each quantity, the outputs of a catalogued lemma that bound its size and its Lipschitz constant. */
type Outputs = Partial<Record<"value" | "x-partial", { readonly size: string; readonly lipschitz: string }>>;

function quantityAt<T extends Scalar>(
  quantity: string,
  network: Network,
  x: (number | string)[],
  at: Calculator<T>,
): T {
  const { value, gradient } = jetAt(network, x, at);
  return quantity === "value" ? value : gradient[0];
}

function neuronSides<T extends Scalar>(id: string, outputs: Outputs, neuron: Neuron, at: Calculator<T>) {
  const { d, x, first, bias, shift } = neuron;
  const shifted = (by: string): Network => {
    const weights = [[(first + Number(by)).toFixed(3), ...new Array<string>(d - 1).fill(by)]];
    const output = { weights: [[1]], biases: [0], activation: "linear" } as const;
    return { subnetworks: [{ coefficient: 1, layers: [{ weights, biases: [bias], activation: "tanh" }, output] }] };
  };
  return Object.entries(outputs).map(([quantity, { lipschitz }]) => {
    const here = quantityAt(quantity, shifted("0"), new Array(d).fill(x), at);
    const there = quantityAt(quantity, shifted(shift), new Array(d).fill(x), at);
    return {
      label: `change of the ${quantity} over that of the weights`,
      left: at.formula("abs(here - there)/(abs(shift)*sqrt(d))", { here, there, shift, d }),
      right: at.bound(id, { d, W: 1, L: 2, B: 1 }, lipschitz),
    };
  });
}

function drawPair(draw: Draw, mostInputs: (width: number) => number): Pair {
  const W = draw.integer(1, 3);
  const L = draw.integer(2, 3);
  const B = draw.pick([1, 1, 1.5, 4]);
  const shape = { d: draw.integer(1, mostInputs(W)), W, L };
  const reach = 2 ** -draw.integer(0, 8);
  const weights = drawWeights(draw, shape, B);
  const others = weights.map((weight) => Math.max(-B, Math.min(B, weight + reach * draw.grid(-1, 1, 2))));
  return { ...shape, B, weights, others, x: draw.vector(shape.d, 0, 1, 3) };
}

function pairSides<T extends Scalar>(id: string, outputs: Outputs, pair: Pair, at: Calculator<T>) {
  const { d, W, L, B, x, weights, others } = pair;
  if (weights.every((weight, index) => weight === others[index])) return undefined;
  return Object.entries(outputs).flatMap(([quantity, { size, lipschitz }]) => {
    const here = quantityAt(quantity, subnetwork(pair, weights), x, at);
    const there = quantityAt(quantity, subnetwork(pair, others), x, at);
    const bounds = at.bounds(id, { d, W, L, B }, [size, lipschitz]);
    const change = at.arithmetic.div(at.gap(here, there), at.distance(weights, others));
    return [
      { label: `size of the ${quantity}`, left: at.arithmetic.abs(here), right: bounds[size] },
      { label: `change of the ${quantity} over that of the weights`, left: change, right: bounds[lipschitz] },
    ];
  });
}

interface LipschitzLemma {
  readonly number: number;
  readonly statement: string;
  readonly outputs: Outputs;
  readonly witnesses: Neuron[];
  readonly notes?: string[];
}

/** The lemma as printed, which fails for a large d, and its two repairs. */
function lemmaWithRepairs({ number, statement, outputs, witnesses, notes }: LipschitzLemma): Claim[] {
  const id = `drm/lemma-${number}`;
  const source = cite("drm", `Lemma ${number}`);
  const onPairs = (bound: string, inputs: string, mostInputs: (width: number) => number) =>
    search({
      scope: `pairs of sub-networks with W <= 3, L <= 3, B <= 4 and ${inputs}, at points of the unit cube`,
      generate: (draw) => drawPair(draw, mostInputs),
      sides: (pair, at) => pairSides(bound, outputs, pair, at),
    });
  return [
    defineClaim({
      id,
      source,
      statement: `For every input dimension d, ${statement}`,
      check: counterexample({
        scope:
          "one neuron (W = 1, L = 2, B = 1) whose d input weights all move by the same shift, at the point (x, ..., x)",
        witnesses,
        sides: (neuron, at) => neuronSides(id, outputs, neuron, at),
      }),
      findings: [
        {
          kind: "missing-hypothesis",
          cause: "many-inputs",
          weight: "unused-range",
          fault:
            "The Lipschitz constant does not grow with d, but the number of weights does. The proof bounds that number " +
            "by W(W + 1)L, an estimate that Section 2.2 adopts for the whole paper because its networks are wider than d. " +
            "The witness lies outside that convention, so this matters only when the lemma is quoted alone.",
          repair: "Assume d <= 2W - 1, or keep the square root of the true number of weights.",
          repairedBy: [`${id}/wide`, `${id}/repaired`],
          effect: "None: Theorem 1 takes W >= 2(d + n - 1).",
          conversion: "no",
        },
      ],
      notes,
    }),
    defineClaim({
      id: `${id}/wide`,
      source,
      statement: "The printed bounds hold when d <= 2W - 1.",
      check: onPairs(id, "d <= 2W - 1", (width) => 2 * width - 1),
    }),
    defineClaim({
      id: `${id}/repaired`,
      source,
      statement: "With the root of the number of weights in place of 2W sqrt(L), the bounds hold for every d.",
      check: onPairs(`${id}/repaired`, "d <= 12", () => 12),
    }),
  ];
}

export const lipschitzClaims = [
  ...lemmaWithRepairs({
    number: 7,
    statement: "a sub-network is at most (W + 1)B, and Lipschitz in its weights with constant 2 W^L sqrt(L) B^(L-1).",
    outputs: { value: { size: "size", lipschitz: "bound" } },
    witnesses: [valueWitness],
  }),
  ...lemmaWithRepairs({
    number: 8,
    statement:
      "a sub-network's x-partials are at most W^(L-1) B^L, and Lipschitz in the weights with constant 2 W^(2L-1) sqrt(L) (L + 1) B^(2L).",
    outputs: { "x-partial": { size: "size", lipschitz: "bound" } },
    witnesses: [slopeWitness],
    notes: ["The last lines of B.6 show sum limits as exponents. That is the text conversion's doing, and no erratum."],
  }),
  ...lemmaWithRepairs({
    number: 9,
    statement: "the three sub-network classes have the sizes and Lipschitz constants of Lemmas 7 and 8.",
    outputs: { value: { size: "B2", lipschitz: "L2" }, "x-partial": { size: "B1", lipschitz: "L1" } },
    witnesses: [valueWitness, slopeWitness],
  }),
];
