import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { certify } from "../../../src/certify/network-error/certify.js";
import { readNetwork } from "../../../src/index.js";
import { expectFirstScreen, expectRefusal, ritzbound, ritzboundJson, scratchFolder } from "../../support/command.js";

test("the error is that of the file, which eval reads in full", () => {
  const cwd = scratchFolder();
  const { error, target, box } = ritzboundJson(
    "construct product --eps 1e-20 --range 2 --out net.json --plot error.svg",
    { cwd },
  );
  const network = readNetwork(readFileSync(join(cwd, "net.json"), "utf8"), "net.json");
  expect(error).toMatchObject(certify(network, { target, box }).error);
  expect(Number(error.upper)).toBeLessThanOrEqual(1e-20);
  expect(readFileSync(join(cwd, "error.svg"), "utf8")).toMatch(/^<svg|<svg /);
  writeFileSync(join(cwd, "points.csv"), "1.5,-0.25\n");
  const { points } = ritzboundJson("eval net.json --points points.csv --digits 18", { cwd });
  expect(points[0].value).toMatch(/^-0\.3750*$/);
});

test("train starts from a network for which float64 is enough, and refuses one for which it is not", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "fit.yaml"), "domain: { cube: 1 }\ntarget: sin(x+1)\norder: 1\n");
  const train = "train fit.yaml --init net.json --steps 1 --step-size 1e-30 --samples 64 --threads 1 --out run";
  expect(
    ritzboundJson("construct approximant --target sin(x+1) --eps 1e-3 --out net.json", { cwd }).float64.enough,
  ).toBe(true);
  expect(Number(ritzboundJson(train, { cwd }).errors.h1)).toBeLessThan(1e-3);
  expect(ritzboundJson("construct square --eps 1e-15 --out net.json", { cwd }).float64.enough).toBe(false);
  expectRefusal(`${train}2`, /cannot be evaluated in float64/, { cwd });
});

test("the text gives the sizes beside the promised ones", () => {
  const { status, stdout } = ritzbound("construct product --dim 3 --eps 1e-6 --explain");
  expect(status).toBe(0);
  expect(stdout).toMatch(/width\s+8\s+8\n\s*depth\s+3\s+3/);
  expect(stdout).toMatch(/float64 is not enough/);
});

test("a failed run leaves an old file as it was", () => {
  const cwd = scratchFolder();
  // Only a network from construct is at risk, since any other file is refused at once.
  ritzboundJson("construct identity --eps 0.1 --out old.svg", { cwd });
  const old = readFileSync(join(cwd, "old.svg"), "utf8");
  expectRefusal("construct product --dim 3 --eps 1e-3 --out old.svg --plot error.svg", /--plot/, { cwd });
  expectRefusal("construct square --eps 1e-3 --out old.svg --plot ./old.svg", /different files/, { cwd });
  expectRefusal("construct approximant --target sqrt(x) --eps 1e-3 --out old.svg", /bounded derivatives/, { cwd });
  // The paper's weights of 1e200 are past what a certificate can resolve at this eps.
  const missed = ritzbound("construct square --variant paper --eps 1e-100 --out old.svg", { cwd });
  expect(missed).toMatchObject({ status: 1, stderr: expect.stringMatching(/nothing was written/) });
  expect(expectFirstScreen(missed.stdout)).toMatch(/is NOT shown to meet eps = 1e-100 .* --eps 1e-100 --explain $/);
  expect(readFileSync(join(cwd, "old.svg"), "utf8")).toBe(old);
});

test("--out replaces an earlier network, but no other kind of file", () => {
  const cwd = scratchFolder();
  for (const kind of ["identity", "square"]) ritzboundJson(`construct ${kind} --eps 0.1 --out net.json`, { cwd });
  writeFileSync(join(cwd, "points.json"), "{}");
  expectRefusal("construct square --eps 0.1 --out points.json", /not a network from construct/, { cwd });
});
