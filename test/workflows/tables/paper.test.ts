import { expect, test } from "vitest";
import { plainText } from "../../../src/app/views/document.js";
import { withFormulasTypeset } from "../../../src/app/views/prose-formulas.js";
import { renderCsv } from "../../../src/app/views/render/csv.js";
import { renderLatex, renderTabular } from "../../../src/app/views/render/latex.js";
import { latexInline } from "../../../src/app/views/render/latex-escape.js";
import { renderText } from "../../../src/app/views/render/text.js";
import { tableDocument, tableScreen } from "../../../src/app/views/table.js";
import { defineTheorem } from "../../../src/bounds/theorems/file/read.js";
import { table } from "../../../src/workflows/tables/table.js";
import { expectFirstScreen, expectRefusal, ritzbound, scratchFolder } from "../../support/command.js";

const small = { dim: 2, smoothness: 3, eps: "0.1,0.01", digits: 3 };
const numbers = ({ rows }, key) => rows.map((row) => Number(row[key].value));

test("Theorem 1 is one float, with a short caption, a label and typeset notes", async () => {
  const document = tableDocument(await table("drm/theorem-1", small));
  const latex = renderLatex(document);
  expect(latex.match(/\\begin\{\w+\}/g)).toEqual(["\\begin{table}", "\\begin{tabular}"]);
  expect(latex).toMatch(/^\\caption\{.{20,100}\}\\label\{tab:drm-theorem-1\}$/m);
  expect(latex).toContain(String.raw`$C\varepsilon\sqrt{\ln(C/\varepsilon)}$, not $\varepsilon$`);
  expect(latex).toContain("the least $C'$ and $C''$ that cover its proof");
  expect(latex).not.toMatch(/(?<!\\)\b(eps|sqrt|mu|Ns)\b/);
  expect(renderText(document)).not.toMatch(/\b(Cpp?(Needed)?|om|sg)\b/);
});

test("a bare tabular takes a smaller font before it is cut into parts", async () => {
  const latex = renderTabular(tableDocument(await table("drm/theorem-1", small)));
  expect(latex.match(/\\begin\{\w+\}/g)).toEqual(["\\begin{tabular}"]);
});

test("a page writes a long round number as a power of ten, and CSV keeps its digits", async () => {
  // The paper's crossover is W^(2 + 2(n - k)/d).
  const result = await table("dow/figure-1", { d: 2, n: 3, k: 0, W: 1000 });
  expect(renderText(tableDocument(result))).toMatch(/ 1e\+15$/m);
  expect(renderCsv(tableDocument(result, true))).toContain(",1000000000000000,");
});

test("a mode's row holds its own values and the shared ones, and is left out where it has none", async () => {
  const result = await table("drm/theorem-1", { ...small, dim: "2,4", eps: 0.1 });
  const rows = tableDocument(result)[0].rows.map((row) => row.map(plainText));
  const [first] = result.rows;
  const valuesOf = (keys) => keys.split(" ").map((key) => first[key].value);
  expect(rows).toHaveLength(7);
  expect(rows[2]).toEqual(["2", "sharp", ...valuesOf("W L sharp_m sharp_T sharp_Ns")]);
  expect(rows[3].slice(1, 4)).toEqual(["runnable (ours)", ...valuesOf("runnable_W runnable_L")]);
});

test.each([
  [{ mode: "runnable" }, "our runnable theorem"],
  [{ mode: "printed" }, "Theorem 1"],
  [{ mode: "sharp,runnable" }, "our form of Theorem 1 and by our runnable theorem"],
  [{ dim: 5 }, "Theorem 1"],
])("the title of %j names the theorems that are shown", async (options, theorems) => {
  expect((await table("drm/theorem-1", { ...small, ...options })).title).toBe(`Sizes for a target eps, by ${theorems}`);
});

test("the first screen has three digits, the standing, and no row wider than 100 columns", () => {
  const text = expectFirstScreen(ritzbound("table drm/theorem-1 --dim 2 --smoothness 3").stdout);
  expect(text).toMatch(
    / 2\.84e\+26309 .*printed is up to an unknown constant; repaired, sharp and runnable are derived/,
  );
  expect(text).not.toContain("Defaults");
  expectFirstScreen(ritzbound("table drm/theorem-1/sharp d=1,2").stdout);
});

test("--label sets the label, and is refused where it would do harm or nothing", () => {
  expect(ritzbound("table drm/lemma-7 --format latex --label tab:my_one").stdout).toContain("\\label{tab:my_one}");
  expectRefusal("table drm/lemma-7 --format latex --label a}b", /--label may hold only/);
  expectRefusal("table drm/lemma-7 --label a", /--label needs --format latex/);
});

