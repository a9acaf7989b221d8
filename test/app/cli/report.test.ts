import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectFirstScreen, expectRefusal, inShell, ritzbound, scratchFolder } from "../../support/command.js";
import { PROBLEM, quickReport, textOf } from "../../support/reports.js";

const testWithShell = test.skipIf(process.platform === "win32");
const sectionOf = (page) => page.slice(page.indexOf('id="reproduction"'));

testWithShell("the command and the problem on the page make the same page again, and keep the first", () => {
  const file = "it's $HOME & more.yaml";
  const { path, stdout } = quickReport({ file, flags: ["--seed", "7", "--threads", "1"] });
  expect(stdout).toMatch(/^run +2 +30 +64 +\d+ x 2 /m);
  const page = readFileSync(path, "utf8");
  const [command, problem] = [...sectionOf(page).matchAll(/<pre>(.*?)<\/pre>/gs)].map(([, markup]) => textOf(markup));
  const cwd = scratchFolder();
  writeFileSync(join(cwd, file), problem);
  writeFileSync(join(cwd, "report.html"), page);
  expect(inShell(command.replace(/^npx /, ""), cwd).status).toBe(0);

  const copyNamedIn = (text) => /--out (report-\w+\.html)/.exec(text)[1];
  const copy = readFileSync(join(cwd, copyNamedIn(page)), "utf8");
  expect(readFileSync(join(cwd, "report.html"), "utf8")).toBe(page);
  // The copy's own command must not replace the copy.
  expect(copyNamedIn(copy)).not.toBe(copyNamedIn(page));
  expect(copy.replace(copyNamedIn(copy), copyNamedIn(page))).toBe(page);
});

testWithShell("the first screen has the guarantee, the run, and a command that runs the plan", () => {
  const { cwd, stdout } = quickReport({ flags: ["--failure", "1/4"] });
  const [, guarantee] = /^Our plan random-start guarantees .* (\d+ steps).* 1\/4, .* A trial run/.exec(
    expectFirstScreen(stdout),
  );
  const planned = inShell(/ritzbound train .*/.exec(stdout)[0], cwd);
  expect(planned.status, planned.stderr).toBe(0);
  expect(expectFirstScreen(planned.stdout)).toContain(guarantee);
});

test("CSV keeps the standing of each row", () => {
  const [head, ...rows] = quickReport({ flags: ["--format", "csv"] })
    .stdout.trim()
    .split(/\r?\n/);
  expect(head).toMatch(/^source,m,.*,standing$/);
  expect(rows.at(-1)).toMatch(/^run,2,.*,enclosed rigorously$/);
});

test.each(["interval", "poisson"])("the page for %s advises no flag that report refuses", (name) => {
  const { path } = quickReport({ problem: readFileSync(`examples/${name}.yaml`, "utf8") });
  const body = /<body>.*/s.exec(readFileSync(path, "utf8"))[0];
  const outsideOtherCommands = textOf(body.replace(/<kbd>.*?<\/kbd>/g, "")).replace(/ritzbound train .*/g, "");
  const flagsIn = (text) => text.match(/--[a-z][a-z-]*/g);
  expect(flagsIn(ritzbound("report --help").stdout)).toEqual(expect.arrayContaining(flagsIn(outsideOtherCommands)));
});

test("a bad --out is refused before the work, and nothing is lost", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "problem.html"), PROBLEM);
  // The work would never end.
  const line = "report problem.html --eps 0.1 --steps 1e14 --out";
  expectRefusal(`${line} report.pdf`, /--out must name an .html file/, { cwd });
  expectRefusal(`${line} problem.html/report.html`, /not a (folder|directory)/, { cwd });
  expectRefusal(`${line} ./problem.html`, /the problem and --out must be different files/, { cwd });
  expect(readdirSync(cwd)).toEqual(["problem.html"]);
  expect(readFileSync(join(cwd, "problem.html"), "utf8")).toBe(PROBLEM);
});
