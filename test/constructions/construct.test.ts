import { expect, test } from "vitest";
import { toDouble } from "../../src/arithmetic/exact/double.js";
import { Rational } from "../../src/arithmetic/exact/rational.js";
import { certify } from "../../src/certify/network-error/certify.js";
import { gateError } from "../../src/constructions/gate-certificate.js";
import { monomialsWithin } from "../../src/constructions/lemmas.js";
import { roundNetwork } from "../../src/constructions/rounding.js";
import { construct, evaluateInFloat64, evaluateNetwork, InputError, plotTable, table } from "../../src/index.js";

const weightsOf = ({ subnetworks }) =>
  subnetworks.flatMap(({ layers }) => layers.flatMap(({ weights, biases }) => [...weights.flat(), ...biases]));

/** The largest error of the value or a partial derivative, at points where `exact` gives them. */
function errorAt(network, points, exact) {
  const { points: found } = evaluateNetwork({ network, points, digits: 17 });
  const errors = found.flatMap(({ value, gradient }, index) =>
    [value, ...gradient].map((got, part) => Math.abs(Number(got) - exact(...points[index])[part])),
  );
  return Math.max(...errors);
}

test("weights are doubles where float64 is enough, and decimals where it is not", () => {
  const [coarse, fine] = ["1e-3", "1e-12"].map((eps) => construct("product", { eps }));
  expect(coarse.float64).toEqual({ enough: true });
  expect(weightsOf(coarse.network).every((weight) => typeof weight === "number")).toBe(true);
  expect(fine.float64.enough).toBe(false);
  expect(weightsOf(fine.network).every((weight) => weight === 0 || typeof weight === "string")).toBe(true);
});

test("the bump times a monomial is Definition 3's, with an odd degree in two dimensions", () => {
  const { network, error, sizes } = construct("bump-monomial", {
    grid: 2,
    steepness: 1,
    cell: "1,2",
    alpha: [0, 1],
    eps: "1e-3",
    variant: "paper",
  });
  const psi = (y) => (Math.tanh(y + 1.5) - Math.tanh(y - 1.5)) / 2;
  const slope = (y) => 3 * (Math.cosh(y + 1.5) ** -2 - Math.cosh(y - 1.5) ** -2);
  const exact = (x, y) => {
    const [u, v] = [6 * x - 3, 6 * y - 6];
    return [psi(u) * psi(v) * y, slope(u) * psi(v) * y, psi(u) * (slope(v) * y + psi(v))];
  };
  expect(sizes).toMatchObject({ width: 8, depth: 4 });
  expect(
    errorAt(
      network,
      [
        [0.3, 0.9],
        [0.75, 1],
        [0.5, 0.7],
      ],
      exact,
    ),
  ).toBeLessThanOrEqual(Number(error.upper));
});

test("the sharp bumps sum to 1 at the faces, where the paper's fall short", () => {
  const sumAtZero = (variant) => {
    const { network } = construct("partition", { grid: 3, steepness: 1, eps: "1e-9", variant });
    return Number(evaluateNetwork({ network, points: [[0]], digits: 15 }).points[0].value);
  };
  expect(sumAtZero("sharp")).toBeCloseTo(1, 13);
  expect(sumAtZero("paper")).toBeCloseTo((Math.tanh(1.5) + Math.tanh(10.5)) / 2, 13);
});

test.each(["paper", "sharp"])("a certificate in parts agrees with that of the whole %s network", (variant) => {
  const { network, target, box, error, float64 } = construct("approximant", {
    target: "sin(x+1)",
    smoothness: 3,
    eps: variant === "paper" ? "1e-2" : "1e-4",
    variant,
  });
  // Only a network of doubles is certified whole.
  expect(float64.enough).toBe(false);
  const whole = certify(network, { target, box, ratio: 1.02 }).error;
  expect(Number(error.lower)).toBeLessThanOrEqual(Number(whole.upper));
  expect(Number(whole.lower)).toBeLessThanOrEqual(Number(error.upper));
  expect(Number(error.upper) / Number(error.lower)).toBeLessThan(1.15);
});

