// Gradient descent on a quadratic, from zero and without projection: step T is G(A) b.
import { matrixTimesVector, sumOfSquares, transposeTimesVector } from "../../kernels/linear/vectors.js";
import type { Quadratic } from "../../training/losses/quadratic.js";
import { spectrumOf } from "../random-start/rows.js";
import { descentFilter } from "../random-start/theorem.js";

export interface ClosedForm {
  pointAt(step: number): Float64Array;
  /** A bound on the l1 norm of every iterate up to this step. It is Infinity if the descent diverges. */
  reach(steps: number): number;
}

export function closedForm({ matrix, vector }: Quadratic, stepSize: number): ClosedForm {
  const { values, basis } = spectrumOf(matrix);
  const load = matrixTimesVector(basis, vector);
  const componentAt = (step: number, k: number) => descentFilter(values[k], stepSize, step) * load[k];
  return {
    pointAt: (step) =>
      transposeTimesVector(
        basis,
        load.map((_, k) => componentAt(step, k)),
      ),
    reach(steps) {
      if (!(stepSize * values[0] <= 2)) return Infinity;
      // A component only grows, unless the step overshoots along it. Then the first step is the farthest.
      const farthest = load.map((_, k) => componentAt(stepSize * values[k] <= 1 ? steps : 1, k));
      return Math.sqrt(load.length * sumOfSquares(farthest));
    },
  };
}
