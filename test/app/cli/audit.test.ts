import { expect, test } from "vitest";
import { expectRefusal, ritzbound, ritzboundJson } from "../../support/command.js";

test("a refutation shows its witness, its repair and its effect", () => {
  const { status, stdout } = ritzbound("audit DRM/Lemma-16/ --runs 20");
  expect(status).toBe(0);
  expect(stdout).toMatch(/drm\/lemma-16 +refuted +2 /);
  expect(stdout).toMatch(/d = 1, B = 1, eps = 4\. Left side 1, right side 0\.5\./);
  expect(stdout).toMatch(/Missing hypothesis[\s\S]*Repair[\s\S]*Effect on the main theorem/);
});

test("an id selects by whole parts", () => {
  const { claims } = ritzboundJson("audit drm/lemma-2 drm/equation-2 --runs 5");
  const ids = claims.map(({ id }) => id);
  expect(ids).toEqual(expect.arrayContaining(["drm/equation-2", "drm/equation-2/repaired"]));
  expect(ids).not.toContain("drm/lemma-20");
});

test("an unexpected verdict exits 1 with a command that replays it", () => {
  const first = ritzbound("audit drm/lemma-19 --shrink 1/4 --seed 9 --runs 50");
  expect(first.status).toBe(1);
  expect(first.stdout).toMatch(/every right side times 0.25/);
  const [, replay] = /is refuted, but no-counterexample was expected. To replay it: ritzbound (.*)/.exec(first.stderr);
  expect(ritzbound(replay)).toEqual(first);
});

test.each([
  ["audit drm/lema-20", /"drm\/lema-20" is unknown.* Did you mean drm\/lemma-20\?/],
  ["audit --runs 0", /--runs must be a whole number from 1/],
  ["audit --seed 1.5", /--seed must be a whole number/],
  ["audit --shrink 2", /--shrink must be above 0 and at most 1, got 2/],
])("%s is refused", (line, cause) => expectRefusal(line, cause));

const claiming = (claim, ...rest) => ["audit", "--claim", claim, ...rest];

test("a typed claim is proved in steps, and is shown as the user's", () => {
  const { status, stdout } = ritzbound(claiming("tanh(x) <= x", "--for", "x >= 0", "--explain"));
  expect(status).toBe(0);
  expect(stdout).toMatch(/Claims supplied by the user: 1 proved-on-range[\s\S]*Step 1: [\s\S]*By steps/);
});

test("conditions may be listed, chained and repeated, and inputs may be whole", () => {
  const conditions = ["--for", "0 < x <= 1, y >= max(x, 1/2)", "--for", "n > 0", "--integer", "n"];
  const { claims } = ritzboundJson(claiming("x <= n*y", ...conditions));
  expect(claims).toMatchObject([{ id: "claim", verdict: "proved-on-range", source: { paper: "user" } }]);
});

test("a false claim exits 1 with its witness", () => {
  const { status, stdout, stderr } = ritzbound(claiming("x^2 <= x", "--for", "x >= 2"));
  expect({ status, stderr }).toEqual({ status: 1, stderr: "audit: claim is refuted.\n" });
  const [, x, left] = /Witness x = (\S+)\. Left side (\S+),/.exec(stdout);
  expect(Number(left)).toBe(x * x);
});

test("a theorem file's claims go by their keys", () => {
  const { claims } = ritzboundJson("audit test/fixtures/theorems/constant-step-sgd.yaml paper-plateau");
  expect(claims).toMatchObject([{ id: "paper-plateau", verdict: "proved-on-range", source: { paper: "user" } }]);
});

test.each([
  ["audit --claim x+1", /--claim: expected a comparison/],
  ["audit --claim x<1 --for 1<x<0", /--for: the range of x is empty/],
])("%s is refused", (line, cause) => expectRefusal(line, cause));
