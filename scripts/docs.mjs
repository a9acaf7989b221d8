// Rewrites the generated pages of docs/.
import { writeFileSync } from "node:fs";
import { importSource } from "./import-source.mjs";

const { generatedPages } = await importSource("scripts/pages/index.mjs");
for (const [path, page] of Object.entries(generatedPages)) {
  writeFileSync(path, await page());
  console.log(`Wrote ${path}.`);
}
