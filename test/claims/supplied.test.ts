import { expect, test } from "vitest";
import { auditView } from "../../src/app/views/audit.js";
import { renderMarkdown } from "../../src/app/views/render/markdown.js";
import { defineTheorem } from "../../src/bounds/theorems/file/read.js";
import { audit } from "../../src/claims/audit.js";

async function verdictsOf(data) {
  const { claims } = await audit({ theorem: defineTheorem(data), budget: 50_000 });
  return Object.fromEntries(claims.map(({ id, verdict }) => [id, verdict]));
}

test("claims are about the whole ranges, whatever the defaults, and may use the assumptions", async () => {
  const theorem = {
    inputs: { a: { above: 0, default: 1 }, b: {} },
    assumes: ["b >= twice"],
    steps: { twice: "2*a" },
    claims: { small: "twice <= 2", ordered: "a < b" },
  };
  expect(await verdictsOf(theorem)).toEqual({ small: "refuted", ordered: "proved-on-range" });
});

test("a step from the catalogue is its formula there", async () => {
  const theorem = {
    inputs: { r: { atLeast: 0 } },
    steps: { upper: { from: "drm/proposition-1", at: { distance: "r", B0: 4 } } },
    claims: { right: "upper == 2*r^2", wrong: "upper <= r^2" },
  };
  expect(await verdictsOf(theorem)).toEqual({ right: "proved-on-range", wrong: "refuted" });
});

test("a step that is no formula leaves a claim undecided, and an assumption on it rules out no witness", async () => {
  const theorem = {
    inputs: { a: { above: 0 } },
    assumes: ["x <= 1"],
    steps: { x: { start: "a", next: "2*x", times: 3 } },
    claims: { about: "x > 0", implied: "a <= 1", free: "a < 2*a" },
  };
  expect(await verdictsOf(theorem)).toEqual({ about: "undecided", implied: "undecided", free: "proved-on-range" });
});

test("a chain of 500 steps, each used twice, ends", async () => {
  const chain = Array.from({ length: 499 }, (_, index) => [`s${index + 1}`, `(s${index} + s${index})/2 + 1`]);
  const steps = Object.fromEntries([["s0", "a"], ...chain]);
  const theorem = { inputs: { a: {} }, steps, claims: { last: "s499 == a + 499" } };
  expect(await verdictsOf(theorem)).toEqual({ last: "proved-on-range" });
});

test("a file that extends a paper's entry is the user's, and its text stays text", async () => {
  const theorem = defineTheorem(
    { extends: "drm/proposition-1", claims: { "drm/lemma-1": "lower <= upper" } },
    "<b>.yaml",
  );
  const result = await audit({ theorem });
  expect(result.claims).toMatchObject([{ verdict: "proved-on-range", source: { paper: "user" } }]);
  const page = renderMarkdown(auditView(result, { explain: true, isSupplied: true }));
  expect(page).toMatch(/Supplied by the user/);
  expect(page).not.toMatch(/DRM Revisited|[^\\]<b>/);
});

test.each(["0 < x, 0 < y", "0 < x, x < y", "0 < x < 1, y > 1", "0 < x; y > 1", "pi < x and e < y"])(
  "the conditions %s have one reading",
  async (conditions) => {
    const { claims } = await audit({ claim: "0 < x*y + xi^2", for: conditions });
    expect(claims[0].verdict).toBe("proved-on-range");
  },
);

test.each([
  [{ claim: "x < 1", integer: "n" }, /integer: the name "n" is unknown/],
  [{ claim: "x != 0", for: "x < 1 or x > 5" }, /for: "or" is a word/],
  [{ claim: "x > 0 AND y > 0", for: "x > 1, y > 1" }, /claim: "AND" is a word/],
  [{ claim: "tanh(x) <= x for x >= 0" }, /claim: "for" is a word/],
  [{ claim: "2xy <= x^2 + y^2" }, /claim: "xy" may be a product.*Write x\*y/],
  [{ claim: "x > 0", for: "0 < x < inf" }, /for: "inf" is no number/],
  [{ claim: "e > 1", for: "e > 0" }, /for: e is a constant/],
  [{ claim: "x*y < 1", for: "0 < x, y < 1" }, /for: "0 < x, y < 1" has two readings/],
  [{ for: "x > 0" }, /for needs claim/],
  [{ claim: "x < 1", ids: "drm" }, /claim is audited by itself/],
  [{ theorem: "mine.yaml" }, /theorem must be what readTheorem or defineTheorem returns/],
  [{ theorem: defineTheorem({ claims: { sum: "1 + 1 == 2" } }), ids: "sun" }, /the claim "sun" is unknown/],
  [{ theorem: defineTheorem({ steps: { a: "1" } }) }, /has nothing to audit/],
])("%j is refused", (options, cause) => expect(audit(options)).rejects.toThrow(cause));
