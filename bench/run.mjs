// Prints the performance table. `npm run bench -- plan table` runs only the named suites.
// A suite default-exports an async generator of rows { job, ours, peer?, ratio?, target?, met? }.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { setFlagsFromString } from "node:v8";
import { libraryFlags } from "../scripts/node-flags.mjs";
import { inProject } from "./measure.mjs";

// Some suites call the library in this process.
for (const flag of libraryFlags) setFlagsFromString(flag);

const all = readdirSync(inProject("bench/suites")).map((file) => file.replace(/\.mjs$/, ""));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.filter((suite) => !all.includes(suite));
if (unknown.length > 0) {
  console.error(`No suite ${unknown.join(", ")}; there are ${all.join(", ")}.`);
  process.exit(2);
}

const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);
console.log(`Node ${process.versions.node}, ${cpus().length} cores, ${cpus()[0].model.trim()}.\n`);
printRow(["Job", "ritzbound", "Peer", "Peer / ritzbound", "Target", "Met"]);
printRow(Array(6).fill("---"));
for (const suite of chosen) {
  const { default: rows } = await import(`./suites/${suite}.mjs`);
  for await (const { job, ours, peer = "", ratio, target = "", met } of rows()) {
    printRow([job, ours, peer, ratio?.toPrecision(3) ?? "", target, met === undefined ? "" : met ? "yes" : "no"]);
  }
}
