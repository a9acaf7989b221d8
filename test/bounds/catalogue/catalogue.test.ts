import { expect, test } from "vitest";
import { describeBound, evaluateBound, InputError, listBounds } from "../../../src/index.js";

const { bounds } = listBounds();
const ids = bounds.map(({ id }) => id);

test("every statement of DRM Revisited that holds a constant or a rate is listed, once", () => {
  const numbered = (kind, numbers) => numbers.map((number) => `drm/${kind}-${number}`);
  const expected = [
    ...numbered("proposition", [1, 2, 3, 4]),
    ...numbered("theorem", [1, 2, 3, 4, 5, 6, 7]),
    ...numbered("lemma", [1, 2, 4, 5, 6, 7, 8, 9, 13, 14, 16, 17, 18, 19, 20, 21, 23, 24, 25, 26]),
    ...["drm/remark-6", "drm/equation-2", "drm/constants", "drm/appendix-d"],
  ];
  expect(expected.filter((id) => !ids.includes(id))).toEqual([]);
  expect(new Set(ids).size).toBe(ids.length);
});

test.each(ids)("the example of %s evaluates, with a derivation that reaches its outputs", (id) => {
  const { outputs, derivation, inputs, legend } = evaluateBound(id, describeBound(id).example, { explain: true });
  expect(legend.map(({ name }) => name)).toEqual(Object.keys(outputs));
  for (const { name, meaning } of legend) {
    expect([...inputs, ...derivation]).toContainEqual(expect.objectContaining({ name, meaning, value: outputs[name] }));
  }
});

test("repairs and printed forms are linked both ways, with a reason", () => {
  for (const { id, repairs, repairedBy } of bounds) {
    if (id.includes("/repaired")) expect(repairs, id).toBeDefined();
    if (repairs) expect(describeBound(repairs).repairedForms).toContain(id);
    if (repairedBy) expect(describeBound(repairedBy).repairs).toBe(id);
    if (repairs || repairedBy) expect(describeBound(id).fault).toMatch(/\.$/);
  }
});

test("a constant is assumed only where it includes an extension constant, or is C' or C''", () => {
  const unknown = listBounds("drm").bounds.filter(({ standing }) => standing === "unknown-constant");
  expect(unknown.map(({ id }) => id.slice(4)).sort()).toEqual([
    "proposition-4",
    "theorem-1",
    "theorem-1/exponents",
    "theorem-3",
    "theorem-6",
    "theorem-7",
    "theorem-7/repaired",
  ]);
});

test("a printed shape with one of our constants is not called printed", () => {
  const standing = (id) => describeBound(`drm/${id}`).standing;
  for (const id of ["lemma-5", "lemma-17", "lemma-21", "proposition-3", "theorem-4", "theorem-5"]) {
    expect(standing(id), id).toBe("derived");
  }
  for (const id of ["lemma-7", "lemma-9", "lemma-13", "lemma-25", "remark-6"]) expect(standing(id), id).toBe("printed");
});

test("inputs say where their values came from", () => {
  const { inputs } = evaluateBound("drm/theorem-3", { d: 2, n: 3, eps: "0.1", C1: 2 });
  const origins = Object.fromEntries(inputs.map(({ name, origin }) => [name, origin]));
  expect(origins).toMatchObject({ d: "given", mu: "default", C1: "given", C2: "assumed" });
});

test("the paper's other numbers for a result lead to it", () => {
  expect(describeBound("drm/theorem-8").id).toBe("drm/theorem-5");
  expect(describeBound("DRM/C8").id).toBe("drm/constants");
});

test("a prefix lists what lies below it, not what merely begins like it", () => {
  expect(listBounds("drm/lemma-2").bounds.map(({ id }) => id)).toEqual([
    "drm/lemma-2",
    "drm/lemma-2/sharp",
    "drm/lemma-2/sharp/identity",
  ]);
});

test.each([
  ["constructor", {}],
  ["drm/lemma-16", null],
  ["drm/lemma-16", { d: 1, B: 1, eps: Number.NaN }],
  ["drm/lemma-16", { d: 1, B: 1, eps: 1, toString: 1 }],
])("the library refuses %s at %o", (id, inputs) => {
  expect(() => evaluateBound(id, inputs)).toThrow(InputError);
});

test("p may be inf", () => {
  // Mbar = eps^(-d (1 + 1/p)/nu), with nu = 1.
  const at = (exponent) => evaluateBound("drm/theorem-7", { d: 2, n: 3, mu: 1, eps: "0.1", ...exponent });
  expect([{}, { p: 1 }, { p: "inf" }].map((p) => at(p).outputs.Mbar.value)).toEqual(["1000", "10000", "100"]);
  expect(at({ p: Number.POSITIVE_INFINITY }).inputs.map(({ name }) => name)).not.toContain("p");
  expect(() => at({ p: 2, invp: 0 })).toThrow(/both/);
});
