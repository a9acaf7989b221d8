import fc from "fast-check";
import { expect, test } from "vitest";
import { magnitude } from "../../src/arithmetic/exact/integers.js";
import { tanhFixed } from "../../src/arithmetic/intervals/fixed-point.js";
import { randomStream } from "../../src/core/random.js";
import { compileBackward } from "../../src/network/backward.js";
import { circuitOf } from "../../src/network/circuit.js";
import { refiningEvaluator } from "../../src/network/evaluation/fixed-balls.js";
import { SplitArithmetic } from "../../src/network/evaluation/split-arithmetic.js";
import { splitTanh, TANH_ERROR, TANH_LOW } from "../../src/network/evaluation/split-tanh.js";
import { readNetwork } from "../../src/network/files/read.js";
import { writeNetwork } from "../../src/network/files/write.js";
import { fractionOf } from "../../src/network/weight.js";
import { chainOf, uniformNetwork } from "../support/networks.js";

const BITS = 640;
const fixed = (value) => (fractionOf(value).num << BigInt(BITS)) / fractionOf(value).den;

test("a file gives back every double, bit for bit", () => {
  fc.assert(
    fc.property(fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }), { minLength: 1 }), (row) => {
      const network = chainOf([[row], [-0], "linear"]);
      expect(readNetwork(writeNetwork(network))).toEqual(network);
    }),
  );
});

test("the table's tanh is within its bound, also midway between nodes", () => {
  const stream = randomStream(1, "tanh");
  const high = Float64Array.from(
    { length: 3000 },
    (_, lane) =>
      (Math.round(stream.uniform(-256, 256) * (lane % 3 ? 1.5 : 26)) + (lane % 2 ? 0.5 : stream.index(64) / 64)) / 256,
  );
  const low = high.map(() => stream.uniform(-1e-7, 1e-7));
  const [outHigh, outLow] = [high.slice(), high.slice()];
  splitTanh(high, low, outHigh, outLow);
  for (let lane = 0; lane < high.length; lane++) {
    const truth = tanhFixed((fixed(high[lane]) + fixed(low[lane])) >> 512n, BITS - 512) << 512n;
    expect(magnitude(fixed(outHigh[lane]) + fixed(outLow[lane]) - truth)).toBeLessThan(fixed(TANH_ERROR));
    expect(Math.abs(outLow[lane])).toBeLessThan(TANH_LOW);
  }
});

const shapes = fc.record({
  dimension: fc.integer({ min: 1, max: 3 }),
  subnetworks: fc.integer({ min: 1, max: 2 }),
  widths: fc.oneof(fc.array(fc.integer({ min: 1, max: 7 }), { maxLength: 3 }), fc.constant([70])),
  range: fc.constantFrom(1e-6, 0.3, 1, 4, 1e3),
  activation: fc.constantFrom("tanh", "tanh", "relu", "relu2", "linear"),
  seed: fc.nat(),
});

test("split doubles and coarse balls both enclose the value at 640 bits", () => {
  fc.assert(
    fc.property(shapes, (shape) => {
      const circuit = circuitOf(uniformNetwork(shape));
      const stream = randomStream(shape.seed, "points");
      const coordinates = Array.from({ length: shape.dimension }, () => [
        stream.uniform(-2, 2),
        String(stream.uniform()),
      ]);
      const split = new SplitArithmetic(2);
      const blocks = compileBackward(circuit, split)(coordinates.map((lanes) => split.from(lanes)));
      for (const lane of [0, 1]) {
        const point = coordinates.map((lanes) => lanes[lane]);
        const [coarse, fine] = [32, BITS].map((bits) => refiningEvaluator(circuit, bits, 100)(point, (balls) => balls));
        for (const [entry, { middle, radius }] of fine.entries()) {
          const { high, low, error } = blocks[entry];
          expect(magnitude(fixed(high[lane]) + fixed(low[lane]) - middle)).toBeLessThanOrEqual(
            fixed(error) + radius + 2n,
          );
          const shift = BigInt(BITS - 32);
          expect(magnitude((coarse[entry].middle << shift) - middle)).toBeLessThanOrEqual(
            (coarse[entry].radius << shift) + radius,
          );
        }
      }
    }),
    { numRuns: 150 },
  );
});
