import type { Rational } from "../../arithmetic/exact/rational.js";
import { DomainError, Undecided } from "../../arithmetic/faults.js";
import { PRECISION } from "../../arithmetic/taylor/model.js";
import type { NaturalRange } from "../../arithmetic/taylor/natural-range.js";
import { type Side, Singular } from "../../arithmetic/taylor/taylor-arithmetic.js";
import { InputError } from "../../core/input-error.js";
import { assess } from "./assessment.js";
import { type ExactBox, halves, placeOf, pointAt, sidesOf } from "./box.js";
import { type ExpandedFunction, Expander, orderWithin } from "./expander.js";
import { Heap } from "./heap.js";

/** The objective is at least `value` at the point, in the value (part 0) or the partial derivative of that number. */
export interface Witness {
  readonly value: number;
  readonly point: readonly Rational[];
  readonly part: number;
}

export interface SearchProgress {
  readonly lower: number;
  readonly upper: number;
  readonly boxes: number;
  /** The share of the budget that is used up. */
  readonly spent: number;
}

export interface Budget {
  readonly maxBoxes: number;
  readonly maxSeconds: number;
  readonly onProgress?: (progress: SearchProgress) => void;
}

/** `limit`: the worst box is as small, or the precision as high, as it may get. */
export type SearchStop = "reached" | "boxes" | "time" | "limit";

export interface Maximisation extends ExpandedFunction {
  /** What messages call the function. */
  readonly name: string;
  readonly box: ExactBox;
  readonly startBits: number;
  /** The upper bound that ends the search, given a lower bound. It must rise with it. */
  readonly enough: (lower: number) => number;
  /** Another upper bound on a box: -Infinity if none of its points counts, Infinity if nothing is known. */
  readonly ceiling?: (sides: readonly Side[]) => number;
  /** Where only some points count, this turns a promising one into a witness. */
  readonly witnessNear?: (point: readonly Rational[]) => Witness | undefined;
}

export interface Outcome {
  readonly witness: Witness;
  readonly upper: number;
  readonly stopReason: SearchStop;
  readonly boxes: number;
  readonly bits: number;
  readonly order: number;
}

/** A fault of something other than what the task's `name` calls the function. */
export class PartFault extends Undecided {
  constructor(
    readonly part: string,
    message: string,
  ) {
    super(message);
  }
}

interface Cell {
  readonly sides: readonly Side[];
  /** How often each side was halved. */
  readonly splits: readonly number[];
  readonly depth: number;
  readonly upper: number;
  readonly remedy: number;
  readonly bits: number;
  /** How many times too large the remainder is, if that is known. */
  readonly excess: number;
  readonly fault?: Undecided;
}

const MOST_SPLITS = 128;
const FIRST_TERMS = 220;
const FIRST_ORDER = 14;
const MOST_TERMS = 1100;
const MOST_ORDER = 24;
const PARTS_OF_A_POLYNOMIAL = 12;

