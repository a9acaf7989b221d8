// Builds dist/: the library, the command and the threads' program as ES modules that share their code, and the
// calculator page. Type declarations come from tsc.
import { rmSync, writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { buildCalculator } from "./calculator.mjs";
import { licenceNotices } from "./notices.mjs";

function buildModules() {
  return build({
    entryPoints: {
      index: "src/index.ts",
      "cli/ritzbound": "src/app/cli/ritzbound.ts",
      "sweep-worker": "src/workflows/jobs/worker.ts",
    },
    // The shared chunks lie directly in dist, so their code finds the worker and the calculator page beside itself.
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    target: "node20",
    platform: "neutral",
    mainFields: ["module", "main"],
    // What is installed is imported as usual. That leaves mathjs and @exodus/bytes to be bundled: see docs/development.md.
    external: ["node:*", ...builtinModules, ...Object.keys(manifest.dependencies)],
    define: { PATH_TO_DIST: JSON.stringify(".") },
    banner: { js: "/*! Third-party code in this package is listed in dist/THIRD-PARTY-NOTICES.txt. */" },
    legalComments: "none",
    metafile: true,
    logLevel: "warning",
  });
}

rmSync("dist", { recursive: true, force: true });
const [modules, calculator] = await Promise.all([buildModules(), buildCalculator()]);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", licenceNotices([modules]));
writeFileSync("dist/calculator.html", calculator);
