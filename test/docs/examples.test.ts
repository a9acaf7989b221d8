// Runs the manual's code blocks, whose marks docs/development.md explains.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { readNetwork, readProblem } from "../../src/index.js";
import { commandPath } from "../support/command.js";
import { blocksOf, pages, readPage } from "./pages.js";

const withSlowBlocks = import.meta.env.MODE === "slow";
const TIMEOUT = withSlowBlocks ? 600_000 : 110_000;

/** What a reader has after installing: the examples, and the package under its name. */
function usersFolder() {
  const folder = mkdtempSync(join(tmpdir(), "ritzbound-docs-"));
  cpSync("examples", join(folder, "examples"), { recursive: true });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("."), join(folder, "node_modules", manifest.name), "junction");
  return folder;
}

function run(folder, command, expectedStatus, input?) {
  const options = { cwd: folder, input, shell: true, encoding: "utf8", maxBuffer: 1 << 28, timeout: TIMEOUT } as const;
  const { status, stdout, stderr } = spawnSync(`"${process.execPath}" ${command}`, options);
  expect(status, `${command}\n${stderr}`).toBe(expectedStatus);
  return stdout;
}

function runShellLine(folder, line) {
  const [, command, comment = ""] = /^(?:npm install && )?(.*?)(?: +# (.*))?$/.exec(line);
  const words = /^npx ritzbound( .*)$/.exec(command)?.[1];
  if (words) return run(folder, `"${commandPath}"${words}`, Number(/^exits (\d)/.exec(comment)?.[1] ?? 0));
  // A script may be this very test, so it only has to exist.
  const script = /^(?:[A-Z_]+=\S+ )*npm (?:run )?(\S+)/.exec(command)?.[1];
  expect(Object.keys(manifest.scripts), `"${line}" must be npx ritzbound or an npm script`).toContain(script);
  return "";
}

/** Each shown line is a whole line of the output, in order. "..." stands for any lines, or for the end of one. */
function expectShown(shown: string[], output: string) {
  const lines = output.split(/\r?\n/);
  let from = 0;
  for (const line of shown.filter((line) => line !== "...")) {
    const matches = (real) => (line.endsWith("...") ? real.startsWith(line.slice(0, -3)) : real === line);
    from = lines.findIndex((real, index) => index >= from && matches(real)) + 1;
    expect(from, `the page shows\n${line}\nbut the output is\n${output}`).toBeGreaterThan(0);
  }
}

const runners = {
  sh(folder, code) {
    const output = code
      .trimEnd()
      .split("\n")
      .map((line) => runShellLine(folder, line));
    return output.join("");
  },
  js(folder, code) {
    const output = run(folder, "--input-type=module", 0, code);
    expectShown(
      [...code.matchAll(/\/\/ => (.*)/g)].map(([, line]) => line),
      output,
    );
    return output;
  },
};

describe.each(pages.filter((page) => blocksOf(page).length > 0))("%s", (page) => {
  const blocks = blocksOf(page);
  let folder: string;
  beforeAll(() => {
    folder = usersFolder();
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test("has only blocks of a known kind", () => {
    const known = /^((sh|js)( slow)?|text( output)?|ts src\/\S+|yaml|json|python)$/;
    const kinds = blocks.map(({ language, mark }) => [language, mark].join(" ").trim());
    expect(kinds.filter((kind) => !known.test(kind))).toEqual([]);
    for (const [index, kind] of kinds.entries()) {
      if (kind === "text output") expect(kinds[index - 1]).toMatch(/^(sh|js)\b/);
    }
  });

  for (const [index, { language, mark, code, line }] of blocks.entries()) {
    const name = `the ${language} block at line ${line}`;
    if (language === "yaml") test(`${name} is a problem`, () => expect(readProblem(code).domain).toBeDefined());
    if (language === "json") test(`${name} is a network`, () => expect(readNetwork(code).subnetworks).not.toEqual([]));
    if (language === "ts") test(`${name} quotes ${mark}`, () => expect(readPage(mark)).toContain(code));
    if (!Object.hasOwn(runners, language)) continue;
    test(`${name} runs`, { timeout: TIMEOUT }, ({ skip }) => {
      skip(mark === "slow" && !withSlowBlocks, "slow: npm run test:docs runs it");
      const output = runners[language](folder, code);
      const next = blocks[index + 1];
      if (next?.mark === "output") expectShown(next.code.trimEnd().split("\n"), output);
    });
  }

  for (const [, name] of readPage(page).matchAll(/\bimages\/([\w-]+\.svg)\)/g)) {
    test(`the picture ${name} is the one that the page's command draws`, () => {
      const stored = `docs/images/${name}`;
      expect(readPage(stored) === readPage(join(folder, name)), `${stored} is stale: run its command`).toBe(true);
    });
  }
});
