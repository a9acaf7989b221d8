// A polynomial fitted to a formula's float64 values on a ball or its sphere. It is checked afterwards, so it is not trusted.
import { float64 } from "../../../arithmetic/float64.js";
import { compile } from "../../../formula/evaluate.js";
import type { Expression } from "../../../formula/expression.js";
import { coordinateNames } from "../../../formula/vocabulary.js";
import { EnclosedTensor } from "../polynomials/tensor.js";
import type { Part } from "./angles.js";
import { BallBasis } from "./ball-basis.js";
import type { BallFrame } from "./ball-frame.js";
import type { BallPolynomial } from "./ball-polynomial.js";
import { inBoxBasis, trialDegrees } from "./galerkin.js";
import { type NestedGrid, pointsOf, shrunk } from "./nested-rules.js";

type Sampler = (grid: NestedGrid) => Float64Array;

function harmonicExtension(sample: Sampler, frame: BallFrame, degree: number): BallPolynomial {
  const basis = new BallBasis(frame.dimension, degree);
  const harmonics = basis.expandOnSphere(sample(basis.sphere.grid));
  return inBoxBasis(frame, degree, basis.harmonicPolynomial(harmonics));
}

/** The Laplacian of the Galerkin solution of Laplace(u) = f with u = 0 on the sphere, whose system is diagonal. */
function interiorFit(sample: Sampler, frame: BallFrame, degree: number): BallPolynomial {
  const basis = new BallBasis(frame.dimension, degree);
  const shells = Array.from(basis.radial.nodes, (r) => basis.expandOnSphere(sample(shrunk(basis.sphere.grid, r))));
  const stiffness = basis.stiffness();
  const coefficients = basis.integrals(shells).map((load, at) => (-load * frame.ball.radius ** 2) / stiffness[at]);
  for (const at of basis.starts) coefficients[at] = 0;
  return inBoxBasis(frame, degree, basis.polynomial(coefficients)).laplacian().rounded();
}

/** The first fit whose sampled L2 error meets the tolerance, or else the best. None if the samples are not finite. */
export function sampledFit(formula: Expression, frame: BallFrame, part: Part, tolerance: number, leastDegree = 0) {
  const { center, radius, dimension } = frame.ball;
  const valueAt = compile(formula, float64, { variables: coordinateNames(dimension) });
  const sample: Sampler = (grid) =>
    Float64Array.from(pointsOf(grid), (point) => valueAt(point.map((x, axis) => center[axis] + radius * x)));
  let best: BallPolynomial | undefined;
  let leastError = Infinity;
  for (const degree of trialDegrees(dimension).filter((trial) => trial >= leastDegree)) {
    const fit = part === "ball" ? interiorFit(sample, frame, degree) : harmonicExtension(sample, frame, degree);
    // A rule with other nodes than those of the fit.
    const rule = part === "ball" ? frame.inside(2 * degree + 4) : frame.onSphere(2 * degree + 4);
    const values = sample(rule.grid);
    const [, error] = rule.norm(fit.valuesOn(rule.grid).minus(new EnclosedTensor([values.length], values)));
    if (!(error < leastError)) continue;
    best = fit;
    leastError = error;
    if (error <= tolerance) break;
  }
  return best;
}
