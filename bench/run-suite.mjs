// Prints the rows of one suite, which default-exports an async generator of { job, ours, peer?, ratio?, target?, met? }.
import { printRow } from "./measure.mjs";

const { default: rows } = await import(`./suites/${process.argv[2]}.mjs`);
for await (const { job, ours, peer = "", ratio, target = "", met } of rows()) {
  const verdict = met ? "yes" : "no";
  printRow([job, ours, peer, ratio?.toPrecision(3) ?? "", target, met === undefined ? "" : verdict]);
}
