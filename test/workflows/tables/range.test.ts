import { expect, test } from "vitest";
import { InputError } from "../../../src/core/input-error.js";
import { readRange } from "../../../src/workflows/tables/range.js";

test.each([
  ["1..4", "1 2 3 4"],
  ["2,3,5", "2 3 5"],
  [" 1 .. 3, 10 ,2", "1 2 3 10"],
  ["1..10:4", "1 5 9"],
  ["3..1:-1", "3 2 1"],
  ["-1..1", "-1 0 1"],
  ["0.1..0.3:0.1", "0.1 0.2 0.3"],
  ["0..1:1/3", "0 1/3 2/3 1"],
  ["2..20:x2", "2 4 8 16"],
  ["1..0.1:*1/2", "1 0.5 0.25 0.125"],
  ["1e-3..1e-6", "0.001 0.0001 1e-5 1e-6"],
  ["0.1..0.001", "0.1 0.01 0.001"],
  ["1E4..10^6", "10000 100000 1e+6"],
  ["1e-400..1e-1000:x1e-300", "1e-400 1e-700 1e-1000"],
  ["0.1,1/10,1e-1,12.50,1e-30/3", "0.1 12.5 1e-30/3"],
  [[0.1, "2..3", 7n], "0.1 2 3 7"],
  [5, "5"],
])("%s", (range, values) => {
  expect(readRange("x", range).join(" ")).toBe(values);
});

test("whole numbers count, even between powers of ten", () => {
  expect(readRange("x", "1..100")).toHaveLength(100);
});

test.each([
  ["", /empty/],
  [[], /empty/],
  ["1,,2", /empty/],
  ["10..1", /low to high/],
  ["1..", /look like/],
  ["1..2..3", /look like/],
  ["1..5:0", /step other than 0/],
  ["0.1..0.5", /state a step/],
  ["1..8:x1", /ratio other than 1/],
  ["0..8:x2", /positive ends/],
  ["8..1:x2", /leads from/],
  ["1..1e9", /at most 20000 values/],
  ["1e1..1e999999999", /at most 20000 values/],
  ["1..1e999999999", /at most 1000 digits/],
  ["1..2:x1.0000001", /at most 1000 digits/],
  ["0,01", /decimal point/],
  ["1,000", /without a comma/],
  ["1-10", /two dots/],
  ["one", /a number/],
])("%j is refused", (range, cause) => {
  expect(() => readRange("x", range)).toThrow(cause);
  expect(() => readRange("x", range)).toThrow(InputError);
});
