import { expect, test } from "vitest";
import { expectRefusal, ritzbound, ritzboundJson } from "../../support/command.js";

// 2 W^L sqrt(L) B^(L - 1) = 2 * 81 * 2 * 8.
const lemma7 = "bound drm/lemma-7 d=2 W=3 L=4 B=2";

test("with no id it lists the catalogue", () => {
  expect(ritzbound("bound").stdout).toMatch(/^drm\/lemma-7 +How fast.* printed$[\s\S]*printed: as printed/m);
  expect(ritzbound("bound --explain").stdout).toMatch(/^drm\/lemma-7 +How fast.* as printed$/m);
  expect(ritzboundJson("bound drm").bounds).toContainEqual(
    expect.objectContaining({ id: "drm/remark-6", needs: ["d", "n"] }),
  );
});

test("a value comes with all that it rests on", () => {
  const { stdout, status } = ritzbound(`${lemma7} --explain`);
  expect(status).toBe(0);
  for (const part of [/bound +2592 /, /W +3 +given/, /Lemma 7\. Standing: as printed/, /Assumes d <=/, /\\sqrt\{L\}/]) {
    expect(stdout).toMatch(part);
  }
  expect(stdout).toContain("Repaired by drm/lemma-7/repaired");
});

test.each([
  ["csv", /^bound,2592,3\.41363/m],
  ["markdown", /\| 2592 \|/],
  ["latex", /\\caption[\s\S]*\$2592\$.*\n\\bottomrule\n\\end\{tabular\}\n.*\n.*Lemma 7.*\nAssumes.*\n\\end\{table\}/],
])("--format %s", (format, expected) => {
  expect(ritzbound(`${lemma7} --format ${format}`).stdout).toMatch(expected);
});

test("--digits and --explain, with spaces and commas between the inputs", () => {
  const { outputs, derivation } = ritzboundJson("bound drm/lemma-16 d = 2, B=1, eps=3/2 --digits 20 --explain");
  expect(outputs.bound.value).toBe("3.5555555555555555556");
  expect(derivation.at(-1).name).toBe("bound");
});

test("missing inputs are named all at once, with an example that works", () => {
  const { status, stderr } = ritzbound("bound drm/theorem-5 M=10");
  expect(status).toBe(2);
  expect([...stderr.matchAll(/^ {2}(\w+) /gm)].map((match) => match[1])).toEqual(["d", "W", "L", "B", "Ns", "xi"]);
  expect(ritzboundJson(/Example: ritzbound (.*)/.exec(stderr)[1]).id).toBe("drm/theorem-5");
});

test("--describe needs no inputs", () => {
  expect(ritzbound("bound drm/lemma-20 --describe").stdout).toMatch(/T >= K ?\/ ?2[\s\S]*Example: /);
});

test("--lenient gives the value outside the assumptions, says that it is no bound, and exits 1", () => {
  const { status, stdout, stderr } = ritzbound("bound drm/lemma-16 d=1 B=1 eps=4 --lenient");
  expect(status).toBe(1);
  expect(stdout).toMatch(/no bound here[\s\S]* 0\.5 [\s\S]*FAILS/);
  expect(stderr).toMatch(/assumes eps <=/);
});

test.each([
  ["bound drm/lema-7", /Did you mean drm\/lemma-7\?/],
  ["bound M=10", /id.*must come first/],
  ["bound drm/theorem-5 --M 10", /NAME=VALUE/],
  ["bound theorem-5", /Did you mean drm\/theorem-5\?/],
  ["bound drm/theorem-5 N_s=10", /Did you mean Ns\?/],
  ["bound drm/theorem-5 m=10", /Did you mean M \(/],
  ["bound drm/lemma-7 d=9 W=3 L=4 B=2", /assumes d <= 2\*W - 1.*drm\/lemma-7\/repaired/],
  ["bound drm/lemma-7 d=2.5 W=3 L=4 B=2", /d must be a whole number.*2\.5/],
  ["bound drm/lemma-16 d=1 B=1 eps=0,1", /eps.*0,1/],
  [`${lemma7} B=3`, /"B" is given twice/],
  [`${lemma7} 7`, /NAME=VALUE.*"7"/],
  [`${lemma7} --digits 5000`, /--digits/],
])("%s is refused", (line, cause) => expectRefusal(line, cause));
