import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

/** Imports a module that Node cannot load as it is, because it is TypeScript or imports some. */
export async function importSource(file) {
  // The compiled copy must lie inside the project to find the installed packages.
  mkdirSync("dist", { recursive: true });
  const folder = mkdtempSync(join("dist", "source-"));
  const outfile = join(folder, "module.mjs");
  try {
    await build({ entryPoints: [file], outfile, bundle: true, format: "esm", platform: "node", packages: "external" });
    return await import(pathToFileURL(outfile));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
