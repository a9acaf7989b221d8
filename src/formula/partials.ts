import { derivative } from "./derivative.js";
import type { Expression } from "./expression.js";
import { isZero } from "./simplify.js";
import { coordinateNames } from "./vocabulary.js";

export interface Labelled {
  readonly label: string;
  readonly formula: Expression;
}

/** Each partial derivative of u up to `order` once, lowest first, named as in "d2u/dx1 dx2". Those of 0 are left out. */
export function partials(formula: Expression, dimension: number, order: number): Labelled[] {
  const names = coordinateNames(dimension);
  const found = [{ axes: [] as number[], formula }];
  // The loop also visits what it appends, so it goes through the orders one by one.
  for (const { axes, formula } of found) {
    if (axes.length === order || isZero(formula)) continue;
    for (let axis = axes.at(-1) ?? 0; axis < names.length; axis++) {
      found.push({ axes: [...axes, axis], formula: derivative(formula, names[axis]) });
    }
  }
  const nameOf = (axes: number[]) =>
    `d${axes.length > 1 ? axes.length : ""}u/${axes.map((axis) => `d${names[axis]}`).join(" ")}`;
  return found.map(({ axes, formula }) => ({ label: axes.length === 0 ? "u" : nameOf(axes), formula }));
}
