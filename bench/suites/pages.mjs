import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromiumPath, launchChromium, settled } from "../../test/support/chromium.mjs";
import { duration, inProject, median, ritzbound, scratchFolder, sideBySide } from "../measure.mjs";

const MOST_UPDATE_SECONDS = 0.1;
const MOST_REPORT_SECONDS = { "examples/interval.yaml": 30, "examples/square.yaml": 20 };

/** Runs in the page: seconds from a field's change until the frame that shows its answer has been drawn. */
function timeChange([name, value]) {
  return new Promise((resolve) => {
    const results = document.getElementById("results");
    const field = document.getElementById(name);
    const start = performance.now();
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - start) / 1000)));
    }).observe(results, { attributeFilter: ["aria-busy"] });
  });
}

/** No entries repeat, so nothing is answered from memory. */
const changes = [1, 3, 5, 10, 2].flatMap((dim, round) => [
  ["dim", String(dim)],
  ["smoothness", String([2, 4, 6, 5, 7][round])],
  ["eps", `${round + 2}e-${round + 2}`],
]);

async function calculatorRow() {
  const job = "calculator page in Chromium, from a change of d, n or eps to its drawing";
  if (!chromiumPath()) return { job, ours: "not measured: no Chromium" };
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(inProject("dist/calculator.html")).href);
    await settled(page);
    const times = [];
    for (const change of changes) times.push(await page.evaluate(timeChange, change));
    const slowest = Math.max(...times);
    const ours = `${duration(median(times))} (slowest of ${times.length}: ${duration(slowest)})`;
    return { job, ours, target: `within ${duration(MOST_UPDATE_SECONDS)}`, met: slowest <= MOST_UPDATE_SECONDS };
  } finally {
    await browser.close();
  }
}

async function reportRow(file, most) {
  const folder = scratchFolder();
  const words = ["report", inProject(file), "--eps", "0.01", "--out", join(folder, "report.html")];
  const [seconds] = await sideBySide([() => ritzbound(words)], 1);
  const job = `\`report ${file} --eps 0.01\``;
  return { job, ours: duration(seconds), target: `under ${most} s`, met: seconds < most };
}

export default async function* rows() {
  yield await calculatorRow();
  for (const [file, most] of Object.entries(MOST_REPORT_SECONDS)) yield await reportRow(file, most);
}
