import { expect, test } from "vitest";
import { plainText } from "../../../src/app/views/document.js";
import { guaranteeText } from "../../../src/app/views/random-start.js";

const textFor = (standing) =>
  plainText(guaranteeText({ eps: { value: "0.05" }, fail: { value: "0.1" }, eta: { value: "0" }, standing }));

test("only a plan whose integrals are enclosed is called a guarantee", () => {
  expect(textFor("derived")).toMatch(/^Guarantee, derived here .* is at most 0\.05,/);
  expect(textFor("estimated")).toMatch(/^An estimate, not a guarantee: .* is estimated to stay below 0\.05,/);
  expect(textFor("estimated")).not.toMatch(/at most|bound/);
});
