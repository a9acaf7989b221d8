import { Decimal } from "decimal.js";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Rational } from "../../src/arithmetic/exact/rational.js";
import { float64 } from "../../src/arithmetic/float64.js";
import { JetArithmetic } from "../../src/arithmetic/jet.js";
import { Monomials } from "../../src/arithmetic/taylor/monomials.js";
import { TaylorArithmetic } from "../../src/arithmetic/taylor/taylor-arithmetic.js";
import { certify } from "../../src/certify/network-error/certify.js";
import { randomStream } from "../../src/core/random.js";
import { activationTable, slopeJumps } from "../../src/network/activations.js";
import { circuitOf } from "../../src/network/circuit.js";
import { evaluateNetwork } from "../../src/network/evaluation/evaluate.js";
import { refiningEvaluator } from "../../src/network/evaluation/fixed-balls.js";
import { precisionNeeded } from "../../src/network/evaluation/precision.js";
import { randomlyRounded } from "../../src/network/evaluation/rounding.js";
import { compileNetwork } from "../../src/network/forward.js";
import { compileWithDerivative } from "../../src/network/gradient.js";
import { referenceBackend } from "../../src/training/backends/reference.js";
import { wasmBackend } from "../../src/training/backends/wasm/backend.js";
import { chainOf } from "../support/networks.js";

// A row that the product lacks. Adding it to the table is all that this file does to teach it the row.
const addedRows = {
  // atan(z) / sqrt(1 + z^2) uses the remaining functions.
  damped: {
    value: (arithmetic) => (z) => arithmetic.mul(arithmetic.elementary("atan")(z), inverseHypotenuse(arithmetic, z)),
    slope: (arithmetic) => (z, value) => {
      const inverse = inverseHypotenuse(arithmetic, z);
      const difference = arithmetic.linearCombination([1, -1], 0)([inverse, arithmetic.mul(z, value)]);
      return arithmetic.mul(arithmetic.mul(inverse, inverse), difference);
    },
    slopeBound: () => 1,
    kinks: [],
  },
};

beforeAll(() => {
  Object.assign(activationTable, addedRows);
});

// Test files share their modules, so the rows must not outlive this one.
afterAll(() => {
  for (const name of Object.keys(addedRows)) delete activationTable[name];
});

function inverseHypotenuse(arithmetic, z) {
  const square = arithmetic.linearCombination([1], 1)([arithmetic.mul(z, z)]);
  return arithmetic.elementary("reciprocal")(arithmetic.elementary("sqrt")(square));
}

const Exact = Decimal.clone({ precision: 90 });
const pi = Exact.acos(-1);

/** By the series of e^(z^2) erf z (DLMF 7.6.2), where the product sums the Taylor series of erf itself. */
function erf(z) {
  let sum = new Exact(0);
  for (let term = z, odd = 3; !sum.plus(term).eq(sum); odd += 2) {
    sum = sum.plus(term);
    term = term.times(z).times(z).times(2).div(odd);
  }
  return sum.times(2).div(pi.sqrt()).div(z.pow(2).exp());
}

const definitions = {
  tanh: (z) => z.tanh(),
  relu: (z) => Exact.max(z, 0),
  relu2: (z) => Exact.max(z, 0).pow(2),
  linear: (z) => z,
  silu: (z) => z.div(z.neg().exp().plus(1)),
  relu3: (z) => Exact.max(z, 0).pow(3),
  sin: (z) => z.sin(),
  softplus: (z) => z.exp().plus(1).ln(),
  sigmoid: (z) => z.neg().exp().plus(1).pow(-1),
  gelu: (z) =>
    erf(z.div(Exact.sqrt(2)))
      .plus(1)
      .times(z)
      .div(2),
  "gelu-tanh": (z) => z.pow(3).times("0.044715").plus(z).times(Exact.div(2, pi).sqrt()).tanh().plus(1).times(z).div(2),
  cos: (z) => z.cos(),
  atan: (z) => z.atan(),
  erf,
  exp: (z) => z.exp(),
  damped: (z) => z.atan().div(z.pow(2).plus(1).sqrt()),
};

function centralDifference(f, x) {
  const step = new Exact("1e-25");
  return f(x.plus(step))
    .minus(f(x.minus(step)))
    .div(step.times(2));
}