/** Best-first bisection. `start` is what is known already. */
export function maximise(task: Maximisation, budget: Budget, start: Outcome, startedAt: number): Outcome {
  const { dimension, objective, enough } = task;
  const expander = new Expander(task, task.startBits, orderWithin(dimension, FIRST_TERMS, FIRST_ORDER));
  const region = task.box.map((): NaturalRange => [-1, 1]);
  // Among boxes without a bound the smallest goes first, so that a singularity is found at once.
  const queue = new Heap<Cell>((a, b) => (a.upper === b.upper ? a.depth > b.depth : a.upper > b.upper));
  let { witness, boxes } = start;
  let retired = -Infinity;

  function examine(sides: readonly Side[], splits: readonly number[], depth: number, inherited: number): void {
    const ceiling = Math.min(inherited, task.ceiling?.(sides) ?? Infinity);
    if (ceiling <= enough(witness.value)) {
      retired = Math.max(retired, ceiling);
      return;
    }
    boxes++;
    const cell = { sides, splits, depth, bits: expander.bits, excess: 0, upper: ceiling };
    const widest = splits.indexOf(Math.min(...splits));
    try {
      const { arithmetic, model } = expander.expand(sides);
      const scrutiny = { objective, region, enough, lower: witness.value, mostParts: PARTS_OF_A_POLYNOMIAL };
      const { upper, lower, t, part, remainder, remedy } = assess(arithmetic, model, sides, scrutiny);
      if (task.witnessNear ? upper > witness.value : lower > witness.value) {
        const point = pointAt(sides, t, task.box);
        const found = task.witnessNear ? task.witnessNear(point) : { value: lower, point, part };
        if (found && found.value > witness.value) witness = found;
      }
      const excess = witness.value === 0 ? 0 : (8 * remainder) / (enough(witness.value) - witness.value);
      const isSharp = remedy === PRECISION && excess > 0 && excess < 1;
      queue.push({ ...cell, upper: Math.min(upper, ceiling), remedy: isSharp ? widest : remedy, excess });
    } catch (fault) {
      if (fault instanceof DomainError) {
        throw new InputError(`${task.name} is undefined near ${placeOf(sides)}: ${fault.message}.`);
      }
      if (!(fault instanceof Undecided)) throw fault;
      const near = task.witnessNear?.(sides.map(({ centre }) => centre));
      if (near && near.value > witness.value) witness = near;
      queue.push({ ...cell, remedy: fault instanceof Singular ? fault.remedy : widest, fault });
    }
  }

  function refine({ sides, splits, depth, upper, remedy, bits, excess, fault }: Cell): void {
    if (remedy === PRECISION && (bits < expander.bits || expander.sharpen(excess)))
      examine(sides, splits, depth + 1, upper);
    else if (remedy !== PRECISION && splits[remedy] < MOST_SPLITS) {
      for (const half of halves(sides, remedy))
        examine(half, splits.with(remedy, splits[remedy] + 1), depth + 1, upper);
    } else if (fault && upper === Infinity) {
      const need = objective === "norm" ? "bounded and Lipschitz" : "bounded";
      const name = fault instanceof PartFault ? fault.part : task.name;
      throw new InputError(`${name} cannot be shown to be ${need} near ${placeOf(sides)}: ${fault.message}.`);
    } else retired = Math.max(retired, upper);
  }

  const splits = task.box.map(() => 0);
  examine(sidesOf(task.box), splits, 0, start.upper);
  // A higher order costs more in more dimensions, so it waits for more boxes.
  for (let nextRaise = 8 * 4 ** Math.min(Math.max(dimension, 2), 5); ; ) {
    const top = queue.peek();
    const upper = Math.max(retired, top?.upper ?? -Infinity, witness.value);
    const seconds = (performance.now() - startedAt) / 1000;
    const level = enough(witness.value);
    const outcome = (stopReason: SearchStop) => ({
      witness,
      upper,
      stopReason,
      boxes,
      bits: expander.bits,
      order: expander.order,
    });
    if (!top || top.upper <= level) return outcome(upper <= level ? "reached" : "limit");
    if (boxes >= budget.maxBoxes) return outcome("boxes");
    if (seconds >= budget.maxSeconds) return outcome("time");
    budget.onProgress?.({
      lower: witness.value,
      upper,
      boxes,
      spent: Math.max(boxes / budget.maxBoxes, seconds / budget.maxSeconds),
    });
    if (boxes >= nextRaise) {
      nextRaise *= 4;
      expander.order = orderWithin(dimension, MOST_TERMS, Math.min(MOST_ORDER, expander.order + 2));
    }
    queue.pop();
    refine(top);
  }
}

/** The outcome before any work, given a bound that holds at every point. */
export function nothingKnown(box: ExactBox, least: number): Outcome {
  const witness = { value: least, point: box.map(([low]) => low), part: 0 };
  return { witness, upper: Infinity, stopReason: "boxes", boxes: 0, bits: 0, order: 0 };
}
