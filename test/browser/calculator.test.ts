import { expect, test } from "vitest";
import { settled } from "../support/chromium.mjs";
import { ritzbound } from "../support/command.js";
import { MARKUP, overflowOf, useBrowser } from "./session.js";

const open = useBrowser();

async function calculator(options = {}) {
  const page = await open("dist/calculator.html", options);
  await settled(page);
  return page;
}

async function enter(page, entries) {
  for (const [name, value] of Object.entries(entries)) await page.fill(`#${name}`, value);
  await settled(page);
}

const row = (page, meaning) => page.locator("#plans-result tr", { hasText: meaning }).first().locator("td");

test("shows the plans, the diagram and a typeset derivation", async () => {
  const page = await calculator({ hash: "#dim=1&smoothness=2&eps=0.1&mu=1/2&cPrime=1&cDoublePrime=1" });
  // Theorem 1 by hand: the exponent of m is 618 here.
  expect(await row(page, "sub-networks").first().textContent()).toBe("10^618");
  expect(await page.locator("details[open] #mu").count()).toBe(1);
  expect(await page.locator("#advice-result svg[role]").textContent()).toContain("your point");
  expect(await page.locator("#derivation-folded mfrac").count()).toBeGreaterThan(20);
});

test("prints what is folded away", async () => {
  const page = await calculator();
  const visibility = () => Promise.all(["#plans-folded", "#derivation-folded"].map((id) => page.isVisible(id)));
  expect(await visibility()).toEqual([false, false]);
  await page.getByText("Every step").click();
  expect(await visibility()).toEqual([false, true]);
  await page.emulateMedia({ media: "print" });
  expect(await visibility()).toEqual([true, true]);
});

test("keeps the entries in the URL, and follows it", async () => {
  const page = await calculator();
  await enter(page, { dim: "3", eps: "1/30", samples: "1e+30" });
  const shown = await page.locator("#results").textContent();
  expect(shown).toContain("The deep network has the smaller bound");
  const copy = await calculator({ hash: new URL(page.url()).hash });
  expect(await copy.inputValue("#samples")).toBe("1e+30");
  expect(await copy.locator("#results").textContent()).toBe(shown);

  await page.evaluate(() => location.assign("#dim=5"));
  await page.locator("#plans-result").getByText("runnable is left out").waitFor();
  expect(await page.inputValue("#eps")).toBe("0.01");
});

test("puts an error beside its field, and shows no stale result", async () => {
  const page = await calculator();
  await enter(page, { eps: "-1" });
  expect(await page.textContent("#eps-error")).toBe("“Squared H¹ error ε” must be positive, got -1.");
  expect(await page.locator('[aria-invalid="true"]').evaluateAll((all) => all.map(({ id }) => id))).toEqual(["eps"]);
  expect(await page.locator(".plans table, .derivation li").count()).toBe(0);
  expect(await page.isDisabled("#plans-copy")).toBe(true);
  expect(await page.locator("#advice-result svg[role]").count()).toBe(1);
  await enter(page, { eps: "0.1" });
  expect(await page.textContent("#eps-error")).toBe("");
  expect(await page.locator("#plans-result table").count()).toBe(1);
  expect(await page.locator("#plans-folded table").count()).toBe(3);
});

const withoutClipboard = () => Object.defineProperty(navigator, "clipboard", { value: undefined });

test.each([
  ["with", undefined],
  ["without", withoutClipboard],
])("copies the command's LaTeX by keyboard, %s the clipboard interface", async (how, prepare) => {
  const eps = how === "with" ? "0.02" : "0.03";
  const page = await calculator({ hash: `#eps=${eps}`, prepare });
  // The three fields and the fold come first.
  for (let stop = 0; stop < 5; stop++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.getByText("Copied.").waitFor();
  await page.evaluate(() => {
    addEventListener("paste", (event) => {
      event.preventDefault();
      document.body.dataset.pasted = event.clipboardData.getData("text/plain");
    });
  });
  await page.press("#dim", "ControlOrMeta+V");
  const { stdout } = ritzbound(`plan --dim 2 --smoothness 3 --eps ${eps} --format latex`);
  expect(await page.getAttribute("body", "data-pasted")).toBe(stdout);
});

test("leaves markup in the URL as text", async () => {
  const given = new URLSearchParams({ dim: MARKUP, norm: MARKUP, samples: MARKUP, [MARKUP]: "1" });
  const page = await calculator({ hash: `#${given}` });
  expect(await page.inputValue("#dim")).toBe(MARKUP);
  expect(await page.locator("#results").textContent()).toContain("<img id=planted");
  expect(await page.locator("#planted").count()).toBe(0);
});

test("answers new entries while absurd ones are still being worked on", async () => {
  // The first worker is made to loop for ever, as no real entry is known to.
  const prepare = () => {
    const Real = Worker;
    window.Worker = function stuckOnce() {
      window.Worker = Real;
      return new Real(URL.createObjectURL(new Blob(["for (;;);"])));
    };
  };
  const page = await open("dist/calculator.html", { prepare });
  await enter(page, { dim: "1" });
  expect(await page.textContent("#plans-result figcaption")).toContain("d = 1");
  await enter(page, { dim: "10000", smoothness: "10000", eps: "1e-99999999999999999999" });
  expect(await page.textContent("#plans-fault")).toMatch(/^No result: /);
});

test("labels every field, and fits a narrow screen", async () => {
  const page = await calculator({ hash: "#digits=40", width: 320 });
  const unlabelled = await page.$$eval("input, select, textarea", (all) =>
    all.filter(({ labels }) => !labels[0]?.textContent),
  );
  expect(unlabelled).toEqual([]);
  expect(await overflowOf(page)).toBe(0);
});
