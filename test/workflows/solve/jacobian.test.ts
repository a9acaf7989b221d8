// The reference is a central difference of the misfits.
import { expect, test } from "vitest";
import { randomStream } from "../../../src/core/random.js";
import { checkProblem } from "../../../src/problems/read.js";
import { collocation, misfits } from "../../../src/workflows/solve/collocation.js";
import { fillJacobian } from "../../../src/workflows/solve/jacobian.js";
import { NetworkSearch } from "../../../src/workflows/solve/search.js";

test.each(["neumann", "dirichlet"])("the Jacobian is the derivative of the misfits, with %s data", async (kind) => {
  const problem = checkProblem({ domain: { ball: { center: [3, -1, 2], radius: 0.7 } }, w: "x", h: "y", [kind]: "z" });
  const search = await NetworkSearch.open(problem, { seed: 1, maxSeconds: 600, threads: 1 });
  const { tools } = search;
  const stream = randomStream(1, kind);
  const rows = collocation(tools.estimator, 20, stream);
  const sum = { neurons: tools.frame.draw(2, 1.5, stream), coefficients: Float64Array.of(0.7, -1.3) };
  const width = 5;
  const amplitude = 3;
  const step = 1e-5;
  const jacobian = new Float64Array(rows.target.length * 2 * width);
  fillJacobian(tools, rows, sum, amplitude, jacobian);
  for (let column = 0; column < 2 * width; column++) {
    const [ahead, behind] = [step, -step].map((move) => {
      const [neuron, change] = [Math.floor(column / width), new Array(width).fill(0).with(column % width, move)];
      const moved = { neurons: sum.neurons.slice(), coefficients: sum.coefficients.slice() };
      tools.frame.move(moved.neurons, neuron, change);
      moved.coefficients[neuron] += amplitude * change[width - 1];
      return misfits(rows, tools.kernels.evaluate(moved, rows.points));
    });
    for (const [row, value] of ahead.entries()) {
      expect(jacobian[row * 2 * width + column]).toBeCloseTo((value - behind[row]) / (2 * step), 6);
    }
  }
  search.dispose();
});
