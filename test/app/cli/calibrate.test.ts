import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectFirstScreen, inShell, ritzbound, scratchFolder } from "../../support/command.js";
import { PROBLEM } from "../../support/reports.js";

test.skipIf(process.platform === "win32")(
  "the first screen has the sizes and their command; --explain adds the rest",
  () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "problem.yaml"), PROBLEM);
    const line = "calibrate problem.yaml --eps 0.09 --max-seconds 1000 --threads 1 --step-size 0.3 --init-range 1";
    const { status, stdout } = ritzbound(line, { cwd });
    expect(status).toBe(0);
    const [command] = /ritzbound train .*/.exec(stdout);
    // The command stays on one line, however long, so that it can be pasted into any shell.
    expect(expectFirstScreen(stdout.replace(command, ""))).toMatch(
      /^The smallest sizes seen to meet .* estimated, and no guarantee/,
    );
    expect(inShell(command, cwd).status).toBe(0);
    expect(stdout).not.toContain("outer radius");
    expect(ritzbound(`${line} --explain`, { cwd }).stdout).toMatch(/outer radius.*as a power of each size/s);
  },
);
