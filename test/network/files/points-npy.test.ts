import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readPointsNpy } from "../../../src/network/files/points-npy.js";

const saved = (name) => readFileSync(`test/fixtures/npy/${name}${name.includes(".") ? "" : ".npy"}`);

test.each([
  "float64",
  "float32",
  "float16-big-endian",
  "int64",
  "uint8",
  "int32-big-endian",
  "fortran-big-endian",
  "version-2",
])("NumPy's %s gives the same points", (name) => {
  const bytes = saved(name);
  expect([...readPointsNpy(bytes, 2).points]).toEqual([1, 2, 3, 4, 5, 6]);
  expect(bytes).toEqual(saved(name));
});

test("one axis serves a network with one input, and no other", () => {
  expect([...readPointsNpy(saved("one-axis"), 1).points]).toEqual([0.5, 0.25]);
  expect(() => readPointsNpy(saved("one-axis"), 2)).toThrow(/shape \(2\).*d = 2/);
});

test("columns are chosen by position", () => {
  const bytes = saved("fortran-big-endian");
  expect([...readPointsNpy(bytes, 2, "p", { columns: ["2", "1"] }).points]).toEqual([2, 1, 4, 3, 6, 5]);
  expect(readPointsNpy(bytes, 1, "p", { reference: "1" })).toEqual({
    points: Float64Array.of(2, 4, 6),
    reference: Float64Array.of(1, 3, 5),
  });
  expect(() => readPointsNpy(bytes, 2, "p", { columns: ["x", "y"] })).toThrow(/no column "x"/);
  expect(() => readPointsNpy(bytes, 2, "p", { columns: ["1", "1"] })).toThrow(/2 different columns/);
});

test.each([
  ["three-axes", /shape \(2, 2, 2\)/],
  ["empty", /no points/],
  ["complex", /type "<c16"/],
  ["records", /records with named fields/],
  ["nan", /row 2, column 1: NaN/],
  ["huge-integer", /9007199254740993/],
  ["archive.npz", /not in an archive/],
])("%s is refused by name", (name, cause) => {
  expect(() => readPointsNpy(saved(name), 2)).toThrow(cause);
});

test("a file that is cut off anywhere, or holds a second array, is refused", () => {
  const bytes = saved("float64");
  for (let length = 6; length < bytes.length; length++) {
    expect(() => readPointsNpy(bytes.subarray(0, length), 2)).toThrow(/cut off or damaged/);
  }
  expect(() => readPointsNpy(Buffer.concat([bytes, bytes]), 2)).toThrow(/cut off or damaged/);
});
