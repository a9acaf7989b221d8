import { describe, expect, test, vi } from "vitest";
import { formulaFunction } from "../../../src/certify/h1/functions/formula-function.js";
import { networkFunction } from "../../../src/certify/h1/functions/network-function.js";
import { distanceBetween, normsOf } from "../../../src/certify/h1/models/distance.js";
import { tailBound } from "../../../src/certify/h1/models/interpolation-error.js";
import { Modeller, modelOf } from "../../../src/certify/h1/models/model.js";
import { Axis } from "../../../src/certify/h1/polynomials/axis.js";
import { innerProduct } from "../../../src/certify/h1/polynomials/inner-product.js";
import { PiecewisePolynomial } from "../../../src/certify/h1/polynomials/piecewise-polynomial.js";
import { EnclosedTensor } from "../../../src/certify/h1/polynomials/tensor.js";
import { parseSpatialFormula } from "../../../src/formula/parse.js";
import expected from "../../fixtures/polynomial-models/expected.json";

const unitBox = (dimension) => Array.from({ length: dimension }, () => [0, 1] as const);
const functionOf = (text, dimension) => formulaFunction(parseSpatialFormula(text, { dimension }), dimension);
const modelOn = (box, text, options) => modelOf(functionOf(text, box.length), box, options);

function expectAround([low, high], value, width) {
  expect(low).toBeLessThanOrEqual(value);
  expect(high).toBeGreaterThanOrEqual(value);
  expect(high - low).toBeLessThan(width);
}

test("the tail for M = 1, rho = 2 and n = 20 is 2^-15", () => {
  expectAround([2 ** -15, tailBound(1, 2, 20)], 2 ** -15, 1e-12);
});

test.each(expected.norms)("the norms of $formula are mpmath's", ({ formula, box, l2, h1 }) => {
  const model = modelOn(box, formula, { norm: "h1", tolerance: 1e-6 });
  expect(model.reason).toBeUndefined();
  expectAround(normsOf(model).l2, l2, 1e-6);
  expectAround(normsOf(model).h1, h1, 3e-6);
});

describe("networks of one neuron", () => {
  const neuronModel = (activation, weights, bias, effort) => {
    const network = { dimension: 2, neurons: [{ activation, sources: [0, 1], weights, bias }] };
    return modelOf(networkFunction(network), unitBox(2), { norm: "h1", ...effort });
  };

  test("tanh(x + 2y - 1) has mpmath's norm", () => {
    const { h1 } = expected.norms.find(({ formula }) => formula === "tanh(x+2*y-1)");
    expectAround(normsOf(neuronModel("tanh", [1, 2], -1, { tolerance: 1e-7 })).h1, h1, 1e-6);
  });

  test("relu(x - y) has a wide but true enclosure", () => {
    const model = neuronModel("relu", [1, -1], 0, { tolerance: 1e-3, mostCells: 256 });
    expectAround(normsOf(model).h1, Math.sqrt(13 / 12), 0.7);
  });
});

test("a function of no inputs is modelled by its value", () => {
  const model = modelOf(formulaFunction(parseSpatialFormula("exp(1)", { dimension: 1 }), 0), [], {
    norm: "h1",
    tolerance: 1e-12,
  });
  expect(model.error).toBeLessThan(1e-12);
  expectAround(normsOf(model).h1, Math.E, 1e-6);
});

describe("spikes, whose norms are Gaussian integrals", () => {
  test("of width 1e-6 on an interval", () => {
    const model = modelOn(unitBox(1), "exp(-1e12*(x-0.3)^2)", { norm: "l2", tolerance: 1e-9 });
    expectAround(normsOf(model).l2, 1e-3 * (Math.PI / 2) ** 0.25, 3e-9);
  });

  test("of width 1e-4 on a square", () => {
    const model = modelOn(unitBox(2), "exp(-1e8*((x-0.3)^2+(y-0.4)^2))", { norm: "h1", tolerance: 1e-5 });
    expectAround(normsOf(model).l2, 1e-4 * Math.sqrt(Math.PI / 2), 1e-9);
    expectAround(normsOf(model).h1, Math.sqrt(Math.PI * (1 + 0.5e-8)), 3e-5);
  });
});

