import { describe, expect, it } from "vitest";
import { exactValue } from "../../src/arithmetic/exact/double.js";
import { intervals } from "../../src/arithmetic/intervals/interval-arithmetic.js";
import { addDown, addUp, divDown, divUp, mulDown, mulUp } from "../../src/arithmetic/strips/directed.js";
import { ANGLE_ERROR, atan, cos, erf, exp, KERNEL_ERROR, ln, sin, tanh } from "../../src/arithmetic/strips/kernels.js";
import { NO_BOUND, strip } from "../../src/arithmetic/strips/strip.js";
import { strips } from "../../src/arithmetic/strips/strip-arithmetic.js";
import { complex, uniformDraws } from "../support/complex-numbers.js";

const exact = intervals(40);
const DRAWS = 300;

describe("the float64 kernels", () => {
  const draw = uniformDraws("strips 1");
  const anySize = (least, most) => Math.sign(draw(-1, 1)) * 10 ** draw(least, most);
  const nearQuarterTurn = () => (Math.round(anySize(0, 6)) * Math.PI) / 2;
  const kernels = { exp, tanh, ln, sin, cos, atan, erf };
  const samplers = {
    exp: [() => draw(-708, 708), () => anySize(-20, 1)],
    tanh: [() => draw(-0.05, 0.05), () => anySize(-20, 2)],
    ln: [() => draw(0.5, 2), () => 10 ** draw(-320, 308), () => 1 + anySize(-15, -1)],
    sin: [() => draw(-7, 7), () => anySize(-20, 15), nearQuarterTurn],
    cos: [() => draw(-7, 7), () => anySize(-20, 15), nearQuarterTurn],
    atan: [() => draw(-2, 2), () => anySize(-20, 20)],
    erf: [() => draw(-6.5, 6.5), () => anySize(-20, 0)],
  };

  it.each(Object.keys(samplers))("%s stays within its proved error", (name) => {
    for (let count = 0; count < DRAWS; count++) {
      const x = samplers[name][count % samplers[name].length]();
      const value = kernels[name](x);
      const error = exact.abs(exact.sub(exact[name](exact.fromNumber(x)), exact.fromNumber(value))).hi.toNumber();
      const reduction = name === "sin" || name === "cos" ? Math.min(Math.abs(x), 2 ** 20) * ANGLE_ERROR : 0;
      expect(error, `${name}(${x})`).toBeLessThanOrEqual(KERNEL_ERROR * Math.abs(value) + reduction);
    }
  });
});

describe("directed rounding", () => {
  it.each([
    ["add", addDown, addUp],
    ["mul", mulDown, mulUp],
    ["div", divDown, divUp],
  ])("%s brackets the exact result, through underflow and overflow", (name, down, up) => {
    const draw = uniformDraws("strips 2");
    for (let count = 0; count < DRAWS; count++) {
      const reach = count % 2 === 0 ? 2 : 308;
      const a = draw(-1, 1) * 10 ** draw(-reach - 14, reach);
      const b = draw(name === "div" ? 0.1 : -1, 1) * 10 ** draw(-reach, reach);
      const truth = exactValue(a)[name](exactValue(b));
      const lo = down(a, b);
      const hi = up(a, b);
      expect(lo === -Infinity || exactValue(lo).compare(truth) <= 0, `${a}, ${b}`).toBe(true);
      expect(hi === Infinity || exactValue(hi).compare(truth) >= 0, `${a}, ${b}`).toBe(true);
    }
  });
});

describe("strips", () => {
  const unary = ["exp", "ln", "sqrt", "sin", "cos", "tanh", "atan", "erf", "neg"];
  const operations = [
    ...[...unary, "add", "sub", "mul", "div", "pow"].map((name) => [name, (on, a, b) => on[name](a, b)]),
    ...[-3, 2, 3, 6].map((power) => [`the power ${power}`, (on, a) => on.powInt(a, power)]),
  ];

  it.each(operations)("hold the complex values of %s", (_, apply) => {
    const draw = uniformDraws("strips 3");
    const randomStrip = () => {
      const lo = draw(-2.5, 2);
      return strip(lo, lo + draw(0, 1) ** 3, draw(0, 1) < 0.2 ? 0 : 2 * draw(0, 1) ** 2);
    };
    // Extremes tend to lie on the edges, so half of the coordinates are put there.
    const within = (lo, hi) => lo + (hi - lo) * Math.min(1, Math.max(0, draw(-0.5, 1.5)));
    const member = ({ lo, hi, im }) => [within(lo, hi), within(-im, im)];
    let bounded = 0;
    let worst = -Infinity;
    for (let count = 0; count < DRAWS; count++) {
      const a = randomStrip();
      const b = randomStrip();
      const result = apply(strips, a, b);
      if (result === NO_BOUND) continue;
      bounded++;
      if (a.im === 0 && b.im === 0) expect(result.im).toBe(0);
      for (let sample = 0; sample < 20; sample++) {
        const [re, im] = apply(complex, member(a), member(b));
        const excess = Math.max(result.lo - re, re - result.hi, Math.abs(im) - result.im);
        worst = Math.max(worst, excess / (1 + Math.hypot(re, im)));
      }
    }
    expect(bounded).toBeGreaterThan(DRAWS / 4);
    expect(worst).toBeLessThan(1e-12);
  });

  it("give the known bound for tanh", () => {
    const { lo, hi, im } = strips.tanh(strip(0.5, 1, 0.5));
    expect([lo, hi, im].map((part) => part.toFixed(6))).toEqual(["0.462117", "0.929640", "0.479989"]);
  });

  it("keep exact results exact", () => {
    expect(strips.mul(strip(0), strip(0.1, 0.7, 3))).toEqual(strip(0));
    expect(strips.sub(strip(0.1, 0.7), strip(0))).toEqual(strip(0.1, 0.7));
    expect(strips.sqrt(strips.div(strips.powInt(strip(6), 3), strip(24)))).toEqual(strip(3));
    expect(strips.cos(strips.ln(strips.exp(strip(0))))).toEqual(strip(1));
  });

  it("give no bound at a pole, a branch point or a kink, and never recover from that", () => {
    expect(strips.tanh(strip(-0.1, 0.1, 1.6))).toBe(NO_BOUND);
    expect(strips.atan(strip(-0.1, 0.1, 1))).toBe(NO_BOUND);
    expect(strips.sqrt(strip(0, 1, 1e-9))).toBe(NO_BOUND);
    for (const name of ["abs", "step", "floor", "ceil"]) expect(strips[name](strip(-0.5, 0.5, 1e-9))).toBe(NO_BOUND);
    for (const name of [...unary, "abs", "step", "floor", "ceil"]) expect(strips[name](NO_BOUND)).toBe(NO_BOUND);
    for (const name of ["add", "sub", "mul", "div", "pow", "min", "max"]) {
      expect(strips[name](NO_BOUND, strip(0))).toBe(NO_BOUND);
      expect(strips[name](strip(0), NO_BOUND)).toBe(NO_BOUND);
    }
  });

  it("recover from an overflow", () => {
    const { lo, hi, im } = strips.div(strip(1), strips.exp(strip(1000, 2000, 0.5)));
    expect(lo).toBe(0);
    expect(hi).toBeGreaterThan(0);
    expect(Math.max(hi, im)).toBeLessThan(1e-300);
  });
});
