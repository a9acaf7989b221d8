import fc from "fast-check";
import { expect, test } from "vitest";
import { Draw } from "../../src/claims/engine/draw.js";
import { randomStream } from "../../src/core/random.js";
import { audit, checks, defineClaim } from "../../src/index.js";

const newDraw = (given?) => new Draw(randomStream(1, "test"), given);

test.each([
  ["bigInt", fc.bigInt(), 250],
  ["a bigInt of 60 bits", fc.bigInt(0n, 2n ** 60n - 1n), 60],
  ["maxSafeInteger", fc.maxSafeInteger(), 53],
  ["integer", fc.integer(), 32],
  [
    "the significand of a double",
    fc.double({ noNaN: true }).map((x) => new BigInt64Array(Float64Array.of(x).buffer)[0]),
    52,
  ],
])("every bit of %s is set about half of the time", (_, arbitrary, bits) => {
  const draw = newDraw();
  const values = draw.list(400, () => BigInt(draw.from(arbitrary)));
  for (let bit = 0n; bit < bits; bit++) {
    // The count is binomial, with mean 200 and deviation 10.
    expect(Math.abs(values.filter((value) => (value >> bit) & 1n).length - 200), `bit ${bit}`).toBeLessThan(50);
  }
});

test("the ends of the choices give the ends of a wide range", () => {
  const range = fc.bigInt(-(10n ** 40n), 10n ** 40n);
  expect(newDraw(Array(9).fill(0)).from(range)).toBe(-(10n ** 40n));
  expect(newDraw(Array(9).fill(1 - 2 ** -53)).from(range)).toBe(10n ** 40n);
});

test("an arbitrary that clones its generator gets the same values again, and the next draw gets others", () => {
  const draw = newDraw();
  const [first, second] = draw.from(fc.clone(fc.integer(), 2));
  expect(second).toBe(first);
  const start = () => [...draw.from(fc.infiniteStream(fc.integer())).take(3)];
  expect(start()).not.toEqual(start());
});

test("the recorded choices replay a case", () => {
  const arbitrary = fc.tuple(fc.bigInt(), fc.json(), fc.double(), fc.date(), fc.uuid());
  const draw = newDraw();
  const value = draw.from(arbitrary);
  expect(new Draw(randomStream(2, "other"), draw.choices).from(arbitrary)).toEqual(value);
});

test("an arbitrary of one's own may use any method of the generator", () => {
  const draw = newDraw();
  const sampled = (generate) => draw.list(50, () => draw.from({ generate: (random) => ({ value: generate(random) }) }));
  expect(new Set(sampled((random) => random.nextBoolean()))).toEqual(new Set([true, false]));
  expect(new Set(sampled((random) => random.next(2)))).toEqual(new Set([0, 1, 2, 3]));
  expect(sampled((random) => random.nextInt()).every(Number.isInteger)).toBe(true);
});

test("a search finds that not every bigInt is even", async () => {
  const check = checks.search({
    scope: "integers",
    generate: (draw) => String(draw.from(fc.bigInt())),
    sides: (text) => ({ left: BigInt(text) % 2n === 0n ? 0 : 1, right: 0 }),
  });
  const { claims } = await audit({ claims: [defineClaim({ id: "even", statement: "All are even.", check })] });
  expect(claims[0].verdict).toBe("refuted");
});
