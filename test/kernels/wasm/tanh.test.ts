import { describe, expect, test } from "vitest";
import { intervals } from "../../../src/arithmetic/intervals/interval-arithmetic.js";
import { randomStream } from "../../../src/core/random.js";
import { load, loop, routine, store } from "../../../src/kernels/wasm/assembler.js";
import { createMachine } from "../../../src/kernels/wasm/machine.js";
import { tanh } from "../../../src/kernels/wasm/tanh.js";

async function kernelTanh(values, fused) {
  const bytes = 16 * Math.ceil(values.length / 2);
  const write = () => ({ all: routine(() => loop(0, bytes, 16, (at) => store(at, 0, tanh(load(at)))), 2) });
  const machine = await createMachine({ key: `tanh ${bytes}`, write, bytes, threads: 1, fused });
  machine.numbers.set(values);
  machine.run("all", 1, 0);
  return [...machine.numbers.subarray(0, values.length)];
}

const stream = randomStream(1, "tanh");
const draws = (count, draw) => Array.from({ length: count }, draw);
/** Where the range reduction changes its integer, the remainder and the error are largest. */
const seams = draws(58, (_, n) => ((n + 0.5) * Math.LN2) / 2).flatMap((x) => [x * (1 - 1e-15), x, x * (1 + 1e-15)]);

describe.each([true, false])("fused: %s", (fused) => {
  test("the relative error is below 3 * 2^-52, against 30-digit intervals", async () => {
    const exact = intervals(30);
    const points = [
      ...seams,
      ...draws(500, () => stream.uniform(-0.6, 0.6)),
      ...draws(300, () => stream.uniform(-21, 21)),
      ...draws(100, () => 2 ** stream.uniform(-1000, 0)),
    ];
    const errors = (await kernelTanh(points, fused)).map((value, index) => {
      const truth = exact.tanh(exact.fromNumber(points[index])).lo;
      return Math.abs(exact.fromNumber(value).lo.minus(truth).div(truth).toNumber());
    });
    expect(Math.max(...errors)).toBeLessThan(3 * 2 ** -52);
  });

  test("it is odd, and never leaves [-1, 1]", async () => {
    const points = draws(20_000, () => stream.uniform(0, 22));
    const values = await kernelTanh(points, fused);
    const mirrored = await kernelTanh(
      points.map((x) => -x),
      fused,
    );
    expect(values.filter((value, index) => !(value <= 1 && mirrored[index] === -value))).toEqual([]);
  });

  test("zeros, infinities and NaN come out as from Math.tanh", async () => {
    const points = [0, -0, 5e-324, 20, -1e308, Infinity, -Infinity, NaN];
    expect(await kernelTanh(points, fused)).toEqual(points.map(Math.tanh));
  });
});
