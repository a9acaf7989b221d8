import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readBox } from "../../src/certify/search/box.js";
import { parseJson } from "../../src/core/structure.js";
import {
  evaluateNetwork,
  formula,
  InputError,
  readNetwork,
  readPointsCsv,
  readProblem,
  writeNetwork,
} from "../../src/index.js";
import { checkPoints } from "../../src/problems/points-file.js";
import { readDomain } from "../../src/problems/read-domain.js";
import { readCheckpoint } from "../../src/training/run/checkpoint.js";
import { readRange } from "../../src/workflows/tables/range.js";
import { mutationsOf } from "../support/mutations.js";

const numRuns = Number(process.env.RITZBOUND_FUZZ_RUNS ?? 150);
const file = (path) => readFileSync(path, "utf8");
const square = readDomain({ cube: 2 });

const readers = {
  formula: {
    valid: ["2*pi^2*(cos(pi*x1) + cos(pi*x2))", "x(1-x) exp(-y**2)/3", "max(abs(x), 1e-3)^0.5 - ln(2 + sqrt(y))"],
    read: (text) => formula(text, { dimension: 2 }),
  },
  problem: {
    valid: [
      ...["disc", "interval", "poisson", "regression"].map((name) =>
        file(`examples/${name}.yaml`).replace(/#.*\n/, ""),
      ),
      '{"domain": {"cube": 3}, "w": 1, "h": "x*y", "neumann": "n1"}',
    ],
    read: (text) => readProblem(text),
  },
  network: {
    valid: [file("test/fixtures/network/version-1.json")],
    read(text) {
      const network = readNetwork(text);
      writeNetwork(network);
      evaluateNetwork({ network, points: [["0.5", "0.25"]] });
    },
  },
  points: {
    valid: ['{"interior": [[0.5, 0.25], [0.1, 1e-3]], "boundary": [[0, 0.5], [1, 1]]}'],
    read: (text) => checkPoints(parseJson(text, "points"), square),
  },
  csv: {
    valid: [file("examples/points.csv"), 'Title\r\n"x";"y"\r\n0,5;1,25\r\n\r\n-1;2E-3\r\n', "# x y\n0.5  1\n2\t3\n"],
    read: (text) => readPointsCsv(text, 2),
  },
  range: {
    valid: ["1..10", "2,3,5", "0.1..0.5:0.1", "2..64:x2", "1e-1..1e-10", "10..1:-1/3"],
    read: (text) => readRange("--dim", text),
  },
  box: { valid: ["[[0,1],[-1/3,2]]", "[0, 1e-3] x [1, 2]"], read: (text) => readBox(text, 2) },
  checkpoint: {
    valid: [file("test/fixtures/checkpoint-v1.json")],
    read: (text) => readCheckpoint(text),
  },
};

test.each(Object.entries(readers))("the %s reader gives a result or a short InputError", (_, { valid, read }) => {
  for (const text of valid) read(text);
  const endsWell = (text) => {
    try {
      read(text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.message.length).toBeLessThan(1000);
    }
  };
  fc.assert(fc.property(mutationsOf(valid), endsWell), { numRuns });
});

test.each([
  [
    "an alias bomb",
    Array.from({ length: 30 }, (_, k) => `a${k}: &a${k} [${Array(9).fill(k ? `*a${k - 1}` : 1)}]`).join("\n"),
  ],
  ["an alias inside itself", "domain: &a { box: [*a] }\nh: 1\ndirichlet: 0"],
  ["deep indentation", Array.from({ length: 1300 }, (_, depth) => `${" ".repeat(depth)}a:`).join("\n")],
  ["deep block lists", "- ".repeat(400_000)],
  ["deep brackets", `domain: ${"[".repeat(400_000)}${"]".repeat(400_000)}`],
  ["very many keys without values", `{${Array.from({ length: 80_000 }, (_, k) => `k${k}`)}}`],
  ["very many keys", Array.from({ length: 80_000 }, (_, k) => `k${k}: 1`).join("\n")],
])("a problem file with %s is refused", (_, text) => {
  expect(() => readProblem(text)).toThrow(InputError);
});
