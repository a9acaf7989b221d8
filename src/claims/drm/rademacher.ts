// Lemmas 11 to 13 and 17 to 19: Rademacher complexities and concentration, with every expectation summed exactly.
import { cite } from "../../core/citation.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import type { Draw } from "../engine/draw.js";
import { range } from "../engine/grid.js";
import { absoluteComplexity, complexity, meanOf, meanSignSize, sampleMean, sequences } from "./finite-classes.js";
import { drawWeights, jetAt, subnetwork } from "./subnetwork.js";

const LARGEST_VALUE = 4;
const smallClasses =
  "classes of up to 4 functions on 2 or 3 points, averaging over every draw of up to 3 points and signs";

function drawClass(draw: Draw) {
  const points = draw.integer(2, 3);
  const N = draw.integer(1, 3);
  const count = draw.integer(2, 4);
  return { N, functions: draw.list(count, () => draw.vector(points, -LARGEST_VALUE, LARGEST_VALUE, 0)) };
}

/** E max over the functions of |mean - mean over N sampled points|. */
function expectedDeviation<T extends Scalar>(functions: T[][], N: number, at: Calculator<T>): T {
  const deviation = (values: T[], sample: number[]) => at.gap(meanOf(values, at), sampleMean(values, sample, at));
  const samples = sequences(range(0, functions[0].length - 1), N);
  const suprema = samples.map((sample) => at.max(functions.map((values) => deviation(values, sample))));
  return meanOf(suprema, at);
}

/** Deeper or Wider states the same lemma. */
export const multiplierClaim = defineClaim({
  id: "drm/lemma-11",
  source: cite("drm", "Lemma 11"),
  statement: "Multiplying a class by a function a multiplies its Rademacher complexity by at most sup |a|.",
  check: search({
    scope: smallClasses,
    effort: 0.5,
    generate: (draw) => {
      const drawn = drawClass(draw);
      return { ...drawn, a: draw.vector(drawn.functions[0].length, -2, 2, 2) };
    },
    sides: ({ N, functions, a }, at) => {
      const multiplied = functions.map((values) => values.map((value, point) => a[point] * value));
      return {
        left: complexity(multiplied, N, at),
        right: at.arithmetic.mul(at.max(a.map(Math.abs)), complexity(functions, N, at)),
      };
    },
  }),
});

