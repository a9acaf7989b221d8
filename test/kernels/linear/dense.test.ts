// Expected values come from the definitions, by plain loops, and from planted solutions.
import { afterAll, describe, expect, it } from "vitest";
import { randomStream } from "../../../src/core/random.js";
import { cholesky } from "../../../src/kernels/linear/cholesky.js";
import { GramMatrix } from "../../../src/kernels/linear/gram.js";
import { LeastSquares } from "../../../src/kernels/linear/least-squares.js";
import { Workspace } from "../../../src/kernels/linear/workspace.js";

const workspace = await Workspace.create(420, 1);
afterAll(() => workspace.dispose());

const stream = randomStream(1, "dense");
const random = (count) => Float64Array.from({ length: count }, () => stream.uniform(-1, 1));
const dot = (a, b) => a.reduce((sum, x, index) => sum + x * b[index], 0);
const largest = (values) => Math.max(...values.map(Math.abs));
const columnsOf = (rows, columns) =>
  Array.from({ length: columns }, (_, column) => rows.filter((_, entry) => entry % columns === column));

describe.each([
  [1, 1],
  [7, 3],
  [193, 31],
  [200, 32],
  [401, 33],
  [50, 97],
])("%i rows and %i columns", (count, size) => {
  it("forms the Gram matrix from parts, and solves with its shifted Cholesky factor", () => {
    const rows = random(count * size);
    const gram = new GramMatrix(workspace, size);
    gram.add(rows.subarray(0, size));
    gram.add(rows.subarray(size));
    const columns = columnsOf(rows, size);
    const expected = columns.map((a) => columns.map((b) => dot(a, b)));
    expect(largest(expected.flatMap((row, i) => row.map((entry, j) => entry - gram.at(i, j))))).toBeLessThan(1e-12);
    const planted = random(size);
    const factor = cholesky(workspace, gram.upper, 0.5);
    const right = planted.map((x, i) => dot(expected[i], planted) + 0.5 * x);
    expect(largest(factor.solve(factor.solveTransposed(right)).map((x, i) => x - planted[i]))).toBeLessThan(1e-11);
    expect(cholesky(workspace, gram.upper, -1.01 * gram.at(size - 1, size - 1))).toBeUndefined();
  });

  it("meets the normal equations of the ridge problem, for all columns and for the leading ones", () => {
    const rows = random(count * (size + 1));
    const ridge = random(size).map((x) => 0.3 + 0.2 * x);
    const problem = new LeastSquares(workspace, ridge);
    problem.add(rows);
    const columns = columnsOf(rows, size + 1);
    for (const used of [size, size >> 1]) {
      const x = problem.solutions().minimiser(used);
      const misfit = columns[size].map((b, row) => dot(x, rows.subarray(row * (size + 1))) - b);
      const damped = x.map((entry, k) => ridge[k] * entry);
      expect(largest(x.map((_, k) => dot(columns[k], misfit) + ridge[k] * damped[k]))).toBeLessThan(1e-12);
      expect(problem.solutions().residual(used)).toBeCloseTo(Math.hypot(...misfit, ...damped), 11);
    }
  });
});

it("fits with 60 monomials, whose normal equations are singular in float64", () => {
  const nodes = Array.from({ length: 300 }, (_, index) => index / 299);
  const powers = (x) => Array.from({ length: 60 }, (_, k) => x ** k);
  const problem = new LeastSquares(workspace, new Float64Array(60).fill(1e-15));
  problem.add(Float64Array.from(nodes.flatMap((x) => [...powers(x), Math.sin(5 * x)])));
  const coefficients = problem.solutions().minimiser();
  expect(largest(nodes.map((x) => dot(coefficients, powers(x)) - Math.sin(5 * x)))).toBeLessThan(1e-12);
});

it("gives the same bits on two threads", async () => {
  const rows = random(2000 * 401);
  const shared = await Workspace.create(420, 2);
  const [one, two] = [workspace, shared].map((space) => {
    const problem = new LeastSquares(space, new Float64Array(400));
    problem.add(rows);
    const gram = new GramMatrix(space, 401);
    gram.add(rows);
    return [problem.solutions().minimiser(), cholesky(space, gram.upper, 1).solve(rows.slice(0, 401))];
  });
  shared.dispose();
  expect(two).toEqual(one);
});
