import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, test } from "vitest";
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
