// What the screens, the messages and the help say, where the words could mislead.
import { describe, expect, test } from "vitest";
import { withFormulasTypeset } from "../../../src/app/views/prose-formulas.js";
import { latexInline } from "../../../src/app/views/render/latex-escape.js";
import { expectFirstScreen, expectRefusal, ritzbound } from "../../support/command.js";

const PLAN = "plan --dim 2 --smoothness 3 --eps 0.01";

const screenOf = (line: string) => expectFirstScreen(ritzbound(line).stdout);
const proseOf = (line: string) => ritzbound(line).stdout.replace(/\s+/g, " ");

test("a regression is sent to the commands that take it", () => {
  expectRefusal("solve examples/regression.yaml --eps 1e-4", /Use train .* certify with --problem/);
});

test("train's help says when pgd is the default, and which plan needs a smoothness", () => {
  expect(proseOf("train --help")).toMatch(/pgd for Neumann data with w > 0.*<n> with --plan runnable: /);
});

test("certify says that an error is proved to exceed the goal", () => {
  const { status, stdout, stderr } = ritzbound(
    "certify examples/square-network.json --problem examples/square.yaml --goal 0.01",
  );
  expect([status, stderr]).toEqual([1, "certify: the error is proved to exceed the goal 0.01.\n"]);
  expect(stdout).toContain("Goal missed");
  expect(stdout).not.toContain("Not finished");
});

describe("advise", () => {
  const advise = "advise --dim 2 --smoothness 3 --order 1 --parameters 100 --samples";

  // M* = W (W - 1) W^4 / (W^2 - 1) = 99009900.99, and the deep total is 1e-8 + W^2 / M.
  test("rounds its rates and the crossover to nearest", () => {
    expect(screenOf(`${advise} 1e6`)).toMatch(/M\* = 9\.90?e\+7\..* deep 1e-8 0\.01 0\.010{0,2} /);
  });

  test("keeps the crossover on its side of M", () => {
    expect(screenOf(`${advise} 99005000`)).toMatch(/below the crossover M\* = 9\.90099e\+7\./);
  });
});

describe("plan", () => {
  test.each([
    [`${PLAN} --set Q=1`, /sharp before 2\.84e\+26309 .* sharp after 1\.16e\+279 .*guarantee nothing/],
    [`${PLAN} --rates`, /sharp eps\^\(-11277\/4\) log\(1\/eps\) /],
    ["plan --dim 2 --smoothness 3 --mode sharp --max-subnetworks 1e30000", /^The least squared/],
  ])("%s fits a screen, and ends with the next command", (line, answer) => {
    const screen = screenOf(line);
    expect(screen).toMatch(answer);
    expect(screen.endsWith(`ritzbound ${line} --explain `)).toBe(true);
  });

  test("says which values of a theorem file are rounded, and only if there are some", () => {
    expect(screenOf(`${PLAN} examples/theorems/known-start.yaml`)).not.toContain("three digits");
    const screen = screenOf("plan examples/theorems/finite-class.yaml K=10 --eps 0.01");
    expect(screen).toContain("a cost is rounded to nearest and an error up");
  });

  test("explains the letters of a list of plans", () => {
    expect(screenOf("plan examples/interval.yaml --eps 0.1,0.05")).toMatch(/m: sub-networks; .* --eps 0\.1 $/);
  });

  test("says once why a problem has no plan", () => {
    const { status, stdout, stderr } = ritzbound("plan examples/poisson.yaml --eps 0.01 --mode random-start");
    expect([status, stderr]).toEqual([1, "plan: no guarantee.\n"]);
    expect(stdout).toContain("it needs Neumann data");
  });

  test("offers to run the plan of runnable, with the problem's bound on w", () => {
    const screen = screenOf("plan examples/runnable.yaml --eps 0.01 --mode runnable");
    expect(screen).toMatch(
      /train examples\/runnable\.yaml --plan runnable --smoothness 2 --eps 0\.01 .*--data-bound 2 /,
    );
  });

  test("answers a budget at any smoothness", () => {
    const screen = screenOf("plan --dim 2 --smoothness 10000 --mode printed --max-subnetworks 1e30000");
    expect(screen).toContain("best smoothness n 3 ");
  });
});

describe("table", () => {
  test("quotes a list in its footer", () => {
    expect(proseOf("table")).toContain('"B=1,10"');
  });

  test("sets an input as one formula, and does not credit our theorem to the paper", () => {
    const latex = proseOf("table drm/theorem-1 --dim 2 --smoothness 3 --eps 0.1,0.01 --mode sharp --format latex");
    expect(latex).toContain("With $d = 2$, $n = 3$.");
    expect(latex).toContain("Our version of DRM Revisited, Theorem 1, derived here");
  });

  test("writes subscripts as such", () => {
    expect(proseOf("table dow/table-1")).toContain("e_wide e_deep A_wide A_deep S_wide S_deep");
  });
});

test("a description defines every name in its formulas", () => {
  const description = proseOf("bound dow/pseudo-dimension --describe");
  for (const name of ["S", "F", "U0", "j", "q", "K", "r"]) expect(description).toContain(`- ${name} = `);
});

test("the prose of an audit has its symbols and its powers of ten typeset", () => {
  const latex = latexInline(withFormulasTypeset("For M = 1e-6 assume mu <= 2B sqrt(d).", new Map()));
  expect(latex.replaceAll(" ", "")).toMatch(/^For\$M=(1\\times)?10\^\{-6\}\$assume\$\\mu\\le2B\\sqrt\{d\}\$\.$/);
});
