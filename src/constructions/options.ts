import { wholeNumber } from "../arithmetic/common-options.js";
import type { Rational } from "../arithmetic/exact/rational.js";
import { type RealInput, readRational } from "../arithmetic/exact/read-real.js";
import { readWhere, refusal } from "../arithmetic/number-readers.js";
import {
  callback,
  checkedLater,
  type OptionReader,
  type OptionsOf,
  type OptionTable,
  oneOf,
  type ValuesOf,
  yesOrNo,
} from "../core/options.js";
import { optionName, phrase } from "../core/phrase.js";
import { type OnShareDone, variants } from "./blueprint.js";

export const MOST_BUMP_DIMENSIONS = 8;
const MOST_GRID = 10_000;

/** Defaults that only some kinds use. They are filled in later, so that the other kinds can refuse the option. */
export const KIND_DEFAULTS = { x0: 1, range: 1, steepness: 2, smoothness: 3 };

function liesBetween(value: Rational, least: string, most: string): boolean {
  return value.compare(readRational("a limit", least)) >= 0 && value.compare(readRational("a limit", most)) <= 0;
}

function between(least: string, most: string): OptionReader<RealInput, Rational> {
  return (place, given) =>
    readWhere(place, given, `lie between ${least} and ${most}`, (value) => liesBetween(value, least, most));
}

const readCentre: OptionReader<RealInput, Rational> = (place, given) =>
  readWhere(place, given, "lie between 0.01 and 10 in size", (value) => liesBetween(value.abs(), "0.01", "10"));

/** A list, or text such as "3,2" or "(3,2)". The entries' range depends on other options. */
const onePerAxis: OptionReader<RealInput | readonly RealInput[], RealInput[]> = (place, given) => {
  const entries = typeof given === "string" ? given.replace(/^\s*[[(]|[\])]\s*$/g, "").split(",") : [given].flat();
  if (entries.length < 1 || entries.length > MOST_BUMP_DIMENSIONS) {
    throw refusal(place, `have 1 to ${MOST_BUMP_DIMENSIONS} entries, one for each axis`, entries.join(","));
  }
  return entries;
};

/** Each kind takes `eps`, `variant`, `x0`, `dim` and those that its lemma needs: see kinds.ts. */
export const constructOptions = {
  eps: {
    read: between("1e-100", "1e100"),
    placeholder: "eps",
    help: "the W^{1,inf} error to reach",
    required: true,
  },
  variant: {
    read: oneOf(variants),
    placeholder: "name",
    help: "paper (the printed matrices) or sharp",
    default: "sharp",
  },
  x0: {
    read: readCentre,
    placeholder: "x0",
    help: phrase`where the gates of ${optionName("variant", "paper")} difference tanh`,
    derivedDefault: `${KIND_DEFAULTS.x0}`,
  },
  dim: {
    read: checkedLater<RealInput>(),
    placeholder: "d",
    help: "number of inputs",
    derivedDefault: "2 for product, else what the other options imply",
  },
  range: {
    read: between("1e-6", "1e6"),
    placeholder: "B",
    help: "identity, square and a product of two hold on [-B, B]",
    derivedDefault: `${KIND_DEFAULTS.range}`,
  },
  grid: {
    read: wholeNumber(1, MOST_GRID),
    placeholder: "N",
    help: "bump, bump-monomial, partition: cells along each axis",
  },
  steepness: {
    read: between("1", "100"),
    placeholder: "s",
    help: "their bumps' steepness",
    derivedDefault: `${KIND_DEFAULTS.steepness}`,
  },
  cell: { read: onePerAxis, placeholder: "m1,...", help: "the bump's node, each entry from 0 to N" },
  alpha: { read: onePerAxis, placeholder: "a1,...", help: "the monomial's exponents" },
  target: { read: checkedLater<string>(), placeholder: "formula", help: "approximant: the function on [0,1]^d" },
  smoothness: {
    read: checkedLater<RealInput>(),
    placeholder: "n",
    help: "the polynomials have degree below n",
    derivedDefault: `${KIND_DEFAULTS.smoothness} for approximant`,
  },
  /** The result is meant for `plotConstruction`, so one that cannot be drawn is refused before it is certified. */
  plot: { read: yesOrNo },
  onProgress: { read: callback<OnShareDone>() },
} satisfies OptionTable;

export type ConstructOptions = OptionsOf<typeof constructOptions>;

export type ConstructValues = ValuesOf<typeof constructOptions>;
