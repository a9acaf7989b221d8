import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { upTo } from "../../../src/core/arrays.js";
import { operations } from "../../../src/kernels/pointwise/operations.js";
import { Program } from "../../../src/kernels/pointwise/program.js";
import { compileProgram } from "../../../src/kernels/pointwise/run.js";
import { wasmColumns } from "../../../src/kernels/pointwise/wasm-columns.js";

const fromMpmath = JSON.parse(readFileSync("test/fixtures/pointwise-functions.json", "utf8"));
const SPECIAL = [0, -0, Infinity, -Infinity, NaN, 5e-324, -5e-324, 1.7e308, -1.7e308];

function compileOperation(name, dimension = 1) {
  const program = new Program(dimension);
  const inputs = upTo(dimension).map((axis) => program.input(axis));
  const run = compileProgram(program, [program.apply(name, ...inputs)]);
  return (coordinates) => [...run(Float64Array.from(coordinates))[0]];
}

const unitInLastPlace = (x) => Math.max(Number.MIN_VALUE, 2 ** (Math.floor(Math.log2(Math.abs(x))) - 52));

// After so much work every batch runs in WebAssembly, while a single point never does.
beforeAll(() => void compileOperation("neg")(new Float64Array(3_000_000)));

describe.each(Object.keys(fromMpmath))("%s", (name) => {
  const cases = fromMpmath[name];
  const arity = cases[0][0].length;

  test("is within 3 units in the last place of mpmath", () => {
    const values = compileOperation(name, arity)(cases.flatMap(([point]) => point));
    for (const [index, [x, rounded, rest]] of cases.entries()) {
      const units = (values[index] - rounded) / unitInLastPlace(rounded) - rest;
      expect(Math.abs(units), `at ${x}`).toBeLessThan(3);
    }
  });

  test("agrees with Math on zeros, infinities, NaN and the ends of the range", () => {
    const points = SPECIAL.flatMap((a) => SPECIAL.map((b) => [a, b].slice(0, arity)));
    // The angle ignores the sign of a zero. Math has no erf, which at these arguments rounds as tanh does.
    const plain = { atan2: (a, b) => Math.atan2(a + 0, b + 0), erf: Math.tanh }[name] ?? Math[name];
    const expected = points.map(([a, b]) => plain(a, b));
    expect(compileOperation(name, arity)(points.flat())).toEqual(expected);
  });
});

test.each(Object.keys(operations))("%s has the same bits in a batch as at one point", (name) => {
  const numbers = [...SPECIAL, ...fromMpmath.sin.flatMap(([x]) => x), ...fromMpmath.exp.flatMap(([x]) => x)];
  const points = numbers.flatMap((a) => [0, -0, NaN, -1.5].map((b) => [a, b]));
  const run = compileOperation(name, operations[name].on.length === 3 ? 2 : 1);
  const used = points.map((point) => point.slice(0, operations[name].on.length - 1));
  expect(run(used.flat())).toEqual(used.flatMap(run));
});

test("a power that float64 can hold is exact", () => {
  const cases = upTo(300).flatMap((n) => [
    [n * n, 0.5, n],
    [n * n, 1.5, n * n * n],
    [n, 5, n * n * n * n * n],
    [n, 0, 1],
    [2, (n % 60) - 30, Number(1n << BigInt(n % 60)) / 0x40000000],
  ]);
  const values = compileOperation("pow", 2)(cases.flatMap((row) => row.slice(0, 2)));
  expect(values).toEqual(cases.map(([, , power]) => power));
});

test("a batch does run in the shared memory", () => {
  compileOperation("neg")(Array(16).fill(12345));
  expect(wasmColumns().numbers.subarray(0, 32)).toContain(-12345);
});

test("a sum of thousands of terms is right at every point of a last, partial block", () => {
  const program = new Program(1);
  const x = program.input(0);
  const terms = upTo(2500).map((k) => program.apply("add", x, program.constant(k)));
  const weights = terms.map(() => 2);
  const run = compileProgram(program, [program.sum(weights, 7, terms)]);
  const points = Float64Array.from(upTo(151));
  expect(run(points)).toEqual([points.map((point) => 7 + 5000 * point + 2500 * 2499)]);
});

test("programs that take turns do not disturb each other", () => {
  const [twice, thrice] = [2, 3].map((factor) => {
    const program = new Program(1);
    return compileProgram(program, [program.apply("mul", program.input(0), program.constant(factor))]);
  });
  const ones = new Float64Array(40).fill(1);
  expect([twice, thrice, twice].map((run) => run(ones)[0][39])).toEqual([2, 3, 2]);
});

test("a repeated step is recorded once, and zeros of different signs stay apart", () => {
  const program = new Program(1);
  const x = program.input(0);
  const halfOfSine = () => program.sum([0.5], 0, [program.apply("sin", x)]);
  expect(halfOfSine()).toBe(halfOfSine());
  const quotients = [0, -0].map((zero) => program.apply("div", x, program.constant(zero)));
  const lines = [program.sum([2], 3, [x]), program.sum([3], 2, [x]), program.sum([2], 2, [x])];
  const results = compileProgram(program, [...quotients, ...lines])(Float64Array.of(10));
  expect(results.map(([value]) => value)).toEqual([Infinity, -Infinity, 23, 32, 22]);
});
