// Branch and bound: encloses the maximum of a function on a box, by refining the part with the highest upper bound.
import { Rational } from "../../arithmetic/exact/rational.js";
import { DomainError, Undecided } from "../../arithmetic/faults.js";
import { PRECISION } from "../../arithmetic/taylor/model.js";
import type { NaturalRange } from "../../arithmetic/taylor/natural-range.js";
import { type Side, Singular } from "../../arithmetic/taylor/taylor-arithmetic.js";
import { InputError } from "../../core/input-error.js";
import { assess } from "./assessment.js";
import { type ExactBox, halves, isFlat, narrowed, placeOf, pointAt, sidesOf } from "./box.js";
import { type ExpandedFunction, Expander, orderWithin } from "./expander.js";
import { Heap } from "./heap.js";

/** The objective is at least `value` at the point. */
export interface Witness {
  readonly value: number;
  readonly point: readonly Rational[];
  /** Which has that size there: 0 for the function, and i for its partial derivative in x_i. */
  readonly component: number;
}

export interface SearchProgress {
  readonly lower: number;
  readonly upper: number;
  readonly boxes: number;
  /** The share of the budget that is used up. */
  readonly spent: number;
}

interface Budget {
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
  /** The highest order of the first models. It rises if many boxes are needed. */
  readonly startOrder?: number;
  /** The upper bound that ends the search, given a lower bound. It must rise with it. */
  readonly sufficientUpper: (lower: number) => number;
  /** Another upper bound on a box: -Infinity if none of its points counts, Infinity if nothing is known. */
  readonly otherUpper?: (sides: readonly Side[]) => number;
  /** Where only some points count, this turns a promising one into a witness. */
  readonly witnessNear?: (point: readonly Rational[]) => Witness | undefined;
  /** Or, where only some points count, this says which may be witnesses. */
  readonly holds?: (point: readonly Rational[]) => boolean;
}

export interface Outcome {
  readonly witness: Witness;
  readonly upper: number;
  readonly stopReason: SearchStop;
  readonly boxes: number;
  readonly bits: number;
  readonly order: number;
}

/** A fault that names its own source, such as "the network", to be blamed in place of the task's `name`. */
export class NamedFault extends Undecided {
  constructor(
    readonly source: string,
    message: string,
  ) {
    super(message);
  }
}

/** A box that waits to be refined. */
interface Cell {
  readonly sides: readonly Side[];
  /** How often each side was halved. */
  readonly splits: readonly number[];
  /** How often it was refined, by halving or by more bits. */
  readonly depth: number;
  readonly upper: number;
  /** The axis to split, or PRECISION. */
  readonly remedy: number;
  /** The precision at which it was examined. */
  readonly bits: number;
  /** How many times too large the remainder is, or 0 if that is unknown. */
  readonly excess: number;
  /** Why it has no Taylor model, if it has none. */
  readonly fault?: Undecided;
}

const MOST_SPLITS = 128;
/** An overflow that outlasts so many halvings may come from rounding, as in exp(-1e12 x^2), so more bits are tried. */
const DEPTH_TO_SUSPECT_ROUNDING = 16;
const MOST_BITS_FOR_OVERFLOW = 96;
/** The order of the models, at first and at most, is the highest within these limits. */
const FIRST_TERMS = 220;
const FIRST_ORDER = 14;
const MOST_TERMS = 1100;
const MOST_ORDER = 24;
/** Few, since halving the box narrows the remainder too. */
const MOST_PIECES = 12;

/** A model has a slope across a flat side only if it is made on a slab round that side. This is its half-width. */
const SLAB_RADIUS = Rational.of(1, 256);

function firstSides({ box, objective }: Maximisation): Side[] {
  const needsSlab = (axis: number) => objective === "norm" && isFlat(box[axis]);
  return sidesOf(box).map((side, axis) => (needsSlab(axis) ? { ...side, radius: SLAB_RADIUS } : side));
}

