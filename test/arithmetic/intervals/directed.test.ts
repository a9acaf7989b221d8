import { Decimal } from "decimal.js";
import { expect, test } from "vitest";
import { Directed } from "../../../src/arithmetic/intervals/directed.js";
import { randomStream } from "../../../src/core/random.js";

/** Runs of nines and zeros put results on and beside the places where rounding changes. */
function drawDecimal(stream) {
  const alphabet = ["0123456789", "9", "0", "09"][stream.index(4)];
  const digits = Array.from({ length: stream.index(300) }, () => alphabet[stream.index(alphabet.length)]);
  const exponent = [0, stream.index(60) - 30, 9e14, -9e14, 4e15][stream.index(5)];
  return new Decimal(`${stream.index(2) ? "-" : ""}${1 + stream.index(9)}.${digits.join("")}1e${exponent}`);
}

test.each([
  [true, Decimal.ROUND_CEIL],
  [false, Decimal.ROUND_FLOOR],
])("long products and quotients round as decimal.js does (upward: %s)", (upward, rounding) => {
  const stream = randomStream(1, "directed");
  for (const precision of [5, 28, 200, 700]) {
    const directed = new Directed(precision, upward);
    const Reference = Decimal.clone({ precision, rounding });
    for (let run = 0; run < 200; run++) {
      const a = drawDecimal(stream);
      const b = drawDecimal(stream);
      const product = directed.mul(a, b);
      expect(`${product}`).toBe(`${Reference.mul(a, b)}`);
      expect(`${directed.div(a, b)}`).toBe(`${Reference.div(a, b)}`);
      // At the highest precision this quotient is exact.
      expect(`${directed.div(product, b)}`).toBe(`${Reference.div(product, b)}`);
    }
  }
});
