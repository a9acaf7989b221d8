import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../../package.json" with { type: "json" };

function checkOn(version) {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions, "node", { value: "${version}" })`;
  return spawnSync(process.execPath, ["--import", pretend, "scripts/check-node.mjs"], { encoding: "utf8" });
}

test.each(["18.20.4", "20.9.0"])("the build refuses Node %s, and names the version that it needs", (version) => {
  expect(checkOn(version)).toMatchObject({ status: 1, stderr: expect.stringContaining("needs Node 20.12 or later") });
});

test.each(["20.12.0", "22.0.0"])("the build accepts Node %s", (version) => {
  expect(checkOn(version)).toMatchObject({ status: 0, stderr: "" });
});

test("devEngines asks for the Node that the test runner needs", () => {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  expect(manifest.devEngines.runtime.version).toBe(packages["node_modules/vite"].engines.node);
});
