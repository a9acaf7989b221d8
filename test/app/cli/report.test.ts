import { execSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandPath, expectRefusal, scratchFolder } from "../../support/command.js";
import { PROBLEM, quickReport } from "../../support/reports.js";

test.skipIf(process.platform === "win32")("the command and the problem on the page make the same page again", () => {
  const file = "it's $HOME & more.yaml";
  const { path, stdout } = quickReport({ file, flags: ["--seed", "7", "--threads", "1"] });
  expect(stdout).toMatch(/^run +2 +30 +64 /m);
  const page = readFileSync(path, "utf8");
  const [command, problem] = [...sectionOf(page).matchAll(/<pre>(.*?)<\/pre>/gs)].map(([, markup]) =>
    markup.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)),
  );
  const cwd = scratchFolder();
  writeFileSync(join(cwd, file), problem);
  execSync(command.replace("ritzbound", '"$NODE" "$COMMAND"'), {
    cwd,
    env: { ...process.env, NODE: process.execPath, COMMAND: commandPath },
  });
  expect(readFileSync(join(cwd, "report.html"), "utf8")).toBe(page);
});

const sectionOf = (page) => page.slice(page.indexOf('id="reproduction"'));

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
