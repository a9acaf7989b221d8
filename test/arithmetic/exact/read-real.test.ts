import { expect, test } from "vitest";
import { digitsOption } from "../../../src/arithmetic/common-options.js";
import { readRational, readScaled } from "../../../src/arithmetic/exact/read-real.js";
import { readInteger, readPositive, readProbability } from "../../../src/arithmetic/number-readers.js";
import { InputError } from "../../../src/core/input-error.js";

test.each([
  ["0.1", "1/10"],
  [0.1, "1/10"],
  [1e-7, "1/10000000"],
  [12n, "12"],
  [" +.5 ", "1/2"],
  ["2.", "2"],
  ["1E3", "1000"],
  ["−1 / 3", "-1/3"],
  ["10^-5", "1/100000"],
  ["10**(−2)", "1/100"],
  ["2.5×10⁻³", "1/400"],
  ["1/2^10", "1/1024"],
  ["-2^2", "-4"],
  ["1e-400", `1/1${"0".repeat(400)}`],
])("%s is read exactly", (given, fraction) => expect(`${readRational("eps", given)}`).toBe(fraction));

test("a power of ten is not multiplied out", () => expect(readScaled("m", "10^(10^12)").tens).toBe(1e12));

test.each([
  ["0,1", /point for decimals/],
  [Number.NaN, /a number such as/],
  [Infinity, /a number such as/],
  ["", /a number such as/],
  ["0x10", /a number such as/],
  ["1/2/3", /a number such as/],
  [null, /a number such as/],
  ["1/0", /divide by zero/],
  ["2^0.5", /whole exponent/],
  ["3^1000000000", /at most 10000 digits/],
  ["10^10^10^10", /exponent|a number such as/],
  ["1e99999999999999999999", /exponent of at most 10\^15/],
  ["1e-2000000", /exponent of at most 1000000/],
  ["1".repeat(6000), /at most 5000 characters/],
])("bad real %# is refused with its cause", (given, cause) => {
  expect(() => readRational("eps", given)).toThrow(InputError);
  expect(() => readRational("eps", given)).toThrow(cause);
});

test("validators name the option, the need and what arrived", () => {
  expect(readInteger("dim", "1e2", 1, 1000)).toBe(100);
  expect(() => readInteger("dim", 2.5, 1, 1000)).toThrow("dim must be a whole number from 1 to 1000, got 2.5.");
  expect(() => readPositive("eps", "0")).toThrow("eps must be positive, got 0.");
  expect(() => readProbability("failure", 1)).toThrow("failure must lie strictly between 0 and 1, got 1.");
  expect(() => digitsOption.read("digits", 1001)).toThrow("digits must be a whole number from 1 to 1000, got 1001.");
});
