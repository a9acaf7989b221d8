// Fails when a folder of src/ imports one that is not below it, or when browser-safe code imports Node's modules.
import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { posix } from "node:path";

/** What each folder may import directly; it may also import whatever those may. */
const below = {
  core: [],
  arithmetic: ["core"],
  wasm: ["core"],
  linear: ["wasm"],
  formula: ["arithmetic"],
  network: ["arithmetic"],
  problems: ["formula"],
  bounds: ["formula"],
  certify: ["network", "formula", "report"],
  constructions: ["bounds", "certify", "wasm"],
  report: ["arithmetic"],
  training: ["linear", "network", "problems"],
  majorant: ["certify", "problems"],
  solver: ["majorant", "training"],
  tables: ["constructions", "report"],
  decomposition: ["bounds", "training"],
  claims: ["decomposition", "certify", "constructions", "training"],
  experiments: ["tables", "training", "solver"],
  study: ["decomposition", "experiments", "solver"],
  calculator: ["tables"],
  cli: ["study", "certify", "claims", "tables", "training"],
};
/** Views are pure functions of results, so they may name any type. */
const mayImportAnyType = ["report"];
const mayUseNode = [/^training\/backends\/tfjs-node/, /^wasm\//, /^experiments\/sweep\//, /^cli\//];

const reachable = (folder) => [folder, ...below[folder].flatMap(reachable)];
const imports = /\b(?:import|export)\s+(type\s+)?(?:[\w*\s{},]+?\s+from\s+)?"([^"]+)"|\bimport\(\s*"([^"]+)"/g;

function faultsOf(file, text) {
  const folder = file.split("/")[0];
  if (!below[folder]) return [`${file}: the folder ${folder} has no place in the layering`];
  return [...text.matchAll(imports)].flatMap(([, typeOnly, fixed, lazy]) => {
    const name = fixed ?? lazy;
    if (isBuiltin(name)) {
      return typeOnly || mayUseNode.some((place) => place.test(file)) ? [] : [`${file}: may not import ${name}`];
    }
    if (!name.startsWith(".") || name.endsWith("/package.json")) return [];
    const target = posix.join(posix.dirname(file), name).split("/")[0];
    const allowed = reachable(folder).includes(target) || (typeOnly && mayImportAnyType.includes(folder));
    return allowed ? [] : [`${file}: ${folder} may not import ${target}`];
  });
}

const root = process.argv[2] ?? "src";
const files = readdirSync(root, { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts") && file.includes("/"));
const faults = files.flatMap((file) => faultsOf(file, readFileSync(`${root}/${file}`, "utf8")));
for (const fault of faults) console.error(fault);
console.log(`Import directions: ${files.length} files, ${faults.length} faults.`);
process.exitCode = faults.length > 0 ? 1 : 0;
