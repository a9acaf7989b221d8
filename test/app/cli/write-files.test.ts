import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { readText } from "../../../src/app/cli/files.js";
import { writeFile, writeFiles } from "../../../src/app/cli/write-files.js";
import { contentsOf, scratchFolder } from "../../support/command.js";

// Test files share their modules, so the mocks need fresh ones, which no later file may inherit.
vi.hoisted(() => vi.resetModules());
afterAll(() => vi.resetModules());

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});
vi.mock("../../../src/app/cli/pause.js");

const rename = renameSync.getMockImplementation();

function refuseRenames(platform, refuses) {
  const spy = vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  renameSync.mockImplementation((from, to) => {
    if (refuses(to))
      throw Object.assign(new Error("EBUSY: resource busy, rename"), { code: "EBUSY", syscall: "rename" });
    rename(from, to);
  });
  onTestFinished(() => {
    spy.mockRestore();
    renameSync.mockImplementation(rename);
  });
}

test("a rename that Windows has locked for a while is tried again", () => {
  const folder = scratchFolder();
  let attempts = 0;
  refuseRenames("win32", () => ++attempts < 5);
  writeFile(join(folder, "a"), "new");
  expect([attempts, contentsOf(folder)]).toEqual([5, { a: "new" }]);
});

test.each(["win32", "linux"])("on %s, a rename that keeps failing undoes the rest of the set", (platform) => {
  const folder = scratchFolder();
  for (const name of ["a", "c", "obsolete"]) writeFileSync(join(folder, name), "old");
  refuseRenames(platform, (to) => to.endsWith("c"));
  const texts = new Map(["a", "b", "c"].map((name) => [join(folder, name), "new"]));
  expect(() => writeFiles(texts, [join(folder, "obsolete")])).toThrow(/cannot write .*c: resource busy/);
  expect(contentsOf(folder)).toEqual({ a: "old", c: "old", obsolete: "old" });
});

test("a byte order mark tells UTF-8 from either UTF-16", () => {
  const file = join(scratchFolder(), "points.csv");
  const text = "ξ,𝑦\r\n0.5,1\r\n";
  const utf16 = () => Buffer.from(`\uFEFF${text}`, "utf16le");
  for (const bytes of [Buffer.from(text), Buffer.from(`\uFEFF${text}`), utf16(), utf16().swap16()]) {
    writeFileSync(file, bytes);
    expect(readText(file)).toBe(text);
  }
});
