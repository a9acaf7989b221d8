import { existsSync, readdirSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import manifest from "../../package.json" with { type: "json" };
import { commands } from "../../src/app/cli/commands.js";
import { verdicts } from "../../src/claims/engine/claim.js";
import * as library from "../../src/index.js";
import { pages, proseOf, readPage } from "./pages.js";

/** GitHub's anchor for each heading. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function linksOf(page) {
  const prose = proseOf(page).replace(/`[^`]*`|\$[^$\n]*\$/g, "code");
  return [...prose.matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, file, anchor]) => ({
    path: file ? posix.join(posix.dirname(page), file) : page,
    anchor,
  }));
}

test.each(pages)("the links and source paths of %s resolve", (page) => {
  const resolves = ({ path, anchor }) => existsSync(path) && (!anchor || anchorsOf(path).includes(anchor));
  expect(linksOf(page).filter((link) => !resolves(link))).toEqual([]);
  const paths = [...proseOf(page).matchAll(/`((?:src|test|bench|scripts|examples|\.ci)\/[\w./-]*)`/g)];
  expect(paths.map(([, path]) => path).filter((path) => !existsSync(path))).toEqual([]);
});

test("the README links the manual's index, which links every other page", () => {
  const pathsFrom = (page) => linksOf(page).map(({ path }) => path);
  expect(pathsFrom("README.md")).toContain("docs/README.md");
  const linked = pathsFrom("docs/README.md");
  expect(pages.filter((page) => !page.endsWith("README.md") && !linked.includes(page))).toEqual([]);
});

const folders = readdirSync("src").filter((name) => !name.includes("."));

test.each([
  ["README.md", "command", Object.keys(commands)],
  ["docs/reference/library.md", "export", Object.keys(library)],
  ["docs/reference/standing.md", "standing and verdict", [...Object.keys(library.standingLabels), ...verdicts]],
  ["docs/development.md", "folder of src", folders],
])("%s names every %s", (page, _, names) => {
  const prose = proseOf(page);
  expect(names.filter((name) => !new RegExp(`\`${name}[\`(]`).test(prose))).toEqual([]);
});

test("the citation file and the changelog are of this release", () => {
  expect(parse(readPage("CITATION.cff")).version).toBe(manifest.version);
  expect(readPage("CHANGELOG.md")).toContain(`\n## ${manifest.version}\n`);
});
