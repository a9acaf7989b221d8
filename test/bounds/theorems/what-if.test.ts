import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { planDocument } from "../../../src/app/views/plan.js";
import { explorePlan } from "../../../src/bounds/plans/explore.js";
import { plan } from "../../../src/bounds/plans/plan.js";
import { exploreBound } from "../../../src/bounds/theorems/explore-bound.js";
import { defineTheorem, readTheorem } from "../../../src/bounds/theorems/file/read.js";
import { planTheorem } from "../../../src/bounds/theorems/plan-theorem.js";

const setting = { dim: 2, smoothness: 3, eps: 0.01 };

describe("a replaced step", () => {
  const { sharp } = plan({ ...setting, mode: "sharp" }).plans;
  const result = explorePlan({ ...setting, set: "Q=1" });

  test("changes the sizes that rest on it, and the standing", () => {
    const changed = result.plans.sharp;
    expect(Number(changed.m.log10)).toBeCloseTo(Number(sharp.mbar.log10) + Number(sharp.R.log10), 9);
    expect([changed.Ns, changed.before.m]).toEqual([sharp.Ns, sharp.m]);
    expect(changed).toMatchObject({
      standing: "supplied",
      changes: [{ name: "Q", lemma: "Proposition 3", after: "1" }],
    });
    expect(result.omitted.printed).toBe("it has no step Q");
  });

  test("is not called the paper's, or sufficient", () => {
    const changed = explorePlan({ ...setting, mode: "printed", set: "m=5" });
    expect(changed.plans.printed.summary).toBe("your change to mode printed, which is not checked");
    expect(JSON.stringify(planDocument(changed))).not.toMatch(/are sufficient/);
    expect(JSON.stringify(planDocument(explorePlan({ ...setting, rates: true })))).toMatch(/are sufficient/);
  });

  test("leaves later plans as they were", () => {
    expect(plan({ ...setting, mode: "sharp" }).plans.sharp).toEqual(sharp);
  });

  test("is the same in a file that extends the entry", () => {
    const theorem = readTheorem(readFileSync("examples/theorems/known-start.yaml", "utf8"));
    const { sizes, before } = planTheorem(theorem, { d: 2, n: 3 }, { eps: 0.01 });
    expect([sizes.T, before.T]).toEqual([result.plans.sharp.T, sharp.T]);
  });

  test("is no longer shown as the paper's", () => {
    const changed = exploreBound("drm/lemma-7", { d: 1, W: 1, L: 4, B: 1 }, { set: { bound: "size + 1" } });
    expect(changed).toMatchObject({ id: "drm/lemma-7 (changed)", standing: "supplied", source: { paper: "user" } });
    expect([changed.before.bound.value, changed.outputs.bound.value]).toEqual(["4", "3"]);
  });

  test.each([
    ["Qq=1", /the step "Qq" is unknown.*Did you mean Q\?/],
    ["Q=mbr", /set Q: the name "mbr" is unknown/],
    ["Q=m", /in terms of itself: m -> Q -> m/],
    ["F=2", /F \(.*\) is an input/],
    ["Q", /must be NAME=FORMULA/],
    ["Q=1; Q=2", /sets Q twice/],
  ])("%s is refused", (set, message) => {
    expect(() => explorePlan({ ...setting, mode: "sharp", set })).toThrow(message);
  });
});

test.each(["repaired", "sharp"])("every step of the %s chain names the statement that it stands for", (mode) => {
  const { derivation } = plan({ ...setting, mode, explain: true }).plans[mode];
  expect(derivation.filter(({ lemma }) => !lemma).map(({ name }) => name)).toEqual(["h1Error", "years"]);
});

test("the sensitivity splits a logarithm among the factors of each step", () => {
  const steps = { inner: "b^k/10", size: "a^2*inner" };
  const theorem = defineTheorem({ inputs: { a: {}, b: {}, k: {} }, steps, outputs: ["size"] });
  const { size } = exploreBound(theorem, { a: 1e3, b: 100, k: 5 }, { sensitivity: true }).sensitivity;
  expect(size).toMatchObject({
    decades: 15,
    factors: [
      { name: "inner", power: 1, decades: 9, factors: [{ name: "b", power: 5, decades: 10 }] },
      { name: "a", power: 2, decades: 6 },
    ],
  });
});

test("what an entry says of itself is not said of a user's change", () => {
  const { bound } = defineTheorem({ extends: "runnable/theorem", steps: { m: 1 } });
  expect(bound.title).toMatch(/\(changed\)$/);
  expect(bound.notes.find((note) => note.includes("our theorem"))).toMatch(/^Of the original: /);
});
