// Prints every benchmark as a row of one table. `npm run bench -- plan table` runs only the named suites.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { libraryFlags } from "../scripts/node-flags.mjs";
import { inProject, printRow } from "./measure.mjs";

const all = readdirSync(inProject("bench/suites")).map((file) => file.replace(/\.mjs$/, ""));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.filter((suite) => !all.includes(suite));
if (unknown.length > 0) {
  console.error(`No suite ${unknown.join(", ")}; there are ${all.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.versions.node}, ${cpus().length} cores, ${cpus()[0].model.trim()}.\n`);
printRow(["Job", "ritzbound", "Peer", "Peer / ritzbound", "Target", "Met"]);
printRow(Array(6).fill("---"));
// A process for each suite, so that none finds its code compiled by another, and a failure loses no other rows.
const failed = chosen.filter((suite) => {
  const words = [...libraryFlags, inProject("bench/run-suite.mjs"), suite];
  return spawnSync(process.execPath, words, { stdio: "inherit" }).status !== 0;
});
if (failed.length > 0) {
  console.error(`These suites failed: ${failed.join(", ")}.`);
  process.exit(1);
}
