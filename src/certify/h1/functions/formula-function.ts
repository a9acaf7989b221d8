import {
  around,
  greatestSize,
  intersection,
  isFiniteStrip,
  type Strip,
  ZERO,
} from "../../../arithmetic/strips/strip.js";
import { type Expression, substitute, variable } from "../../../formula/expression.js";
import { coordinateNames } from "../../../formula/vocabulary.js";
import type { CellBounds, ModelledFunction } from "../models/modelled-function.js";
import {
  aroundEllipse,
  centreOf,
  distanceFromConstant,
  enclosureOf,
  meanValueRange,
  stripsOf,
  UNKNOWN,
} from "./enclosures.js";
import { FormulaBranches, type SlopedStrip } from "./formula/branches.js";
import { tapeOf } from "./formula/steps.js";
import { formulaValues } from "./formula/values.js";

/** The value at a cell's centre is sought to this share of what the slopes add to it. */
const CENTRE_ACCURACY = 0.01;

const isLipschitz = ({ value, gradient }: SlopedStrip) => isFiniteStrip(value) && gradient.every(isFiniteStrip);

/** A formula in x1, ..., xd, as a function that can be modelled. */
export function formulaFunction(expression: Expression, dimension: number): ModelledFunction {
  const tape = tapeOf(expression, dimension);
  const valuesAt = formulaValues(tape);
  const branches = new FormulaBranches(tape, dimension);

  function rangeOn(cell: readonly Strip[], natural: SlopedStrip): Strip {
    if (!isLipschitz(natural)) return natural.value;
    const spread = greatestSize(meanValueRange(ZERO, natural.gradient, cell));
    // The mean-value form is then twice as wide as the plain range, or more.
    if (spread >= natural.value.hi - natural.value.lo) return natural.value;
    const { midpoints, radii } = valuesAt(centreOf(cell), CENTRE_ACCURACY * spread);
    return intersection(natural.value, meanValueRange(around(midpoints[0], radii[0]), natural.gradient, cell));
  }

  function boundsOn(cell: readonly Strip[]): CellBounds {
    let natural: SlopedStrip | undefined;
    let continued: ((region: readonly Strip[]) => Strip) | undefined;
    return {
      range() {
        natural ??= branches.onClosedCell(cell);
        return enclosureOf(rangeOn(cell, natural));
      },
      slopes() {
        natural ??= branches.onClosedCell(cell);
        return isLipschitz(natural) ? natural.gradient.map(enclosureOf) : cell.map(() => UNKNOWN);
      },
      ellipseBound(axis, rho) {
        continued ??= branches.continuedFrom(cell);
        return distanceFromConstant(continued(cell.with(axis, aroundEllipse(cell[axis], rho))));
      },
    };
  }

  return { dimension, valuesAt, onCell: (cell) => boundsOn(stripsOf(cell)) };
}

/** A formula in x1, ..., xd on the face where one coordinate is fixed, as a function of the other d - 1, in their order. */
export function formulaOnFace(
  expression: Expression,
  dimension: number,
  axis: number,
  at: Expression,
): ModelledFunction {
  const names = coordinateNames(dimension);
  const renamed = names.toSpliced(axis, 1).map((name, index) => [name, variable(names[index])]);
  return formulaFunction(substitute(expression, { ...Object.fromEntries(renamed), [names[axis]]: at }), dimension - 1);
}
