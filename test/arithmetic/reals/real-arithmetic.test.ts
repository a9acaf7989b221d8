import { expect, test } from "vitest";
import { DomainError } from "../../../src/arithmetic/faults.js";
import { numberLatex } from "../../../src/arithmetic/number-latex.js";
import { directedDecimal, quantity } from "../../../src/arithmetic/reals/quantity.js";
import { decide, settle } from "../../../src/arithmetic/reals/settle.js";
import { InputError } from "../../../src/core/input-error.js";

const within = (compute, digits = 12) => settle(digits, (r) => compute(r, (text) => r.read("x", text)));
const printed = (compute, digits) => within((r, n) => quantity(r, compute(r, n)), digits);
/** Exactly x, but known only as an enclosure. */
const blurred = (r, x) => r.sub(r.add(x, r.pi()), r.pi());

test.each([
  ["a ceiling adds nothing", (r, n) => r.ceil(r.pow(n(0.1), n(-618))), "1e+618"],
  ["a root under a ceiling", (r, n) => r.ceil(r.pow(n(0.01), n(-114.5))), "1e+229"],
  ["a rational root", (r, n) => r.pow(n("8/27"), n("-2/3")), "2.25"],
  ["log2 128", (r, n) => r.ceil(r.log2(n(128))), "7"],
  ["log2 129", (r, n) => r.ceil(r.log2(n(129))), "8"],
  ["log2 of 2^1000", (r, n) => r.ceil(r.log2(r.powInt(n(2), 1000))), "1000"],
  ["ln 8 / ln 4", (r, n) => r.div(r.ln(n(8)), r.ln(n(4))), "1.5"],
  ["ln e", (r, n) => r.floor(r.ln(r.exp(n(1)))), "1"],
  ["sqrt 2 sqrt 8", (r, n) => r.ceil(r.mul(r.sqrt(n(2)), r.sqrt(n(8)))), "4"],
  ["just above an integer", (r, n) => r.ceil(r.add(n(5), r.mul(r.pi(), n("1e-200")))), "6"],
  ["just above one", (r, n) => r.ceil(r.exp(n("1e-100000"))), "2"],
  ["a tower", (r, n) => r.pow(n(10), n("1e12")), "1e+1000000000000"],
  ["a tiny probability", (r, n) => r.pow(r.sub(n(1), n("1e-400")), n("1e400")), "0.367879441171"],
  ["a tinier one", (r, n) => r.pow(r.sub(n(1), n("10^-100000")), n("1e100000")), "0.367879441171"],
  ["its complement", (r, n) => r.sub(n(1), r.powInt(r.sub(n(1), n("1e-100000")), 7)), "7.00000000000e-100000"],
  ["20!", (r, n) => r.factorial(n(20)), "2432902008176640000"],
  ["5 choose 7", (r, n) => r.binomial(n(5), n(7)), "0"],
  ["an underflow", (r, n) => r.exp(n("-1e2000")), "<1e-8999999999999999"],
  ["a hidden zero", (r) => r.sin(r.pi()), "0±1e-2499"],
  ["a hidden integer", (r, n) => blurred(r, n(10)), "10.0000000000"],
])("%s", (_, compute, value) => expect(printed(compute).value).toBe(value));

test.each([
  ["3^(10^12)", (r, n) => r.pow(n(3), n("1e12")), "4.596606163152327221021917282930852733373e+477121254719"],
  ["5000!", (r, n) => r.factorial(n(5000)), "4.228577926605543522201064200233584405391e+16325"],
  ["5001!", (r, n) => r.factorial(n(5001)), "2.114711821095432315452752206536815561136e+16329"],
  ["(10^6)!", (r, n) => r.factorial(n(1e6)), "8.263931688331240062376646103172666291135e+5565708"],
  ["2000 choose 1000", (r, n) => r.binomial(n(2000), n(1000)), "2.048151626989489714335162502980825044396e+600"],
  ["10^6 choose 400000", (r, n) => r.binomial(n(1e6), n(4e5)), "1.458958569334772419703172639622944547305e+292282"],
  ["3^99 choose 3", (r, n) => r.binomial(n("3^99"), n(3)), "8.450091299912862715513952307536315800399e+140"],
  ["tanh'(30)", (r, n) => r.sub(n(1), r.powInt(r.tanh(n(30)), 2)), "3.502604305078608135395493058954481824847e-26"],
])("%s agrees with mpmath to 40 digits", (_, compute, value) => expect(printed(compute, 40).value).toBe(value));

test("a quantity has its logarithm, its fraction and its sign", () => {
  // mpmath: log10(1.1431) = 0.058084, log10(3) = 0.477121.
  expect(printed((_, n) => n("1.14312e2570"), 5)).toEqual({ value: "1.1431e+2570", log10: "2570.0581" });
  expect(printed((_, n) => n("-1/3"), 5)).toEqual({ value: "-0.33333", log10: "-0.4771", exact: "-1/3" });
  expect(printed((_, n) => n(0))).toEqual({ value: "0", log10: null });
});

test("a tie goes to even when exact, and gains a digit when only enclosed", () => {
  expect(printed((_, n) => n(0.125), 2).value).toBe("0.12");
  expect(printed((r, n) => blurred(r, n(0.125)), 2).value).toBe("0.125");
});

test("directed decimals stay on their side", () => {
  expect(within((r) => [directedDecimal(r, r.pi(), "down"), directedDecimal(r, r.pi(), "up")], 3)).toEqual([
    "3.14",
    "3.15",
  ]);
  expect(within((r, n) => directedDecimal(r, blurred(r, n(2)), "up"), 3)).toBe("2.01");
});

test("what cannot be decided is refused, and spoils nothing", () => {
  const before = printed((r, n) => r.ln(n(2)));
  expect(() => printed((r) => r.pi(), 2500)).toThrow(InputError);
  expect(() => within((r, n) => decide(r.less(blurred(r, n(2)), n(2)), "whether x < 2"))).toThrow(/whether x < 2/);
  expect(() => printed((r, n) => r.ceil(blurred(r, n(2))))).toThrow(InputError);
  expect(() => printed((r, n) => r.factorial(n(2.5)))).toThrow(DomainError);
  expect(printed((r, n) => r.ln(n(2)))).toEqual(before);
});

test("numbers are spelled in LaTeX", () => {
  expect(["1.14e+2570", "1e-5", "-1/3", "42"].map(numberLatex)).toEqual([
    "1.14 \\times 10^{2570}",
    "10^{-5}",
    "-\\frac{1}{3}",
    "42",
  ]);
});
