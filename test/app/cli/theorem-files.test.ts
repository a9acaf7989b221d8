import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, ritzbound, ritzboundJson, scratchFolder } from "../../support/command.js";

const file = "examples/theorems/finite-class.yaml";
// ceil(log(400)/(2 * 0.01^2))
const samples = "29958";

test("bound, table and plan take a file", () => {
  expect(ritzboundJson(`bound ${file} K=10 --solve N --target 0.01`).solution.value).toBe(samples);
  expect(ritzboundJson(`table ${file} drm/lemma-7 K=10 N=1e2..1e6`).rows).toHaveLength(5);
  const { sizes, rates } = ritzboundJson(`plan ${file} K=10 --eps 0.01 --rates`);
  expect([sizes.N.value, rates.N]).toEqual([samples, { p: "2", q: "0" }]);
});

test("an exported entry is a file that plan takes with its usual flags", () => {
  const path = join(scratchFolder(), "mine.yaml");
  writeFileSync(path, ritzbound("bound drm/theorem-1/sharp --export").stdout);
  const flags = "--dim 1 --smoothness 2 --eps 0.1 --set Q=1 --set R=1".split(" ");
  const { sharp } = ritzboundJson(["plan", ...flags, "--mode", "sharp"]).plans;
  expect(sharp.m).toEqual(sharp.mbar);
  expect(ritzboundJson(["plan", path, ...flags]).sizes.m).toEqual(sharp.m);
});

test("a flag that would be ignored is refused", () => {
  expectRefusal(`plan ${file} K=10 --eps 0.01 --mode sharp`, /--mode does not enter/);
  expectRefusal("plan examples/interval.yaml --eps 0.01 --rates", /--rates takes no problem file/);
});

test("a table takes inputs that are named like its options", () => {
  const path = join(scratchFolder(), "mine.yaml");
  writeFileSync(path, "inputs: { digits: { default: 3 }, norm: {} }\nsteps: { y: digits*norm }");
  const { rows } = ritzboundJson(["table", path, "digits=5", "norm=1,2"]);
  expect(rows.map(({ y }) => y.value)).toEqual(["5", "10"]);
});

test("a plan that may not be the cheapest says by how much in its caption", () => {
  const path = join(scratchFolder(), "mine.yaml");
  writeFileSync(path, "sizes: { x: { above: 0 } }\nerror: 1/x");
  // With one digit, 2/3 is rounded up to 0.7.
  const { stdout } = ritzbound(["plan", path, "--eps", "1.5", "--digits", "1"]);
  expect(stdout).toMatch(/The cheapest sizes, to within a share of 0.050?, for/);
});

test("bound rounds to nearest, and never rounds a rounded value the wrong way", () => {
  const path = join(scratchFolder(), "mine.yaml");
  writeFileSync(path, "inputs: { x: {} }\nsteps: { y: x }");
  const screen = (x: string) => ritzbound(["bound", path, `x=${x}`]).stdout;
  expect(screen("0.12341")).toMatch(/y +0\.123\s.*rounded to nearest/s);
  expect(screen("0.12361")).toMatch(/y +0\.124\s/);
  expect(screen("0.12349999999999999999")).toMatch(/y +0\.12350*\s/);
});
