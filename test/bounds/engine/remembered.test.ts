import { expect, test } from "vitest";
import { remembered } from "../../../src/bounds/engine/remembered.js";

test("a result is computed once, until the limit makes room for newer ones", () => {
  const computed = [];
  const square = remembered(2, (x) => {
    computed.push(x);
    return x * x;
  });
  expect([0, 2, 0, 2, 3, 3, 0].map(square)).toEqual([0, 4, 0, 4, 9, 9, 0]);
  expect(computed).toEqual([0, 2, 3, 0]);
});