describe("rough functions", () => {
  test("a straight jump costs few cells", () => {
    const model = modelOn(unitBox(2), "step(x-0.3)*y", { norm: "l2", tolerance: 1e-7 });
    expectAround(normsOf(model).l2, Math.sqrt(0.7 / 3), 3e-7);
    expect(model.polynomial.axes.map((axis) => axis.cellCount < 10)).toEqual([true, true]);
  });

  test("a load that jumps on a circle gains from its means", () => {
    const options = { norm: "l2", tolerance: 0.02, mostCells: 256 };
    const disc = "step(0.1-(x-0.5)^2-(y-0.5)^2)";
    const load = modelOn(unitBox(2), disc, { ...options, isLoad: true });
    expect(load.error + load.oscillation).toBeLessThan(modelOn(unitBox(2), disc, options).error / 5);
    expectAround(normsOf(load).l2, Math.sqrt(0.1 * Math.PI), 0.5);
  });

  test("the H^1 enclosure of a slanted kink narrows with more cells", () => {
    const [coarse, fine] = [64, 1024].map((mostCells) =>
      modelOn(unitBox(2), "abs(x-y)", { norm: "h1", tolerance: 1e-3, mostCells }),
    );
    expectAround(normsOf(fine).h1, Math.sqrt(13 / 6), 0.6);
    expect(fine.error).toBeLessThan(0.6 * coarse.error);
    expect(fine.reason).toMatch("not smooth near");
  });

  test.each([
    ["1/(x-0.3)", "l2", "no bound was found on its values near (0.3)"],
    ["step(x-0.3)", "h1", "no bound was found on its slopes near (0.3)"],
    ["step(x-0.5)", "h1", "no bound was found on its slopes near (0.5)"],
  ])("%s has no model in %s", (text, norm, reason) => {
    expect(modelOn(unitBox(1), text, { norm, tolerance: 1e-3 })).toMatchObject({ error: Infinity, reason });
  });
});

test("a pole in an excluded box does no harm", () => {
  const model = modelOn(
    [
      [-1, 1],
      [0, 1],
    ],
    "1/x",
    {
      norm: "h1",
      tolerance: 1e-7,
      excluded: [
        [
          [-0.25, 0.25],
          [0, 1],
        ],
      ],
    },
  );
  expectAround(normsOf(model).l2, Math.sqrt(6), 1e-6);
  expectAround(normsOf(model).h1, Math.sqrt(48), 1e-6);
});

test("models on different meshes have the distance of their functions", () => {
  const options = { norm: "h1", tolerance: 1e-9 };
  const first = modelOn(unitBox(2), "exp(x*y)+1e-5*sin(pi*x)", { ...options, breaks: [[0.3], []] });
  const second = modelOn(unitBox(2), "exp(x*y)", { ...options, breaks: [[0.7], [0.1]] });
  const { l2, h1 } = distanceBetween(first, second);
  expectAround(l2, 1e-5 * Math.sqrt(0.5), 1e-10);
  expectAround(h1, 1e-5 * Math.sqrt((1 + Math.PI ** 2) / 2), 5e-9);
});

test("a common refinement that is taken in pieces gives the same distance", () => {
  const evenly = (count) => Array.from({ length: count }, (_, index) => index / count);
  const options = { norm: "h1", tolerance: 1e-7 };
  const first = modelOn(unitBox(2), "x^3*y^3+x*y", { ...options, breaks: [evenly(191), evenly(3)] });
  const second = modelOn(unitBox(2), "x^3*y^3", { ...options, breaks: [evenly(3), evenly(191)] });
  const { l2, h1 } = distanceBetween(first, second);
  expectAround(l2, 1 / 3, 1e-6);
  expectAround(h1, Math.sqrt(7) / 3, 1e-6);
});

