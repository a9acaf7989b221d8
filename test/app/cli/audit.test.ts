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
