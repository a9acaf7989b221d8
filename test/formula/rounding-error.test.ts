import { expect, test } from "vitest";
import { intervals } from "../../src/arithmetic/intervals/interval-arithmetic.js";
import { compileBatch } from "../../src/formula/batch.js";
import { compile } from "../../src/formula/evaluate.js";
import { parseSpatialFormula } from "../../src/formula/parse.js";
import { roundingErrors } from "../../src/formula/rounding-error.js";

const points = Array.from({ length: 40 }, (_, index) => 0.1 + index / 7.3);
const arithmetic = intervals(30);

test.each(["sin(x)", "sinh(x)", "tanh(x/9)", "atan(x)", "erf(x)", "coth(x)", "x^8", "x^2.5", "atan2(x, 7)"])(
  "the error of %s in float64 is within its estimate",
  (text) => {
    const formula = parseSpatialFormula(text, { dimension: 1 });
    const [values, errors] = compileBatch([formula, ...roundingErrors([formula])], ["x1"])(points);
    const enclose = compile(formula, arithmetic, { variables: ["x1"] });
    for (const [index, x] of points.entries()) {
      const gap = arithmetic.sub(enclose([arithmetic.fromNumber(x)]), arithmetic.fromNumber(values[index]));
      expect(arithmetic.abs(gap).hi.toNumber(), `at ${x}`).toBeLessThan(errors[index]);
    }
  },
);
