// The pseudo-dimensions of networks, of their derivatives and of their squares (Appendices C and F).
import { cite } from "../../core/citation.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { counterexample, search } from "../engine/check.js";
import { defineClaim, type Finding } from "../engine/claim.js";
import { range } from "../engine/grid.js";
import {
  type Layers,
  networkDerivative,
  type Order,
  reluParameterCount,
  sampledValues,
  uniformLayers,
} from "./relu-networks.js";
import { greedilyShattered } from "./shattering.js";

const EXPLICIT = "dow/pseudo-dimension";
const NETWORKS = 128;
const POINTS = 8;

const reluShapes = [uniformLayers(1, 1, 1), uniformLayers(2, 3, 1), uniformLayers(2, 2, 3)];
const squaredShapes = (d: number): Layers[] => [
  uniformLayers(d, 2, 1, 2),
  { d, widths: [2, 2], powers: [1, 2] },
  uniformLayers(d, 1, 2, 2),
];

/** The degree of a polynomial, from its exact values at consecutive integers. */
function degreeOf<T extends Scalar>(values: T[], at: Calculator<T>): number {
  if (values.every((value) => at.approximate(value) === 0)) return -1;
  const differences = values.slice(1).map((value, index) => at.arithmetic.sub(value, values[index]));
  return 1 + degreeOf(differences, at);
}

const treatsDepthAsL: Finding = {
  kind: "proof-gap",
  cause: "sign-counts",
  weight: "proof",
  place: "Propositions C.3, C.8 and C.10",
  fault: "The class has depth of order L log L, but the count takes its depth to be L.",
  repair: "Put the true depth into the bound, which costs about a factor (log L)^2.",
  repairedBy: [EXPLICIT],
  effect: "None. The W^2 of Theorem 3.2 is of order L^2 (log L)^6, which absorbs the factor.",
  conversion: "no",
};

const squaredOutput = (place: string): Finding => ({
  kind: "typo",
  cause: "slips",
  weight: "slip",
  place: `Proof of Proposition ${place}`,
  fault: "The function whose signs are counted is introduced as a square minus y.",
  repair: "Leave out the square, as the class is defined and as the count goes on to do.",
  effect: "None.",
  conversion: "unlikely",
});

interface CountedClass {
  /** The proposition's number. */
  readonly place: string;
  readonly subject: string;
  readonly order: Order;
  /** 2 for a class of squares. */
  readonly power: 1 | 2;
  readonly shapes: Layers[];
  readonly findings?: Finding[];
}

function countedClass({ place, subject, order, power, shapes, findings }: CountedClass) {
  const bound = power === 1 ? EXPLICIT : "dow/equation-58/repaired";
  return defineClaim({
    id: `dow/proposition-${place.toLowerCase()}`,
    source: cite("dow", `Proposition ${place}`),
    statement: `The pseudo-dimension of ${subject} obeys our explicit form of the bound, as does the degree in the parameters that it rests on.`,
    check: search({
      scope:
        `three small shapes: the exact degree along a ray of active networks, and a set that ${NETWORKS} random ` +
        "networks shatter; such sets are far below the bound, so the degree is the sharp test",
      extremal: shapes,
      prepare: (layers, { random }) => {
        const rows = sampledValues(layers, order, NETWORKS, POINTS, random);
        return { layers, shattered: greedilyShattered(rows.map((row) => row.map((value) => value ** power))) };
      },
      sides: ({ layers, shattered }, at) => {
        const { tight, D } = at.bounds(bound, layers, ["tight", "D"]);
        const degree = power * at.approximate(D);
        const ray = range(1, degree + 3).map((scale) => {
          const active = networkDerivative(layers, Array(reluParameterCount(layers)).fill(scale), order, at);
          return at.arithmetic.powInt(active(Array(layers.d).fill(1)), power);
        });
        return [
          { label: "degree", left: degreeOf(ray, at), right: degree },
          { label: "shattered points", left: shattered, right: tight },
        ];
      },
    }),
    findings,
  });
}

