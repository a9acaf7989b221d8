import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The source files that left code in an esbuild result. */
function bundledFiles({ metafile }) {
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  return inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([file]) => file);
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const licenceFiles = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  // A package without such a file keeps its licence in its README.
  const files = licenceFiles.length > 0 ? licenceFiles : ["README.md"];
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  return `===== ${name} ${version} (${license}) =====\n\n${texts.join("\n\n")}\n`;
}

/** The licence and notice files of every package that has code in these esbuild results. */
export function licenceNotices(results) {
  const folders = new Set(results.flatMap(bundledFiles).flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  return [...folders].map(noticeOf).sort().join("\n");
}
