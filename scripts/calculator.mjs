// Builds the calculator page: one HTML file that holds its script, which in turn holds the worker's.
import { createHash } from "node:crypto";
import { build } from "esbuild";
import { importSource } from "./start-up.mjs";

export async function bundleCalculator(common) {
  const bundle = (file, define) =>
    build({ ...common, entryPoints: [file], target: "es2023", format: "iife", minify: true, write: false, define });
  const [worker, page] = await Promise.all([
    bundle("src/app/calculator/worker.ts"),
    importSource("src/app/calculator/page.ts"),
  ]);
  const main = await bundle("src/app/calculator/main.ts", {
    WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text),
  });
  return { worker, page, source: main.outputFiles[0].text };
}

export function calculatorPage({ page, source }, notices) {
  return page.calculatorPage({ source, hash: createHash("sha256").update(source).digest("base64") }, notices);
}