describe("a fine mesh against a single cell of high degree", () => {
  const breaks = Array.from({ length: 40 }, (_, index) => index / 40);
  const onMesh = (constant = 2) =>
    modelOn(unitBox(2), `x*y^2 + ${constant}`, { norm: "h1", tolerance: 1e-6, breaks: [breaks, breaks] });
  /** constant + size P_24(2x - 1) P_24(2y - 1). The second term is orthogonal to x y^2, and so are their slopes. */
  function single(size, constant = 2) {
    const coefficients = new Float64Array(25 * 25).with(0, constant).with(-1, size);
    const axes = unitBox(2).map((side) => new Axis(side, [25]));
    return new PiecewisePolynomial(axes, new EnclosedTensor([25, 25], coefficients));
  }

  test("has the inner products of the closed forms", () => {
    const { polynomial } = onMesh();
    expectAround(innerProduct(polynomial, single(3)).enclosureAt(0), 13 / 3, 1e-10);
    expectAround(innerProduct(single(3), single(3)).enclosureAt(0), 4 + 9 / 49 ** 2, 1e-10);
    // The square of the slope of P_k(2x - 1) has the integral 2 k (k + 1).
    expectAround(innerProduct(single(3), single(3), 0).enclosureAt(0), (9 * 1200) / 49, 1e-9);
    expectAround(innerProduct(polynomial, polynomial, 1).enclosureAt(0), 4 / 9, 1e-8);
  });

  test("has the distance of the closed form", () => {
    const { l2, h1 } = distanceBetween({ ...onMesh(), errors: { l2: 1e-6, h1: 1e-4 } }, single(3));
    const squared = 1 / 15 + 9 / 49 ** 2;
    expectAround(l2, Math.sqrt(squared), 3e-6);
    expectAround(h1, Math.sqrt(squared + 1 / 5 + 4 / 9 + (2 * 9 * 1200) / 49), 3e-4);
  });

  test("allows for what the inner products lose by cancelling", () => {
    // The large error in H^1 lets a wide result pass, and that in L2 is too small to cover for it.
    const { l2 } = distanceBetween({ ...onMesh(1e4), errors: { l2: 1e-6, h1: 1e3 } }, single(0, 1e4));
    expectAround(l2, Math.sqrt(1 / 15), 1e-2);
  });

  test("leaves out an excluded box", () => {
    const rightHalf = unitBox(2).with(0, [0.5, 1]);
    const { l2 } = distanceBetween({ ...onMesh(), errors: { l2: 1e-6, h1: 1e-4 } }, single(0), [rightHalf]);
    expectAround(l2, Math.sqrt(1 / 120), 3e-6);
  });
});

test("an L2 model says nothing of the H^1 norm", () => {
  expect(normsOf(modelOn(unitBox(1), "x", { norm: "l2", tolerance: 1e-6 })).h1).toEqual([0, Infinity]);
});

describe("limits", () => {
  const wave = "sin(40*pi*x)";

  test("after the deadline no node is evaluated, and the answer is still true", () => {
    const f = functionOf(wave, 1);
    const valuesAt = vi.spyOn(f, "valuesAt");
    const model = modelOf(f, unitBox(1), { norm: "h1", tolerance: 1e-6, deadline: 0 });
    expect(valuesAt).not.toHaveBeenCalled();
    expect(model.reason).toBe("the time ran out");
    expectAround(normsOf(model).h1, Math.sqrt((1 + (40 * Math.PI) ** 2) / 2), 200);
  });

  test("the polynomial keeps within its size", () => {
    const model = modelOn(unitBox(1), wave, { norm: "l2", tolerance: 1e-12, mostCoefficients: 100 });
    expect(model.polynomial.axes[0].length).toBeLessThanOrEqual(100);
    expectAround(normsOf(model).l2, Math.SQRT1_2, 2);
  });

  test("refining reaches smaller tolerances, and never gives a worse model", () => {
    const modeller = new Modeller(functionOf(wave, 1), unitBox(1), { norm: "h1" });
    expect(modeller.refine({ tolerance: 1e-2 }).error).toBeLessThanOrEqual(1e-2);
    const { error } = modeller.refine({ tolerance: 1e-7 });
    expect(error).toBeLessThanOrEqual(1e-7);
    expect(modeller.refine({ tolerance: 1e-12, deadline: 0 }).error).toBe(error);
  });
});
