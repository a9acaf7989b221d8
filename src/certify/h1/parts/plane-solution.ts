// The preconditioner of the Galerkin system on several rectangles. With constant w and Robin coefficients it is exact.

import type { Face } from "../box/faces.js";
import type { DiscreteProblem } from "../box/galerkin/discrete-problem.js";
import type { Tensor } from "../box/galerkin/tensors.js";
import { type AxisForms, axisForms, type CellForm } from "./cell-forms.js";
import { dissectedInverse } from "./dissection.js";

/** The places in the flat tensor of the unknowns on a piece of the boundary, its ends included. */
export function unknownsOn(face: Face, problem: DiscreteProblem, axes: readonly AxisForms[]): number[] {
  const [inX, inY] = problem.breaksOf(face).map((breaks, axis) => breaks.map((index) => axes[axis].starts[index]));
  const places: number[] = [];
  for (let i = inX[0]; i <= inX[1]; i++) {
    for (let j = inY[0]; j <= inY[1]; j++) places.push(i * axes[1].basis.rowCount + j);
  }
  return places;
}

/** The mean Robin coefficient on each edge of a cell that has one, by the cell, the axis across and the end. */
function robinsByEdge(problem: DiscreteProblem): Map<string, number> {
  const robins = new Map<string, number>();
  for (const face of problem.data.faces.filter(({ robin }) => robin)) {
    const { axis, end } = face;
    const breaks = problem.breaksOf(face);
    const robin = problem.meanRobin(face);
    const across = breaks[axis][0] - (end === "high" ? 1 : 0);
    for (let along = breaks[1 - axis][0]; along < breaks[1 - axis][1]; along++) {
      robins.set(`${[along, along].with(axis, across)} ${axis} ${end}`, robin);
    }
  }
  return robins;
}

export function planePreconditioner(problem: DiscreteProblem): (load: Tensor) => Tensor {
  const axes = problem.spaces.map(({ lower, axis, slopes, values }) =>
    axisForms(lower.starts, { matrix: slopes, layout: lower }, { matrix: values, layout: axis }),
  );
  const robins = robinsByEdge(problem);
  const formAlong = (cell: readonly number[], axis: number): CellForm => {
    const form = axes[axis].cells[cell[axis]];
    // Each of the two axes carries half of the reaction.
    const stiffness = form.stiffness.map((entry, at) => entry + (problem.meanReaction / 2) * form.mass[at]);
    stiffness[0] += robins.get(`${cell} ${axis} low`) ?? 0;
    stiffness[stiffness.length - 1] += robins.get(`${cell} ${axis} high`) ?? 0;
    return { ...form, stiffness };
  };
  const dirichlet = problem.data.faces.filter(({ kind }) => kind === "dirichlet");
  return dissectedInverse({
    axes,
    formsOf: (cell) => (problem.includes(cell) ? [formAlong(cell, 0), formAlong(cell, 1)] : undefined),
    fixed: new Set(dirichlet.flatMap((face) => unknownsOn(face, problem, axes))),
  });
}
