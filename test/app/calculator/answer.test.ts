import { expect, test } from "vitest";
import { answer } from "../../../src/app/calculator/answer.js";
import { derivationField, fields } from "../../../src/app/calculator/fields.js";
import { modeNames } from "../../../src/bounds/plans/modes.js";

const initial = Object.fromEntries(fields.map(({ name, initial = "" }) => [name, initial]));
const answerTo = (entries) => answer({ ...initial, ...entries });
const blamed = (entries) => Object.values(answerTo(entries)).map(({ fault }) => fault?.field);

test("every mode can be derived, and all its formulas are typeset", () => {
  expect(derivationField.choices.map(([mode]) => mode)).toEqual(modeNames);
  for (const derive of modeNames) {
    for (const { html, fault } of Object.values(answerTo({ derive }))) {
      expect(fault).toBeUndefined();
      expect(html).not.toContain("<code>");
    }
  }
});

test("an empty field means the number that it shows in grey", () => {
  const shown = fields.filter(({ whenEmpty }) => Number(whenEmpty) > 0).map(({ name, whenEmpty }) => [name, whenEmpty]);
  const firstTable = (entries) => /<table>.*?<\/table>/s.exec(answerTo(entries).plans.html)[0];
  expect(firstTable(Object.fromEntries(shown))).toBe(firstTable({}));
});

test.each(fields.map(({ name }) => name))("nonsense in %s is blamed on that field", (name) => {
  expect(new Set(blamed({ [name]: "<b>" }).filter(Boolean))).toEqual(new Set([name]));
});

test("a bad entry spoils only the parts that read it", () => {
  expect(blamed({ eps: " " })).toEqual(["eps", undefined, "eps"]);
  expect(blamed({ samples: "0" })).toEqual([undefined, "samples", undefined]);
  expect(blamed({ dim: "5", derive: "runnable" })).toEqual([undefined, undefined, "derive"]);
  expect(answerTo({ order: "3" }).advice.fault.message).toBe("n must exceed k = 3 (the bounds need n > k), got 3.");
});

test("the page names options as its own fields do, in results as well as in faults", () => {
  const { plans } = answerTo({ dim: "5", volume: "0.5" });
  expect(plans.html).toContain("3, got d = 5.");
  expect(plans.html).toContain("It does not use om.");
  expect(answerTo({ failure: "2" }).plans.fault.message).toBe("Chance of failure must lie between 0 and 1, got 2.");
});
