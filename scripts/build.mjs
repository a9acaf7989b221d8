// Bundles the library and the command into dist/. Type declarations come from tsc.
// Dependencies are bundled too: loading their hundreds of files would take longer than most commands do.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { builtinModules, createRequire } from "node:module";
import { basename, dirname, join, posix } from "node:path";
import { build } from "esbuild";
import { bundleCalculator, calculatorPage } from "./calculator.mjs";
import { preparseFormulas } from "./start-up.mjs";

const { resolve } = createRequire(import.meta.url);
const COMMANDS = "src/app/cli/commands";

const common = {
  bundle: true,
  target: "node20",
  logLevel: "warning",
  metafile: true,
  legalComments: "none",
  // Only the parser's factory is used. Naming its file spares the bundler the rest of mathjs.
  alias: { "mathjs/number": join(dirname(resolve("mathjs/package.json")), "lib/esm/expression/parse.js") },
};
const notice = "/*! Includes third-party code: see THIRD-PARTY-NOTICES.txt in the ritzbound package's dist folder. */";

const library = () =>
  build({
    ...common,
    entryPoints: ["src/index.ts"],
    outdir: "dist",
    format: "esm",
    splitting: true,
    platform: "neutral",
    mainFields: ["module", "main"],
    external: ["node:*", ...builtinModules],
    define: { PATH_TO_DIST: '"."' },
    banner: { js: notice },
  });

/** The frame catches these modules' errors by class, so it and the commands must share one copy of each. */
const shared = {
  commander: resolve("commander"),
  "input-error": "src/core/input-error.ts",
  phrase: "src/core/phrase.ts",
};

/** Leaves imports of the other bundles as they are, from a bundle in `folder` of dist/cli. */
const linkBundles = (folder) => ({
  name: "link-bundles",
  setup({ onResolve, onLoad }) {
    const link = (file) => ({ path: `./${posix.relative(folder, file)}`, external: true });
    onResolve({ filter: /^commander$|\/(input-error|phrase)\.js$/ }, ({ path }) => link(`${basename(path, ".js")}.js`));
    onResolve({ filter: /^\.\/commands\// }, ({ path, kind }) => (kind === "dynamic-import" ? link(path) : undefined));
    onResolve({ filter: /^\.\.\/problem-plan\.js$/ }, () => link("problem-plan.js"));
    // Commander needs child_process only for external subcommands, and Node takes milliseconds to load it.
    onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      dirname(importer) === join(dirname(shared.commander), "lib") ? { path, namespace: "lazy" } : undefined,
    );
    onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `module.exports = new Proxy({}, { get: (_, name) => require("${path}")[name] });`,
    }));
  },
});

const preparse = await preparseFormulas(common.alias);

/** CommonJS, because Node's loader of ES modules is itself slow to start. */
const commandLine = (folder, entryPoints, overrides) =>
  build({
    ...common,
    entryPoints,
    outdir: join("dist/cli", folder),
    format: "cjs",
    platform: "node",
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    supported: { "dynamic-import": false },
    define: {
      "import.meta.url": "import_meta.url",
      PATH_TO_DIST: JSON.stringify(posix.relative(`/cli/${folder}`, "/")),
    },
    banner: {
      js: `${notice}\n"use strict"; const import_meta = { get url() { return require("node:url").pathToFileURL(__filename).href; } };`,
    },
    // To the frame's import(), as in Node, the default export of a CommonJS file is the whole of module.exports.
    footer: { js: folder === "commands" ? "module.exports = module.exports.default;" : "" },
    plugins: [linkBundles(folder), preparse],
    ...overrides,
  });

/** One file with all that it needs, which the library and the commands both start: see src/experiments/sweep. */
const sweepWorker = () =>
  commandLine(
    "",
    { "sweep-worker": "src/workflows/jobs/worker.ts" },
    { outdir: "dist", outExtension: { ".js": ".cjs" }, plugins: [preparse] },
  );

/** The licence and notice files of every package that a bundle draws on. */
function thirdPartyNotices(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const sections = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const own = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    // A package without such a file keeps its licence in its README.
    const files = own.length > 0 ? own : ["README.md"];
    const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
    return `===== ${name} ${version} (${license}) =====\n\n${texts.join("\n\n")}\n`;
  });
  return sections.sort().join("\n");
}

// Each command is a bundle of its own, so adding one never slows another.
const commands = readdirSync(COMMANDS).filter((file) => file.endsWith(".ts"));

rmSync("dist", { recursive: true, force: true });
const [calculator, ...results] = await Promise.all([
  bundleCalculator({ ...common, plugins: [preparse] }),
  library(),
  sweepWorker(),
  commandLine("", { ritzbound: "src/app/cli/ritzbound.ts", ...shared }),
  // Plain `plan` must not pay for the reader of problems and the enclosures.
  commandLine("", ["src/app/cli/problem-plan.ts"]),
  commandLine(
    "commands",
    commands.map((file) => `${COMMANDS}/${file}`),
  ),
]);
writeFileSync("dist/cli/package.json", '{ "type": "commonjs" }\n');
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices(results));
// The page travels alone, so it carries the notices of its own code.
writeFileSync("dist/calculator.html", calculatorPage(calculator, thirdPartyNotices([calculator.worker])));
