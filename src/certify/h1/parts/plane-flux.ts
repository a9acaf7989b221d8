// The flux on several rectangles, by the hybrid mixed method, for which holes need no care. The flux starts as the
// gradient of v. Multipliers in the cells and on their edges then remove its imbalance and its jumps.
import { upTo } from "../../../core/arrays.js";
import type { DiscreteProblem } from "../box/galerkin/discrete-problem.js";
import type { Space } from "../box/galerkin/space.js";
import {
  addTo,
  along,
  alongEach,
  type Entry,
  innerProduct,
  matrixOf,
  matrixProduct,
  multiplyBy,
  selection,
  type Tensor,
  transposed,
  zeros,
} from "../box/galerkin/tensors.js";
import type { Axis } from "../polynomials/axis.js";
import { type AxisForms, axisForms } from "./cell-forms.js";
import { dissectedInverse } from "./dissection.js";
import { unknownsOn } from "./plane-solution.js";

/** Each correction removes what rounding left of the one before. */
const MOST_CORRECTIONS = 6;

/** The value of a cell's orthonormal Legendre polynomial of degree k at the high end, and at the low end. */
const atHighEnd = (axis: Axis, cell: number, k: number) => Math.sqrt((2 * k + 1) / axis.width(cell));
const atLowEnd = (axis: Axis, cell: number, k: number) => (k % 2 === 0 ? 1 : -1) * atHighEnd(axis, cell, k);

/** The coefficient of one such polynomial in the derivative of another. */
const inDerivative = (axis: Axis, cell: number, k: number, of: number) =>
  of > k && (of - k) % 2 === 1 ? 2 * atHighEnd(axis, cell, k) * atHighEnd(axis, cell, of) : 0;

/** An axis has a multiplier for the jump at each break, and between those one for each coefficient of the derivative. */
function multipliersOf({ axis, lower }: Space) {
  const starts = lower.starts.map((start, cell) => start + cell);
  const count = starts[lower.cellCount] + 1;
  const rows = lower.sizes.flatMap((degree, cell) =>
    upTo(degree + 1).map((of): Entry[] => [
      [starts[cell], atLowEnd(axis, cell, of)],
      ...upTo(degree).map((k): Entry => [starts[cell] + 1 + k, inDerivative(axis, cell, k, of)]),
      [starts[cell + 1], -atHighEnd(axis, cell, of)],
    ]),
  );
  const toFlux = matrixOf(rows, count);
  const inner = lower.sizes.flatMap((degree, cell) => upTo(degree).map((k) => starts[cell] + 1 + k));
  const toInner = selection(inner, count);
  const forms = axisForms(starts, { matrix: toFlux, layout: axis }, { matrix: toInner, layout: lower });
  return { forms, toFlux, toInner, fromFlux: transposed(toFlux), fromInner: transposed(toInner) };
}

/** Without Dirichlet data the multipliers are fixed only up to a constant, so one on the longest outer edge is held. */
function fixedMultipliers(problem: DiscreteProblem, axes: readonly AxisForms[]): number[] {
  const { faces } = problem.data;
  const dirichlet = faces.filter(({ kind }) => kind === "dirichlet");
  if (dirichlet.length > 0) return dirichlet.flatMap((face) => unknownsOn(face, problem, axes));
  const edges = faces.flatMap((face) => {
    const tangent = 1 - face.axis;
    const [first, end] = problem.breaksOf(face)[tangent];
    const { starts } = axes[tangent];
    const unknowns = unknownsOn(face, problem, axes);
    return upTo(end - first).map((step) => ({
      length: problem.spaces[tangent].axis.width(first + step),
      smoothest: unknowns[starts[first + step] - starts[first] + 1],
    }));
  });
  return [edges.reduce((longest, edge) => (edge.length > longest.length ? edge : longest)).smoothest];
}

/**
 * A component in hats and bubbles along its own axis. At a break it takes a mean of the cells on both sides in which
 * the thinner counts more, since a change there would cost more divergence.
 */
function joined(component: Tensor, mask: Float64Array, { axis, lower }: Space, direction: number): Tensor {
  const sums: Entry[][] = upTo(lower.length + 1).map(() => []);
  const weights: Entry[][] = sums.map(() => []);
  for (const [cell, degree] of lower.sizes.entries()) {
    const add = (row: number, weight: number, entryOf: (of: number) => number) => {
      sums[row].push(...upTo(degree + 1).map((of): Entry => [axis.starts[cell] + of, weight * entryOf(of)]));
      weights[row].push([axis.starts[cell], weight]);
    };
    add(lower.starts[cell], 1 / axis.width(cell), (of) => atLowEnd(axis, cell, of));
    add(lower.starts[cell + 1], 1 / axis.width(cell), (of) => atHighEnd(axis, cell, of));
    for (let k = 1; k < degree; k++) {
      add(lower.starts[cell] + k, 1, (of) => inDerivative(axis, cell, k, of) / (2 * atHighEnd(axis, cell, k)));
    }
  }
  const totals = along(matrixOf(weights, axis.length), { shape: component.shape, data: mask }, direction).data;
  const factors = totals.map((total) => (total > 0 ? 1 / total : 0));
  return multiplyBy(along(matrixOf(sums, axis.length), component, direction), factors);
}

export function planeFlux(problem: DiscreteProblem, v: Tensor, load: Tensor): Tensor[] {
  const { spaces, data } = problem;
  const multipliers = spaces.map(multipliersOf);
  const axes = multipliers.map(({ forms }) => forms);
  const invert = dissectedInverse({
    axes,
    formsOf: (cell) => (problem.includes(cell) ? cell.map((index, axis) => axes[axis].cells[index]) : undefined),
    fixed: new Set(fixedMultipliers(problem, axes)),
  });
  const toInner = multipliers.map((axis) => axis.toInner);
  const fromInner = multipliers.map((axis) => axis.fromInner);
  const supply = alongEach(fromInner, load);
  for (const face of data.faces.filter(({ kind }) => kind !== "dirichlet")) {
    const { starts, basis } = axes[face.axis];
    const atBreak = transposed(selection([starts[problem.breaksOf(face)[face.axis][0]]], basis.rowCount));
    const outflow = along(spaces[1 - face.axis].toLower, problem.outflowOn(face, v), 1 - face.axis);
    addTo(supply, alongEach(fromInner.with(face.axis, atBreak), outflow));
  }

  const masks = spaces.map((space, axis) => problem.maskFor(spaces.map(({ lower }) => lower).with(axis, space.axis)));
  const lowering = spaces.map((space) => matrixProduct(space.toLower, space.values));
  const flux = spaces.map(({ toLower, slopes }, axis) =>
    multiplyBy(alongEach(lowering.with(axis, matrixProduct(transposed(toLower), slopes)), v), masks[axis]),
  );
  let previous = Infinity;
  for (let correction = 0; correction < MOST_CORRECTIONS; correction++) {
    const defect = addTo(zeros(supply.shape), supply);
    for (const [axis, { fromFlux }] of multipliers.entries()) {
      addTo(defect, alongEach(fromInner.with(axis, fromFlux), flux[axis]));
    }
    const multiplier = invert(defect);
    const energy = innerProduct(multiplier, defect);
    if (!(energy < previous / 4)) break;
    previous = energy;
    for (const [axis, { toFlux }] of multipliers.entries()) {
      addTo(flux[axis], multiplyBy(alongEach(toInner.with(axis, toFlux), multiplier), masks[axis]), -1);
    }
  }
  return flux.map((component, axis) => joined(component, masks[axis], spaces[axis], axis));
}
