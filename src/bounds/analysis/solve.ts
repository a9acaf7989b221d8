// The least value of one input at which an output meets a target.
import { type RealInput, shown } from "../../arithmetic/exact/read-real.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { InputError } from "../../core/input-error.js";
import { optionName, phrase } from "../../core/phrase.js";
import type { Bound } from "../engine/definition.js";
import { nodesUnder } from "../engine/graph.js";
import type { GivenInputs } from "../engine/read-inputs.js";
import { askPatiently, FreeInputs } from "./free-inputs.js";
import { boundaryBetween, SearchGrid } from "./grid.js";

export interface Question {
  readonly input: string;
  readonly output: string;
  readonly target: RealInput;
  readonly extreme: "least" | "greatest";
  readonly digits: number;
}

export interface Answer {
  /** An exact decimal, at which the output is proved to meet the target. */
  readonly value: string;
  /** Whether enclosures rule out every value beyond it that has as many digits. Its neighbour fails in any case. */
  readonly isExtreme: boolean;
}

const MOST_ENCLOSURES = 1500;
/** Each digit adds log2(10) levels to the bisection, and makes each of them slower. */
const MOST_DIGITS = 100;
/** Where no enclosure of a range is possible, each trial runs a search of its own. */
const MOST_SINGLE_TRIALS = 60;

/** Logarithms to base 10 at which to look for a first value that works: closely near 1, and then ever farther. */
const nearOne = Array.from({ length: 24 }, (_, index) => (index + 1) / 4);
const farOut = Array.from({ length: 26 }, (_, index) => 8 * 2 ** index);
const probes = [0, ...[...nearOne, ...farOut].flatMap((log10) => [log10, -log10])];

/** The trials of one question, by index. For the greatest value the indices run backwards. */
class Trials {
  readonly grid: SearchGrid;
  /** Searches, minima and lattice sums steer by single values, so they say nothing of a whole range. */
  readonly canEnclose: boolean;

  constructor(
    private readonly free: FreeInputs,
    private readonly question: Question,
  ) {
    this.grid = new SearchGrid(question.digits, free.bound.inputs[question.input].integer ?? false);
    const tops = [free.output(question.output).node, ...free.conditions.flatMap(({ left, right }) => [left, right])];
    const moving = [...nodesUnder(...tops)].filter(free.moves);
    this.canEnclose = !moving.some(({ kind }) => kind === "search" || kind === "minimum" || kind === "sum");
  }

  valueAt(index: bigint): string {
    return this.grid.valueAt(this.question.extreme === "least" ? index : -index);
  }

  /** True if every value from `first` to `last` works, and false if none does. */
  between(first: bigint, last: bigint): boolean | undefined {
    const { input, output, target, digits } = this.question;
    const ask = (real: RealArithmetic) => {
      const start = real.read(input, this.valueAt(first));
      const value = first === last ? start : real.hull(start, real.read(input, this.valueAt(last)));
      return this.free.meets(real, this.free.at(real, [value]), output, real.read(optionName("target"), target));
    };
    if (first === last) return askPatiently(digits, ask);
    // More digits would not narrow the enclosure of a range.
    return this.canEnclose ? askPatiently(digits, (real) => ({ answer: ask(real) }))?.answer : undefined;
  }

  readonly works = (index: bigint): boolean => this.between(index, index) === true;
}

/** Looks below `end` from the lowest index up, for one that works. `isComplete` says that all before it were ruled out. */
function firstWorking(trials: Trials, start: bigint, end: bigint): { index?: bigint; isComplete: boolean } {
  const pending: [bigint, bigint][] = start < end ? [[start, end - 1n]] : [];
  let isComplete = true;
  let budget = trials.canEnclose ? MOST_ENCLOSURES : 2 * MOST_SINGLE_TRIALS;
  for (let range = pending.pop(); range; range = pending.pop()) {
    if (budget-- === 0) return { isComplete: false };
    const [first, last] = range;
    const answer = trials.between(first, last);
    if (answer === true) return { index: first, isComplete };
    if (answer === false) continue;
    const middle = (first + last) >> 1n;
    if (first === last) isComplete = false;
    else pending.push([middle + 1n, last], [first, middle]);
  }
  return { isComplete };
}

export function solveFor(bound: Bound, given: GivenInputs, question: Question): Answer {
  const { input, output, target, extreme } = question;
  if (question.digits > MOST_DIGITS) {
    throw new InputError(
      phrase`${optionName("digits")} may be at most ${MOST_DIGITS} with ${optionName("solve")}, got ${question.digits}.`,
    );
  }
  const free = new FreeInputs(bound, given, [input], [output]);
  if (!free.moves(free.output(output).node)) {
    throw new InputError(phrase`${optionName("solve", input)}: ${output} does not depend on ${input}.`);
  }
  const trials = new Trials(free, question);
  const { grid, works } = trials;
  const sign = extreme === "least" ? 1n : -1n;
  const sizes = [...new Set(probes.map((log10) => grid.indexNear(log10)))];
  const probed = [...sizes.map((index) => sign * index), 0n, ...sizes.map((index) => -sign * index)];
  const someWorking = probed.find(works);

  const lowest = -grid.last;
  const goal = `${output} <= ${shown(target)}`;
  const candidate = someWorking === undefined ? undefined : boundaryBetween(lowest - 1n, someWorking, works);
  const earlier = firstWorking(trials, lowest, candidate ?? grid.last + 1n);
  const index = earlier.index ?? candidate;
  if (index === undefined) {
    const verb = earlier.isComplete ? "gives" : "was found that gives";
    throw new InputError(phrase`${optionName("target")} is out of reach: no ${input} in its range ${verb} ${goal}.`);
  }
  const isBesideZero = !bound.inputs[input].integer && index === 1n;
  if (index === lowest || isBesideZero) {
    const edge = isBesideZero ? "next to 0" : `at ${trials.valueAt(index)}`;
    const advice = extreme === "least" ? phrase` Try ${optionName("greatest")}.` : "";
    throw new InputError(phrase`${input} has no ${extreme} value: ${goal} even ${edge}.${advice}`);
  }
  return { value: trials.valueAt(index), isExtreme: earlier.isComplete };
}
