// Equation 4 and Propositions F.5, F.7 and F.9, on classes so small that the fit to every sample can be listed.
import { cite } from "../../core/citation.js";
import { complexity, meanOf, sequences } from "../drm/finite-classes.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { search } from "../engine/check.js";
import { defineClaim, type Finding } from "../engine/claim.js";
import type { Draw } from "../engine/draw.js";
import { range } from "../engine/grid.js";

/** A function is a row of values at two equally likely points for each component of the loss, such as a derivative. */
type Fit = { M: number; target: number[][]; functions: number[][][] };

const scope =
  "classes of up to 3 functions on 2 points, with the true minimiser of the sampled loss and exact averages over " +
  "every draw of up to 3 points and signs";

/** `sizes` bounds each component. */
function drawFit(draw: Draw, sizes: readonly number[]): Fit {
  const drawFunction = () => sizes.map((size) => draw.vector(2, -size, size, 2));
  return { M: draw.integer(1, 3), target: drawFunction(), functions: draw.list(draw.integer(2, 3), drawFunction) };
}

/** Sums of a few sixteenths are exact in float64. Of several minimisers, the worst is taken. */
function risks<T extends Scalar>({ M, target, functions }: Fit, at: Calculator<T>) {
  const lossAt = (rows: number[][], point: number) =>
    rows.reduce((sum, row, part) => sum + (row[point] - target[part][point]) ** 2, 0);
  const total = (rows: number[][], sample: number[]) => sample.reduce((sum, point) => sum + lossAt(rows, point), 0);
  const risk = (rows: number[][]) => total(rows, [0, 1]) / 2;
  const fits = sequences([0, 1], M).map((sample) => {
    const [fit] = functions.toSorted((a, b) => total(a, sample) - total(b, sample) || risk(b) - risk(a));
    // The sampled risk is written as a fraction of integers, since dividing by M would round.
    return { risk: risk(fit), sampled: `${16 * total(fit, sample)}/${16 * M}` };
  });
  const expected = fits.map((fit) => fit.risk);
  const sampled = fits.map((fit) => fit.sampled);
  return { best: Math.min(...functions.map(risk)), expected: meanOf(expected, at), sampled: meanOf(sampled, at) };
}

/** The sum over the components of 4 sup |f| R(class) + 2 R(its squares). */
function complexityTerms<T extends Scalar>({ M, target, functions }: Fit, at: Calculator<T>): T {
  const terms = target.map((values, part) => {
    const rows = functions.map((components) => components[part]);
    const squares = rows.map((row) => row.map((value) => value ** 2));
    const size = Math.max(...values.map(Math.abs));
    return at.dot([4 * size, 2], [complexity(rows, M, at), complexity(squares, M, at)]);
  });
  return at.sum(terms);
}

interface ComplexityProposition {
  readonly id: string;
  readonly number: string;
  /** Completes the statement: which components the loss has. */
  readonly terms: string;
  /** A bound on each component, in d dimensions. */
  readonly sizes: (d: number) => number[];
  readonly findings?: Finding[];
}

function byComplexities({ id, number, terms, sizes, findings }: ComplexityProposition) {
  return defineClaim({
    id,
    source: cite("dow", `Proposition ${number}`),
    statement: `With the approximation error squared, the expected risk is at most that error plus 4 sup |f| R(F) + 2 R(F^2), ${terms}.`,
    check: search({
      scope,
      effort: 0.2,
      generate: (draw) => drawFit(draw, sizes(draw.integer(1, 2))),
      sides: (fit, at) => {
        const { best, expected } = risks(fit, at);
        return { left: expected, right: at.sum([best, complexityTerms(fit, at)]) };
      },
    }),
    findings,
  });
}

export const finiteFitClaims = [
  defineClaim({
    id: "dow/equation-4",
    source: cite("dow", "Equation 4"),
    statement:
      "The expected risk is at most the best risk in the class plus the expected gap between true and sampled risk.",
    check: search({
      scope,
      effort: 0.1,
      floats: false,
      generate: (draw) => drawFit(draw, [1]),
      sides: (fit, at) => {
        const values = risks(fit, at);
        return { left: values.expected, right: at.formula("best + expected - sampled", values) };
      },
    }),
    findings: [
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        fault: "The middle line subtracts the true risk of the fitted network from itself.",
        repair: "The second of the two is the sampled risk, as in the last line.",
        effect: "None.",
        conversion: "possible",
      },
    ],
  }),
  byComplexities({
    id: "dow/proposition-f.5",
    number: "F.5",
    terms: "for the L2 loss",
    sizes: () => [1],
    findings: [
      {
        kind: "typo",
        cause: "missing-squares",
        weight: "proof",
        place: "Proposition F.5 and equation 62",
        fault:
          "The best risk is written as a norm, without its square. The bound stays true, as that norm is at most 1.",
        repair: "Square it.",
        effect: "Theorem 5.1 needs the square for its exponent 4n/d.",
        conversion: "unlikely",
      },
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        place: "Appendix F.2",
        fault:
          "Two of the proofs of Theorem 5.1 are headed as proofs of Theorem 3.2, and equation 50 lacks the 2 of Lemma F.2.",
        repair: "Read Theorem 5.1. Equation 52 has the right factors.",
        effect: "None.",
        conversion: "unlikely",
      },
    ],
  }),
  byComplexities({
    id: "dow/proposition-f.7/repaired",
    number: "F.7",
    terms: "summed over the value and each first derivative",
    sizes: (d) => range(0, d).map(() => 1),
  }),
  byComplexities({
    id: "dow/proposition-f.9",
    number: "F.9",
    terms: "summed over the value and the Laplacian",
    sizes: (d) => [1, d],
    findings: [
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        fault: "The left side has the risk and the minimiser for k = 1.",
        repair: "Read k = 2.",
        effect: "None.",
        conversion: "possible",
      },
      {
        kind: "proof-gap",
        cause: "missing-squares",
        weight: "proof",
        fault:
          "The approximation term is not squared, and the squared Laplacian holds products of different second " +
          "derivatives, which the printed class of squares does not.",
        repair:
          "Take the best risk, and the classes of Laplacians and of their squares. This is the form checked here.",
        effect: "Only the constant of Theorem 5.1 changes, which may depend on d.",
        conversion: "no",
      },
    ],
  }),
];
