import { expect, test } from "vitest";
import { obstacleText } from "../../../src/app/views/proof.js";
import { expectRefusal, ritzbound, ritzboundJson } from "../../support/command.js";

test("a refutation shows its witness, its repair and its effect", () => {
  const { status, stdout } = ritzbound("audit DRM/Lemma-16/ --runs 20");
  expect(status).toBe(0);
  expect(stdout).toMatch(/^drm\/lemma-16 is refuted as printed\./);
  expect(stdout).toMatch(/drm\/lemma-16 +refuted +2 +printed\ndrm\/lemma-16\/small-radius .* amended\n/);
  const prose = stdout.replace(/\s+/g, " ");
  expect(prose).toMatch(/d = 1, B = 1, eps = 4\. Left side 1, right side 0\.5\./);
  expect(prose).toMatch(/Missing hypothesis.*Repair.*Effect on the main theorem/);
  expect(prose).not.toMatch(/stands|another case/);
});

test("the witness is the summary's, and is told apart from the case of the table's ratio", () => {
  // For v = 1/4 the sides are -1/8 and 1/8. For v = -1/8 they are 5/32 and 1/32.
  const prose = ritzbound("audit dow/equation-44").stdout.replace(/\s+/g, " ");
  expect(prose).toContain("v = [0.25]. Left side -0.125, right side 0.125. This witness has the ratio -1.");
  expect(prose).toContain("The table's ratio, 5, comes from another case.");
});

test("--verdict selects rows, and CSV has the counts and what each row tests", () => {
  const { stdout } = ritzbound("audit drm/equation-2 --verdict proved,undecided --format csv");
  expect(stdout).toMatch(
    /^id,verdict,ratio,cases,undecided,skipped,tests\ndrm\/equation-2\/repaired,proved,.*,amended\n$/,
  );
});

test("--verdict hides no failure from the exit code", () => {
  const { status, stdout, stderr } = ritzbound("audit drm/lemma-19 --shrink 1/4 --runs 50 --verdict proved");
  expect(status).toBe(1);
  expect(stdout).toMatch(/1 refuted[\s\S]*0 of 1 claim/);
  expect(stderr).toMatch(/drm\/lemma-19 has an unexpected verdict/);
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
  expect(first.stdout).toMatch(/every\sright\sside\stimes\s0.25/);
  const [, replay] = /is refuted, but no-counterexample was expected. To replay it: ritzbound (.*)/.exec(first.stderr);
  expect(ritzbound(replay)).toEqual(first);
});

test.each([
  ["audit drm/lema-20", /"drm\/lema-20" is unknown.* Did you mean drm\/lemma-20\?/],
  ["audit --verdict refuse", /--verdict "refuse" is unknown.* Did you mean refuted\?/],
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
  const [, x, left] = /Witness x = (\S+)\. Left side (\S+),/.exec(stdout.replace(/\s+/g, " "));
  expect(Number(left)).toBe(x * x);
});

test("an undecided claim gives its region in short decimals, and offers --explain only if that shows more", () => {
  const { stdout } = ritzbound(claiming("erf(x) <= 1", "--for", "0.123456789 <= x <= 1.23412341"));
  expect(stdout.replace(/\s+/g, " ")).toContain("lies within 0.1234 <= x <= 1.235.");
  expect(stdout).not.toContain("--explain");
  expect(ritzbound(claiming("x <= x + 1")).stdout).toContain("--explain");
});

test.each([
  ["2000000/3000001 <= x < 4000000/3000001", "0.6666 <= x < 1.334"],
  ["-4000000/3000001 < x <= -2000000/3000001", "-1.334 < x <= -0.6666"],
  ["x > 2000000/3000001", "x > 0.6666"],
  ["1/3 <= x <= 2", "1/3 <= x <= 2"],
  ["2000000/3000001 - x >= 0", "2000000/3000001 - x >= 0"],
])("the region %s is shown as %s, which holds it", (exact, shown) => {
  expect(obstacleText({ reason: "", region: [exact] })).toContain(`within ${shown}.`);
});

test("a theorem file's claims go by their keys", () => {
  const { claims } = ritzboundJson("audit test/fixtures/theorems/constant-step-sgd.yaml paper-plateau");
  expect(claims).toMatchObject([{ id: "paper-plateau", verdict: "proved-on-range", source: { paper: "user" } }]);
});

test.each([
  ["audit --claim x+1", /--claim: expected a comparison/],
  ["audit --claim x<1 --for 1<x<0", /--for: the range of x is empty/],
])("%s is refused", (line, cause) => expectRefusal(line, cause));
