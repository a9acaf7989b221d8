// Builds the calculator page: one HTML file that holds its script, which in turn holds the worker's.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { importSource } from "./import-source.mjs";
import { licenceNotices } from "./notices.mjs";

function bundleScript(file, define) {
  return build({
    entryPoints: [file],
    define,
    bundle: true,
    format: "iife",
    target: "es2023",
    minify: true,
    legalComments: "none",
    write: false,
    metafile: true,
    logLevel: "warning",
  });
}

/** The page's HTML. It travels alone, so it carries the licence notices of its own code. */
export async function buildCalculator() {
  const worker = await bundleScript("src/app/calculator/worker.ts");
  const main = await bundleScript("src/app/calculator/main.ts", {
    WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text),
  });
  const source = main.outputFiles[0].text;
  const hash = createHash("sha256").update(source).digest("base64");
  const { calculatorPage } = await importSource("src/app/calculator/page.ts");
  const example = readFileSync("examples/theorems/finite-class.yaml", "utf8");
  return calculatorPage({ source, hash }, licenceNotices([worker, main]), example);
}