export const rademacherClaims = [
  multiplierClaim,
  defineClaim({
    id: "drm/lemma-12",
    source: cite("drm", "Lemma 12"),
    statement:
      "Composing a class with a Lipschitz function multiplies its complexity by at most the Lipschitz constant.",
    check: search({
      scope: `${smallClasses}, with piecewise linear functions`,
      effort: 0.5,
      generate: (draw) => ({ ...drawClass(draw), slopes: draw.vector(2 * LARGEST_VALUE, -2, 2, 1) }),
      sides: ({ N, functions, slopes }, at) => {
        // The values are integers, and there is one slope for each unit interval from -LARGEST_VALUE up.
        const piecewiseLinear = (value: number) => at.sum(slopes.slice(0, value + LARGEST_VALUE));
        const composed = functions.map((values) => values.map(piecewiseLinear));
        return {
          left: complexity(composed, N, at),
          right: at.arithmetic.mul(at.max(slopes.map(Math.abs)), complexity(functions, N, at)),
        };
      },
    }),
    findings: [
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        place: "Appendix B.8",
        fault: "The last display equates the two expectations.",
        repair: "The steps before it show <=, which is all that the lemma needs.",
        effect: "None.",
        conversion: "possible",
      },
    ],
  }),
  defineClaim({
    id: "drm/lemma-13",
    source: cite("drm", "Lemma 13"),
    statement:
      "The expected statistical error of each term of the loss is at most a stated factor times the complexity of a " +
      "sub-network class, whatever the number of sub-networks.",
    check: search({
      scope:
        "multiples of up to 3 given sub-networks with d = 1, on 2 points, averaging over every draw of up to 3 points " +
        "and signs; both suprema are over that part of the class, to which the proof applies as well",
      effort: 0.5,
      generate: (draw) => {
        const shape = { d: 1, W: draw.integer(1, 2), L: draw.integer(2, 3) };
        const B = draw.grid(1, 3, 1);
        const M = draw.scale(-2, 3);
        const N = draw.integer(1, 3);
        const x = draw.vector(2, 0, 1, 3);
        const w = draw.vector(2, 0, 2, 2);
        const h = draw.vector(2, -2, 2, 2);
        return {
          ...shape,
          B,
          M,
          N,
          x,
          w,
          h,
          weights: draw.list(draw.integer(1, 3), () => drawWeights(draw, shape, B)),
        };
      },
      sides: ({ d, W, L, B, M, N, x, w, h, weights }, at) => {
        const jets = weights.map((vector) => x.map((point) => jetAt(subnetwork({ d, W, L }, vector), [point], at)));
        const values = jets.map((row) => row.map(({ value }) => value));
        const slopes = jets.map((row) => row.map(({ gradient }) => gradient[0]));
        const factors = at.bounds("drm/lemma-13", { d, W, L, B, M, om: 1, sg: 2, B0: 2 });
        const terms = [
          { term: "gradient", density: "(M*f)^2/2", functions: slopes },
          { term: "reaction", density: "w*(M*f)^2/2", functions: values },
          { term: "source", density: "h*M*f", functions: values },
          { term: "boundary", density: "2*h*M*f", functions: values },
        ];
        return terms.map(({ term, density, functions }) => {
          const densities = functions.map((row) => row.map((f, k) => at.formula(density, { M, f, w: w[k], h: h[k] })));
          const right = at.arithmetic.mul(factors[term], absoluteComplexity(functions, N, at));
          return { label: `${term} term`, left: expectedDeviation(densities, N, at), right };
        });
      },
    }),
    findings: [
      {
        kind: "proof-gap",
        cause: "small-gaps",
        weight: "proof",
        fault:
          "Step 1 treats all d partials as the first one by a symmetry of the coordinates, which the domain may lack.",
        repair: "Take the largest complexity of the d classes of partials. Lemma 17 bounds each of them alike.",
        effect: "None.",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: "drm/lemma-17",
    source: cite("drm", "Lemma 17"),
    statement: "Each sub-network class has complexity at most C B^L sqrt(ln(B W L Ns)/Ns), with our explicit C.",
    check: search({
      scope:
        "single sub-networks with all Ns <= 512 samples at one point, which gives only a lower estimate of the left side",
      generate: (draw) => {
        const shape = { d: draw.integer(1, 2), W: draw.integer(1, 3), L: draw.integer(2, 3) };
        const B = draw.grid(1, 4, 1);
        const Ns = draw.integer(1, 512);
        return { ...shape, B, Ns, x: draw.vector(shape.d, 0, 1, 3), weights: drawWeights(draw, shape, B) };
      },
      sides: ({ x, weights, ...sizes }, at) => {
        const { value, gradient } = jetAt(subnetwork(sizes, weights), x, at);
        const signs = meanSignSize(sizes.Ns, at);
        const right = at.bound("drm/lemma-17", sizes);
        return [
          { label: "values", left: at.formula("abs(f)*signs", { f: value, signs }), right },
          { label: "x-partials", left: at.formula("abs(f)*signs", { f: gradient[0], signs }), right },
        ];
      },
    }),
    findings: [
      {
        kind: "proof-gap",
        cause: "small-gaps",
        weight: "proof",
        fault:
          "The proof replaces sqrt(W(W + 1)L) by the smaller W sqrt(L), and gives Lemma 16 the radius B, although the " +
          "cube of weights has the l2 radius B sqrt(D).",
        repair: "C(W, L) absorbs the first. The grid behind Lemma 16 covers the whole cube, which settles the second.",
        repairedBy: ["drm/lemma-16/repaired"],
        effect: "None: only a constant changes.",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: "drm/lemma-18",
    source: cite("drm", "Lemma 18"),
    statement:
      "A function with bounded differences c_i strays from its mean by over tau with chance at most 2 exp(-2 tau^2/sum c_i^2).",
    check: search({
      scope:
        "functions of the number of heads among up to 24 biased coins, whose tail probabilities are summed exactly",
      effort: 0.5,
      generate: (draw) => {
        const n = draw.integer(1, 24);
        const p = draw.grid(1 / 8, 7 / 8, 3);
        const tau = draw.scale(-4, 2);
        return { p, tau, differences: [1, ...draw.vector(n - 1, -1, 1, 1)] };
      },
      sides: ({ p, tau, differences }, at) => {
        const n = differences.length;
        const chances = range(0, n).map((k) => at.formula("binomial(n, k) * p^k * (1 - p)^(n - k)", { n, k, p }));
        const values = range(0, n).map((heads) => at.sum(differences.slice(0, heads)));
        const centre = at.dot(chances, values);
        // 1 where the value is farther than tau from its mean, and otherwise 0.
        const inTail = values.map((value) => at.arithmetic.step(at.arithmetic.sub(at.gap(value, centre), at.of(tau))));
        return { left: at.dot(chances, inTail), right: at.bound("drm/lemma-18", { n, c: 1, tau }, "failure") };
      },
    }),
  }),
  defineClaim({
    id: "drm/lemma-19",
    source: cite("drm", "Lemma 19"),
    statement: "For a finite set A of vectors of norm at most r in R^m, E max |<signs, x>|/m <= r sqrt(2 ln(2|A|))/m.",
    check: search({
      scope: "up to 8 vectors in up to 5 dimensions, averaging over every choice of signs",
      effort: 0.5,
      generate: (draw) => {
        const m = draw.integer(1, 5);
        return { vectors: draw.list(draw.integer(1, 8), () => draw.vector(m, -1, 1, 1)) };
      },
      sides: ({ vectors }, at) => {
        const m = vectors[0].length;
        const largestProduct = (signs: number[]) => at.max(vectors.map((x) => at.arithmetic.abs(at.dot(signs, x))));
        const maxima = sequences([-1, 1], m).map(largestProduct);
        const r = at.max(vectors.map((x) => at.norm(x)));
        return {
          left: at.arithmetic.div(meanOf(maxima, at), at.of(m)),
          right: at.bound("drm/lemma-19", { m, r, count: vectors.length }),
        };
      },
    }),
  }),
];
