import { expect, test } from "vitest";
import { answer } from "../../../src/app/calculator/answer.js";
import { derivationField, fields } from "../../../src/app/calculator/fields.js";
import { modeNames } from "../../../src/bounds/plans/modes.js";
import { ritzbound } from "../../support/command.js";

const initial = Object.fromEntries(fields.map(({ name, initial = "" }) => [name, initial]));
const answerTo = (entries) => answer({ ...initial, ...entries });
const blamed = (entries) => Object.values(answerTo(entries)).map(({ fault }) => fault?.field);

test("every mode can be derived, and all its formulas are typeset", () => {
  expect(derivationField.choices.map(([mode]) => mode)).toEqual(modeNames);
  for (const derive of modeNames) {
    for (const { html, folded = "", fault } of Object.values(answerTo({ derive }))) {
      expect(fault).toBeUndefined();
      expect(html + folded).not.toContain("<code>");
    }
  }
});

test("an empty field means the number that it shows in grey", () => {
  const shown = fields.filter(({ whenEmpty }) => Number(whenEmpty) > 0).map(({ name, whenEmpty }) => [name, whenEmpty]);
  const firstTable = (entries) => /<table>.*?<\/table>/s.exec(answerTo(entries).plans.folded)[0];
  expect(firstTable(Object.fromEntries(shown))).toBe(firstTable({}));
});

test.each(fields.map(({ name }) => name))("nonsense in %s is blamed on that field", (name) => {
  expect(new Set(blamed({ [name]: "<b>" }).filter(Boolean))).toEqual(new Set([name]));
});

test("a bad entry spoils only the parts that read it", () => {
  expect(blamed({ eps: " " })).toEqual(["eps", undefined, "eps"]);
  expect(blamed({ samples: "0" })).toEqual([undefined, "samples", undefined]);
  expect(blamed({ dim: "5", derive: "runnable" })).toEqual([undefined, undefined, "derive"]);
  expect(answerTo({ order: "3" }).advice.fault.message).toBe(
    "“Smoothness n” must exceed “Order of the loss k” = 3 (the bounds need n > k), got 3.",
  );
});

test("the page names options as its own fields do, in results as well as in faults", () => {
  const { plans } = answerTo({ dim: "5", volume: "0.5" });
  for (const markup of [plans.html, plans.folded]) {
    expect(markup).toContain("3, got “Dimension d” = 5.");
    expect(markup).toContain("It does not use “Volume |Ω|”.");
  }
  expect(answerTo({ failure: "2" }).plans.fault.message).toBe("“Chance of failure” must lie between 0 and 1, got 2.");
});

test("no part mentions a flag, even where plan suggests a lower order", () => {
  expect(ritzbound("plan --dim 2 --smoothness 6 --eps 0.01").stdout).toContain("A lower --smoothness");
  for (const { html, folded = "" } of Object.values(answerTo({ smoothness: "6" }))) {
    expect(html + folded).not.toMatch(/--[a-z]/);
  }
});

test("with the optional fields empty, the page gives what the commands give without flags", () => {
  const { plans, advice } = answerTo({});
  const latexOf = (line) => ritzbound(`${line} --dim 2 --smoothness 3 --format latex`).stdout;
  expect(plans.latex).toBe(latexOf("plan --eps 0.01"));
  // The page has one field for the digits, whose default is that of both first screens.
  expect(advice.latex).toBe(latexOf("advise --parameters 100 --samples 1e7 --digits 3"));
});
