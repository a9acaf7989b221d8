// Gathers the cells' models into one piecewise polynomial, and adds up their errors.
import { Axis } from "../polynomials/axis.js";
import { type Box, indicesBelow, isExcluded } from "../polynomials/cells.js";
import { PiecewisePolynomial } from "../polynomials/piecewise-polynomial.js";
import { raised } from "../polynomials/rounding.js";
import { EnclosedTensor } from "../polynomials/tensor.js";
import type { CellModel } from "./cell-model.js";
import type { ModelErrors, Norm } from "./interpolation-error.js";
import type { Mesh } from "./mesh.js";

export interface Model {
  readonly polynomial: PiecewisePolynomial;
  /**
   * A bound on f - p in the norm that was asked for, or Infinity. In H^1 it is finite only if f is Lipschitz.
   * For a load, f - p is the sum of two parts. One has an L2 norm of at most `error`. The other's integral against any v
   * in H^1 is at most `oscillation` times the L2 norm of grad v.
   */
  readonly error: number;
  /** It is 0 except for a load. */
  readonly oscillation: number;
  /** Bounds on the whole of f - p in each norm. That in H^1 is taken cell by cell, and only an H^1 model has one. */
  readonly errors: ModelErrors;
  /** Nothing is claimed within these boxes. */
  readonly excluded: readonly Box[];
  /** Why the tolerance was missed, if it was, as a clause such as "the time ran out". */
  readonly reason?: string;
}

function axisOf(mesh: Mesh, axis: number): Axis {
  const slabs = mesh.slabsAlong(axis);
  const breaks = [slabs[0][0].box[axis][0], ...slabs.map((slab) => slab[0].box[axis][1])];
  const sizes = slabs.map((slab) => slab.reduce((size, cell) => Math.max(size, cell.model.shape[axis]), 1));
  return new Axis(breaks, sizes);
}

/** Where each of a cell's coefficients belongs among those of the whole mesh. */
function placesOf(axes: readonly Axis[], cell: readonly number[], shape: readonly number[]): number[] {
  let places = [0];
  for (const [i, axis] of axes.entries()) {
    const longer: number[] = [];
    for (const place of places) {
      for (let k = 0; k < shape[i]; k++) longer.push(place * axis.length + axis.starts[cell[i]] + k);
    }
    places = longer;
  }
  return places;
}

export function assemble(mesh: Mesh, norm: Norm, excluded: readonly Box[]): Model {
  const axes = mesh.shape.map((_, axis) => axisOf(mesh, axis));
  const tensor = new EnclosedTensor(axes.map((axis) => axis.length));
  const models: CellModel[] = [];
  for (const [at, indices] of indicesBelow(mesh.shape).entries()) {
    const { box, model } = mesh.cells[at];
    if (isExcluded(box, excluded)) continue;
    models.push(model);
    const places = placesOf(axes, indices, model.shape);
    for (let k = 0; k < places.length; k++) tensor.midpoints[places[k]] = model.coefficients[k];
  }
  const total = (errorOf: (model: CellModel) => number) =>
    raised(Math.sqrt(models.map(errorOf).reduce((sum, error) => sum + error * error, 0)));
  return {
    polynomial: new PiecewisePolynomial(axes, tensor),
    error: total((model) => model.asLoad?.meanError ?? model[norm]),
    oscillation: models.some((model) => model.asLoad) ? total((model) => model.asLoad?.oscillation ?? 0) : 0,
    errors: { l2: total((model) => model.l2), h1: norm === "h1" ? total((model) => model.h1) : Infinity },
    excluded,
  };
}
