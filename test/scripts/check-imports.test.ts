import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const sound = {
  "core/README.md": "",
  "core/a.ts": "export const a = 1;",
  "app/README.md": "",
  "app/main.ts": 'import { a } from "../core/a.js"; import "commander"; export const flag = "--eps";',
};

function check(files) {
  const root = mkdtempSync(join(tmpdir(), "layout-"));
  for (const [path, text] of Object.entries({ ...sound, ...files })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const result = spawnSync(process.execPath, ["scripts/check-imports.mjs", root], { encoding: "utf8" });
  rmSync(root, { recursive: true });
  return result;
}

test("a sound layout passes", () => {
  expect(check({}).status).toBe(0);
});

test.each([
  [{ "core/b.ts": 'import type { T } from "../app/main.js";' }, "core/b.ts: may not import app/main.ts"],
  [{ "core/a.ts": 'import("./b.js");', "core/b.ts": 'export type { T } from "./a.js";' }, "import cycle"],
  [{ "core/b.ts": 'const hint = "raise --max-seconds";' }, "only app may spell a flag"],
  [{ "core/b.ts": 'import { line } from "d3-shape";' }, "may not import d3-shape"],
  [{ "core/b.ts": 'import { readFileSync } from "node:fs";' }, "may not import node:fs"],
  [{ "utils/b.ts": "" }, "has no place in the layering"],
  [{ "formula/b.ts": "" }, "formula: needs a README.md"],
])("%j is refused", (files, fault) => {
  const { status, stderr } = check(files);
  expect(stderr).toContain(fault);
  expect(status).toBe(1);
});
