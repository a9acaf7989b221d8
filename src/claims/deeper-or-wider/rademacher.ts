// Lemmas F.2 to F.4 and equation 60: Rademacher complexities, with every expectation summed exactly.
import { cite } from "../../core/citation.js";
import { absoluteComplexity, complexity, meanOf, meanSignSize, sequences } from "../drm/finite-classes.js";
import { multiplierClaim } from "../drm/rademacher.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { counterexample, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import type { Draw } from "../engine/draw.js";
import { range } from "../engine/grid.js";

/** E max over the functions of (mean - mean over M sampled points). */
function expectedExcess<T extends Scalar>(functions: number[][], M: number, at: Calculator<T>): T {
  const excess = (values: number[], sample: number[]) => {
    const sampled = sample.map((point) => values[point]);
    return at.arithmetic.sub(meanOf(values, at), meanOf(sampled, at));
  };
  const samples = sequences(range(0, functions[0].length - 1), M);
  const suprema = samples.map((sample) => at.max(functions.map((values) => excess(values, sample))));
  return meanOf(suprema, at);
}

const withNegatives = (functions: number[][]) => functions.flatMap((values) => [values, values.map((value) => -value)]);
const twice = <T extends Scalar>(value: T, at: Calculator<T>) => at.arithmetic.add(value, value);

const cellScope =
  "functions that are constant on each of up to 64 cells, on a sample with up to 400 points in every cell, where the " +
  "complexity and the covering number are known exactly";
const drawCells = (draw: Draw) => ({ P: draw.integer(1, 64), each: draw.integer(1, 400), B: draw.scale(0, 17) });

/** The complexity of functions that range over [0, B^2] on each cell, with so many points in each. */
const squaresComplexity = <T extends Scalar>(each: number, B: number, at: Calculator<T>) =>
  at.formula("B^2/2*size", { B, size: meanSignSize(each, at) });

export const symmetrisationAndChainingClaims = [
  defineClaim({
    id: "dow/lemma-f.2",
    source: cite("dow", "Lemma F.2"),
    statement:
      "The expected largest absolute deviation of a sample mean is at most twice the complexity of Definition F.1.",
    check: counterexample({
      scope: "one function with two equally likely values, and one sample",
      witnesses: [{ functions: [[1 / 4, 3 / 4]], M: 1 }],
      sides: ({ functions, M }, at) => ({
        left: expectedExcess(withNegatives(functions), M, at),
        right: twice(complexity(functions, M, at), at),
      }),
    }),
    findings: [
      {
        kind: "false-statement",
        cause: "edge-cases",
        weight: "unused-range",
        fault:
          "The cited result has an absolute value inside the complexity, and Definition F.1 has none. A single function " +
          "then has complexity 0.",
        repair: "Drop the absolute value on the left, or add one to the definition.",
        repairedBy: ["dow/lemma-f.2/repaired"],
        effect: "None. The one-sided form is all that Theorem 5.1 needs.",
        conversion: "possible",
      },
    ],
  }),
  defineClaim({
    id: "dow/lemma-f.2/repaired",
    source: cite("dow", "Lemma F.2"),
    statement: "The lemma holds with an absolute value on both sides, and with none on either.",
    check: search({
      scope: "classes of up to 4 functions on 2 or 3 points, averaging over every draw of 1 or 2 points and signs",
      effort: 0.3,
      generate: (draw) => {
        const points = draw.integer(2, 3);
        const M = draw.integer(1, 2);
        return { M, functions: draw.list(draw.integer(2, 4), () => draw.vector(points, -4, 4, 0)) };
      },
      sides: ({ functions, M }, at) => [
        { label: "one-sided", left: expectedExcess(functions, M, at), right: twice(complexity(functions, M, at), at) },
        {
          label: "absolute",
          left: expectedExcess(withNegatives(functions), M, at),
          right: twice(absoluteComplexity(functions, M, at), at),
        },
      ],
    }),
  }),
  defineClaim({
    id: "dow/lemma-f.3",
    source: cite("dow", "Lemma F.3"),
    statement: multiplierClaim.statement,
    check: multiplierClaim.check,
  }),
  defineClaim({
    id: "dow/lemma-f.4",
    source: cite("dow", "Lemma F.4"),
    statement: "Dudley's integral of the uniform covering numbers bounds the Rademacher complexity.",
    check: search({
      scope: `${cellScope}; the values are -B and B`,
      effort: 0.3,
      generate: drawCells,
      sides: ({ P, each, B }, at) => {
        const left = at.arithmetic.mul(at.of(B), meanSignSize(each, at));
        const M = P * each;
        // The covering number is 2^P at every radius below B, so the infimum is at an end.
        const integral = at.formula("min(4*B, 12*B*sqrt((P + 1)*ln(2)/M))", { B, P, M });
        return [
          { label: "integral", left, right: integral },
          { label: "with Lemma B.3", left, right: at.bound("dow/lemma-f.4", { P, M, B }) },
        ];
      },
    }),
  }),
  defineClaim({
    id: "dow/equation-60",
    source: cite("dow", "Equation 60"),
    statement: "The squares of a class bounded by B have complexity at most 28 B sqrt(P/M) sqrt(ln(2 e M/P)).",
    check: counterexample({
      scope: "the constants in [-B, B], which every class of networks holds; 100 bounds P for one hidden unit",
      witnesses: [{ B: 1e5, M: 1e4, P: 100 }],
      sides: (sizes, at) => ({
        left: squaresComplexity(sizes.M, sizes.B, at),
        right: at.bound("dow/equation-60", sizes),
      }),
    }),
    findings: [
      {
        kind: "false-statement",
        cause: "missing-squares",
        weight: "proof",
        fault: "Equations 59 and 60 bound the squares by B, but they reach B^2.",
        repair: "Write B^2 for B.",
        repairedBy: ["dow/equation-60/repaired"],
        effect: "None. The constant of Theorem 5.1 may depend on B.",
        conversion: "unlikely",
      },
    ],
  }),
  defineClaim({
    id: "dow/equation-60/repaired",
    source: cite("dow", "Equation 60"),
    statement: "Equation 60 holds with B^2 for B, and its constant 28 covers Dudley's bound at the paper's delta.",
    check: search({
      scope: cellScope,
      effort: 0.3,
      generate: drawCells,
      sides: ({ P, each, B }, at) => {
        const M = P * each;
        const right = at.bound("dow/equation-60/repaired", { P, M, B });
        return [
          { label: "complexity", left: squaresComplexity(each, B, at), right },
          { label: "constant", left: at.bound("dow/lemma-f.4", { P, M, B: B * B }), right },
        ];
      },
    }),
  }),
];
