// Each part of the second-order form of tanh, at the points where its bound is attained. In a whole network the terms of
// the remainder cover for each other.
import { Decimal } from "decimal.js";
import { expect, test } from "vitest";
import { strip } from "../../../src/arithmetic/strips/strip.js";
import { AffineForm, Symbols } from "../../../src/certify/h1/functions/network/affine-forms.js";
import { taylorLine } from "../../../src/certify/h1/functions/network/bounds.js";
import { linearisationOf, tanhExpansion } from "../../../src/certify/h1/functions/network/linearisation.js";
import { complex, uniformDraws } from "../../support/complex-numbers.js";

const { add, sub, mul, tanh } = complex;
const Precise = Decimal.clone({ precision: 70 });
const precise = (x) => new Precise(x.toPrecision(70));
const preciseTanh = (x) => precise(1).minus(precise(2).div(x.times(2).exp().plus(1)));
const square = (z) => mul(z, z);
const restAt = ({ e1, e2, e3 }, size) => size * (e1 + size * (e2 + size * e3));
/** The corners of a rectangle round 0, the middles of its sides, and 0. */
const pointsWithin = ({ width, height }) => [-width, 0, width].flatMap((x) => [-height, 0, height].map((y) => [x, y]));
const expansionOn = (centre, { width, height }) =>
  linearisationOf("tanh")(strip(centre - width, centre + width, height), centre, []).expansion;

test("the expansion of tanh holds on strips, up to near its poles", () => {
  const draw = uniformDraws("expansion");
  let largestShare = 0;
  for (let count = 0; count < 2000; count++) {
    const centre = draw(-1, 1) ** 3 * 3;
    const sizes = { width: 10 ** draw(-3, 0), height: Math.max(0, draw(-0.5, 1.4)) };
    const expansion = expansionOn(centre, sizes);
    for (const d of pointsWithin(sizes).filter(([x, y]) => x !== 0 || y !== 0)) {
      const polynomial = add(
        [Math.tanh(centre), 0],
        mul(d, add([expansion.linear, 0], mul([expansion.quadratic, 0], d))),
      );
      const miss = Math.hypot(...sub(tanh(add([centre, 0], d)), polynomial)) - 1e-15;
      largestShare = Math.max(largestShare, miss / restAt(expansion, Math.hypot(...d)));
    }
  }
  expect(largestShare).toBeLessThanOrEqual(1);
  expect(largestShare).toBeGreaterThan(0.99);
});

test.each([0.3, -0.66, 2, 19, 30])("the expansion at %d allows for the rounding of its coefficients", (centre) => {
  const { linear, quadratic, e1, e2 } = expansionOn(centre, { width: 0.1, height: 0 });
  const value = preciseTanh(precise(centre));
  const slope = precise(1).minus(value.pow(2));
  expect(slope.minus(precise(linear)).abs().toNumber()).toBeLessThanOrEqual(e1);
  expect(value.times(slope).plus(precise(quadratic)).abs().toNumber()).toBeLessThanOrEqual(e2);
});

test.each([
  [0.1, 0.3, 0.5],
  [0.9, 1.4, 0.8],
])("the expansion bounds S (4 - 6 S) for a slope S from %d to %d with the height %d", (lo, hi, im) => {
  const { e3 } = tanhExpansion(0, strip(lo, hi, im));
  for (const slope of [lo, hi].map((x) => [x, im])) {
    expect(Math.hypot(...mul(slope, sub([4, 0], mul([6, 0], slope))))).toBeLessThanOrEqual(6 * e3);
  }
});

