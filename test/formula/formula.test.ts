import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { formula } from "../../src/formula/formula.js";

test("a formula gives its reading, values and derivatives", () => {
  const u = formula("X²y", { dimension: 2 });
  expect([u.text, u.latex]).toEqual(["x1^2 * x2", "x_{1}^{2} x_{2}"]);
  expect(u.at([3, 5])).toEqual({ value: 45, gradient: [30, 9], laplacian: 10 });
  expect([...u.values([3, 5, 2, 1])]).toEqual([45, 4]);
  expect(() => u.at([3, 5, 2, 1])).toThrow(/needs 2 coordinates, got 4/);
  expect(() => formula("x")).toThrow(/dimension is required/);
  expect(() => formula("x", { dimension: 0 })).toThrow(/dimension must be a whole number/);
});

test("the built library bundles for a browser, and reads formulas without Node or generated code", () => {
  const contents =
    'import { formula } from "./dist/index.js"; report(formula("2x(1-x)", { dimension: 1 }).at([2]).value);';
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    platform: "browser",
    write: false,
    logLevel: "error",
  });
  const reported = [];
  runInNewContext(
    outputFiles[0].text,
    { report: (value) => reported.push(value), TextDecoder, TextEncoder },
    { contextCodeGeneration: { strings: false } },
  );
  expect(reported).toEqual([-4]);
});
