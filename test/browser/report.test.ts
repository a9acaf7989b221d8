import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { reportHtml } from "../../src/index.js";
import { quickReport } from "../support/reports.js";
import { MARKUP, overflowOf, useBrowser } from "./session.js";

const open = useBrowser();

/** In pixels: what a small phone's browser leaves for the page, and A4 less its margins. */
const PHONE_HEIGHT = 550;
const PAPER_WIDTH = 700;

test.each([1100, 320])("at %i pixels, every part is drawn and fits", async (width) => {
  const page = await open(quickReport().path, { width });
  const titles = await page.locator("h2").allTextContents();
  expect(await page.locator("nav a").allTextContents()).toEqual(titles);
  expect(titles).toEqual(expect.arrayContaining(["Hypotheses", "Plans", "Error terms", "Plots", "Reproduction"]));
  for (const summary of await page.locator("summary").all()) await summary.click();
  expect(await overflowOf(page)).toBe(0);

  const plots = await page.$$eval("#plots svg[role]", (all) => all.map((plot) => plot.getBoundingClientRect().width));
  expect(plots.length).toBeGreaterThanOrEqual(5);
  expect(Math.min(...plots)).toBeGreaterThan(280);
  // A fraction that is typeset has its numerator above its denominator.
  const [above, below] = await page
    .locator("#error-terms mfrac")
    .first()
    .evaluate(({ children }) => [...children].map((child) => child.getBoundingClientRect().toJSON()));
  expect(above.bottom).toBeLessThanOrEqual(below.top);
  for (const figure of await page.locator("#plots figure").all()) {
    expect(await figure.textContent()).toContain("Standing: estimated");
  }
});

test("a phone shows both opening sentences without scrolling", async () => {
  const page = await open(quickReport().path, { width: 375 });
  const sentences = await page.$$eval(".opening p", (all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  expect(sentences).toHaveLength(2);
  expect(sentences[1].bottom).toBeLessThan(PHONE_HEIGHT);
  expect(await overflowOf(page)).toBe(0);
});

test("paper shows the derivations, and every term of every formula", async () => {
  const problem = readFileSync("examples/neumann-10d.yaml", "utf8");
  const page = await open(quickReport({ problem }).path, { width: PAPER_WIDTH });
  const steps = page.locator(".derivation li");
  expect(await steps.first().isVisible()).toBe(false);
  await page.emulateMedia({ media: "print" });
  expect(await steps.first().isVisible()).toBe(true);
  expect(await steps.last().isVisible()).toBe(true);
  // Ten in h, and ten in the solution.
  expect(await page.locator("main > .equation mi", { hasText: "cos" }).count()).toBe(20);
  const cutOff = await page.$$eval("mi, mn, td", (all) =>
    all
      .filter((each) => each.getBoundingClientRect().right > innerWidth)
      .map((each) => each.closest("li, p, tr").textContent),
  );
  expect([...new Set(cutOff)]).toEqual([]);
});

test("markup in the file's name stays text", async () => {
  const file = `${MARKUP}.yaml`;
  const page = await open(quickReport({ file }).path);
  expect(await page.title()).toBe(`Error report for ${file}`);
  expect(await page.textContent("h1")).toBe(`Error report for ${file}`);
  expect(await page.locator("#planted").count()).toBe(0);
});

test("markup in a stored result is refused as a formula, and stays text elsewhere", async () => {
  const { path, stdout } = quickReport({ flags: ["--format", "json"] });
  const result = JSON.parse(stdout);
  // The page reads the problem again, so only what the reader accepts is typeset.
  const withMarkup = { ...result, problem: { ...result.problem, exact: MARKUP } };
  await expect(reportHtml(withMarkup)).rejects.toThrow(/exact: unexpected/);

  result.plan.hypotheses[0].detail = MARKUP;
  writeFileSync(path, await reportHtml(result));
  const page = await open(path);
  expect(await page.textContent("#hypotheses")).toContain(MARKUP);
  expect(await page.locator("#planted").count()).toBe(0);
});