test("a Taylor line holds all but the square of the input part", () => {
  const draw = uniformDraws("line");
  const oftenZero = () => Math.max(0, draw(-0.5, 1));
  let worst = -Infinity;
  for (let count = 0; count < 300; count++) {
    const inputPart = { width: draw(0, 1), height: oftenZero() };
    const other = { width: draw(0, 1), height: oftenZero() };
    const form = { width: inputPart.width + other.width, height: inputPart.height + other.height };
    const expansion = { linear: 1, quadratic: draw(-9, 9), e1: oftenZero(), e2: oftenZero(), e3: oftenZero() };
    const { shift, width, height } = taylorLine(form, inputPart, strip(0), expansion);
    for (const l of pointsWithin(inputPart)) {
      for (const d of pointsWithin(other).map((r) => add(l, r))) {
        const [x, y] = mul([expansion.quadratic, 0], sub(square(d), square(l)));
        const rest = restAt(expansion, Math.hypot(...d));
        worst = Math.max(worst, Math.abs(x - shift) + rest - width);
        if (form.height > 0) worst = Math.max(worst, Math.abs(y) + rest - height);
      }
    }
  }
  expect(Math.abs(worst)).toBeLessThan(1e-13);
});

/** The form of factor (weights . x)^2 on rectangles round 0, and a copy of it, which is measured from its symbols. */
function squareOn(sides, weights, factor) {
  const symbols = new Symbols(sides.length, sides.length + 2, sides.length);
  const inputs = sides.map(() => new AffineForm(false));
  const form = new AffineForm(false);
  const copy = new AffineForm(false);
  const rowOf = (entries) => ({ rows: 1, columns: entries.length, entries: Float64Array.from(entries) });
  symbols.start(
    sides.map(({ width, height }) => strip(-width, width, height)),
    inputs,
  );
  symbols.combine(rowOf(weights), [0], inputs, [form]);
  const inputPart = symbols.inputPartOf(form);
  const isReal = form.height === 0;
  form.scale(0);
  form.widen(0, 0, isReal);
  symbols.addSquare(form, factor, inputPart);
  symbols.combine(rowOf([1]), [0], [form], [copy]);
  return { inputs, form, copy };
}

test.each([1, 2, 3])("the square of a combination of %d inputs lies within its form", (dimension) => {
  const draw = uniformDraws(`square ${dimension}`);
  let largestShare = 0;
  for (let count = 0; count < 30; count++) {
    const sides = Array.from({ length: dimension }, () => ({ width: draw(0, 1), height: Math.max(0, draw(-1, 2)) }));
    const weights = sides.map(() => draw(-2, 2));
    const factor = draw(-1, 1);
    const { form, copy } = squareOn(sides, weights, factor);
    const sums = sides.reduce(
      (partial, side, axis) =>
        partial.flatMap((sum) => pointsWithin(side).map((x) => add(sum, mul([weights[axis], 0], x)))),
      [[0, 0]],
    );
    for (const [x, y] of sums.map((sum) => mul([factor, 0], square(sum)))) {
      for (const { centre, width, height } of [form, copy]) {
        largestShare = Math.max(largestShare, Math.abs(x - centre) / width, y === 0 ? 0 : Math.abs(y) / height);
      }
    }
  }
  expect(largestShare).toBeLessThanOrEqual(1);
  expect(largestShare).toBeGreaterThan(0.99);
});

test("the remainder of a square holds the rounding of its coefficient and of its centre", () => {
  const { inputs, form } = squareOn([{ width: 0.7, height: 0.3 }], [1.1], 0.3);
  const [{ width, height }] = inputs;
  const coefficient = precise(0.3).times(precise(1.1).pow(2));
  const middle = precise(width).pow(2).minus(precise(height).pow(2)).div(2);
  const missAtZero = precise(form.centre).minus(middle.times(precise(form.coefficients[1])));
  const missAtCorner = coefficient.minus(precise(form.coefficients[1])).times(2 * 0.7 * 0.3);
  expect(missAtZero.abs().toNumber()).toBeLessThanOrEqual(form.remainderWidth);
  expect(missAtCorner.abs().toNumber()).toBeLessThanOrEqual(form.remainderHeight);
});