test.each([0, 1, 2])(
  "the gates' part bounds the error of the sub-network at node %i, rounded however roughly",
  (node) => {
    const partition = { grid: 2, steepness: Rational.of(2), exact: true };
    const { build, digits } = monomialsWithin(
      { variant: "sharp", centre: Rational.ONE },
      { partition, dimension: 1, degree: 2 },
      Rational.of(1, 10),
    );
    const monomial = build([node], [1]);
    const edges = ["1", "tanh(12*x - 3)", "tanh(12*x - 9)", "(-1)"];
    for (const format of ["float64", 9]) {
      const network = roundNetwork([{ coefficient: Rational.of(-3), chain: monomial.chain }], format);
      const whole = certify(network, { target: `-3*x*(${edges[node]} - ${edges[node + 1]})/2`, box: [[0, 1]] }).error;
      const parts = toDouble(gateError(network, [monomial], partition, { tolerance: Rational.of(1, 1e9), digits }));
      expect(parts / Number(whole.upper)).toSatisfy((ratio) => ratio > 1 && ratio < 100);
    }
  },
);

test("an approximant in two dimensions is within its certificate, on a grid far coarser than the a-priori one", () => {
  const { met, network, error, choices, box } = construct("approximant", { target: "sin(x + 2*y)", eps: 0.3 });
  const points = [0, 0.2, 0.5, 0.85, 1].flatMap((x) => [0, 0.15, 0.5, 0.8].map((y) => [x, y]));
  const sampled = errorAt(network, points, (x, y) => [
    Math.sin(x + 2 * y),
    Math.cos(x + 2 * y),
    2 * Math.cos(x + 2 * y),
  ]);
  expect({ met, dimension: box.length }).toEqual({ met: true, dimension: 2 });
  expect(sampled / Number(error.upper)).toSatisfy((share) => share > 0.3 && share <= 1);
  expect(3 * choices.grid).toBeLessThan(Number(choices.aPrioriGrid.value));
});

test("an approximant goes below what float64 resolves", () => {
  const { met, error } = construct("approximant", { target: "exp(x)", smoothness: 8, eps: "1e-13" });
  expect(met).toBe(true);
  expect(Number(error.upper)).toSatisfy((upper) => upper <= 1e-13 && upper > 1e-14);
});

test.each([
  ["cube", { eps: 0.1 }, /construction "cube" is unknown/],
  ["square", {}, /eps is required/],
  ["square", { eps: 0 }, /eps must lie between/],
  ["square", { eps: 0.1, grid: 4 }, /grid does not apply to square/],
  ["square", { eps: 0.1, rnage: 4 }, /Did you mean range/],
  ["square", { eps: 0.1, x0: 1 }, /x0 needs variant: paper/],
  ["square", { eps: 0.1, x0: 0, variant: "paper" }, /x0 must lie between 0.01 and 10 in size/],
  ["product", { eps: 0.1, dim: 3, range: 2 }, /range applies to a product of two/],
  ["bump", { eps: 0.1, grid: 4, cell: "5" }, /cell must be a whole number from 0 to 4/],
  ["bump-monomial", { eps: 0.1, grid: 4, cell: "1,1", alpha: "1" }, /alpha must have one entry for each of the 2 axes/],
  ["approximant", { eps: 0.1, target: "abs(x - 1/2)" }, /abs may put a kink/],
  ["approximant", { eps: 0.1, target: "x^2.5" }, /fails at order 3/],
  ["approximant", { eps: 0.1, target: "1/(x - 1/3)" }, /near x = 0.333/],
  ["approximant", { eps: 1e-9, target: "sin(x*y*z)" }, /the limit in dimension 3 is/],
])("%s refuses %j", (kind, options, cause) => {
  expect(() => construct(kind, options)).toThrow(cause);
  expect(() => construct(kind, options)).toThrow(InputError);
});

test("the table shows weights of order eps^-2 for the paper and eps^-1 for sharp", async () => {
  const result = await table("construct/square", { eps: "1e-3,1e-9" });
  const growth = (key) => Number(result.rows[1][key].log10) - Number(result.rows[0][key].log10);
  expect(["paper_weight", "sharp_weight", "paper_error", "sharp_error"].map((key) => Math.round(growth(key)))).toEqual([
    12, 6, -6, -6,
  ]);
  expect(result.rows.map((row) => row.sharp_float64)).toEqual(["yes", "no"]);
  expect(await plotTable(result)).not.toMatch(/NaN|undefined/);
});

test("a network for which float64 is called enough is evaluated in float64, to the digits shown", async () => {
  const { network, float64 } = construct("product", { dim: 3, eps: "3e-4" });
  expect(float64.enough).toBe(true);
  const points = [
    [0, 0, 0],
    [0.3, 0.9, 0.5],
    [1, 1, 1],
  ];
  const rough = await evaluateInFloat64({ network, points });
  expect(rough.float64Error).toBeGreaterThan(1e-6);
  const exact = evaluateNetwork({ network, points }).points[1];
  expect(Math.abs(rough.points[1].value - exact.value)).toBeLessThan(20 * rough.float64Error);
});
