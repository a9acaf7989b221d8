import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeNetwork } from "../../../src/network/files/write.js";
import { expectRefusal, ritzbound, ritzboundJson, scratchFolder } from "../../support/command.js";
import { uniformNetwork } from "../../support/networks.js";

const line = "eval examples/product.json --points examples/points.csv";

test("evaluates a product whose weights cancel to 24 digits", () => {
  const { points, standing } = ritzboundJson(`${line} --digits 20`);
  expect(standing).toBe("enclosed");
  expect(points[1]).toEqual({
    x: ["0.1", "0.3"],
    value: "0.030000000000000000000",
    gradient: ["0.30000000000000000000", "0.10000000000000000000"],
  });
});

test("its CSV serves as points again", () => {
  const { stdout } = ritzbound(`${line} --digits 3 --format csv`);
  expect(stdout).toBe(
    "x1,x2,u,du_dx1,du_dx2,standing\n0.5,0.25,0.125,0.250,0.500,enclosed\n0.1,0.3,0.0300,0.300,0.100,enclosed\n-0.75,1,-0.750,1.00,-0.750,enclosed\n",
  );
  const path = join(scratchFolder(), "values.csv");
  writeFileSync(path, stdout);
  expect(
    ritzbound(["eval", "examples/product.json", "--points", path, "--digits", "3", "--format", "csv"]).stdout,
  ).toBe(stdout);
});

test("bad input exits 2", () => {
  expectRefusal("eval examples/product.json", /--points/);
  expectRefusal("eval examples/points.csv --points examples/points.csv", /points\.csv.*not valid JSON/);
  expectRefusal("eval examples/product.json --points missing.csv", /cannot read missing\.csv/);
});

test("--float64 shows only digits that the rigorous result confirms, and refuses weights that cancel", () => {
  const path = join(scratchFolder(), "net.json");
  writeFileSync(path, writeNetwork(uniformNetwork({ dimension: 2, subnetworks: 9, widths: [5, 7] })));
  const words = ["eval", path, "--points", "examples/points.csv", "--digits", "20"];
  const [quick, exact] = [ritzboundJson([...words, "--float64"]), ritzboundJson(words)];
  const numbers = ({ points }) => points.flatMap(({ value, gradient }) => [value, ...gradient]);
  expect(quick.standing).toBe("estimated");
  for (const [index, text] of numbers(quick).entries()) {
    const places = text.split(".")[1].length;
    expect(places).toBeGreaterThanOrEqual(9);
    expect(Math.abs(text - numbers(exact)[index])).toBeLessThan(10 ** -places);
  }
  expectRefusal(`${line} --float64`, /float64 cannot evaluate this network.*needs about \d\d digits/);
});

test("--columns picks the coordinates", () => {
  expect(ritzboundJson(`${line} --columns 2,1`).points[0].x).toEqual(["0.25", "0.5"]);
  expectRefusal(`${line} --columns 2`, /--columns must be a list of 2/);
});

test("--float64 takes the side of a kink from the exact point, where rounding would miss it", () => {
  const folder = scratchFolder();
  const layers = [
    { weights: [[1, 1]], biases: ["-0.3"], activation: "relu" },
    { weights: [[1]], biases: [0], activation: "linear" },
  ];
  writeFileSync(join(folder, "net.json"), writeNetwork({ subnetworks: [{ coefficient: 1, layers }] }));
  // In float64, 0.1 + 0.2 is above 0.3, and the second point is (0.3, 0).
  writeFileSync(join(folder, "points.csv"), "0.1,0.2\n0.3000000000000000001,0\n0.5,0.5\n0.1,0.1\n");
  const { points } = ritzboundJson("eval net.json --points points.csv --float64", { cwd: folder });
  expect(points.map(({ gradient }) => Number(gradient[0]))).toEqual([0, 1, 1, 0]);
});
