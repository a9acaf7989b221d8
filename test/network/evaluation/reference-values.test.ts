import { expect, test } from "vitest";
import { evaluateNetwork } from "../../../src/network/evaluation/evaluate.js";
import { readReferenceCsv } from "../../../src/network/files/points-csv.js";
import { chainOf } from "../../support/networks.js";

const identity = chainOf([[[1]], [0], "linear"]);

test("differences and their summary", () => {
  const { points, comparison } = evaluateNetwork({
    network: identity,
    points: [[3.5], [2.75]],
    reference: ["3", 4],
    digits: 4,
  });
  expect(points.map(({ difference }) => difference)).toEqual(["0.500", "-1.250"]);
  // sqrt((0.25 + 1.5625) / 2) = 0.95197, and sqrt((9 + 16) / 2) = 3.5355.
  expect(comparison).toEqual({
    standing: "estimated",
    largestDifference: "1.250",
    worstPoint: [2.75],
    rootMeanSquare: "0.952",
    relativeRootMeanSquare: "0.27",
  });
});

test("no digit is shown below the last of the value", () => {
  const { points, comparison } = evaluateNetwork({
    network: identity,
    points: [["1.00004"]],
    reference: ["1.00001"],
    digits: 4,
  });
  expect([points[0].difference, comparison.rootMeanSquare]).toEqual(["0e-3", "0e-3"]);
  expect(comparison).not.toHaveProperty("relativeRootMeanSquare");
});

test("there is one reference value for each point", () => {
  expect(() => evaluateNetwork({ network: identity, points: [[1]], reference: [1, 2] })).toThrow(/one for each point/);
});

test.each([
  ["x,y,u\n0.25,0.5,7\n", "u"],
  ["u;y;x\n7;0,5;0,25\n", "1"],
  ["0.25 0.5 7\n", 3],
  ["7,0.25,0.5\n", 1],
  [",a,fem,b\n0,0.25,7,0.5\n", "fem"],
  ["% x y u (K)\n0.25 0.5 7\n", "u (K)"],
  ["t,s,r,u\n0.5,9,0.25,7\n", "u", ["r", "t"]],
])("the reference column of %j", (text, reference, columns = undefined) => {
  expect(readReferenceCsv(text, 2, reference, "p.csv", columns)).toEqual({
    points: [["0.25", "0.5"]],
    reference: ["7"],
  });
});

test.each([
  ["x,y,u\n1,2,3\n", "v", /no header with the name "v" that reference gives/],
  ["x,y,u\n1,2,3\n", "y", /beside the 2 of the coordinates/],
  ["x,y,u\n1,2,NaN\n", "u", /row 2: the reference value must be a decimal/],
  ["1,2\n", 3, /the reference value must be a decimal number, got nothing/],
])("refuses the reference column of %j", (text, reference, cause) => {
  expect(() => readReferenceCsv(text, 2, reference)).toThrow(cause);
});
