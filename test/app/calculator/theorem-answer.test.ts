import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { theoremNumbers } from "../../../src/app/calculator/theorem-answer.js";

const numbers = (theorem, theoremInputs = "", theoremEps = "0.01") =>
  theoremNumbers({ theorem, theoremInputs, theoremEps, theoremDigits: "" });

test("a changed entry shows its sizes before and after, and their rates", () => {
  const { sizes, values } = numbers(readFileSync("examples/theorems/known-start.yaml", "utf8"), "d=2, n=3");
  expect(sizes.html).toMatch(/Before and after.*Rates as eps tends to 0/s);
  expect(values.html).toContain("as supplied by the user");
});

test("values are shown without a plan if every size is given", () => {
  const theorem = "sizes: { N: { atLeast: 1 } }\nsteps: { y: 1/N }";
  const { sizes, values } = numbers(theorem, "N=8");
  expect(sizes.fault.message).toMatch(/nothing to plan/);
  expect(values.latex).toContain("0.125");
});

test.each(["eps=0.1", "x", "z=1"])("the inputs %s are blamed on their field", (inputs) => {
  expect(numbers("inputs: { eps: {} }\nsteps: { y: 1/eps }", inputs).values.fault.field).toBe("theoremInputs");
});
