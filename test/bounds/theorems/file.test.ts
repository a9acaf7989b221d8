import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { describeBound, evaluateBound } from "../../../src/bounds/catalogue/catalogue.js";
import { entries } from "../../../src/bounds/catalogue/registry.js";
import { defineTheorem, readTheorem } from "../../../src/bounds/theorems/file/read.js";
import { writeTheorem } from "../../../src/bounds/theorems/file/write.js";
import { InputError } from "../../../src/core/input-error.js";

const read = (text) => readTheorem(text, "t.yaml");
const values = (text, inputs = {}) => {
  const { outputs } = evaluateBound(read(text), inputs);
  return Object.fromEntries(Object.entries(outputs).map(([name, { value }]) => [name, value]));
};
const finiteClass = readFileSync("examples/theorems/finite-class.yaml", "utf8");

describe("a theorem file", () => {
  test("is evaluated with every digit right, under the user's own source and standing", () => {
    const result = evaluateBound(read(finiteClass), { K: 10, N: 1000 }, { digits: 30 });
    // mpmath: sqrt(log(400)/2000)
    expect(result.outputs.deviation.value).toBe("0.0547332830511197363295565162219");
    expect(result).toMatchObject({ standing: "supplied", source: { paper: "user" } });
  });

  test("takes a value from the catalogue, with that entry's assumptions", () => {
    const text = "inputs: {W: {}}\nsteps:\n  slope: {from: drm/lemma-7, take: bound, at: {d: 2, L: 4, B: 3}}";
    // 2 W^L sqrt(L) B^(L - 1)
    expect(values(text, { W: 5 })).toEqual({ slope: String(2 * 5 ** 4 * 2 * 3 ** 3) });
    expect(() => values(text, { W: 1 })).toThrow(/drm\/lemma-7 assumes d <= 2\*W - 1/);
    expect(() => values(text, { W: 2.5 })).toThrow(/W of drm\/lemma-7 must be a whole number/);
  });

  test("says what it inherits from a faulty or inexact entry", () => {
    const { notes } = describeBound(read("extends: drm/theorem-1"));
    expect(notes.join(" ")).toMatch(/repaired by drm\/theorem-1\/repaired.*up to an unknown constant/);
  });

  test("may turn a step of the entry that it extends into an input, and an input into a step", () => {
    const text = "extends: drm/lemma-7\ninputs: {size: {}}\nsteps: {B: size/2}";
    expect(values(text, { d: 1, W: 1, L: 4, size: 6 })).toEqual({ size: "6", bound: "108", B: "3" });
  });

  test("has recurrences, searches, minima, sums and parts", () => {
    const text = `
parts:
  doubled: {inputs: {x: {}}, steps: {y: 2*x}}
steps:
  k: {start: 1, next: k + 1, times: 5}
  product: {start: 1, next: product*k, alongside: k}
  root: {leastWith: 1/root^2 <= 1/200}
  best: {minimises: (best - 7.2)^2 + 1}
  total: {sum: K, square: K, dimension: 2, last: 2}
  twice: {from: doubled, at: {x: best}}`;
    expect(values(text)).toEqual({ k: "6", product: "120", root: "15", best: "7", total: "30", twice: "14" });
  });

  test("needs no value for an input that only a claim uses", () => {
    const text = "inputs: {x: {}, y: {atLeast: x}, z: {atMost: w}, w: {}}\nsteps: {a: 2*z}\nclaims: {c: x <= y}";
    expect(values(text, { z: 1, w: 2 })).toEqual({ a: "2" });
    expect(() => values(text, { z: 1 })).toThrow(/needs a value for\n {2}w\n/);
  });

  test.each([
    ["steps: {a: 1, b: 1/(a - 1), c: b + 1}", /t.yaml, at b: Division by zero/],
    ["steps: {a: {start: 2, next: log(a), times: 4}}", /t.yaml, at a: /],
  ])("names the step that has no value in %j", (text, message) => {
    expect(() => values(text)).toThrow(message);
  });

  test("may have 500 steps, and no more", () => {
    const chain = (count) => ({
      steps: Object.fromEntries(Array.from({ length: count }, (_, at) => [`s${at}`, at ? `s${at - 1} + ${at}` : "0"])),
    });
    expect(evaluateBound(defineTheorem(chain(500))).outputs.s499.value).toBe(String((499 * 500) / 2));
    expect(() => defineTheorem(chain(501))).toThrow(/steps has 501 entries, past the limit of 500/);
  });

  test("cannot multiply its work by nesting parts", () => {
    const twice = (from) => ({ steps: { a: { from, take: "c" }, b: { from, take: "c" }, c: "a + b" } });
    const parts = Array.from({ length: 20 }, (_, at) => [`p${at}`, at ? twice(`p${at - 1}`) : { steps: { c: 1 } }]);
    expect(() => defineTheorem({ parts: Object.fromEntries(parts) })).toThrow(/more than 5000 steps/);
  });

  test.each([
    ["step: {a: 1}", /t.yaml: the key "step" is unknown.*Did you mean steps\?/],
    ["inputs: {size: {}}\nsteps: {a: 2*sise}", /t.yaml: steps.a: the name "sise" is unknown.*Did you mean size\?/],
    ["inputs: {x: {atleest: 1}}", /t.yaml: inputs.x: the key "atleest" is unknown/],
    ["steps: {a: b + 1, b: 2*c, c: a}", /t.yaml defines a in terms of itself: a -> b -> c -> a/],
    ["inputs: {x: {default: a}}\nsteps: {a: x}", /in terms of itself: a -> x -> a/],
    ["inputs: {x: {above: 1, atMost: 1}}", /inputs.x has an empty range/],
    ["sizes: {n: {integer: true, above: 1, below: 2}}", /sizes.n has an empty range: no whole number/],
    ["inputs: {x: {}}\nsteps: {x: 1}", /defines x twice, in inputs and in steps/],
    ["inputs: {e: {}}", /the name "e" has a meaning of its own/],
    ["inputs: {constructor: {}}", /the name "constructor" has a meaning of its own/],
    ["steps: {a: 1 +}", /t.yaml: steps.a: /],
    ["steps:\n  a:", /steps.a must be a formula/],
    ["assumes: [1 + 1]", /t.yaml: assumption 1: /],
    ["claims: {c: x <= 1}", /t.yaml: claims.c: the name "x" is unknown/],
    ["extends: drm/lemma-77", /t.yaml: extends: the id "drm\/lemma-77" is unknown/],
    ["steps: {a: {from: drm/lemma-7, take: bound}}", /t.yaml: drm\/lemma-7 is given no value for W/],
    ["steps: {a: {from: drm/lemma-7, take: size, at: {w: 1}}}", /steps.a.at: the input "w" is unknown/],
    ["steps: {a: {formula: 1, latex: x}}", /steps.a: the key "latex" is unknown/],
    ["inputs: {x: {list: true}}\nsteps: {a: x + 1}", /x is a list, so only/],
    ["inputs: {x: {}}\nsteps: {a: {length: x}}", /a is the length of something that is no list/],
    ["domain: {box: [[0, 1]]}", /is a problem file/],
    ["", /t.yaml must be a mapping/],
  ])("%j is refused", (text, message) => {
    expect(() => read(text)).toThrow(InputError);
    expect(() => read(text)).toThrow(message);
  });
});

describe("written out as a file", () => {
  test("every entry of the catalogue keeps its values and its assumptions", () => {
    const conditions = ({ assumptions }) => new Set(assumptions.map(({ condition }) => condition.text));
    for (const [id, { example }] of entries) {
      const copy = evaluateBound(read(writeTheorem(id)), example);
      const original = evaluateBound(id, example);
      expect(copy.outputs, id).toEqual(original.outputs);
      expect(conditions(copy), id).toEqual(conditions(original));
      expect(copy.standing).toBe("supplied");
    }
  });

  test.each(readdirSync("examples/theorems"))("%s keeps its sizes, claims and text", (name) => {
    const theorem = read(readFileSync(`examples/theorems/${name}`, "utf8"));
    const copy = read(writeTheorem(theorem));
    expect([copy.sizes, copy.claims]).toEqual([theorem.sizes, theorem.claims]);
    expect(writeTheorem(copy)).toBe(writeTheorem(theorem));
  });
});
