// The constants that the theorems take of a problem: what each one bounds, and which value a plan gets.

import { exactValue } from "../../arithmetic/exact/double.js";
import type { Rational } from "../../arithmetic/exact/rational.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { readPositive } from "../../arithmetic/number-readers.js";
import type { Norm } from "../../bounds/drm/chain/variant.js";
import { inputOptions } from "../../bounds/plans/options.js";
import { outwardText } from "../../certify/outward-text.js";
import { measuresOf } from "../../certify/problem/enclosures.js";
import type { Extent } from "../../certify/problem/extent.js";
import { optionName, type Spelling } from "../../core/phrase.js";
import type { Standing } from "../../core/standing.js";
import { smoothnessOf } from "./conditions.js";
import {
  assumed,
  type ConstantSymbol,
  type EnclosedProblem,
  type Finding,
  fails,
  type Hypothesis,
  holds,
} from "./hypothesis.js";

/** A quantity of the problem that one of a theorem's constants must bound. */
export interface BoundedQuantity {
  readonly symbol: ConstantSymbol;
  readonly description: string;
  /** The constant bounds it from below, and not from above. */
  readonly fromBelow?: boolean;
  readonly extent?: Extent;
  /** The extent rests on something that was not shown. */
  readonly isUnproved?: boolean;
  /** For when the extent is unknown. */
  readonly guess?: number;
  /** A closer test of a value that the extent neither confirms nor contradicts. */
  confirms?(value: Rational): boolean;
}

export type ConstantRule = (subject: EnclosedProblem) => BoundedQuantity;

export const volume: ConstantRule = ({ problem }) => ({
  symbol: "om",
  description: "the volume",
  extent: measuresOf(problem.domain).volume,
});

export const surface: ConstantRule = ({ problem }) => ({
  symbol: "sg",
  description: "the surface",
  extent: measuresOf(problem.domain).surface,
});

export const leastReaction: ConstantRule = ({ enclosures }) => ({
  symbol: "c0",
  description: "w",
  fromBelow: true,
  extent: enclosures.leastReaction,
  confirms: (least) => enclosures.compareReaction({ least }).status === "holds",
});

export const dataSize: ConstantRule = ({ enclosures }) => ({
  symbol: "B0",
  description: "max(|w|, |h|, |g|)",
  extent: enclosures.dataSize,
});

export const reactionSize: ConstantRule = ({ enclosures }) => ({
  symbol: "B0",
  description: "w",
  extent: enclosures.sizes.w,
});

function solutionNorm(subject: EnclosedProblem, norm: Norm): BoundedQuantity {
  const { problem, enclosures, smoothness } = subject;
  const { w, h, g } = enclosures.sizes;
  const space = norm === "H" ? `H^${smoothness}` : `W^{${smoothness},inf}`;
  return {
    symbol: "F",
    description: `the ${space} norm`,
    extent: enclosures.solutionNorms(smoothness)?.[norm],
    isUnproved: smoothnessOf(subject).status !== "holds",
    // By the equation, no bound on the solution's derivatives is much below this.
    guess: Math.max(1, (h.bound ?? h.seen) / (problem.domain.dimension + w.seen), g.bound ?? g.seen),
  };
}

export const chosenNorm: ConstantRule = (subject) => solutionNorm(subject, subject.norm);
export const supremumNorm: ConstantRule = (subject) => solutionNorm(subject, "sup");

export type ConstantOption = (typeof inputOptions)[ConstantSymbol];

/** An input of the plans, as it is taken for one problem. */
export interface Constant {
  readonly symbol: ConstantSymbol;
  /** The option of `plan` that overrides it. */
  readonly option: ConstantOption;
  readonly meaning: string;
  /** A derived one is rounded to the safe side. */
  readonly value: string;
  /** `guessed`: nothing bounds it, so it is the size that the data suggest. */
  readonly origin: "derived" | "given" | "guessed";
  /** Absent for a given one. */
  readonly standing?: Standing;
}

export type GivenConstants = Readonly<Partial<Record<ConstantOption, RealInput>>>;

const DIGITS = 4;
/** The relative error that is allowed for in a value sampled in float64, or in a domain that was rounded to it. */
const ROUNDING = 1e-9;

const knownExtent = ({ extent }: BoundedQuantity) => (extent?.fault ? undefined : extent);

/** The value that a plan gets: the user's, or else one derived from the problem. */
export function chooseConstant(quantity: BoundedQuantity, options: GivenConstants): Constant {
  const { symbol, description, fromBelow, isUnproved, guess = 1 } = quantity;
  const option = inputOptions[symbol];
  const meaning = `${fromBelow ? "lower bound" : "bound"} on ${description}`;
  const given = options[option];
  if (given !== undefined) return { symbol, option, meaning, value: String(given), origin: "given" };

  const extent = knownExtent(quantity);
  const size = extent ? (extent.bound ?? extent.seen) : guess;
  // The plans divide by F, and any positive number bounds the norm of 0.
  const positiveSize = size === 0 ? 1 : size;
  return {
    symbol,
    option,
    meaning,
    value: String(Number(outwardText(positiveSize, DIGITS, fromBelow ? "down" : "up"))),
    origin: extent ? "derived" : "guessed",
    standing: extent?.bound === undefined || isUnproved ? "estimated" : "enclosed",
  };
}

export const exactValueOf = ({ option, value }: Constant): Rational => readPositive(optionName(option), value);

function compareWithProblem(quantity: BoundedQuantity, constant: Constant, spelling?: Spelling): Finding {
  const extent = knownExtent(quantity);
  if (!extent) return assumed("it was given");
  const value = exactValueOf(constant);
  const side = quantity.fromBelow ? -1 : 1;
  const bounds = (number: number) => side * value.compare(exactValue(number)) >= 0;

  if (extent.bound !== undefined && !quantity.isUnproved && bounds(extent.bound)) return holds;
  if (bounds(extent.seen * (1 - side * ROUNDING))) {
    return quantity.confirms?.(value) ? holds : assumed("it was neither enclosed nor contradicted");
  }
  const reached = Number(extent.seen.toPrecision(DIGITS));
  const option = optionName(constant.option).spelled(spelling);
  return fails(`${quantity.description} reaches about ${reached}, but ${option} is ${constant.value}`);
}

/** That a value which the user gave bounds its quantity is a hypothesis like any other. */
export function checkGivenConstant(quantity: BoundedQuantity, constant: Constant, spelling?: Spelling): Hypothesis {
  return {
    name: constant.option,
    statement: `${quantity.description} ${quantity.fromBelow ? ">=" : "<="} ${quantity.symbol}`,
    ...compareWithProblem(quantity, constant, spelling),
  };
}
