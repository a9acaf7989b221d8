import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { settled } from "../support/chromium.mjs";
import { MARKUP, overflowOf, useBrowser } from "./session.js";

const open = useBrowser();

const allSettled = (page) => page.waitForSelector('[aria-busy="true"]', { state: "detached", timeout: 60_000 });

async function theoremPart(options = {}) {
  const page = await open("dist/calculator.html", options);
  await settled(page);
  await page.click("#to-theorem");
  await allSettled(page);
  return page;
}

async function enter(page, entries) {
  for (const [name, value] of Object.entries(entries)) await page.fill(`#${name}`, value);
  await allSettled(page);
}

const firstRow = (page, part, table = 0) =>
  page.locator(`#${part}-result table`).nth(table).locator("tbody tr").first().locator("th, td").allTextContents();

test("starts from the shipped example, with its sizes, rates, values and verdicts", async () => {
  const page = await theoremPart({ width: 320 });
  expect(await page.inputValue("#theorem")).toBe(readFileSync("examples/theorems/finite-class.yaml", "utf8"));
  // By hand: N = ceil(log(400) / (2 * 0.01^2)).
  expect(await firstRow(page, "sizes")).toEqual(["N", "29958", "samples"]);
  expect(await firstRow(page, "sizes", 2)).toEqual(["N", "ε−2"]);
  expect((await firstRow(page, "verdicts")).slice(0, 2)).toEqual(["falls", "proved-on-range"]);
  expect(await overflowOf(page)).toBe(0);

  await enter(page, { theoremInputs: "K=10 N=1000", theoremDigits: "4" });
  // sqrt(log(400) / 2000) = 0.054733...
  expect((await firstRow(page, "values"))[1]).toBe("0.05473");
  expect(await page.textContent("#sizes-result")).toContain("do not meet the target");
});

test("refutes a pasted claim, and keeps the file in the URL", async () => {
  const page = await theoremPart();
  const theorem = "inputs:\n  x: { atLeast: 0 }\nclaims:\n  wrong: x <= tanh(x) # 100% & more\n";
  await enter(page, { theorem, theoremInputs: "" });
  expect((await firstRow(page, "verdicts")).slice(0, 2)).toEqual(["wrong", "refuted"]);
  expect(await page.locator('[aria-invalid="true"]').count()).toBe(0);
  const copy = await theoremPart({ hash: new URL(page.url()).hash });
  expect(await copy.inputValue("#theorem")).toBe(theorem);
  expect(await copy.textContent("#verdicts-result")).toContain("Witness x = ");
});

test("puts each error beside its field, and shows no stale result", async () => {
  const page = await theoremPart();
  const blamed = () => page.locator('[aria-invalid="true"]').evaluateAll((all) => all.map(({ id }) => id));
  await enter(page, { theoremEps: "-1" });
  expect(await blamed()).toEqual(["theoremEps"]);
  await enter(page, { theoremInputs: "" });
  expect(await page.textContent("#theoremInputs-error")).toMatch(/needs a value for\s+K/);
  expect(await page.locator("#verdicts-result table").count()).toBe(1);
  await enter(page, { theorem: "steps: { a: b, b: a }" });
  expect(await blamed()).toEqual(["theorem"]);
  expect(await page.locator("#own-theorem table").count()).toBe(0);
  expect(await page.locator("#plans-folded table").count()).toBe(3);
});

test("leaves a file's markup as text", async () => {
  const text = `</textarea>${MARKUP}`;
  const theorem = JSON.stringify({
    title: text,
    source: text,
    notes: [text],
    sizes: { N: { meaning: text, atLeast: 1, reason: text } },
    assumes: [{ condition: "N >= 2", reason: text }],
    steps: { error: { formula: "1/N", meaning: text, lemma: text } },
  });
  const page = await theoremPart({ hash: `#${new URLSearchParams({ theorem, theoremInputs: "" })}` });
  for (const part of ["sizes", "values"]) expect(await page.textContent(`#${part}-result`)).toContain(text);
  await enter(page, { theorem: JSON.stringify({ [text]: 1 }) });
  expect(await page.textContent("#theorem-error")).toContain("<img id=planted");
  expect(await page.locator("#planted").count()).toBe(0);
});

test("answers the other parts while the theorem's workers are stuck", async () => {
  const prepare = () => {
    const Real = Worker;
    let count = 0;
    window.Worker = function stuckAfterFirst(url) {
      return new Real(count++ === 0 ? url : URL.createObjectURL(new Blob([""])));
    };
  };
  const page = await open("dist/calculator.html", { prepare });
  await settled(page);
  await page.click("#to-theorem");
  await page.fill("#dim", "1");
  await settled(page);
  expect(await page.textContent("#plans-result figcaption")).toContain("d = 1");
  expect(await page.getAttribute("#proofs", "aria-busy")).toBe("true");
});

test("carries the licence of the YAML reader", async () => {
  const page = await open("dist/calculator.html");
  expect(await page.textContent("footer")).toMatch(/===== yaml .* \(ISC\)/);
});
