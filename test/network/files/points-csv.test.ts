import { expect, test } from "vitest";
import { readPointsCsv } from "../../../src/network/files/points-csv.js";

test.each([
  "0.5,-1e-3\n2,0.25",
  "x1,x2\r\n0.5, -1E-3\r\n\r\n+2.,.25\r\n,,\r\n",
  "My points\n\nY;X;note\n-1e-3;0,5;a b\n0,25;2;\n",
  "Points,2024\nx1,x2\n0.5,-1e-3\n2,0.25",
  "# x y\n  0.5   −1e-3\n2 0.25\n# 2 points",
  "a\tb\r0,5\t-1e-3\r2\t0,25",
  '"x (m)","y (m)"\n"0,5","-1e-3"\n"2","0,25"',
  ",0,1\n0,0.5,-1e-3\n1,2,0.25",
  "x0,x1\n0.5,-1e-3\n2,0.25",
  "sep=;\n0.5;-1e-3;\n2;0.25;",
  "x1,x2,u,du_dx1,du_dx2\n0.5,-1e-3,1,1,1\n2,0.25,1,1,1",
  "% Model:  demo\n% Dimension:  2\n% X      Y      u (1)\n0.5 -1e-3 0.7\n2 0.25 0.2",
  "% u (K) Y (m) X (m)\n7 -1e-3 0.5\n7 0.25 2\n% 2 points, 1 field",
  "% X,Y,u\n0.5,-1e-3,7\n2,0.25,7",
  "// x y u\n0.5 -1e-3 7\n2 0.25 7",
  "x y heat flux\n0.5 -1e-3 7\n2 0.25 7",
  "# y x\n-1e-3,0.5\n0.25,2",
  "# y, x\n-1e-3 0.5\n0.25 2",
  "#,x,y\n1,0.5,-1e-3\n2,2,0.25",
  "Unnamed: 0,a,b\n0,0.5,-1e-3\n1,2,0.25",
  "0.5  -1e-3\n2\t0.25",
  "x,y\n# y x\n0.5,-1e-3\n2,0.25",
  "u,x,y\n# x y\n7,0.5,-1e-3\n7,2,0.25",
  "x,y\n0.5,-1e-3\n#1,1\n2,0.25",
  "t x y\n7 0.5 -1e-3\n# 7 1 1\n7 2 0.25",
  "E,nu\n0.5,-1e-3\n2,0.25",
  "e1,e2\n0.5,-1e-3\n2,0.25",
  "pos[0],pos[1]\n0.5,-1e-3\n2,0.25",
  "Points\n0.5,-1e-3\n2,0.25",
  "phi,psi\n0.5,-1e-3\n2,0.25",
])("reads %j", (text) => {
  expect(readPointsCsv(text, 2)).toEqual([
    ["0.5", "-1e-3"],
    ["2", "0.25"],
  ]);
});

test("a grid in one dimension may start at 0", () => {
  expect(readPointsCsv("0\n0.25\n0.5\n", 1)).toEqual([["0"], ["0.25"], ["0.5"]]);
});

test("every position in order makes a first row 0,1 a point", () => {
  expect(readPointsCsv("0,1\n0.25,0.5", 2, "points", [1, 2])[0]).toEqual(["0", "1"]);
});

test("one column may have decimal commas under its heading", () => {
  expect(readPointsCsv("x\n0,5\n2\n", 1)).toEqual([["0.5"], ["2"]]);
});