test("a user's file gives a safe label, and keeps its names and words", async () => {
  const data = { title: "Plan B for eps", inputs: { om: { default: 2 }, x: {} }, steps: { y: "om*x" } };
  const document = tableDocument(await table(defineTheorem(data, "a b/50%}.yaml"), { x: 1 }));
  expect(renderLatex(document)).toContain("\\caption{Plan B for eps.}\\label{tab:a-b-50}");
  expect(renderText(document)).toContain("om = 2");
});

test.each([
  ["needs beta <= (2d + 2n)/(n - mu - 1).", String.raw`needs $\beta\le(2d+2n)/(n-\mu-1)$.`],
  ["while W^(2(n - k)/d) > 2.", "while $W^{2(n-k)/d}>2$."],
  ["falls as Ns^-rate", String.raw`falls as $N_s^{-\mathrm{rate}}$`],
  ["Q = ceil(ln(mbar R/xi)/p) draws", String.raw`$Q=\lceil\ln(\bar{m}R/\xi)/p\rceil$ draws`],
  ["A paper's Appendix C, e.g. Theorem 1 in drm/x", "A paper's Appendix C, e.g. Theorem 1 in drm/x"],
])("prose %j is typeset", (prose, latex) => {
  const typeset = withFormulasTypeset(prose, new Map());
  expect(latexInline(typeset)).toBe(latex);
  expect(plainText(typeset)).toBe(prose);
});

// The factors are each lemma's bound over the error of one gate: 4^3 and 1.3 * 4; then 2.6 * 2 * (1.5 * 2 * 4 + 1).
test.each([
  ["product-tree", { d: 3 }, "Lemma 5", { paper: 64, sharp: 5.2 }],
  ["bump-monomial", { N: 4 }, "Lemma 6", { paper: 67.6, sharp: 67.6 }],
  ["square", {}, "Lemma 2", {}],
  ["product", {}, "Lemma 4", {}],
])("construct/%s sets the certified error beside the lemma's bound", async (id, inputs, lemma, factors) => {
  const result = await table(`construct/${id}`, { eps: 0.01, ...inputs });
  expect(result.title).toContain(lemma);
  for (const variant of ["paper", "sharp"]) {
    const [bound] = numbers(result, `${variant}_bound`);
    expect(bound).toBeCloseTo(0.01, 6);
    expect(numbers(result, `${variant}_error`)[0]).toBeLessThan(bound);
    if (factors[variant]) expect(bound / numbers(result, `${variant}_gate`)[0]).toBeCloseTo(factors[variant], 2);
  }
  expect(renderText(tableScreen(result, []))).toMatch(/error is enclosed rigorously; bound is\sderived/);
  expect(renderCsv(tableDocument(result, true))).toMatch(/,standing,paper_error_standing,paper_bound_standing/);
});

test("a certified error above a bound that is nearly attained is explained", async () => {
  const [sharp, paper] = await Promise.all(
    ["sharp", "paper"].map((mode) => table("construct/identity", { eps: 0.01, mode })),
  );
  // The gate's true error is tanh(h)^2, just below its bound h^2.
  expect(numbers(sharp, "sharp_error")[0]).toBeGreaterThan(numbers(sharp, "sharp_bound")[0]);
  expect(sharp.caveats.join()).toContain("nearly attained");
  expect(paper.caveats.join()).not.toContain("nearly attained");
});

test("a lone mode is named once, and not in every heading", async () => {
  const screen = tableScreen(await table("drm/theorem-1", { ...small, mode: "runnable" }), ["table"]);
  expect(renderText(screen)).toMatch(/^ *eps +W +L +m +T +Ns$/m);
  expect(renderText(screen)).toContain("The values of mode runnable are derived here");
});

test("a fraction equals its decimal only where that is exact", async () => {
  const text = renderText(tableDocument(await table("drm/remark-6", { d: 3, n: "2,3", digits: 3 })));
  expect(text).toMatch(/2\/3 ≈ 0\.667[\s\S]*4\/5 = 0\.8/);
});

test("the next command does not redraw the plot", () => {
  const line = "table drm/lemma-7 --plot a.svg --slide L=2..3 --y-scale=log";
  const { stdout } = ritzbound(line, { cwd: scratchFolder() });
  expect(stdout).toMatch(/^ {2}ritzbound table drm\/lemma-7 L=2\.\.3 --explain$/m);
});
