import { describe, expect, test } from "vitest";
import { float64 } from "../../../src/arithmetic/float64.js";
import { defineBound, step, use } from "../../../src/bounds/engine/definition.js";
import { describeDefinition } from "../../../src/bounds/engine/describe.js";
import { boundQuantities, boundValues, computeBound } from "../../../src/bounds/engine/evaluate.js";
import { cite } from "../../../src/core/citation.js";

// Every expected value here is elementary, and worked out beside it.
const base = { title: "A test", source: cite("drm", "Lemma 7") };
const power = defineBound({
  ...base,
  id: "power",
  inputs: {
    x: { meaning: "base", above: "0" },
    k: { meaning: "exponent", integer: true, atLeast: "1", atMost: "9", default: "2" },
    C: { meaning: "constant", default: "1", unknownConstant: true },
  },
  assumes: [{ condition: "x <= 10*k", reason: "for the test" }],
  steps: [step("y", "x^k", "the power")],
  formula: "C*y",
});
const twice = defineBound({
  ...base,
  id: "twice",
  standing: "derived",
  inputs: { x: { meaning: "start" } },
  steps: [use(power, { square: "y" }), use(power, { cube: "bound" }, { x: "x + 1", k: "3" })],
  outputs: ["square", "cube"],
});

describe("one definition", () => {
  test("gives the value, the origin of each input and the derivation", () => {
    const result = computeBound(power, { x: "1/3" }, { explain: true });
    expect(result.outputs.bound).toMatchObject({ value: "0.111111111111", exact: "1/9" });
    expect(result.inputs.map(({ origin }) => origin)).toEqual(["given", "default", "assumed"]);
    expect(result.derivation?.map(({ equation }) => equation.text)).toEqual(["y = x^k", "bound = C * y"]);
    expect(describeDefinition(power).equations[0].equation.latex).toBe("y = x^{k}");
    expect(boundValues(power, float64, { x: 3, k: 3 })).toEqual({ bound: 27 });
  });

  test.each([
    [{}, /needs a value for x \(base\)/],
    [{ x: 1, z: 1 }, /input "z" is unknown/],
    [{ x: 0 }, /x must be positive, got 0/],
    [{ x: 1, k: 1.5 }, /k must be a whole number from 1 to 9, got 1.5/],
    [{ x: 21 }, /assumes x <= 10\*k \(for the test\), got 21 against 20/],
  ])("refuses %o", (given, cause) => {
    expect(() => computeBound(power, given)).toThrow(cause);
  });

  test("can report a failed assumption instead", () => {
    const { outputs, assumptions } = computeBound(power, { x: 21 }, { lenient: true });
    expect([outputs.bound.value, assumptions[0].holds]).toEqual(["441", false]);
  });

  test("does not take a remembered value for a new input", () => {
    const values = [2, 3, 2].map((k) => boundQuantities(power, { x: 5, k }).bound.value);
    expect(values).toEqual(["25", "125", "25"]);
  });

  test("is a fault of ours if it is circular", () => {
    const circle = defineBound({ ...base, id: "circle", inputs: {}, steps: [step("a", "a + 1", "")], formula: "a" });
    expect(() => computeBound(circle, {})).toThrow(/defines a in terms of itself/);
  });
});

describe("a bound that uses another", () => {
  test("passes inputs by name or by formula", () => {
    const { outputs, derivation } = computeBound(twice, { x: 4 }, { explain: true });
    expect([outputs.square.value, outputs.cube.value]).toEqual(["16", "125"]);
    expect(derivation?.filter(({ name }) => name === "y").map(({ within }) => within?.at)).toEqual([
      "",
      "x = x + 1, k = 3",
    ]);
  });

  test("takes the weakest standing that its outputs rest on", () => {
    expect(computeBound(twice, { x: 4 }).standing).toBe("unknown-constant");
    expect(computeBound(twice, { x: 4 }, { outputs: ["square"] }).standing).toBe("derived");
  });

  test("inherits its ranges and assumptions", () => {
    expect(() => computeBound(twice, { x: -1 })).toThrow(/x of power must be positive/);
    expect(() => computeBound(twice, { x: 25 })).toThrow(/power assumes/);
  });
});

test("a recurrence reads the old values", () => {
  const variables = [
    { name: "j", meaning: "", start: "1", next: "j + 1" },
    { name: "sum", meaning: "", start: "0", next: "sum + j" },
  ];
  const steps = [{ kind: "recurrence", times: "n", variables }];
  const gauss = defineBound({ ...base, id: "gauss", inputs: { n: { meaning: "" } }, steps, outputs: ["sum"] });
  expect([0, 100].map((n) => boundQuantities(gauss, { n }).sum.value)).toEqual(["0", "5050"]);
  expect(() => boundQuantities(gauss, { n: 1e9 })).toThrow(/can run 0 to 100000 times/);
});

describe("a search", () => {
  const least = (falling) => {
    const steps = [{ kind: "search", name: "N", meaning: "", falling, target: "a", decreasingFrom: 21 }];
    return defineBound({ ...base, id: "least", inputs: { a: { meaning: "" } }, steps, outputs: ["N"] });
  };

  test("finds an early dip, and the tail when the dip is too shallow", () => {
    const dip = least("min(0.1 + abs(N - 7), 100/N)");
    expect(["0.1", "0.09"].map((a) => boundQuantities(dip, { a }).N.value)).toEqual(["7", "1112"]);
    expect(boundValues(dip, float64, { a: 0.09 }).N).toBe(1112);
  });

  test("settles an exact tie", () => {
    expect(boundQuantities(least("3.65/N"), { a: "0.05" }).N.value).toBe("73");
  });

  test("gives every digit of an answer far past float64", () => {
    // 1/N <= 3e-400 from N = 33...34 on.
    const { N } = boundQuantities(least("1/N"), { a: "3e-400" }, { digits: 420 });
    expect(N.value).toBe(`${"3".repeat(399)}4`);
    expect(boundQuantities(least("1/N"), { a: "3e-40000" }).N.value).toBe("3.33333333333e+39999");
  });
});
