import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import * as library from "../src/index.js";

const problem = library.readProblem(readFileSync("examples/interval.yaml", "utf8"));
const network = library.readNetwork(readFileSync("examples/product.json", "utf8"));
const points = [[0.5, 0.5]];
const sizes = { dim: 1, smoothness: 3, eps: 0.1 };
const adviceOptions = { dim: 2, smoothness: 3, order: 0, parameters: 100, samples: 1000 };
const check = { scope: "no case", sides: () => undefined };
const claim = { id: "my/claim", statement: "A test.", check: library.checks.notCheckable("It is a test.") };

/** For each function: one of its options, the arguments before the options, and the options that it needs. */
const takers = {
  advise: ["digits", [], adviceOptions],
  audit: ["seed", [], { claims: [claim] }],
  calibrate: ["seed", [problem], { eps: 0.2 }],
  certify: ["ratio", [network], { target: "x*y", box: [[0, 1]] }],
  "checks.counterexample": ["prepare", [], { ...check, witnesses: [] }],
  "checks.exhaustive": ["prepare", [], { ...check, cases: () => [] }],
  "checks.search": ["effort", [], { ...check, extremal: [] }],
  "checks.statistical": ["effort", [], { ...check, extremal: [], confidence: "none" }],
  construct: ["variant", ["square"], { eps: 0.1 }],
  decomposeError: ["fitSteps", [problem]],
  defineClaim: ["expected", [], claim],
  estimateError: ["seed", [problem, network]],
  evaluateBound: ["digits", ["drm/lemma-7", library.describeBound("drm/lemma-7").example]],
  evaluateInFloat64: ["digits", [], { network, points }],
  evaluateArrays: ["points", [], { network, points }],
  evaluateNetwork: ["digits", [], { network, points }],
  exploreBound: ["digits", ["drm/lemma-7", library.describeBound("drm/lemma-7").example]],
  explorePlan: ["digits", [], sizes],
  planTheorem: ["digits", ["drm/theorem-1/sharp", { d: 1, n: 2 }], { eps: 0.1 }],
  solveBound: ["digits", ["drm/lemma-7", { d: 1, L: 2, B: 1 }], { solve: "W", target: 100 }],
  formula: ["dimension", ["x"], { dimension: 1 }],
  openErrorEstimator: ["seed", [problem]],
  openTraining: ["seed", [problem]],
  plan: ["digits", [], sizes],
  planAllModes: ["seed", [problem], { eps: 0.1 }],
  planRandomStart: ["seed", [problem], { eps: 0.1 }],
  planProblem: ["digits", [problem], sizes],
  plotAdvice: ["markers", [library.advise(adviceOptions)]],
  plotTable: ["against", [await library.table("drm/lemma-7", library.describeBound("drm/lemma-7").example)]],
  readAnyNetwork: ["output", [readFileSync("examples/product.json")]],
  report: ["seed", [problem], { eps: 0.1 }],
  runEqualSize: ["seed", []],
  runTable2: ["seed", []],
  solutionErrors: ["seed", [problem, (at) => ({ value: at, gradient: at })]],
  solve: ["seed", [problem], { eps: 0.1 }],
  table: ["digits", ["drm/lemma-7"]],
  train: ["seed", [problem]],
  trainRandomStart: ["seed", [problem], { eps: 0.1 }],
  trainRunnable: ["seed", [problem], { smoothness: 3, eps: 0.1 }],
};

const takeNoOptions = [
  "InputError",
  "checkAnyNetwork",
  "checkProblem",
  "checks.notCheckable",
  "citationText",
  "defineBound",
  "describeBound",
  "listBounds",
  "listTables",
  "openH1Enclosure",
  "plotConstruction",
  "plotError",
  "plotExperiment",
  "precisionNeeded",
  "proportionInterval",
  "readNetwork",
  "readPointsCsv",
  "readProblem",
  "readReferenceCsv",
  "readTheorem",
  "reportHtml",
  "sizesOf",
  "writeNetwork",
  "writeTheorem",
];

const checks = Object.entries(library.checks).map(([name, value]) => [`checks.${name}`, value]);
const functions = Object.fromEntries(
  [...Object.entries(library), ...checks].filter(([, value]) => typeof value === "function"),
);

test("every exported function is listed here", () => {
  expect([...Object.keys(takers), ...takeNoOptions].sort()).toEqual(Object.keys(functions).sort());
});

async function expectRefused(call, name) {
  const outcome = (async () => call())();
  await expect(outcome).rejects.toThrow(library.InputError);
  await expect(outcome).rejects.toThrow(`"${name}" is unknown`);
}

describe.each([
  ["a misspelt", (option) => option.slice(0, -1)],
  ["a wrongly cased", (option) => option[0].toUpperCase() + option.slice(1)],
])("%s option is refused", (_, spoil) => {
  test.each(Object.entries(takers))("by %s", async (name, [option, leading, needed]) => {
    await expectRefused(() => functions[name](...leading, { ...needed, [spoil(option)]: 7 }), spoil(option));
  });

  const tables = library.listTables().filter(({ id }) => !["dow/table-2", "dow/equal-size"].includes(id));
  test.each(tables)("by the table $id", async ({ id }) => {
    await expectRefused(() => library.table(id, { [spoil("digits")]: 7 }), spoil("digits"));
  });
});
