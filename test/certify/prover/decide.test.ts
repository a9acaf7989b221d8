import { expect, test } from "vitest";
import { decide } from "../../../src/certify/prover/decide.js";
import { inequalitiesIn, statementOf } from "../../support/inequalities.js";

const on = (claim, conditions = "", integers = "") =>
  statementOf({ claim, for: conditions.split(";").filter(Boolean), integers: [...integers] });

test.each(inequalitiesIn("inequalities").filter(({ truth }) => !truth))("$id is refuted", (inequality) => {
  expect(decide(statementOf(inequality)).verdict).toBe("refuted");
});

test.each([
  ["1 + x <= exp(x)"],
  ["tanh(x) < x", "x > 0"],
  ["x/(1 + x) <= log(1 + x) <= x", "x > -1"],
  ["2*(p - q)^2 <= p*log(p/q) + (1 - p)*log((1 - p)/(1 - q))", "0 < p < 1; 0 < q < 1"],
  ["(n/e)^n <= factorial(n)", "n >= 1", "n"],
  ["n <= n^2", "", "n"],
  ["1/(2*n - 1) <= 1", "", "n"],
  ["0 < 1/(y - x)", "x < y"],
  ["0 < 1/x^2", "x != 0"],
  ["x^a <= 1", "0 <= x <= 1; a > 0"],
  ["(1 - p)^n <= exp(-p*n)", "0 <= p <= 1; n >= 1"],
  ["(x + y)^2 == x^2 + 2*x*y + y^2"],
  ["sin(x) <= x", "x >= 0"],
  ["sqrt(2)*sqrt(3) == sqrt(6)"],
  ["3.14159 < pi < 22/7"],
])("%s is proved for %s", (...parts) => {
  expect(decide(on(...parts)).verdict).toBe("proved-on-range");
});

// Each fails, or has no value, only on a set that samples are unlikely to meet.
test.each([
  ["tanh(x) < x", "x >= 0"],
  ["0 < (x - 1/3)^2"],
  ["1 + x < exp(x)"],
  ["n <= n^2", "n >= 0"],
  ["0 <= 1/(n - 1)", "n >= 1", "n"],
  ["x/x <= 1", "x >= 0"],
  ["0*log(x) <= 1", "x >= 0"],
  ["sqrt(x)^2 <= x"],
  ["x*log(x) <= x^2", "x >= 0"],
  ["0 <= y", "x >= 0; x*y >= 0"],
  ["0 <= sqrt(x*y) + y", "x >= 0; x*y >= 0"],
  ["0 < x^a", "x >= 0; a > 0"],
  ["x^a <= x", "0 <= x <= 1; 0 <= a <= 0"],
  ["0 < x", "x >= 0; a > 0; x^a <= 1"],
  ["k <= n", "k >= 0; n >= 0; binomial(n, k) >= 0", "nk"],
  ["1 <= factorial(x)", "x >= 1"],
  ["ceil(x) <= x", "x >= 0"],
  ["x < ceil(x)"],
  ["x <= 1e400"],
  ["1e-400 <= x", "x > 0"],
  ["exp(-x) <= 0", "x >= 1000"],
  ["1 <= tanh(x)", "x >= 1000"],
  ["0 <= (x - 1/3)*(x - 1/3 - 1e-30)"],
  ["tanh(x) <= x", "x > -1e-30"],
  ["sqrt(x^2) <= x", "x > -1e-30"],
  ["ceil(x) <= 1", "0 < x < 1 + 1e-30"],
  ["(1 + 1/x)^x <= e - 1e-30", "x > 0"],
  ["exp(-y/x) < 1", "0 < x < 1; y >= 0"],
  ["n^2 <= 2^n", "n >= 1", "n"],
  ["n <= 2", "n <= log(exp(3))", "n"],
])("%s gets no proof for %s, even with no samples", (...parts) => {
  expect(decide(on(...parts), { seeksWitness: false, trustsSamples: false, budget: 10_000 }).verdict).toBe("undecided");
});

test("a tie refutes a strict inequality", () => {
  expect(decide(on("tanh(x) < x", "x >= 0")).witness.point).toEqual({ x: "0" });
});

test("a function that has no rules is named", () => {
  expect(decide(on("erf(x) <= 1"), { seeksWitness: false }).obstacle.reason).toMatch(/no rules for erf/);
});

test("a side that may have no value is named, with the place", () => {
  const { obstacle } = decide(on("0 <= 1/(n - 1)", "n >= 1", "n"));
  expect(obstacle).toEqual({ reason: expect.stringMatching(/no value.*Division by zero/), region: ["n = 1"] });
  const { reason } = decide(on("0 <= 1/(x^2 - 2)^2"), { budget: 20_000 }).obstacle;
  expect(reason).toMatch(/may be undefined.*x\^2 - 2, a divisor/);
});

test.each([
  ["1 < x < 1", "", /range of x is empty/],
  ["0 < x < 1", "x", /range of x is empty/],
  ["x < y; y < x", "", /no values meet/],
])("the conditions %s are refused", (conditions, integers, cause) => {
  expect(() => decide(on("x <= 0", conditions, integers))).toThrow(cause);
});

test("the budget is counted in steps, which are the same each time", () => {
  const statement = on("log(1 - p + p*exp(h)) - p*h <= h^2/8", "0 <= p <= 1");
  const { steps, proof } = decide(statement);
  expect(decide(statement)).toMatchObject({ steps, proof });
  expect(decide(statement, { budget: 100 }).verdict).toBe("undecided");
});

test("each step of a proof rests on earlier ones, and its text is a claim that no witness refutes", () => {
  const { proof } = decide(on("2*x/(2 + x) <= log(1 + x)", "x >= 0"));
  expect(proof.length).toBeGreaterThan(2);
  for (const { number, uses, shows, region } of proof) {
    expect(uses.every((earlier) => earlier < number)).toBe(true);
    expect(decide(statementOf({ claim: shows, for: region })).verdict, shows).toBe("proved-on-range");
  }
});

test.each(["(x + y + z + 1)^1000 <= 0*x - 1/x^2", "2^(10^9) <= x^(10^30)", "exp(exp(exp(exp(x)))) <= x^1e7000"])(
  "%s ends without a proof",
  (claim) => expect(decide(on(claim), { budget: 20_000, seeksWitness: false }).verdict).toBe("undecided"),
);
