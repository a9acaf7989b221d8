// Descent on a sampled quadratic, step by step, beside the quantities with which the proof describes it.
import { matrixTimesVector, sumOfSquares, transposeTimesVector } from "../../kernels/linear/vectors.js";
import type { Quadratic } from "../../training/losses/quadratic.js";
import { quadraticDescent } from "../../training/optimisers/quadratic-descent.js";
import { inBasis, spectrumOf, weightedSquares } from "../../workflows/random-start/rows.js";
import { descentFilter, remainderBound, remainderFilter, STEP_FACTOR } from "../../workflows/random-start/theorem.js";

/** `theta` and `ell` are the sample's actual values, and not bounds on them. */
export function perturbedDescent(mean: Quadratic, sampled: Quadratic, steps: number) {
  const { values, basis } = spectrumOf(mean.matrix);
  const size = values.length;
  const stepSize = STEP_FACTOR / values[0];
  const tau = stepSize * steps;
  const K = values.map((s) => s + 1 / tau);
  const normInK = (vector: Float64Array) => Math.sqrt(weightedSquares(vector, K));
  const filtered = (vector: Float64Array) =>
    vector.map((entry, k) => descentFilter(values[k], stepSize, steps) * entry);

  const b = matrixTimesVector(basis, mean.vector);
  const c = filtered(b);
  const gap = inBasis(
    basis,
    sampled.matrix.map((entry, at) => entry - mean.matrix[at]),
  );
  const theta = Math.sqrt(
    sumOfSquares(gap.map((entry, at) => entry / Math.sqrt(K[Math.floor(at / size)] * K[at % size]))),
  );
  const sampledLoad = matrixTimesVector(basis, sampled.vector);
  const linear = filtered(matrixTimesVector(gap, c).map((entry, k) => sampledLoad[k] - b[k] - entry));
  const ell = normInK(linear);
  const R = remainderBound(
    theta,
    ell,
    normInK(b.map((entry, k) => remainderFilter(values[k], stepSize, steps) * entry)),
  );

  const descent = quadraticDescent(sampled, { stepSize });
  let longest = 0;
  descent.run(steps, () => {
    longest = Math.max(longest, Math.sqrt(sumOfSquares(descent.current.point)));
  });
  const end = descent.current.point;
  const firstOrder = c.map((entry, k) => entry + linear[k]);
  return {
    end,
    /** c + lin. */
    firstOrder: transposeTimesVector(basis, firstOrder),
    theta,
    ell,
    R,
    remainder: normInK(matrixTimesVector(basis, end).map((entry, k) => entry - firstOrder[k])),
    largestRate: stepSize * spectrumOf(sampled.matrix).values[0],
    longest,
    Z: Math.sqrt(sumOfSquares(c)) + Math.sqrt(tau) * (ell + R),
  };
}
