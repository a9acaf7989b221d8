import { execFileSync } from "node:child_process";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { canWidenVectors } from "../../../scripts/node-flags.mjs";
import { GramMatrix } from "../../../src/kernels/linear/gram.js";
import { Workspace } from "../../../src/kernels/linear/workspace.js";

test("a workspace for proofs gives the same bits as one for estimates", async () => {
  const columns = 37;
  const rows = new Float64Array(columns * 201).map((_, index) => Math.sin(index * index));
  async function gramFor(purpose) {
    const workspace = await Workspace.create(columns, 1, purpose);
    const gram = new GramMatrix(workspace, columns);
    gram.add(rows);
    workspace.dispose();
    return gram.upper.entries;
  }
  expect(await gramFor("proofs")).toEqual(await gramFor("estimates"));
});

/** What V8 says of its search for pairs to join, in a program that has the experimental flag. */
function traceOf(contents) {
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: "src/kernels/linear" },
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    write: false,
  });
  const flags = ["--experimental-wasm-revectorize", "--trace-wasm-revectorize", "--no-liftoff", "--input-type=module"];
  return execFileSync(process.execPath, flags, { input: outputFiles[0].text, encoding: "utf8" });
}

const gramProgram = (purpose) => `
  import { GramMatrix } from "./gram.js";
  import { Workspace } from "./workspace.js";
  new GramMatrix(await Workspace.create(8, 1, "${purpose}"), 8).add(new Float64Array(64));`;

const combinationProgram = `
  import { combineRows } from "./row-combinations.js";
  const rows = () => Array.from({ length: 150 }, () => new Float64Array(512));
  combineRows({ rows: 150, columns: 150, entries: new Float64Array(150 * 150) }, rows(), rows());`;

test.runIf(canWidenVectors)("V8 joins no pairs in the kernels that enclosures use", () => {
  expect(traceOf(gramProgram("estimates"))).toContain("PackNode");
  for (const trace of [gramProgram("proofs"), combinationProgram].map(traceOf)) {
    expect(trace).toContain("Empty seed");
    expect(trace).not.toContain("PackNode");
  }
});
