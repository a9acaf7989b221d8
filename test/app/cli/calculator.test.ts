import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, ritzbound, scratchFolder } from "../../support/command.js";

test("saves the page that the package ships, with its licences", () => {
  const cwd = scratchFolder();
  expect(ritzbound("calculator", { cwd }).status).toBe(0);
  const page = readFileSync(join(cwd, "calculator.html"), "utf8");
  expect(page).toBe(readFileSync("dist/calculator.html", "utf8"));
  expect(page).toMatch(/===== temml .* \(MIT\)/);
});

test("refuses a path where no page belongs", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "notes.txt"), "mine");
  mkdirSync(join(cwd, "folder.html"));
  expectRefusal("calculator --out notes.txt", /--out must name an .html file, got "notes.txt"/, { cwd });
  expectRefusal("calculator --out folder.html", /not a file/, { cwd });
  expectRefusal("calculator --out notes.txt/a/page.html", /not a (folder|directory)/, { cwd });
  expect(readdirSync(cwd)).toEqual(["folder.html", "notes.txt"]);
  expect(readFileSync(join(cwd, "notes.txt"), "utf8")).toBe("mine");
});
