import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, ritzbound, ritzboundJson, scratchFolder } from "../../support/command.js";

const target = "advise --dim 2 --smoothness 3";

test("advise names its choice and its limits, and draws the point", () => {
  const plot = join(scratchFolder(), "phases.svg");
  const { status, stdout } = ritzbound([
    ...`${target} --order 1 --parameters 100 --samples 1e6 --explain --plot`.split(" "),
    plot,
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/wide network has the smaller bound[\s\S]*9\.90099e\+7[\s\S]*two upper bounds/);
  expect(readFileSync(plot, "utf8")).toContain("your point");
});

test("the JSON has the choice, the crossover and the pseudo-dimension", () => {
  expect(ritzboundJson(`${target} --order 0 --layers 10,10,10,10 --powers 1,1,2,2 --samples 1e10`)).toMatchObject({
    ...{ choice: "wide", pseudoDimension: 15012, closedPseudoDimension: 15991 },
    crossoverSamples: { value: expect.stringMatching(/^7\.00966\d+e\+12$/) },
  });
});

test("too few samples are a result, and the CSV holds the network's rows", () => {
  const { status, stdout } = ritzbound(`${target} --layers 10,10,10,10 --samples 1e4 --format csv`);
  expect(status).toBe(0);
  expect(stdout).toMatch(/14020[\s\S]*out-of-range/);
});

test("bound says when a risk is vacuous, and exits 1 outside its range", () => {
  const at = (M) => ritzbound(`bound dow/risk d=2 widths=10,10,10,10 k=0 eps=0 M=${M}`);
  expect(at("1e5")).toMatchObject({ status: 0, stdout: expect.stringContaining("The bound is vacuous") });
  expect(at("1e4")).toMatchObject({ status: 1, stdout: expect.stringContaining("outside the bound's range") });
});

test("bad input is refused", () => {
  expectRefusal(`${target} --order 3 --parameters 100 --samples 1e6`, /n > k/);
  expectRefusal(`${target} --parameters 100 --samples 1e6 --plot out.png`, /\.svg/);
});
