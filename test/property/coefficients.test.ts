import fc from "fast-check";
import { expect, test } from "vitest";
import { magnitude } from "../../src/arithmetic/exact/integers.js";
import { coefficientsFor } from "../../src/arithmetic/taylor/formats.js";

// The truth is integer arithmetic, in units of 2^-UNIT.
const UNIT = 600n;
const fixed = (parts) => parts.reduce((sum, part) => sum + BigInt(part * 2 ** Number(UNIT)), 0n);
const FIRST = new Int32Array(1);

test.each([48, 104, 148])(
  "sums of products at %i bits keep their bound and their form, also when they cancel",
  (bits) => {
    const format = coefficientsFor(bits);
    format.reserve(1);
    const number = fc.bigInt({ min: -(1n << 200n), max: 1n << 200n });
    const nudge = fc.tuple(number, fc.nat(200)).map(([x, shift]) => x >> BigInt(shift));
    fc.assert(
      fc.property(fc.array(fc.tuple(number, number, nudge), { minLength: 1, maxLength: 4 }), (rows) => {
        const pairs = [...rows.map(([x, y]) => [x, y]), ...rows.map(([x, y, change]) => [-y, x + change])];
        let [truth, gross] = [0n, 0n];
        for (const pair of pairs) {
          const [a, b] = pair.map((x) => format.fromFixed(x));
          format.addRow(a, 0, b, FIRST, FIRST, 1);
          truth += fixed(a) * fixed(b);
          gross += magnitude(fixed(a) * fixed(b));
        }
        const kept = [];
        const size = format.take(0, kept, 0);
        const allowed = (gross * BigInt(pairs.length + 1)) / BigInt(1 / format.relative);
        expect(magnitude((fixed(kept) << UNIT) - truth)).toBeLessThanOrEqual(allowed);
        expect(size).toBe(Math.abs(format.toNumber(kept, 0)));
        for (let n = 1; n < kept.length; n++)
          expect(Math.abs(kept[n])).toBeLessThanOrEqual(size * 2 ** (0.01 - 53 * n));
        const shift = UNIT - BigInt(format.scale);
        expect(magnitude((format.toFixed(kept, 0) << shift) - fixed(kept))).toBeLessThanOrEqual(2n << shift);
      }),
      { numRuns: 500 },
    );
  },
);
