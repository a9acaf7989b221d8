// The bounds on the expected risk: Theorems 3.2 and 5.1, and the propositions that lead to them.
import { cite } from "../../core/citation.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { counterexample, search } from "../engine/check.js";
import { defineClaim, type Finding } from "../engine/claim.js";
import { type Order, uniformLayers } from "./relu-networks.js";

type Wave = { d: number; k: Order; waves: number; eps: number; M: number };

/**
 * The target is eps cos(w (x1 + .. + xd))/w^k with w = 2 pi waves, so eps is its W^{k,inf} norm. The best constant on a
 * sample is the mean, whose variance is the target's over M.
 */
function fittedConstantRisk<T extends Scalar>({ k, ...wave }: Wave, at: Calculator<T>): T {
  const derivatives = ["0", "d", "d^2"][k];
  return at.formula(`eps^2/2*((1 + 1/M)/(2*pi*waves)^${2 * k} + ${derivatives})`, wave);
}

/** The proofs use only that a class is bounded and has a bounded pseudo-dimension, so they apply to any part of one. */
function onWaves(bound: string, orders: Order[], inputs: (wave: Wave) => Record<string, number | readonly number[]>) {
  return search({
    scope:
      "plane waves in up to 12 dimensions and up to 2^60 samples, fitted by the constant networks, for which the " +
      "expected risk has a closed form; the minimiser over all networks cannot be computed",
    effort: 0.1,
    generate: (draw): Wave => ({
      d: draw.integer(1, 12),
      k: draw.pick(orders),
      waves: draw.integer(1, 4),
      eps: draw.grid(1 / 64, 1),
      M: draw.scale(12, 60),
    }),
    sides: (wave, at) => ({
      left: fittedConstantRisk(wave, at),
      right: at.bound(bound, { eps: wave.eps, M: wave.M, B: 1, ...inputs(wave) }),
    }),
  });
}

const ofConstants = ({ d }: Wave) => ({ d, P: 1 });

const typo = (place: string, fault: string, repair: string): Finding => ({
  kind: "typo",
  cause: "slips",
  weight: "slip",
  place,
  fault,
  repair,
  effect: "None.",
  conversion: "possible",
});

const triangleWaves =
  "one hidden unit, and the mean of d triangle waves whose partial derivatives are orthonormal signs; by Bessel's " +
  "inequality, every such network has a risk of at least d - 1";

/** A bound on the pseudo-dimension of networks with one hidden unit. */
const oneUnitPseudoDimension = <T extends Scalar>(d: number, power: number, at: Calculator<T>) =>
  at.bound("dow/equation-58/repaired", uniformLayers(d, 1, 1, power), "tight");

const ROUGH_TARGET =
  "The witness has n = 1, which the proposition allows, although the theorem that it serves asks for n > 1.";

