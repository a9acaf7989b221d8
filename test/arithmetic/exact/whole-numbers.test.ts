import { expect, test } from "vitest";
import { Rational } from "../../../src/arithmetic/exact/rational.js";
import { settle } from "../../../src/arithmetic/reals/settle.js";

const sizes = [0n, 1n, 3n, 2047n, 2048n, 2049n, 94906265n, 94906267n, 2n ** 53n - 1n, 2n ** 53n, 2n ** 53n + 1n];
const integers = sizes.flatMap((size) => [size, -size]);

test("integers on both sides of the limit of doubles agree with BigInt", () => {
  settle(12, (real) => {
    for (const a of integers) {
      for (const b of integers) {
        const [x, y] = [a, b].map((n) => real.fromRational(Rational.of(n)));
        const results = [real.add(x, y), real.sub(x, y), real.mul(x, y), real.ceil(x)];
        expect(results.map((result) => `${result.rational()}`)).toEqual([a + b, a - b, a * b, a].map(String));
        expect(real.compare(x, y)).toBe(Math.sign(Number(a - b)));
      }
    }
  });
});