export const pseudoDimensionClaims = [
  countedClass({
    place: "C.3",
    subject: "ReLU networks",
    order: 0,
    power: 1,
    shapes: reluShapes,
    findings: [treatsDepthAsL],
  }),
  countedClass({
    place: "C.8",
    subject: "a derivative of ReLU networks",
    order: 1,
    power: 1,
    shapes: reluShapes,
    findings: [squaredOutput("C.8")],
  }),
  countedClass({
    place: "C.10",
    subject: "the Laplacian of networks with ReLU^2 layers",
    order: 2,
    power: 1,
    shapes: squaredShapes(2),
    findings: [
      {
        kind: "missing-hypothesis",
        cause: "unstated-hypotheses",
        weight: "statement",
        bearing: {
          results: ["Theorem 3.2", "Theorem 4.4", "Theorem 5.1"],
          text: "With the loss of order 2, the width is limited as in Proposition A.3.",
        },
        place: "Section 3.1, the class for k = 2",
        fault: "The class limits the depth but not the width, so the bound has no N to refer to.",
        repair: "Limit the width as Proposition A.3 does.",
        repairedBy: [EXPLICIT],
        effect: "Theorem 3.2 needs this limit for k = 2. Remark 3.3 shows that it is meant.",
        conversion: "unlikely",
      },
      squaredOutput("C.10"),
    ],
  }),
  countedClass({ place: "F.6", subject: "the squares of ReLU networks", order: 0, power: 2, shapes: reluShapes }),
  countedClass({
    place: "F.8",
    subject: "the squared derivatives of ReLU networks",
    order: 1,
    power: 2,
    shapes: reluShapes,
  }),
  countedClass({
    place: "F.10",
    subject: "the squared second derivatives of networks with ReLU^2 layers",
    order: 2,
    power: 2,
    shapes: squaredShapes(1),
  }),
  defineClaim({
    id: "dow/proposition-c.3/width-1",
    source: cite("dow", "Proposition C.3"),
    statement: "The rate C N^2 L^2 log2(L) log2(N) bounds the pseudo-dimension at N = 1 and at L = 1 too.",
    check: counterexample({
      scope: "two constant networks, which shatter a point",
      witnesses: [
        { N: 1, L: 2, C: 1e6 },
        { N: 2, L: 1, C: 1e6 },
      ],
      sides: (sizes, at) => {
        const layers = uniformLayers(1, sizes.N, sizes.L);
        const zeros = Array(reluParameterCount(layers) - 1).fill(0);
        const high = networkDerivative(layers, [...zeros, 1], 0, at)([0]);
        const low = networkDerivative(layers, [...zeros, 0], 0, at)([0]);
        return { left: at.arithmetic.step(at.gap(high, low)), right: at.bound("dow/proposition-c.3", sizes) };
      },
    }),
    findings: [
      {
        kind: "missing-hypothesis",
        cause: "edge-cases",
        weight: "unused-range",
        place: "Propositions C.3, C.8, C.10, F.6, F.8 and F.10",
        fault: "They allow any positive N and L, but the right side is 0 if either is 1.",
        repair: "Require N, L >= 2.",
        repairedBy: [EXPLICIT],
        effect: "None. The rates concern large L.",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: EXPLICIT,
    source: cite("dow", "Propositions C.3, C.8 and C.10"),
    statement:
      "Our counted bound lies between the number of parameters and its closed form. For ReLU networks with N, L >= 2 " +
      "and d <= N, that is at most 20 N^2 L^2 log2(L) log2(N).",
    check: search({
      scope: "widths up to 64 and depths up to 12",
      effort: 0.1,
      extremal: [{ d: 2, N: 2, L: 2 }],
      generate: (draw) => {
        const N = draw.integer(2, 64);
        return { d: draw.integer(1, N), N, L: draw.integer(2, 12) };
      },
      sides: ({ d, N, L }, at) => {
        const layers = uniformLayers(d, N, L);
        const { tight, closed } = at.bounds(EXPLICIT, layers, ["tight", "closed"]);
        return [
          { label: "parameters", left: reluParameterCount(layers), right: tight },
          { label: "closed form", left: tight, right: closed },
          { label: "rate", left: closed, right: at.bound("dow/proposition-c.3", { N, L, C: 20 }) },
        ];
      },
    }),
  }),
];
