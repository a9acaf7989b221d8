// A formula's values on a grid: on strips, and on decimal intervals where float64 cancels.
import { Undecided } from "../../../../arithmetic/faults.js";
import type { Interval } from "../../../../arithmetic/intervals/interval.js";
import { intervals } from "../../../../arithmetic/intervals/interval-arithmetic.js";
import { midpointOf, NO_BOUND, radiusOf, type Strip } from "../../../../arithmetic/strips/strip.js";
import { strips } from "../../../../arithmetic/strips/strip-arithmetic.js";
import { InputError } from "../../../../core/input-error.js";
import type { Tape } from "../../../../formula/tape.js";
import type { AxisNodes, ModelledFunction } from "../../models/modelled-function.js";
import { locate, nodeAsInterval, nodeAsStrip, pointCount, stripOfInterval } from "../enclosures.js";
import { type PointEnclosure, refineValues } from "../refine-values.js";
import { FormulaSteps } from "./steps.js";

/** The value at each point of a grid, by number. What depends on one coordinate alone is computed once for each node. */
function onGrid<T>(
  formula: FormulaSteps<T>,
  nodes: readonly AxisNodes[],
  convert: (along: AxisNodes, node: number) => T,
) {
  const { steps, results } = formula;
  const alongAxis = nodes.map((_, axis) => steps.filter((step) => step.axis === axis));
  const mixed = steps.filter((step) => step.axis === "several");
  const known = nodes.map((): T[][] => []);
  const indices = new Int32Array(nodes.length);
  const loaded = new Int32Array(nodes.length).fill(-1);

  function load(axis: number, node: number): void {
    const own = alongAxis[axis];
    // A fault part of the way through leaves no node loaded.
    loaded[axis] = -1;
    if (!known[axis][node]) {
      results[formula.firstInput + axis] = convert(nodes[axis], node);
      formula.run(own);
      known[axis][node] = own.map(({ position }) => results[position]);
    }
    const values = known[axis][node];
    for (let index = 0; index < own.length; index++) results[own[index].position] = values[index];
    loaded[axis] = node;
  }

  return (point: number): T => {
    locate(point, nodes, indices);
    for (let axis = 0; axis < nodes.length; axis++) if (loaded[axis] !== indices[axis]) load(axis, indices[axis]);
    formula.run(mixed);
    return results[formula.output];
  };
}

export function formulaValues(tape: Tape): ModelledFunction["valuesAt"] {
  const onStrips = new FormulaSteps<Strip>(tape, strips);
  const onIntervals: FormulaSteps<Interval>[] = [];

  function withDigits(nodes: readonly AxisNodes[], digits: number): PointEnclosure {
    const arithmetic = intervals(digits);
    let valueAt: ((point: number) => Interval) | undefined;
    return (point) => {
      try {
        onIntervals[digits] ??= new FormulaSteps(tape, arithmetic);
        valueAt ??= onGrid(onIntervals[digits], nodes, (along, node) => nodeAsInterval(along, node, arithmetic));
        return stripOfInterval(valueAt(point));
      } catch (fault) {
        if (fault instanceof Undecided || fault instanceof InputError) return NO_BOUND;
        throw fault;
      }
    };
  }

  return (nodes, allowedError, deadline = Infinity) => {
    const count = pointCount(nodes);
    const values = { midpoints: new Float64Array(count), radii: new Float64Array(count) };
    const valueAt = onGrid(onStrips, nodes, nodeAsStrip);
    for (let point = 0; point < count; point++) {
      const value = valueAt(point);
      values.midpoints[point] = midpointOf(value);
      values.radii[point] = radiusOf(value);
    }
    refineValues(values, allowedError, deadline, (digits) => withDigits(nodes, digits));
    return values;
  };
}
