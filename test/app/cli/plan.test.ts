import { expect, test } from "vitest";
import { planDocument } from "../../../src/app/views/plan.js";
import { renderText } from "../../../src/app/views/render/text.js";
import { plan } from "../../../src/index.js";
import { expectFirstScreen, expectRefusal, ritzbound, ritzboundJson } from "../../support/command.js";

const line = "plan --dim 1 --smoothness 2";

test("JSON holds each size of each mode as a quantity", () => {
  const { plans } = ritzboundJson(`${line} --eps 0.1 --norm sup --mu 1/2 --c-prime 1 --c-double-prime 1`);
  const quantity = { value: expect.any(String), log10: expect.any(String) };
  for (const mode of ["printed", "repaired", "sharp"]) {
    for (const size of ["m", "W", "L", "B", "eta", "zeta", "T", "lambda", "Ns"]) {
      expect(plans[mode][size]).toMatchObject(quantity);
    }
  }
  // From mpmath.
  expect(["C1", "C2", "C3"].map((name) => plans.printed[name].value)).toEqual(["618", "810", "228"]);
  expect(Number(plans.sharp.m.log10)).toBeCloseTo(2570.0581, 4);
});

test("the first screen has the sizes to three digits, their standings and the next command", () => {
  const prose = expectFirstScreen(ritzbound("plan --dim 2 --smoothness 6 --eps 0.01").stdout);
  // 0.01 sqrt(ln 100) = 0.02146
  expect(prose).toContain("squared error at most 0.0215 0.01 0.01 0.01");
  expect(prose).toMatch(/up to an unknown constant, taking C' = 90.0, .*\(not machine-checked/);
  expect(prose).toMatch(/needs less in .* sharp \(m = 2.84e\+26309 at n = 3\)/);
  expect(prose).toMatch(/ritzbound plan --dim 2 --smoothness 6 --eps 0.01 --explain $/);
});

test("the first screen rounds its bounds up", () => {
  const prose = expectFirstScreen(ritzbound(`${line} --eps 0.9001 --failure 0.1231 --mode printed,sharp`).stdout);
  // 0.9001 sqrt(ln(1/0.9001)) = 0.292012
  expect(prose).toMatch(/eps = 0\.9001, .* squared error at most 0\.293 0\.9001 chance of failure \S+ 0\.124 /);
});

test("a problem's first screen gives no bound where a hypothesis fails, and ends with the run", () => {
  const prose = expectFirstScreen(ritzbound("plan examples/interval.yaml --eps 0.1 --seed 2").stdout);
  expect(prose).toContain("squared error at most 0.1 no bound");
  expect(prose).toMatch(/runnable: estimated\. .* not a proved bound/);
  expect(prose).toMatch(/ritzbound train examples\/interval.yaml --plan random-start --eps 0.1 --seed 2 $/);
});

test("the whole text fits a terminal of 100 columns and says how far to trust it", () => {
  const inTerminal = renderText(planDocument(plan({ dim: 2, smoothness: 3, eps: 0.01 })), 100);
  expect(Math.max(...inTerminal.split("\n").map(({ length }) => length))).toBeLessThanOrEqual(100);
  const prose = inTerminal.replace(/\s+/g, " ");
  for (const words of [
    "squared H^1 error",
    "C = 1 (assumed)",
    "not machine-checked",
    "for the exact sizes, not for these rounded ones",
    "never be run",
    "our theorem, not the paper's",
  ]) {
    expect(prose).toContain(words);
  }
});

test("--explain shows each step with its value", () => {
  const { stdout } = ritzbound(`${line} --eps 0.1 --norm sup --mode repaired --explain`);
  expect(stdout.replace(/\s+/g, " ")).toMatch(
    /N = least integer from 1 on with E <= a_loc, so N = 967 .* C6 = v\^2 \/ 2 = 43808/,
  );
});

test("a budget that buys nothing exits 1 and names the size", () => {
  const { status, stdout, stderr } = ritzbound(`${line} --max-samples 100`);
  expect([status, stderr]).toEqual([1, "plan: no guarantee: the budget is short for Ns.\n"]);
  expect(stdout).toMatch(/^No guarantee/);
});

test("bad input exits 2", () => {
  expectRefusal(`${line} --eps 0.1 --mu 1.5`, /^plan: --mu must lie between 0 and n - 1 = 1 \(.*\), got 1.5.$/m);
  expectRefusal(`${line} --eps -1`, /--eps must be positive/);
});
