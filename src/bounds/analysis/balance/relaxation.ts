// The problem of the cheapest sizes in float64, on their logarithms, with whole numbers and rounding relaxed.
import type { Real } from "../../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../../arithmetic/reals/real-arithmetic.js";
import { InputError } from "../../../core/input-error.js";
import type { FreeInputs } from "../free-inputs.js";
import { combination, difference, type LogFunction, logFunction, logInput, logNumberOf } from "../log-numbers.js";
import { type Term, tracer } from "../terms.js";
import { curvatureFolder } from "./curvature.js";
import { type Box, type Cut, minimise, type Optimum } from "./ellipsoid.js";

interface Constraint {
  readonly smaller: Term;
  readonly larger: Term;
  readonly isStrict: boolean;
}

/** Operations on logarithms in one plan, which take a few seconds. */
const MOST_OPERATIONS = 30_000_000;
/** A constraint that holds with equality may seem broken by this much, in logarithms. */
const SLACK = 1e-14;
/** The ellipsoid method misses a set with no interior, such as one corner of the box, unless it is widened by this. */
const WIDE_SLACK = 1e-8;

export class Relaxation {
  /** From the ranges that have constant ends. */
  readonly box: Box;
  /** In the logarithms of the sizes, so that every local optimum is the global one. */
  readonly isConvex: boolean;
  private readonly sides: LogFunction;
  private operationsLeft = MOST_OPERATIONS;

  constructor(
    private readonly free: FreeInputs,
    real: RealArithmetic,
    eps: Real,
  ) {
    const termOf = tracer(free, real);
    const [cost, error] = ["cost", "error"].map((name) => termOf(free.output(name).node, name));
    const conditions = free.conditions.flatMap(({ left, relation, right, place }): Constraint[] => {
      if (relation === "==") {
        throw new InputError(`${free.bound.id}: ${place} is an equation in a size. Make that size a step instead.`);
      }
      const [smaller, larger] = (relation.startsWith("<") ? [left, right] : [right, left]).map((side) =>
        termOf(side, place),
      );
      return relation === "!=" ? [] : [{ smaller, larger, isStrict: !relation.endsWith("=") }];
    });
    const box = {
      lower: free.names.map((name) => (this.isInteger(name) ? 0 : -Infinity)),
      upper: free.names.map(() => Infinity),
    };
    const target: Term = { kind: "constant", value: eps, operands: [], step: "eps" };
    const constraints = [
      ...conditions.filter((condition) => !this.narrows(box, condition, real)),
      { smaller: error, larger: target, isStrict: false },
    ];
    this.box = box;
    this.sides = logFunction(real, [cost, ...constraints.flatMap(({ smaller, larger }) => [smaller, larger])]);
    const curvatureOf = curvatureFolder(real);
    this.isConvex =
      curvatureOf(cost).isConvex &&
      constraints.every(({ smaller, larger }) => curvatureOf(smaller).isConvex && curvatureOf(larger).isConcave);
  }

  get isExhausted(): boolean {
    return this.operationsLeft < 0;
  }

  isInteger(name: string): boolean {
    return this.free.bound.inputs[name].integer ?? false;
  }

  /** The least logarithm of the cost in a box. Where a formula has no value, the search turns back towards `anchor`. */
  optimumIn(box: Box, anchor: readonly number[]): Optimum | undefined {
    if (box.lower.some((low, at) => low > box.upper[at])) return undefined;
    const search = (slack: number) =>
      minimise(box, (point) => {
        this.operationsLeft -= this.sides.size + point.length ** 2;
        if (this.isExhausted) return undefined;
        return this.cutAt(point, slack) ?? { gradient: combination(1, point, -1, anchor) };
      });
    return search(SLACK) ?? search(WIDE_SLACK);
  }

  /** Takes a comparison of a size with a constant into the box, and says whether it was one. */
  private narrows(box: { lower: number[]; upper: number[] }, constraint: Constraint, real: RealArithmetic): boolean {
    const { smaller, larger, isStrict } = constraint;
    const isUpper = smaller.kind === "input";
    const size = isUpper ? smaller : larger;
    const end = isUpper ? larger : smaller;
    if (size.kind !== "input" || end.kind !== "constant") return false;

    let limit = end.value;
    if (this.isInteger(size.name)) {
      const rounded = isUpper === isStrict ? real.ceil(limit) : real.floor(limit);
      limit = isStrict ? real.add(rounded, real.fromNumber(isUpper ? -1 : 1)) : rounded;
    }
    const { sign, log } = logNumberOf(real, limit);
    const at = this.free.names.indexOf(size.name);
    if (isUpper) box.upper[at] = Math.min(box.upper[at], sign > 0 ? log : -Infinity);
    else if (sign > 0) box.lower[at] = Math.max(box.lower[at], log);
    return true;
  }

  private cutAt(point: readonly number[], slack: number): Cut | undefined {
    const inputs = this.free.names.map((name, at) => [name, logInput(point[at], at, point.length)]);
    const [cost, ...sides] = this.sides.at(Object.fromEntries(inputs));
    for (let at = 0; at < sides.length; at += 2) {
      const smaller = sides[at];
      const larger = sides[at + 1];
      if (Number.isNaN(smaller.log) || Number.isNaN(larger.log)) return undefined;
      if (smaller.sign > 0 && larger.sign > 0) {
        if (smaller.log > larger.log + slack)
          return { gradient: combination(1, smaller.gradient, -1, larger.gradient) };
        continue;
      }
      const excess = difference(smaller, larger);
      if (excess.sign > 0) return { gradient: excess.gradient };
    }
    return cost.sign > 0 && Number.isFinite(cost.log) ? { objective: cost.log, gradient: cost.gradient } : undefined;
  }
}
