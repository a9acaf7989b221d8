import fc from "fast-check";
import { expect, test } from "vitest";
import { exactValue } from "../../src/arithmetic/exact/double.js";
import { Rational } from "../../src/arithmetic/exact/rational.js";
import { readRational } from "../../src/arithmetic/exact/read-real.js";
import { DomainError, Undecided } from "../../src/arithmetic/faults.js";
import { intervals } from "../../src/arithmetic/intervals/interval-arithmetic.js";
import { JetArithmetic } from "../../src/arithmetic/jet.js";
import { Monomials } from "../../src/arithmetic/taylor/monomials.js";
import { TaylorArithmetic } from "../../src/arithmetic/taylor/taylor-arithmetic.js";
import { certify } from "../../src/certify/network-error/certify.js";
import { encloseRange } from "../../src/certify/search/range.js";
import { evaluate } from "../../src/formula/evaluate.js";
import { parseSpatialFormula } from "../../src/formula/parse.js";
import { compileNetwork } from "../../src/network/forward.js";

// The truth is jets over 90-digit intervals, which share no series or rounding analysis with the models.
const precise = intervals(90);
const jets = new JetArithmetic(precise, 2, 1);
const SCALE = Number(process.env.RITZBOUND_TEST_EFFORT ?? 1);
const exactly = (value) => precise.fromRational(value);
const partsAt = (f, point) => {
  const { value, gradient } = f(jets, jets.variables(point.map(exactly)));
  return [value, ...gradient];
};

const grid = (most, per) => fc.integer({ min: -most * per, max: most * per }).map((n) => n / per);
const FUNCTIONS = "sin cos tanh atan exp log sqrt abs tan sinh asinh floor".split(" ");
const { formula } = fc.letrec((tie) => ({
  formula: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("x", "y", "(x*y)", "(x-y/3)", "(2+x)", "(30*y)", "pi", "0.1"),
    fc.tuple(fc.constantFrom(...FUNCTIONS), tie("formula")).map(([name, a]) => `${name}(${a})`),
    fc.tuple(tie("formula"), fc.constantFrom(..."+-*/"), tie("formula")).map((parts) => `(${parts.join("")})`),
    fc.tuple(tie("formula"), fc.constantFrom(2, 3, -1, 1.5)).map(([a, power]) => `(${a})^(${power})`),
    fc.tuple(tie("formula"), tie("formula")).map(([a, b]) => `max(${a},${b})`),
  ),
}));
const ofFormula =
  (text) =>
  (arithmetic, [x1, x2]) =>
    evaluate(parseSpatialFormula(text, { dimension: 2 }), arithmetic, { x1, x2 });

/** Two hidden layers. The first has small weights and the second large ones that cancel, as gates do. */
const network = fc
  .tuple(fc.array(grid(3, 16), { minLength: 12, maxLength: 12 }), fc.constantFrom(0, 2, 6, 12))
  .map(([w, tens]) => {
    const [small, large] = [(x) => `${x}e-${tens}`, (x) => `${x}e${tens}`];
    const layers = [
      { weights: [w.slice(0, 2).map(small), w.slice(2, 4).map(small)], biases: [w[4], w[4]], activation: "tanh" },
      {
        weights: [[w[5], -w[5]].map(large), [w[6], -w[6]].map(large), [w[7], 0]],
        biases: [w[8], w[9], 0],
        activation: "tanh",
      },
      { weights: [[w[10], w[11], 1]], biases: [0], activation: "linear" },
    ];
    return { subnetworks: [{ coefficient: "0.7", layers }] };
  });
const ofNetwork = (given) => (arithmetic, point) => compileNetwork(given, arithmetic)(point);

const pair = (item) => fc.tuple(item, item);
const side = fc.record({
  centre: fc.integer({ min: -21, max: 21 }).map((n) => Rational.of(n, 7)),
  radius: fc.constantFrom(1, 3, 10, 100, 1e6).map((n) => Rational.of(1, n)),
});
const local = pair(fc.oneof(fc.constantFrom(-1, 1), grid(1, 64)).map((t) => t * (1 - 2 ** -20)));
const pointOf = (sides, t) => sides.map(({ centre, radius }, axis) => centre.add(radius.mul(exactValue(t[axis]))));

