import fc from "fast-check";
import { expect, test } from "vitest";
import { audit, checks, defineClaim } from "../../src/index.js";

const scope = "a test's cases";

async function run(check, seed = 1) {
  const claim = defineClaim({ id: "my/claim", statement: "A test.", check });
  return (await audit({ claims: [claim], seed })).claims[0];
}

const searched = (generate, sides, seed?) => run(checks.search({ scope, generate, sides }), seed);
const anyInteger = (draw) => ({ x: draw.integer(0, 1e6) });

test.each([1, 2, 3])("with seed %i, the witness against x <= 1000 is the least one", async (seed) => {
  const result = await searched(anyInteger, ({ x }) => ({ left: x, right: 1000 }), seed);
  expect(result.witnesses).toMatchObject([{ input: { x: 1001 }, left: { lower: "1001" }, right: { upper: "1000" } }]);
  // What the search itself found is still on record.
  expect(result.comparisons[0].input.x).toBeGreaterThan(1001);
  expect(result.counts.cases).toBe(1);
});

test("draws that hold each other back are simplified in turn", async () => {
  const generate = (draw) => ({ x: draw.integer(0, 1000), y: draw.integer(0, 1000) });
  const { witnesses } = await searched(generate, ({ x, y }) => ({ left: x, right: y }));
  expect(witnesses[0].input).toEqual({ x: 1, y: 0 });
});

test("a list of any fast-check arbitrary loses its idle entries, even if the generator alters it", async () => {
  const generate = (draw) => {
    const list = draw.from(fc.array(fc.nat(1000), { maxLength: 30 }));
    list.push(-1);
    return list;
  };
  const { witnesses } = await searched(generate, (list, at) => ({ left: at.max(list), right: 500 }));
  expect(witnesses[0].input).toEqual([501, -1]);
});

test("a witness stays among the cases that the generator can give", async () => {
  const generate = (draw) => {
    const least = draw.integer(5, 1000);
    return { least, x: draw.integer(least, 2000) };
  };
  const { witnesses } = await searched(generate, ({ x }) => ({ left: x, right: 0 }));
  expect(witnesses[0].input).toEqual({ least: 5, x: 5 });
});

test("a simpler input that crashes, ties or is outside the hypotheses is no witness", async () => {
  const crashesAtZero = (input, at) => ({ left: at.formula("1/x", input), right: 0 });
  expect((await searched(anyInteger, crashesAtZero)).witnesses[0].input).toEqual({ x: 1 });
  const tiesAtZero = (input, at) => ({ left: at.formula("sin(1)^2 + cos(1)^2 + x", input), right: 1 });
  expect((await searched(anyInteger, tiesAtZero)).witnesses[0].input).toEqual({ x: 1 });
  const needsSeven = ({ x }) => (x < 7 ? undefined : { left: 1, right: 0 });
  expect((await searched(anyInteger, needsSeven)).witnesses[0].input).toEqual({ x: 7 });
});

test("the comparison that failed still fails at the simpler input", async () => {
  const sides = ({ x }) => [
    { label: "large", left: x, right: 1000 },
    { label: "small", left: 1, right: x },
  ];
  expect((await searched(anyInteger, sides)).witnesses).toMatchObject([{ label: "large", input: { x: 1001 } }]);
});

test("stored witnesses and extremal cases stay as they are", async () => {
  const sides = ({ x }) => ({ left: x, right: 1000 });
  const stored = await run(checks.counterexample({ scope, witnesses: [{ x: 5000 }], sides }));
  const extremal = await run(checks.search({ scope, extremal: [{ x: 5000 }], generate: anyInteger, sides }));
  expect([stored, extremal].map(({ witnesses }) => witnesses[0].input)).toEqual([{ x: 5000 }, { x: 5000 }]);
});

test("a built-in claim's witness is shrunk too", async () => {
  const { claims } = await audit({ ids: "drm/lemma-19", shrink: 1e-6 });
  // One vector of length 1, whose entry is the least that the grid has beside 0.
  expect(claims[0].witnesses[0].input.vectors.flat().map(Math.abs)).toEqual([0.5]);
  expect(claims[0].comparisons[0].input.vectors.flat().length).toBeGreaterThan(1);
});
