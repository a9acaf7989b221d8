import { expect, test } from "vitest";
import { advise, InputError } from "../../../src/index.js";

const target = { dim: 2, smoothness: 3, order: 1, samples: "1e6" };

test("both terms of each family, worked by hand", () => {
  const value = (text) => ({ value: text });
  expect(advise({ ...target, parameters: 100 })).toMatchObject({
    ...{ choice: "wide", tie: false, standing: "unknown-constant" },
    deep: { approximation: value("1e-8"), sampling: value("0.01"), bestParameters: value("10") },
    wide: { approximation: value("0.0001"), sampling: value("0.0001"), bestParameters: value("100") },
    crossoverSamples: { exact: "10000000000/101" },
    asymptoticCrossoverSamples: value("100000000"),
  });
});

test("the best depth lies between 1 and W", () => {
  const depth = (samples) => advise({ ...target, parameters: 100, samples }).bestDepth.value;
  expect(["10", "1e9", "1e30"].map(depth)).toEqual(["1", "10", "100"]);
});

test.each([
  [{ dim: 2, order: 2, parameters: 100 }, "1e6", "999999.999999999999999999999999999999999999999"],
  // W^a = 8^(2/3) = 4, so M* = 56 * 16/3.
  [{ dim: 3, order: 2, parameters: 8 }, "896/3", "298.66666666666666666666666666666666666666666"],
])("a tie at %o is found exactly", (options, tie, justBelow) => {
  expect(advise({ ...target, ...options, samples: tie })).toMatchObject({ choice: "deep", tie: true });
  expect(advise({ ...target, ...options, samples: justBelow })).toMatchObject({ choice: "wide", tie: false });
});

test("the exact and the asymptotic crossover can disagree", () => {
  expect(advise({ ...target, parameters: 100, samples: 99009901 })).toMatchObject({
    choice: "deep",
    asymptoticChoice: "wide",
  });
});

test("sizes past float64 are compared", () => {
  const at = (samples) => advise({ ...target, parameters: "1e400", samples }).choice;
  expect([at("1e1599"), at("1e1600")]).toEqual(["wide", "deep"]);
});

const network = { ...target, order: 0, layers: [10, 10, 10, 10] };

test("the risk is out of range, then vacuous, then informative", () => {
  const risk = (samples) => advise({ ...network, samples }).risk;
  expect(risk(14019)).toMatchObject({ status: "out-of-range", sampling: null, bound: null });
  expect(risk(14020).status).toBe("vacuous");
  expect(risk(1e10)).toMatchObject({ status: "informative", bound: null, standing: "derived" });
  const { bound } = advise({ ...network, samples: 1e10, approximationError: 0.1, digits: 6 }).risk;
  expect(bound.value).toBe("0.326597");
});

test.each(["10,10,10,10", " 10, 10, 10, 10 ", "[10, 10, 10, 10]", "10 10 10 10", "10;10;10;1e1"])(
  "layers may be %j",
  (layers) => {
    expect(advise({ ...network, layers })).toEqual(advise(network));
  },
);

test("an array that was changed is read again", () => {
  const layers = [10, 10, 10, 10];
  expect(advise({ ...network, layers }).pseudoDimension).toBe(14020);
  layers.splice(0, 4, 20);
  expect(advise({ ...network, layers }).pseudoDimension).toBe(1273);
});

test("a second-order loss on pure ReLU is remarked on", () => {
  const notes = (powers) => advise({ ...network, order: 2, powers }).risk.notes.join();
  expect(notes(undefined)).toMatch(/Laplacian 0/);
  expect(notes("1,1,1,2")).not.toMatch(/Laplacian 0/);
});

test.each([
  [{ smoothness: 1, parameters: 100 }, /smoothness must exceed order = 1 .*n > k/],
  [{ parameters: 1 }, /parameters must be above 1/],
  [{ parameters: 100, samples: 0 }, /samples must be at least 1/],
  [{}, /parameters or layers/],
  [{ layers: "10,,10" }, /layers must be a list of numbers with none missing/],
  [{ layers: [] }, /layers must be a list/],
  [{ layers: "10,0" }, /entry 2 of layers must be a whole number of at least 1, got 0/],
  [{ layers: "10,2.5" }, /entry 2 of layers must be a whole number/],
  [{ layers: "10,x" }, /entry 2 of layers/],
  [{ layers: "10,10", powers: "1,3" }, /entry 2 of powers must be a whole number from 1 to 2/],
  [{ layers: "10,10", powers: "1" }, /powers must have as many entries as layers, which has 2, got 1/],
  [{ layers: Array(1001).fill(2) }, /at most 1000 entries/],
  [{ layers: "1e9,1e9" }, /below 2\^53/],
  [{ layers: "20", parameters: 100 }, /layers give 81 parameters/],
  [{ layers: "20", smoothness: 5, order: 3 }, /order must be a whole number from 0 to 2/],
  [{ layers: "20", classBound: 0.5 }, /classBound must be at least 1/],
  [{ parameters: 100, powers: "1" }, /powers needs layers/],
  [{ parameters: 100, sample: 5 }, /sample/],
])("bad options %# are refused", (options, cause) => {
  expect(() => advise({ ...target, ...options })).toThrow(InputError);
  expect(() => advise({ ...target, ...options })).toThrow(cause);
});
