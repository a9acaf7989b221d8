import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../../package.json" with { type: "json" };
import { plan } from "../../../src/bounds/plans/plan.js";
import { commandPath, ritzboundJson } from "../../support/command.js";

test("the built command derives what the source does", () => {
  const fromSource = plan({ dim: "2", smoothness: "3", eps: "0.01", explain: true });
  const built = ritzboundJson("plan --dim 2 --smoothness 3 --eps 0.01 --explain");
  expect(built).toEqual(JSON.parse(JSON.stringify(fromSource)));
});

test("the command names its interpreter", () => {
  expect(readFileSync(commandPath, "utf8")).toMatch(/^#!\/usr\/bin\/env node\r?\n/);
});

test("the build ships only text, and nothing in it holds the builder's path", () => {
  const files = readdirSync("dist", { recursive: true, encoding: "utf8" })
    .map((name) => join("dist", name))
    .filter((file) => statSync(file).isFile());
  const holding = (text) => files.filter((file) => readFileSync(file).includes(text));
  expect(holding("ritzbound")).not.toEqual([]);
  expect(holding("\0")).toEqual([]);
  for (const folder of ["src", "dist", "node_modules"]) {
    const path = join(process.cwd(), folder);
    expect([...holding(path), ...holding(path.replaceAll(sep, "/"))]).toEqual([]);
  }
});

test("what the build bundles has its licence notice, and is not installed as well", () => {
  const code = readdirSync("dist")
    .filter((name) => name.endsWith(".js"))
    .map((name) => readFileSync(join("dist", name), "utf8"))
    .join("\n");
  // esbuild heads the code of each file with its path.
  const paths = code.matchAll(/^\/\/ (?:\S*\/)?node_modules\/((?:@[^/]+\/)?[^/]+)/gm);
  const bundled = [...new Set([...paths].map(([, name]) => name))];
  const notices = readFileSync("dist/THIRD-PARTY-NOTICES.txt", "utf8");
  expect(bundled).toContain("mathjs");
  expect(bundled.filter((name) => !notices.includes(`===== ${name} `))).toEqual([]);
  expect(bundled.filter((name) => name in manifest.dependencies)).toEqual([]);
});