test.each([
  ["", 2, /has no points/],
  ["x,y\n", 2, /header but no points/],
  ["0,5\n0,25", 1, /row 1: expected 1 cell, got 2.*decimal marks/],
  ["x,y\n0,5,0,25", 2, /row 2: expected 2 cells, got 4/],
  ["0.5,abc\n1,2", 2, /row 1: x2 must be a decimal number, got "abc"/],
  ["NaN,NaN\n1,2", 2, /row 1: x1 must be a decimal number, got "NaN"/],
  ["#DIV/0!,1\n1,2", 2, /row 1: x1 must be a decimal number, got "#DIV/],
  ["x,y\n1,2\n#N/A,1", 2, /row 3: x1 must be a decimal number/],
  ["1,2\n3", 2, /row 2: x2 must be a decimal number, got nothing/],
  ["x,y,z\n1,2,3", 2, /names "x, y, z"/],
  ["t,x\n1,2", 2, /names "x"/],
  ["x,x\n1,2", 2, /each once/],
  ["1,250\t2", 2, /decimals or thousands/],
  ["1.250;2,5", 2, /decimal mark is ambiguous/],
  ["# x, y_true, y_pred\n0.25 0.5 0.7 0.71", 2, /\. columns picks columns by name/],
  ["0,1\n0.25,0.5", 2, /row 1: "0,1" is ambiguous.*pandas/],
  ["file,x,y\n//srv/a,0.25,0.5\nb,0.3,0.3", 2, /row 2: "\/\/srv\/a" is ambiguous.*comment/],
  ["id,x,y,note\nb,0.3,0.3,c\n#1,0.25,0.5,", 2, /row 3: "#1" is ambiguous/],
  ["id x y\n!a 0.25 0.5\nb 0.3 0.3", 2, /row 2: "!a" is ambiguous/],
  [",a,b\n%1,0.25,0.5\n2,0.3,0.3", 2, /row 2: "%1" is ambiguous/],
  ["x y u\n0.25 0.5 7\n     0.5 7", 2, /row 3: expected 3 cells/],
  ["x y u\n     0.5 7", 2, /3 names over 2 columns/],
  ["tanh(1),atan(1)\n0.25,0.5", 2, /row 1: x1 must be a decimal number, got "tanh\(1\)"/],
  ["Sqrt[2],E\n0.25,0.5", 2, /row 1: x1 must be a decimal number, got "Sqrt/],
  ["e,e\n0.25,0.5", 2, /row 1: x1 must be a decimal number, got "e"/],
  ["-e\n0.25", 1, /row 1: x1 must be a decimal number, got "-e"/],
  ['"a"\n"1" 0.25\n"2" 0.5', 2, /1 name over 2 columns.*row numbers/],
  ["   a\n0  0.25\n1  0.5", 2, /1 name over 2 columns.*row numbers/],
  ["   a  b\n7  0.25 1\n3  0.5 1", 3, /2 names over 3 columns.*row numbers/],
  ["pi,pi/2\n0.25,0.5", 2, /row 1: x1 must be a decimal number, got "pi"/],
  ["a,b\n-np.pi,sqrt(2)\n0.25,0.5", 2, /row 2: x1 must be a decimal number, got "-np.pi"/],
  ["=1/2,½\n0.25,0.5", 2, /row 1: x1 must be a decimal number/],
  [",a\n0,0.25\n1,0.5", 2, /row numbers and 1 column, but the network has 2 inputs/],
  [",0\n0,0.25\n1,0.5", 2, /row numbers and 1 column/],
  ["time step x y\n1 0.25 0.5", 2, /4 names over 3 columns/],
  ["* x y u\n0.25 0.5 7", 2, /4 names over 3 columns/],
  ["t x y u\n1 0.25 0.5 7\n0.25 0.5 7", 2, /row 3: expected 4 cells/],
])("refuses %j", (text, dimension, message) => {
  expect(() => readPointsCsv(text, dimension)).toThrow(message);
});

test.each(["0,1", "0,1\n1,1\n0.5,0.5", "x,y\n0,1\n0.5,0.5", "a,b\n0,1\n0.5,0.5", ",0,1\n,0.5,0.5"])(
  "the row 0,1 is a point in %j",
  (text) => expect(readPointsCsv(text, 2)[0]).toEqual(["0", "1"]),
);

test.each([
  ["# x, y_true, y_pred\n0.25 0.5 0.7 0.71", [1, 2]],
  ["t,x,u\n0.5,0.25,7", ["x", "t"]],
  ["% u (1) r (m) t\n7 0.25 0.5", ["r (m)", "3"]],
  ['"a" "b"\n"1" 0.25 0.5', [2, 3]],
  ["left,wall,hot,0.25,0.5", [4, 5]],
])("picks the columns of %j by %j", (text, columns) => {
  expect(readPointsCsv(text, 2, "points", columns)).toEqual([["0.25", "0.5"]]);
});

test.each([
  ["a,b\n1,2", ["a"], /a list of 2, one for each input/],
  ["a,b\n1,2", [0, 1], /counted from 1, got 0/],
  ["a,b\n1,2", ["a", "c"], /no header with the names "a, c"/],
  ["a,b,a\n1,2,3", ["a", "b"], /two columns named "a"/],
  ["a,b\n1,2", [1, 3], /row 2: x2 must be a decimal number, got nothing/],
  ["0,1,2\n0.25,0.5,0.7", [1, 2], /"0,1,2" is ambiguous/],
  ["//srv/a,0.25,0.5\nb,0.3,0.3", [2, 3], /row 1: "\/\/srv\/a" is ambiguous/],
  ["a,b\n0,5,0,25", [1, 2], /decimal marks/],
])("refuses %j with the columns %j", (text, columns, message) => {
  expect(() => readPointsCsv(text, 2, "points", columns)).toThrow(message);
});
