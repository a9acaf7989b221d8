import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, ritzboundJson, scratchFolder } from "../../support/command.js";

test("eval goes from one array to another, and replaces only its own", () => {
  const cwd = scratchFolder();
  const layers = [{ weights: [[10, 0.5]], biases: [1], activation: "linear" }];
  const file = { format: "ritzbound-network", version: 1, subnetworks: [{ coefficient: 1, layers }] };
  writeFileSync(join(cwd, "net.json"), JSON.stringify(file));
  for (const name of ["points.npy", "theirs.npy"]) copyFileSync("test/fixtures/npy/float64.npy", join(cwd, name));
  const line = "eval net.json --points points.npy --out";
  for (const [flag, standing] of Object.entries({ "--float64": "estimated", "": "enclosed" })) {
    expect(ritzboundJson(`${line} u.npy ${flag}`, { cwd })).toMatchObject({ count: 3, dimension: 2, standing });
    const bytes = new Uint8Array(readFileSync(join(cwd, "u.npy")));
    expect([...new Float64Array(bytes.buffer).slice(-9)]).toEqual([12, 10, 0.5, 33, 10, 0.5, 54, 10, 0.5]);
  }
  expectRefusal(`${line} theirs.npy`, /theirs.npy exists and is not an array from eval/, { cwd });
});