describe.each(Object.keys(definitions))("the row %s", (name) => {
  const s = definitions[name];
  const network = chainOf([[[1.5], [-0.75]], [0.25, 0.5], name], [[[0.5, -0.25]], [0.25], name]);
  const u = (x) => {
    const first = s(x.times(1.5).plus(0.25));
    const second = s(x.times(-0.75).plus(0.5));
    return s(first.times(0.5).minus(second.times(0.25)).plus(0.25));
  };
  const points = [-0.25, 0.125, 0.5];
  const truths = points.map((x) => [u(new Exact(x)), centralDifference(u, new Exact(x))]);

  test.each([12, 30])("is evaluated exactly, with its backward pass, to %i digits", (digits) => {
    const results = evaluateNetwork({ network, points: points.map((x) => [x]), digits }).points;
    const found = results.map(({ value, gradient }) => [value, gradient[0]].map((text) => new Exact(text).toString()));
    expect(found).toEqual(truths.map((pair) => pair.map((truth) => truth.toSignificantDigits(digits).toString())));
  });

  test("runs forward on jets and on dual numbers", () => {
    const jets = new JetArithmetic(float64, 1, 1);
    const onDuals = compileWithDerivative(circuitOf(network), randomlyRounded(randomStream(1, "rounding")));
    for (const [index, x] of points.entries()) {
      const jet = compileNetwork(network, jets)(jets.variables([x]));
      const expected = truths[index].map((truth) => expect.closeTo(truth.toNumber(), 13));
      expect([jet.value, jet.gradient[0]]).toEqual(expected);
      expect(onDuals([[x, 1]])).toEqual(expected);
    }
  });

  test("is enclosed by balls of few bits", () => {
    for (const [index, x] of points.entries()) {
      const balls = refiningEvaluator(circuitOf(network), 16, 100)([x], (enclosures) => enclosures);
      for (const [entry, { middle, radius }] of balls.entries()) {
        const miss = truths[index][entry].times(2 ** 16).minus(String(middle));
        // A ball may be exact, and the central difference is not.
        expect(miss.abs().toNumber()).toBeLessThanOrEqual(Number(radius) + 1e-40);
      }
    }
  });

  test("is enclosed tightly by Taylor models", () => {
    const models = new TaylorArithmetic(new Monomials(1), 53, 4);
    const side = { centre: Rational.of(1, 8), radius: Rational.of(1, 1024) };
    const [low, high] = models.algebra.rangeOf(compileNetwork(network, models)(models.variables([side])));
    const atEnds = [-1, 1].map((sign) => u(new Exact(1 / 8 + sign / 1024)).toNumber());
    expect(low).toBeLessThanOrEqual(Math.min(...atEnds));
    expect(high).toBeGreaterThanOrEqual(Math.max(...atEnds));
    expect(high - low).toBeLessThan(1.1 * Math.abs(atEnds[1] - atEnds[0]));
  });

  test("bounds its slope", () => {
    for (const z of [-2, -0.25, 0.25, 2.5]) {
      expect(centralDifference(s, new Exact(z)).abs().toNumber()).toBeLessThanOrEqual(
        activationTable[name].slopeBound(z),
      );
    }
  });

  test("has its precision judged", () => {
    expect(precisionNeeded(network, [[0, 1]]).float64Suffices).toBe(true);
    const cancelling = chainOf([[[1], [1]], [0.5, "0.50000000000000000001"], name], [[[-1e20, 1e20]], [0], "linear"]);
    expect(precisionNeeded(cancelling, [[0, 1]]).float64Suffices).toBe(false);
  });
});

test("Taylor models certify a new row", () => {
  const certificate = certify(chainOf([[[1]], [0], "silu"]), { target: "x/2", box: [[0, 1]] });
  // The error x tanh(x/2)/2 and its slope both increase on [0, 1], and the slope is the larger.
  const truth = centralDifference(definitions.silu, new Exact(1)).minus(0.5).toNumber();
  expect(Number(certificate.error.lower)).toBeLessThanOrEqual(truth);
  expect(Number(certificate.error.upper)).toBeGreaterThanOrEqual(truth);
  expect(Number(certificate.error.upper)).toBeLessThan(1.06 * truth);
});

test.each([wasmBackend, referenceBackend])(
  "the backend $name refuses a row that it has no kernel for",
  async (backend) => {
    const architecture = { dimension: 1, subnetworks: 1, hidden: [{ width: 2, activation: "silu" }] };
    await expect(backend.create(architecture, { order: 1 })).rejects.toThrow(
      `the ${backend.name} backend cannot run the activation silu`,
    );
  },
);

// The quick search for points near a kink looks at relu alone.
test("no activation but relu has a slope that jumps", () => {
  expect(Object.keys(activationTable).filter((name) => slopeJumps(name).length > 0)).toEqual(["relu"]);
});
