import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sweepFigure } from "../../../src/app/views/figures/sweep-figure.js";
import { plotTable } from "../../../src/app/views/figures/table-plot.js";
import { fitScale } from "../../../src/app/views/plot/axis.js";
import { defineTheorem } from "../../../src/bounds/theorems/file/read.js";
import { table } from "../../../src/workflows/tables/table.js";
import { expectRefusal, ritzbound, scratchFolder } from "../../support/command.js";

const sizes = await table("drm/theorem-1", { dim: 2, smoothness: 3, eps: "0.1,0.01,1e-5" });
const linesOf = ({ series }) => series.filter(({ x }) => x.length > 0);
const panelsOf = (figure, label) => figure.panels.filter(({ y }) => y.label === label);
const shownText = (svg) => [...svg.matchAll(/<text[^>]*>(.*?)<\/text>/g)].map(([, words]) => words).join(" ");
const sweepOf = (formula, x) =>
  table(defineTheorem({ title: "Mine", source: "Me", inputs: { x: {} }, steps: { y: formula } }, "mine.yaml"), { x });

/** How far the middle of three points lies from the chord of the others, as a share of the panel's height. */
function bend(panel) {
  const [line] = linesOf(panel);
  const [x, y] = ["x", "y"].map((axis) => line[axis].map(fitScale(panel[axis], [line[axis]]).place));
  return Math.abs(y[1] - y[0] - ((y[2] - y[0]) * (x[1] - x[0])) / (x[2] - x[0]));
}

test.each([
  ["x^(-50000)", "0.1,0.01,1e-5"],
  ["x^(-5000000)", "0.1,0.01,1e-5"],
  ["x^(-1/100)", "10,1e3,1e20"],
  ["x^3", "0.1,0.05,0.02"],
])("the power law %s is straight over %s", async (formula, x) => {
  expect(bend(sweepFigure(await sweepOf(formula, x)).panels[0])).toBeLessThan(1e-3);
});

test("sizes that are far apart get panels of their own, unless the scale is doubly logarithmic", () => {
  const titles = panelsOf(sweepFigure(sizes), "m").map(({ title }) => title);
  expect(titles).toEqual(["printed, repaired and sharp", "runnable"]);
  const [together] = panelsOf(sweepFigure(sizes, { yScale: "double-log" }), "m (double-log)");
  expect(linesOf(together)).toHaveLength(4);
  expect(bend(together)).toBeGreaterThan(0.1);
});

test.each([
  ["10^(1000000*x)", "log", "10^{2000000}"],
  ["10^(1000000*x)", "double-log", "10^{2000000}"],
  ["10^(-1000000*x)", "double-log", "10^{−2000000}"],
  ["10^(10000000*x)", "log", "10^{2e7}"],
] as const)("a tick of %s on the scale %s gives the value itself", async (formula, yScale, valueAtTwo) => {
  const [panel] = sweepFigure(await sweepOf(formula, "1..3"), { yScale }).panels;
  const [{ y }] = linesOf(panel);
  const { ticks, place } = fitScale(panel.y, [y]);
  expect(ticks.find(({ label }) => label === valueAtTwo)?.at).toBeCloseTo(place(y[1]), 9);
  expect(panel.y.label).not.toContain("log_");
});

test("a scale that would drop values is refused", async () => {
  expect(() => sweepFigure(sizes, { yScale: "linear" })).toThrow(/cannot show m, which is too large/);
  const signed = await sweepOf("x - 2", "1..3");
  expect(() => sweepFigure(signed, { yScale: "log" })).toThrow(/not always positive/);
});

test("the paper's width is drawn beside the runnable one", () => {
  const [panel] = panelsOf(sweepFigure(sizes), "W");
  // W = 2^(ceil(log2(d + n - 1)) + 1)
  expect(linesOf(panel)[0].y.map((y) => Math.round(10 ** y))).toEqual([8, 8, 8]);
  expect(panel.series.flatMap(({ label }) => label ?? [])).toEqual(["printed, repaired and sharp", "runnable"]);
});

test("both rates of Remark 6 share a panel, and no two lines differ by colour alone", async () => {
  const lines = linesOf(sweepFigure(await table("drm/remark-6", { d: "1,2", n: "2,3" })).panels[0]);
  expect(lines).toHaveLength(4);
  expect(10 ** lines[0].y[0]).toBeCloseTo(3 / 380, 6);
  expect(10 ** lines[2].y[0]).toBeCloseTo(2, 6);
  expect(lines[0].dashes).not.toBe(lines[2].dashes);
});

test("a slide shows each mode's standing, and keeps the notes in its description", async () => {
  const svg = await plotTable(sizes, { slide: true });
  expect(shownText(svg)).toMatch(/printed is up to an unknown constant; repaired, sharp and runnable are derived/);
  expect(shownText(svg)).not.toContain("sufficient");
  expect(svg).toMatch(/<desc>[^<]*sufficient/);
});

test("--slide shapes the plot, and is refused without one", () => {
  const cwd = scratchFolder();
  const line = "advise --dim 2 --smoothness 3 --parameters 100 --samples 1e6 --slide";
  expectRefusal(line, /--slide needs --plot/);
  ritzbound(`${line} --plot slide.svg`, { cwd });
  expect(shownText(readFileSync(join(cwd, "slide.svg"), "utf8"))).toMatch(/not trained errors/);
});

test("a slide of constructions gives the standing of each column", async () => {
  const { standing } = sweepFigure(await table("construct/square", { eps: "0.1,0.01" }));
  expect(standing).toMatch(/error is enclosed rigorously; bound is derived here/);
});

test("rows without a value do not stretch the axis", async () => {
  const result = await table("drm/theorem-1", { dim: "1,2,10", smoothness: 3, eps: 0.1, mode: "runnable" });
  expect(linesOf(sweepFigure(result).panels[0])[0].x).toEqual([1, 2, NaN]);
});

test("a lone mode is not repeated over each panel", async () => {
  const result = await table("drm/theorem-1", { dim: 2, smoothness: 3, eps: "0.1,0.01", mode: "sharp" });
  expect(new Set(sweepFigure(result).panels.map(({ title }) => title))).toEqual(new Set([undefined]));
});
