// Checks the layout of src/ that docs/development.md describes. Imports of types count like any other.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { posix } from "node:path";

/** What each folder may import directly; it may also import whatever those may. */
const below = {
  core: [],
  arithmetic: ["core"],
  kernels: ["core"],
  formula: ["arithmetic", "kernels"],
  network: ["arithmetic", "kernels"],
  problems: ["formula"],
  bounds: ["formula"],
  certify: ["network", "problems", "kernels"],
  constructions: ["bounds", "certify"],
  training: ["network", "problems", "kernels"],
  workflows: ["constructions", "training"],
  claims: ["workflows"],
  app: ["claims"],
};

/** Everything else must run in a browser. */
const mayUseNode = [/^training\/backends\/tfjs-node/, /^kernels\/wasm\//, /^workflows\/jobs\//, /^app\/cli\//];

/** The packages that read flags, draw figures or typeset documents. */
const PRESENTATION_PACKAGE = /^(commander|temml|d3-(scale|shape))/;
const FLAG = /(?<=["'`( ])--[a-z][a-z0-9-]*(?![\w[])/g;
const IMPORT = /\b(?:import|export)\s+(?:type\s+)?(?:[\w*\s{},]+?\s+from\s+)?"([^"]+)"|\bimport\(\s*"([^"]+)"/g;

const root = process.argv[2] ?? "src";
const folderOf = (file) => file.split("/")[0];
const reachable = (folder) => [folder, ...below[folder].flatMap(reachable)];

function readModule(file) {
  const text = readFileSync(`${root}/${file}`, "utf8");
  const names = [...text.matchAll(IMPORT)].map(([, fixed, lazy]) => fixed ?? lazy);
  const ownFiles = names.filter((name) => name.startsWith(".") && name.endsWith(".js"));
  return {
    text,
    packages: names.filter((name) => !name.startsWith(".")),
    imports: ownFiles.map((name) => posix.join(posix.dirname(file), name).replace(/\.js$/, ".ts")),
  };
}

function layeringFaults(file, { text, packages, imports }) {
  const folder = folderOf(file);
  if (!below[folder]) return [`${file}: the folder ${folder} has no place in the layering`];
  const forbidden = imports.filter((target) => !reachable(folder).includes(folderOf(target)));
  if (!mayUseNode.some((place) => place.test(file))) {
    forbidden.push(...packages.filter(isBuiltin));
  }
  if (folder !== "app") forbidden.push(...packages.filter((name) => PRESENTATION_PACKAGE.test(name)));
  const flags = folder === "app" ? [] : (text.match(FLAG) ?? []);
  return [
    ...forbidden.map((target) => `${file}: may not import ${target}`),
    ...[...new Set(flags)].map((flag) => `${file}: only app may spell a flag, such as ${flag}`),
  ];
}

/** A depth-first search, which reports each import that leads back into its own path. */
function cycleFaults(modules) {
  const faults = [];
  const finished = new Set();
  function visit(file, path) {
    if (path.includes(file)) faults.push(`import cycle: ${[...path.slice(path.indexOf(file)), file].join(" -> ")}`);
    if (path.includes(file) || finished.has(file)) return;
    for (const target of new Set(modules.get(file)?.imports)) visit(target, [...path, file]);
    finished.add(file);
  }
  for (const file of modules.keys()) visit(file, []);
  return faults;
}

const files = readdirSync(root, { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts") && file.includes("/"));
const modules = new Map(files.map((file) => [file, readModule(file)]));
const withoutIntroduction = [...new Set(files.map(folderOf))].filter(
  (folder) => !existsSync(`${root}/${folder}/README.md`),
);

const faults = [
  ...[...modules].flatMap(([file, module]) => layeringFaults(file, module)),
  ...cycleFaults(modules),
  ...withoutIntroduction.map((folder) => `${folder}: needs a README.md that says what it holds`),
];
for (const fault of faults) console.error(fault);
console.log(`Layout: ${files.length} files, ${faults.length} faults.`);
process.exitCode = faults.length > 0 ? 1 : 0;
