// Needs pdflatex, so only .ci/latex runs it.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isExperiment } from "../../../src/workflows/tables/experiments.js";
import { listTables } from "../../../src/workflows/tables/table.js";
import { ritzbound, scratchFolder } from "../../support/command.js";

/** Sets a fragment in the article class, with only the packages that its first line names. */
function compile(fragment: string) {
  const cwd = scratchFolder();
  const packages = /^% Needs (.*)/.exec(fragment)[1];
  writeFileSync(join(cwd, "fragment.tex"), fragment);
  const paper = String.raw`\documentclass{article}${packages}\begin{document}\input{fragment}\mbox{}
    \typeout{Tables: \thetable}\end{document}`;
  writeFileSync(join(cwd, "paper.tex"), paper);
  const flags = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"];
  const pdflatex = () => spawnSync("pdflatex", [...flags, "paper.tex"], { cwd, encoding: "utf8" });
  // A longtable learns the widths of its columns in the first pass.
  if (packages.includes("longtable")) pdflatex();
  const { status, stdout, error } = pdflatex();
  expect(status, error?.message ?? stdout).toBe(0);
  const log = readFileSync(join(cwd, "paper.log"), "utf8");
  return {
    faults: log.match(/^(Overfull|Missing character|LaTeX Warning: Float too large).*(\n.*)?/gm) ?? [],
    pages: Number(/\((\d+) pages?/.exec(log)[1]),
    tables: Number(/Tables: (\d+)/.exec(log)[1]),
  };
}

function expectToCompile(line: string | string[], format = "latex") {
  const { status, stdout, stderr } = ritzbound([...(Array.isArray(line) ? line : line.split(" ")), "--format", format]);
  expect(status, stderr).toBeLessThanOrEqual(1);
  const { faults, ...counts } = compile(stdout);
  expect(faults).toEqual([]);
  return counts;
}

describe.runIf(import.meta.env.MODE === "latex")("pdflatex", () => {
  test("a line that is too wide is noticed", () => {
    expect(compile("% Needs \\usepackage{booktabs}\n\\rule{400pt}{1pt}").faults).toHaveLength(1);
  });

  test.each([
    ...listTables().flatMap(({ id }) => (isExperiment(id) ? [] : id)),
    "drm/theorem-1 --dim 2 --smoothness 3",
    "drm/theorem-1 --dim 1..10 --smoothness 2,3,5 --digits 12",
    "drm/theorem-1/sharp d=1..3 --norm sup",
  ])("table %s is one table", (words) => {
    expect(expectToCompile(`table ${words}`).tables).toBe(1);
  });

  test.each(["drm", "dow"])("audit %s takes at most two pages", (paper) => {
    expect(expectToCompile(`audit ${paper}`).pages).toBeLessThanOrEqual(2);
  });

  test.each([
    "table",
    "plan --dim 2 --smoothness 3 --eps 0.01 --explain",
    "plan examples/interval.yaml --eps 0.01",
    "advise --dim 2 --smoothness 3 --order 1 --parameters 100 --samples 1e6",
    "audit drm/lemma-20 --explain",
    "bound",
    "bound drm/theorem-5 d=2 W=8 L=4 B=2 M=10 Ns=1e30 xi=0.05",
    "construct square --eps 1e-4",
    "certify examples/product.json --target x1*x2 --box [[0,1],[0,1]]",
    "estimate examples/square.yaml examples/square-network.json",
    "eval examples/product.json --points examples/points.csv",
    "calibrate examples/interval.yaml --eps 0.5",
    "solve examples/interval.yaml --eps 1e-3",
    "experiment dow/table-2 --targets 2 --seeds 1 --epochs 1",
    "experiment dow/equal-size --order 0 --parameters 100 --samples 25 --targets 2",
  ])("%s", (line) => void expectToCompile(line));

  test.each(["train", "report"])("%s", (command) => {
    const out = join(scratchFolder(), command === "train" ? "run" : "report.html");
    const target = command === "train" ? [] : ["--eps", "0.1"];
    expectToCompile([command, "examples/interval.yaml", "--steps", "5", "--out", out, ...target]);
  });

  test.each(["table drm/theorem-1 --dim 2 --smoothness 3", "plan --dim 2 --smoothness 3 --eps 0.01"])(
    "%s gives bare tabulars",
    (line) => expect(expectToCompile(line, "tabular").tables).toBe(0),
  );

  test.each([
    ["table", "x=1..3", "N=10", "latex"],
    ["table", "x=1..60", "N=10", "latex"],
    ["table", "x=1..3", "N=10", "tabular"],
    ["bound", "x=1", "N=10", "latex"],
    ["plan", "x=1", "--eps=0.1", "latex"],
  ])("%s %s %s as %s keeps a user's words as text", (command, first, second, format) => {
    const words = `\\undefined{ } 100% $x_1^2 & #1 ~ ^^M \\end{table}\n[é] 中文字中文字中文字 😀 ${"W".repeat(120)}`;
    const path = join(scratchFolder(), "a_b #1 {50%}.json");
    const theorem = { title: words, source: words, notes: words, inputs: { x: { meaning: words } } };
    const sizes = { N: { meaning: words, integer: true, atLeast: 1 } };
    writeFileSync(path, JSON.stringify({ ...theorem, sizes, steps: { my_error: "x/N" }, error: "my_error" }));
    expectToCompile([command, path, first, second], format);
  });
});