export const riskClaims = [
  defineClaim({
    id: "dow/theorem-3.2",
    source: cite("dow", "Theorem 3.2"),
    statement: "Our explicit form of the theorem bounds the expected risk for the losses of order 0, 1 and 2.",
    check: onWaves("dow/risk", [0, 1, 2], ({ d, k }) => ({ ...uniformLayers(d, 2, 1, k === 2 ? 2 : 1), k })),
    findings: [
      {
        kind: "typo",
        cause: "missing-squares",
        weight: "proof",
        place: "Equations 8 and 16",
        fault: "The approximation error is not squared, which leaves the proof with half of the stated exponent.",
        repair: "Square it, as the risk is a squared error.",
        repairedBy: ["dow/proposition-c.2/repaired"],
        effect: "With the square, the proof gives the exponent that Theorem 3.2 states.",
        conversion: "unlikely",
      },
    ],
    notes: ["Derivatives must be bounded at every point, not almost everywhere: a kink can lie on a sample point."],
  }),
  defineClaim({
    id: "dow/theorem-5.1",
    source: cite("dow", "Theorem 5.1"),
    statement: "Our explicit form of the theorem, for k = 0, bounds the expected risk.",
    check: onWaves("dow/proposition-f.5/repaired", [0], () => ({ P: 1 })),
  }),
  defineClaim({
    id: "dow/proposition-c.2",
    source: cite("dow", "Proposition C.2"),
    statement: "The expected L2 risk is at most the covering term plus twice the least sup error.",
    check: onWaves("dow/proposition-c.2", [0], () => ({ P: 1 })),
    findings: [
      typo("Equations 10 and 21", "The L2 norms inside the probabilities lack their squares.", "Square them."),
    ],
  }),
  defineClaim({
    id: "dow/proposition-c.2/repaired",
    source: cite("dow", "Proposition C.2"),
    statement: "The same holds with the least sup error squared.",
    check: onWaves("dow/proposition-c.2/repaired", [0], () => ({ P: 1 })),
  }),
  defineClaim({
    id: "dow/proposition-c.4",
    source: cite("dow", "Proposition C.4"),
    statement: "The expected H^1 risk is at most the covering terms plus three times the least W^{1,inf} error.",
    check: counterexample({
      scope: triangleWaves,
      witnesses: [{ d: 8, M: 1e15 }],
      sides: ({ d, M }, at) => ({
        left: d - 1,
        right: at.bound("dow/proposition-c.4", { d, M, P: oneUnitPseudoDimension(d, 1, at), B: 1, eps: 1 }),
      }),
    }),
    findings: [
      {
        kind: "false-statement",
        cause: "missing-squares",
        weight: "proof",
        fault:
          "Equation 20 bounds a sum of d squared errors by the largest error. Faster waves defeat a network of any " +
          `fixed size in the same way. ${ROUGH_TARGET}`,
        repair:
          "The last term is 2 (1 + d) times the squared error. The factor d^4 in the covering terms is not needed.",
        repairedBy: ["dow/proposition-c.4/repaired"],
        effect: "None. The constant of Theorem 3.2 may depend on d, and its exponent is that of the squared error.",
        conversion: "no",
      },
      typo("Equation 19", "The last term has the minimiser of the loss of order 0.", "Read order 1."),
      typo(
        "Equation 24, and the two displays before it",
        "The radius of the cover has lost its M.",
        "Read 1/(80 d B M).",
      ),
    ],
  }),
  defineClaim({
    id: "dow/proposition-c.4/repaired",
    source: cite("dow", "Proposition C.4"),
    statement:
      "The expected H^1 risk is at most (1 + d) times the sum of the L2 covering term and twice the squared error.",
    check: onWaves("dow/proposition-c.4/repaired", [1], ofConstants),
  }),
  defineClaim({
    id: "dow/proposition-c.9",
    source: cite("dow", "Proposition C.9"),
    statement:
      "In our corrected form, the expected risk for k = 2 is at most the covering terms plus 2 (1 + d^2) times the squared error.",
    check: onWaves("dow/proposition-c.9/repaired", [2], ofConstants),
  }),
  defineClaim({
    id: "dow/proposition-c.9/printed-term",
    source: cite("dow", "Proposition C.9"),
    statement: "For a class of limited size, the last term may be three times the least W^{2,inf} error, as printed.",
    check: counterexample({
      scope:
        "one ReLU^2 unit, whose Laplacian has one sign, and a plane wave whose Laplacian is d on half of the cube " +
        "and -d on the rest; the risk is at least d^2/2",
      witnesses: [{ d: 3, M: 1e15 }],
      sides: ({ d, M }, at) => ({
        left: d ** 2 / 2,
        right: at.bound("dow/proposition-c.9", { d, M, P: oneUnitPseudoDimension(d, 2, at), B: 1, eps: 1 }),
      }),
    }),
    findings: [
      {
        kind: "proof-gap",
        cause: "missing-squares",
        weight: "proof",
        fault:
          "The argument of Proposition C.4 gives d^2 times the squared error. The witness is for a smaller class " +
          "than the paper's, to which that argument would apply as well.",
        repair: "The last term is 2 (1 + d^2) times the squared error.",
        repairedBy: ["dow/proposition-c.9"],
        effect: "None. The constant of Theorem 3.2 may depend on d.",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: "dow/proposition-f.7",
    source: cite("dow", "Proposition F.7"),
    statement: "The expected H^1 risk is at most the least H^1 error plus the complexity terms.",
    check: counterexample({
      scope: `${triangleWaves}; the zero network has an H^1 error of at most sqrt(1 + d), and equation 60 bounds the complexities`,
      witnesses: [{ d: 8, M: 1e15 }],
      sides: ({ d, M }, at) => {
        const R = at.bound("dow/equation-60/repaired", { P: oneUnitPseudoDimension(d, 1, at), M, B: 1 });
        return { left: d - 1, right: at.formula("sqrt(1 + d) + (4*d + 2)*R + 6*R", { d, R }) };
      },
    }),
    findings: [
      {
        kind: "false-statement",
        cause: "missing-squares",
        weight: "proof",
        fault:
          "The best risk is the squared H^1 error, which can exceed the error itself. The term for the squared " +
          `derivatives also lacks its sum over the d coordinates. ${ROUGH_TARGET}`,
        repair: "Square the error, and sum both complexities over the coordinates.",
        repairedBy: ["dow/proposition-f.7/repaired"],
        effect: "None. Theorem 5.1 states the exponent of the squared error, and its constant may depend on d.",
        conversion: "unlikely",
      },
    ],
  }),
  defineClaim({
    id: "dow/theorem-3.2/any-bound",
    source: cite("dow", "Theorem 3.2"),
    statement: "The theorem holds for every B > 0.",
    check: counterexample({
      scope: "the target 1, which a network bounded by B misses by 1 - B everywhere; larger W and M defeat any C",
      witnesses: [{ B: "0.1", W: 1e6, M: 1e24, C: 1e6 }],
      sides: ({ B, ...sizes }, at) => ({
        left: at.formula("(1 - B)^2", { B }),
        right: at.bound("dow/theorem-3.2", { d: 1, n: 1, k: 0, ...sizes }),
      }),
    }),
    findings: [
      {
        kind: "missing-hypothesis",
        cause: "unstated-hypotheses",
        weight: "statement",
        bearing: {
          results: ["Theorem 3.2", "Theorem 4.2", "Theorem 4.4", "Theorem 5.1"],
          text: "The class is large enough to hold the approximating network, as intended, and M >= 2.",
        },
        place: "Theorems 3.2, 4.2, 4.4 and 5.1, and Corollaries 3.5 and 3.9",
        fault:
          "They allow any positive B, C_1 and C_2, and also M = 1, where the sampling term is 0. The witness follows " +
          "that wording; the text after equation 1 takes these constants from Proposition A.1, which excludes it.",
        repair: "Take B, C_1 and C_2 large enough to hold the approximant, as intended, and M >= 2.",
        repairedBy: ["dow/theorem-3.2"],
        effect: "The statement of Theorem 3.2 needs these conditions. Its rate does not change.",
        conversion: "no",
      },
    ],
  }),
];
