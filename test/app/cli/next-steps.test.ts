// What a screen tells the user to do next must work, and what it assumed or wrote must be said.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectFirstScreen, ritzbound, scratchFolder } from "../../support/command.js";

function folderWithRod() {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "rod.yaml"), '{ domain: { cube: 1 }, w: 1 + x^2, h: "3*exp(-x)*cos(3*x)", neumann: 0 }');
  return cwd;
}

const suggestedIn = (text: string) => /^ {2}ritzbound (.*)/m.exec(text)[1];

test("plan names the smoothness that it assumed, and the hypothesis that fails", () => {
  const { stdout } = ritzbound("plan examples/square.yaml --eps 0.01 --mode printed,sharp");
  const screen = expectFirstScreen(stdout);
  expect(screen).toContain("Assumed for printed, sharp: smoothness n = 2");
  expect(screen).toMatch(/For printed, "[^"]*" fails \(a box has corners\)/);
  expect(screen).toContain("a guessed or sampled value");
});

test("a run that is too short gives the command that continues it", () => {
  const cwd = folderWithRod();
  const { stderr } = ritzbound("train rod.yaml --steps 5 --samples 50 --out short", { cwd });
  expect(stderr).toMatch(/a new run with .*--rescale/);
  expect(ritzbound(suggestedIn(stderr), { cwd }).status).toBe(0);
  expect(JSON.parse(readFileSync(join(cwd, "short", "run.json"), "utf8")).steps).toBe(20);
});

test("the suggested certificate succeeds for an error too small to enclose tightly", () => {
  const cwd = folderWithRod();
  const { stdout } = ritzbound("solve rod.yaml --eps 1e-10", { cwd });
  const { status, stderr } = ritzbound(`${suggestedIn(stdout)} --out certificate.json`, { cwd });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "Wrote certificate.json.\n" });
});
