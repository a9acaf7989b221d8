import { describe, expect, test } from "vitest";
import { audit, checks, defineClaim, describeBound } from "../../src/index.js";

const range = [1, 2];
const { example } = describeBound("drm/lemma-7");

describe.each([
  ["a search", (sides) => checks.search({ scope: "one case", generate: () => ({}), sides })],
  ["an exhaustive check", (sides) => checks.exhaustive({ scope: "one case", cases: () => [{}], sides })],
])("in %s", (_, checkOf) => {
  function run(left) {
    const check = checkOf((_input, at) => ({ left: left(at), right: 3 }));
    return audit({ runs: 2, claims: [defineClaim({ id: "my/claim", statement: "A test.", check })] });
  }

  test.each(
    Object.entries({
      formula: (at) => at.formula("x + 1", { x: range }),
      bound: (at) => at.bound("drm/lemma-7", { ...example, L: range }),
      of: (at) => at.of(range),
      sum: (at) => at.sum([1, range]),
      max: (at) => at.max([1, range]),
      dot: (at) => at.dot([1], [range]),
      norm: (at) => at.norm([range]),
      gap: (at) => at.gap(range, 1),
      distance: (at) => at.distance([range], [1]),
      approximate: (at) => at.approximate(range),
    }),
  )("at.%s refuses a range", async (_name, left) => {
    await expect(run(left)).rejects.toThrow(/must be one number.*only a side may be a range.*got a list of 2/);
  });

  test("a missing value is named", async () => {
    await expect(run((at) => at.formula("x + 1", { x: undefined }))).rejects.toThrow(/x must be one .* got nothing/);
  });

  test("a formula passes over a list that it does not use", async () => {
    const { claims } = await run((at) => at.formula("x + 1", { x: 5, unused: range }));
    expect(claims[0].witnesses[0].left.exact).toBe("6");
  });
});
