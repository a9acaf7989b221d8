// Moves an empirical loss from its samples to a grid of nodes, so that a step costs the same for any number of samples.
import type { Box } from "../../problems/domain.js";
import { gaussLegendre } from "../../problems/gauss-legendre.js";
import { gaussInterior } from "../../problems/quadrature.js";
import type { Term } from "../../training/backends/backend.js";
import { atPoint } from "../../training/backends/terms.js";

/** A function that overwrites `values` with the Lagrange polynomials of the Gauss nodes at x, by the barycentric formula. */
function lagrangeBasis(order: number, [low, high]: Box["bounds"][number]) {
  const { nodes, weights } = gaussLegendre(order, low, high);
  const factors = nodes.map((node, j) => (-1) ** j * Math.sqrt((node - low) * (high - node) * weights[j]));
  return (x: number, values: Float64Array): void => {
    let sum = 0;
    for (let j = 0; j < order; j++) {
      values[j] = factors[j] / (x - nodes[j]);
      sum += values[j];
    }
    if (Number.isFinite(sum)) {
      for (let j = 0; j < order; j++) values[j] /= sum;
    } else {
      // The formula has divided by zero, so x is a node.
      values.fill(0);
      values[nodes.indexOf(x)] = 1;
    }
  };
}

/**
 * An empirical Ritz loss as a sum over a grid of order^d nodes, however many samples it has. A tanh network's u, u^2
 * and |grad u|^2 are analytic, so their interpolants converge geometrically; each sample hands its weight and data to
 * the nodes in the shares that interpolation gives. The data need not be smooth, and all sampling error is kept.
 */
export function nodalLoss(terms: readonly Term[], box: Box, order: number): Term {
  const { dimension, bounds } = box;
  const size = order ** dimension;
  // The factors of |grad u|^2, u^2 and u at each node.
  const slopes = new Float64Array(size);
  const squares = new Float64Array(size);
  const linear = new Float64Array(size);
  const bases = bounds.map((side) => lagrangeBasis(order, side));
  // For one sample: the basis along one axis, and its weight times the product of the bases along all axes but the last.
  const line = new Float64Array(order);
  const leading = new Float64Array(size / order);
  for (const { points, weight, density } of terms) {
    for (let point = 0; point < points.length / dimension; point++) {
      leading[0] = atPoint(weight, point);
      for (let axis = 0, filled = 1; axis < dimension - 1; axis++, filled *= order) {
        bases[axis](points[point * dimension + axis], line);
        for (let at = filled * order - 1; at >= 0; at--)
          leading[at] = leading[Math.floor(at / order)] * line[at % order];
      }
      bases[dimension - 1](points[(point + 1) * dimension - 1], line);
      const ofSlope = atPoint(density.gradient?.scale, point);
      const ofSquare = atPoint(density.value?.scale, point);
      const ofValue = atPoint(density.linear, point);
      for (let row = 0, node = 0; row < leading.length; row++) {
        for (let j = 0; j < order; j++, node++) {
          const share = leading[row] * line[j];
          slopes[node] += share * ofSlope;
          squares[node] += share * ofSquare;
          linear[node] += share * ofValue;
        }
      }
    }
  }
  const { points } = gaussInterior(box, order);
  return { points, weight: 1, density: { gradient: { scale: slopes }, value: { scale: squares }, linear } };
}