/** Best-first bisection. `start` is what is known already. */
export function maximise(task: Maximisation, budget: Budget, start: Outcome, startedAt: number): Outcome {
  const { dimension, objective, sufficientUpper, startOrder = FIRST_ORDER } = task;
  const expander = new Expander(task, task.startBits, orderWithin(dimension, FIRST_TERMS, startOrder));
  const region = task.box.map((side): NaturalRange => (isFlat(side) ? [0, 0] : [-1, 1]));
  // Among boxes without a bound the smallest goes first, so that a singularity is found at once.
  const queue = new Heap<Cell>((a, b) => (a.upper === b.upper ? a.depth > b.depth : a.upper > b.upper));
  let { witness, boxes } = start;
  /** The highest upper bound among the boxes that are refined no further. */
  let finishedUpper = -Infinity;

  function offerWitness(found: Witness | undefined): void {
    if (found && found.value > witness.value) witness = found;
  }

  /** Bounds the objective on a box, and queues the box unless it is known to be low enough. */
  function examine(sides: readonly Side[], splits: readonly number[], depth: number, parentUpper: number): void {
    const knownUpper = Math.min(parentUpper, task.otherUpper?.(sides) ?? Infinity);
    if (knownUpper <= sufficientUpper(witness.value)) {
      finishedUpper = Math.max(finishedUpper, knownUpper);
      return;
    }
    boxes++;
    const cell = { sides, splits, depth, bits: expander.bits, excess: 0, upper: knownUpper };
    const leastSplitAxis = splits.indexOf(Math.min(...splits));
    try {
      const { algebra, model } = expander.expand(sides);
      const settings = { objective, region, sufficientUpper, lower: witness.value, mostPieces: MOST_PIECES };
      const { upper, lower, t, component, remainder, remedy } = assess(algebra, model, sides, settings);
      if (task.witnessNear) {
        if (upper > witness.value) offerWitness(task.witnessNear(pointAt(sides, t, task.box)));
      } else if (lower > witness.value) {
        const point = pointAt(sides, t, task.box);
        if (task.holds?.(point) ?? true) witness = { value: lower, point, component };
      }
      // The remainder should come down to an eighth of the gap that is allowed.
      const allowedGap = sufficientUpper(witness.value) - witness.value;
      const excess = witness.value === 0 ? 0 : (8 * remainder) / allowedGap;
      const hasEnoughBits = excess > 0 && excess < 1;
      queue.push({
        ...cell,
        upper: Math.min(upper, knownUpper),
        remedy: remedy === PRECISION && hasEnoughBits ? leastSplitAxis : remedy,
        excess,
      });
    } catch (fault) {
      if (fault instanceof DomainError) {
        throw new InputError(`${task.name} is undefined near ${placeOf(sides)}: ${fault.message}.`);
      }
      if (!(fault instanceof Undecided)) throw fault;
      offerWitness(task.witnessNear?.(sides.map(({ centre }) => centre)));
      const mayBeRounding = depth >= DEPTH_TO_SUSPECT_ROUNDING && expander.bits < MOST_BITS_FOR_OVERFLOW;
      const remedyForOverflow = mayBeRounding ? PRECISION : leastSplitAxis;
      queue.push({ ...cell, remedy: fault instanceof Singular ? fault.remedy : remedyForOverflow, fault });
    }
  }

  /** Applies a cell's remedy. False if the precision, or the halving of that side, is at its limit. */
  function refine({ sides, splits, depth, upper, remedy, bits, excess }: Cell): boolean {
    if (remedy === PRECISION) {
      const hasMoreBits = bits < expander.bits || expander.raisePrecision(excess);
      if (hasMoreBits) examine(sides, splits, depth + 1, upper);
      return hasMoreBits;
    }
    if (splits[remedy] >= MOST_SPLITS) return false;
    const parts = isFlat(task.box[remedy]) ? [narrowed(sides, remedy)] : halves(sides, remedy);
    for (const part of parts) examine(part, splits.with(remedy, splits[remedy] + 1), depth + 1, upper);
    return true;
  }

  /** Keeps the bound of a cell that cannot be refined. If it has none, the function is refused. */
  function finish({ sides, upper, fault }: Cell): void {
    if (fault && upper === Infinity) {
      const need = objective === "norm" ? "bounded and Lipschitz" : "bounded";
      const name = fault instanceof NamedFault ? fault.source : task.name;
      throw new InputError(`${name} cannot be shown to be ${need} near ${placeOf(sides)}: ${fault.message}.`);
    }
    finishedUpper = Math.max(finishedUpper, upper);
  }

  function outcome(upper: number, stopReason: SearchStop): Outcome {
    return { witness, upper, stopReason, boxes, bits: expander.bits, order: expander.order };
  }

  const noSplits = task.box.map(() => 0);
  examine(firstSides(task), noSplits, 0, start.upper);
  // A higher order costs more in more dimensions, so it waits for more boxes.
  let boxesForHigherOrder = 8 * 4 ** Math.min(Math.max(dimension, 2), 5);
  for (;;) {
    const highest = queue.peek();
    const upper = Math.max(finishedUpper, highest?.upper ?? -Infinity, witness.value);
    const seconds = (performance.now() - startedAt) / 1000;
    const sufficient = sufficientUpper(witness.value);
    if (!highest || highest.upper <= sufficient) return outcome(upper, upper <= sufficient ? "reached" : "limit");
    if (boxes >= budget.maxBoxes) return outcome(upper, "boxes");
    if (seconds >= budget.maxSeconds) return outcome(upper, "time");
    const spent = Math.max(boxes / budget.maxBoxes, seconds / budget.maxSeconds);
    budget.onProgress?.({ lower: witness.value, upper, boxes, spent });
    if (boxes >= boxesForHigherOrder) {
      boxesForHigherOrder *= 4;
      expander.order = orderWithin(dimension, MOST_TERMS, Math.min(MOST_ORDER, expander.order + 2));
    }
    queue.pop();
    if (!refine(highest)) finish(highest);
  }
}

/** The outcome before any work, given a bound that holds at every point. */
export function nothingKnown(box: ExactBox, least: number): Outcome {
  const witness = { value: least, point: box.map(([low]) => low), component: 0 };
  return { witness, upper: Infinity, stopReason: "boxes", boxes: 0, bits: 0, order: 0 };
}
