import fc from "fast-check";
import { expect, test } from "vitest";
import { DomainError } from "../../src/arithmetic/faults.js";
import { RealArithmetic } from "../../src/arithmetic/reals/real-arithmetic.js";
import { decide } from "../../src/certify/prover/decide.js";
import { WitnessSearch } from "../../src/certify/prover/witness.js";
import { InputError } from "../../src/core/input-error.js";
import { randomStream } from "../../src/core/random.js";
import { evaluate } from "../../src/formula/evaluate.js";
import { inequalitiesIn, statementOf } from "../support/inequalities.js";

const isSlow = import.meta.env.MODE === "slow";
const seed = Math.abs(fc.readConfigureGlobal().seed ?? 1);
const known = inequalitiesIn("inequalities");

/** With no search for a witness, so that only the rules stand between a false claim and a proof. */
function isProvedBlindly(statement, trustsSamples, budget) {
  try {
    return decide(statement, { seeksWitness: false, trustsSamples, budget }).verdict === "proved-on-range";
  } catch (fault) {
    if (fault instanceof InputError) return "empty";
    throw fault;
  }
}

test.runIf(isSlow)("at least 49 of the 60 true inequalities are proved", () => {
  const verdicts = known.filter(({ truth }) => truth).map((inequality) => decide(statementOf(inequality)).verdict);
  expect(verdicts).not.toContain("refuted");
  expect(verdicts.filter((verdict) => verdict === "proved-on-range").length).toBeGreaterThanOrEqual(49);
});

function changed(inequality, random) {
  const pick = (choices) => choices[random.index(choices.length)];
  const amount = (0.5 * 10 ** -random.uniform(0, 5)).toPrecision(2);
  const change = (text) =>
    pick([`(${text}*(1 ${pick("+-")} ${amount}))`, `(${text} ${pick("+-")} ${pick([amount, 1])})`]);
  const withConstantChanged = (text) => {
    const place = pick([...text.matchAll(/(?<![\w.])\d+(\.\d+)?/g)]);
    return place ? text.slice(0, place.index) + change(place[0]) + text.slice(place.index + place[0].length) : text;
  };
  const index = random.index(inequality.for.length);
  const withCondition = (rewrite) => ({
    ...inequality,
    for: inequality.for.flatMap((text, at) => (at === index ? rewrite(text) : text)),
  });
  const [left, right] = inequality.claim.split("<=");
  return pick([
    () => ({ ...inequality, claim: withConstantChanged(inequality.claim) }),
    () => ({ ...inequality, claim: withConstantChanged(inequality.claim) }),
    () => ({ ...inequality, claim: `${left} <= ${change(`(${right})`)}` }),
    () => withCondition(withConstantChanged),
    () => withCondition(() => []),
  ])();
}

test("no true claim that a changed constant or range has made false is proved", () => {
  const random = randomStream(seed, "falsified claims");
  const originals = known.filter(({ truth }) => truth);
  const falsified = new Set();
  while (falsified.size < (isSlow ? 2000 : 12)) {
    const variant = changed(originals[random.index(originals.length)], random);
    const statement = statementOf(variant);
    const text = JSON.stringify(variant);
    // An enclosure of the formulas as written shows that it is false.
    if (falsified.has(text) || !new WitnessSearch(statement).find(60)) continue;
    falsified.add(text);
    const trustsSamples = falsified.size % 2 === 0;
    expect(isProvedBlindly(statement, trustsSamples, 10_000), text).toBe(false);
  }
});

function randomFormula(random, depth) {
  const pick = (choices) => choices[random.index(choices.length)];
  if (depth === 0) return pick(["x", "x", "y", "y", "0", "1", "2", "(1/2)"]);
  const forms = ["#+#", "#-#", "#*#", "#*#", "#/#", "#^2", "#^3", "#^#", "#^(1/3)", "-#", "max(#,#)", "min(#,#)"];
  const calls = ["sqrt", "sqrt", "log", "exp", "tanh", "atan", "sin", "abs", "ceil", "floor"].map(
    (name) => `${name}(#)`,
  );
  return `(${pick([...forms, ...calls]).replaceAll("#", () => randomFormula(random, random.index(depth)))})`;
}

const real = new RealArithmetic(12, 28, false);
const GRID = ["-2", "-1", "-0.5", "0", "0.5", "1", "2", "3"];
const failingOrders = { "<": [0, 1], "<=": [1], ">": [-1, 0], ">=": [-1] };

/** "fails" and "undefined" are certain. */
function outcomeAt({ left, relation, right }, values) {
  try {
    const order = real.compare(evaluate(left, real, values), evaluate(right, real, values));
    if (order === undefined) return "unknown";
    return failingOrders[relation].includes(order) ? "fails" : "holds";
  } catch (fault) {
    return fault instanceof DomainError ? "undefined" : "unknown";
  }
}

test("a random claim that is proved is defined and true on a grid that holds the ends, zeros and ties", () => {
  const random = randomStream(seed, "random claims");
  const pick = (choices) => choices[random.index(choices.length)];
  const rangeOf = (name) =>
    pick([[], ["# >= 0"], ["# > 0"], ["0 <= # <= 1"], ["0 < # < 1"], ["# >= 1"], ["-1 <= # < 2"], ["# <= 0"]]).map(
      (text) => text.replace("#", name),
    );
  const comparison = (depth) => `${randomFormula(random, depth)} ${pick(["<", "<="])} ${randomFormula(random, depth)}`;
  let proofs = 0;
  for (let turn = 0; turn < (isSlow ? 3000 : 100); turn++) {
    const conditions = [...rangeOf("x"), ...rangeOf("y"), ...pick([[], [comparison(1)], [comparison(2)]])];
    const inequality = { claim: comparison(pick([2, 3])), for: conditions, integers: pick([[], [], ["x"]]) };
    const statement = statementOf(inequality);
    const outcome = isProvedBlindly(statement, turn % 2 === 0, 3000);
    if (outcome === false) continue;
    if (outcome === true) proofs++;
    for (const x of GRID.filter((value) => inequality.integers.length === 0 || !value.includes("."))) {
      for (const y of GRID) {
        const values = { x: real.read("x", x), y: real.read("y", y) };
        if (!statement.conditions.every((condition) => outcomeAt(condition, values) === "holds")) continue;
        const place = `${JSON.stringify(inequality)} at x = ${x}, y = ${y}`;
        expect(outcome, place).not.toBe("empty");
        expect(["holds", "unknown"], place).toContain(outcomeAt(statement.claim[0], values));
      }
    }
  }
  expect(proofs).toBeGreaterThan(2);
});