/** The model's polynomial, or its derivative along an axis, exactly. */
function polynomialAt({ format, monomials }, { ids, values }, t, sides, along: number) {
  const width = values.length / ids.length;
  const exact = (x) => (typeof x === "bigint" ? Rational.of(x, 1n << BigInt(format.scale)) : exactValue(x));
  return ids.reduce((sum, id, n) => {
    const exponents = [0, 0];
    const factors = monomials.factors[id];
    for (let k = 0; k < factors.length; k += 2) exponents[factors[k]] = factors[k + 1];
    let term = values
      .slice(n * width, (n + 1) * width)
      .map(exact)
      .reduce((a, b) => a.add(b));
    if (along >= 0) term = term.mul(Rational.of(exponents[along]--)).div(sides[along].radius);
    return term.num === 0n
      ? sum
      : sum.add(exponents.reduce((product, e, axis) => product.mul(exactValue(t[axis]).pow(e)), term));
  }, Rational.ZERO);
}

function unlessUndefined(compute) {
  try {
    return compute();
  } catch (fault) {
    fc.pre(!(fault instanceof Undecided || fault instanceof DomainError || /near x/.test(String(fault))));
    throw fault;
  }
}

const monomials = new Monomials(2);

test.each([
  ["formula", formula.map(ofFormula), 400],
  ["network", network.map(ofNetwork), 100],
])("no value or gradient of a %s escapes its Taylor model", (_, subject, runs) => {
  const bits = fc.constantFrom(8, 24, 48, 70, 104, 110, 148, 160);
  const property = fc.property(
    subject,
    pair(side),
    local,
    bits,
    fc.constantFrom(1, 2, 5, 12),
    (f, sides, t, bits, order) => {
      const arithmetic = new TaylorArithmetic(monomials, bits, order);
      const model = unlessUndefined(() => f(arithmetic, arithmetic.variables(sides)));
      const { size, slope } = arithmetic.algebra.remainderOf(model);
      fc.pre(size + slope < Infinity);
      for (const [part, truth] of unlessUndefined(() => partsAt(f, pointOf(sides, t))).entries()) {
        const miss = precise.abs(
          precise.sub(truth, exactly(polynomialAt(arithmetic.algebra, model.polynomial, t, sides, part - 1))),
        );
        expect(miss.lo.toNumber()).toBeLessThanOrEqual(part === 0 ? size : slope);
      }
    },
  );
  fc.assert(property, { numRuns: runs * SCALE });
});

test("no point's error exceeds a certificate, and the worst point attains its lower end", () => {
  const smooth = fc.constantFrom("x*y", "sin(3*x+y)", "exp(x)/(5+y)", "0");
  const points = fc.array(local, { minLength: 3, maxLength: 3 });
  const property = fc.property(network, smooth, pair(side), points, (given, target, sides, ts) => {
    const box = sides.map(({ centre, radius }) => [`${centre.sub(radius)}`, `${centre.add(radius)}`]);
    const { error, worst } = certify(given, { target, box, ratio: 1.0001, maxBoxes: 30 });
    const difference = (arithmetic, x) =>
      arithmetic.sub(ofNetwork(given)(arithmetic, x), ofFormula(target)(arithmetic, x));
    const sizesAt = (point) => partsAt(difference, point).map((part) => precise.abs(part));
    for (const t of ts) for (const { lo } of sizesAt(pointOf(sides, t))) expect(lo.lte(error.upper)).toBe(true);
    const attained = sizesAt(worst.point.map((x) => readRational("x", x)))[
      ["value", "d/dx1", "d/dx2"].indexOf(worst.part)
    ];
    expect(attained.hi.gte(error.lower)).toBe(true);
  });
  fc.assert(property, { numRuns: 25 * SCALE });
});

test("no value escapes a formula's range", () => {
  const property = fc.property(formula, pair(side), local, (text, sides, t) => {
    const bounds = sides.map(({ centre, radius }) => [centre.sub(radius), centre.add(radius)]);
    const { lower, upper } = unlessUndefined(() =>
      encloseRange(parseSpatialFormula(text, { dimension: 2 }), { bounds }, { maxBoxes: 6 }),
    );
    const truth = unlessUndefined(() => ofFormula(text)(precise, pointOf(sides, t).map(exactly)));
    expect(truth.hi.toNumber()).toBeGreaterThanOrEqual(lower);
    expect(truth.lo.toNumber()).toBeLessThanOrEqual(upper);
  });
  fc.assert(property, { numRuns: 60 * SCALE });
});
