import { Rational } from "../arithmetic/exact/rational.js";
import { type RealInput, readRational } from "../arithmetic/exact/read-real.js";
import { readInteger, readWhere, refusal } from "../arithmetic/number-readers.js";
import { choose, unknownChoice } from "../core/choice.js";
import { InputError } from "../core/input-error.js";
import { type Place, phrase } from "../core/phrase.js";
import { variablesOf } from "../formula/expression.js";
import { parseSpatialFormula } from "../formula/parse.js";
import { approximantBlueprint, MOST_SUBNETWORKS } from "./approximant.js";
import { type Blueprint, type OnShareDone, variants } from "./blueprint.js";
import { monomialBlueprint } from "./bump-monomial.js";
import { isExactlyWritten, type Partition } from "./bumps.js";
import { partitionBlueprint } from "./glued-network.js";
import { gateBlueprint, type Style, treeBlueprint } from "./lemmas.js";
import { degreeOf } from "./local-polynomials.js";
import { withinLemmas } from "./promises.js";

type List = RealInput | readonly RealInput[];

/** The flags of `ritzbound construct`. Each kind takes `eps`, `variant`, `x0` and those that its lemma needs. */
export interface ConstructOptions {
  /** The W^{1,inf} error of the network that is returned. */
  readonly eps: RealInput;
  /** "paper" or "sharp" (the default). */
  readonly variant?: string;
  /** Where the gates of `paper` difference tanh; by default 1. */
  readonly x0?: RealInput;
  readonly dim?: RealInput;
  readonly range?: RealInput;
  readonly grid?: RealInput;
  readonly steepness?: RealInput;
  readonly cell?: List;
  readonly alpha?: List;
  readonly smoothness?: RealInput;
  readonly target?: string;
  /** The result is meant for `plotConstruction`, so one that cannot be drawn is refused before it is certified. */
  readonly plot?: boolean;
  readonly onProgress?: OnShareDone;
}

const MOST_FACTORS = 32;
const MOST_BUMP_DIMENSIONS = 8;
const MOST_GRID_DIMENSIONS = MOST_SUBNETWORKS.length;
const MOST_SMOOTHNESS = 10;
const MOST_GRID = 10_000;
const USUAL_SMOOTHNESS = 3;

function readBetween(place: Place, given: RealInput, least: string, most: string, size = (x: Rational) => x) {
  const [low, high] = [readRational(place, least), readRational(place, most)];
  const inside = (value: Rational) => size(value).compare(low) >= 0 && size(value).compare(high) <= 0;
  const either = size(low.neg()).sign() > 0 ? " in size" : "";
  return readWhere(place, given, `lie between ${least} and ${most}${either}`, inside);
}

function required<Value>(place: Place, given: Value | undefined, meaning: string): Value {
  if (given === undefined) throw new InputError(phrase`${place} is required: ${meaning}.`);
  return given;
}

function readIndices(place: Place, given: List, most: number): number[] {
  const items = typeof given === "string" ? given.replace(/^\s*[[(]|[\])]\s*$/g, "").split(",") : [given].flat();
  if (items.length < 1 || items.length > MOST_BUMP_DIMENSIONS) {
    throw refusal(place, `have 1 to ${MOST_BUMP_DIMENSIONS} entries, one for each axis`, items.join(","));
  }
  return items.map((item) => readInteger(phrase`each entry of ${place}`, item, 0, most));
}

function readPartition({ grid, steepness = 2 }: ConstructOptions, { variant }: Style): Partition {
  return {
    grid: readInteger("--grid", required("--grid", grid, "the number N of cells along each axis"), 1, MOST_GRID),
    steepness: readBetween("--steepness", steepness, "1", "100"),
    exact: variant === "sharp",
  };
}

function requireQuarters(partition: Partition, { steepness }: ConstructOptions, where: string): void {
  if (isExactlyWritten(partition)) return;
  throw refusal("--steepness", `be a multiple of 1/4 ${where}, where the certificate needs exact bumps`, steepness);
}

const readRange = ({ range = 1 }: ConstructOptions) => readBetween("--range", range, "1e-6", "1e6");

type Reader = (options: ConstructOptions, style: Style, eps: Rational) => Blueprint;

const gate =
  (kind: "identity" | "square"): Reader =>
  (options, style, eps) => {
    if (!readRational("--dim", options.dim ?? 1).equals(Rational.ONE))
      throw refusal("--dim", `be 1 for ${kind}`, options.dim);
    return gateBlueprint(kind, style, readRange(options), withinLemmas(eps));
  };

const product: Reader = (options, style, eps) => {
  const dimension = readInteger("--dim", options.dim ?? 2, 2, MOST_FACTORS);
  if (dimension === 2) return gateBlueprint("product", style, readRange(options), withinLemmas(eps));
  if (options.range !== undefined) {
    throw new InputError(
      `--range applies to a product of two; that of ${dimension} factors is built on [0,1]^${dimension}.`,
    );
  }
  return treeBlueprint(style, dimension, withinLemmas(eps));
};

const bumpMonomial: Reader = (options, style, eps) => {
  const partition = readPartition(options, style);
  const cell = readIndices("--cell", required("--cell", options.cell, "the bump's node, such as 3,2"), partition.grid);
  const alpha = readIndices("--alpha", options.alpha ?? cell.map(() => 0), MOST_SMOOTHNESS - 1);
  const dimension = readInteger("--dim", options.dim ?? cell.length, 1, MOST_BUMP_DIMENSIONS);
  for (const [place, list] of Object.entries({ "--cell": cell, "--alpha": alpha })) {
    if (list.length !== dimension) throw refusal(place, `have one entry for each of the ${dimension} axes`, `${list}`);
  }
  if (dimension > 2) requireQuarters(partition, options, "in more than two dimensions");
  const least = degreeOf(alpha) + 1;
  if (least > MOST_SMOOTHNESS) throw refusal("--alpha", `add up to less than ${MOST_SMOOTHNESS}`, `${alpha}`);
  const degree = readInteger("--smoothness", options.smoothness ?? least, least, MOST_SMOOTHNESS) - 1;
  return monomialBlueprint(style, { partition, dimension, degree, cell, alpha }, withinLemmas(eps));
};

const partitionSum: Reader = (options, style, eps) => {
  const partition = readPartition(options, style);
  requireQuarters(partition, options, "for partition");
  const dimension = readInteger("--dim", options.dim ?? 1, 1, MOST_GRID_DIMENSIONS);
  const [count, most] = [(partition.grid + 1) ** dimension, MOST_SUBNETWORKS[dimension - 1]];
  if (count > most)
    throw new InputError(
      `--grid ${partition.grid} gives ${count} bumps; the limit in dimension ${dimension} is ${most}.`,
    );
  return partitionBlueprint(style, partition, dimension, eps);
};

const approximant: Reader = (options, style, eps) => {
  const text = required("--target", options.target, 'the formula to approximate, such as "sin(x+1)"');
  const allowed = readInteger("--dim", options.dim ?? MOST_GRID_DIMENSIONS, 1, MOST_GRID_DIMENSIONS);
  const target = parseSpatialFormula(text, { dimension: allowed, place: "--target" });
  const used = Math.max(1, ...variablesOf(target).map((name) => Number(name.slice(1))));
  const smoothness = readInteger("--smoothness", options.smoothness ?? USUAL_SMOOTHNESS, 2, MOST_SMOOTHNESS);
  return approximantBlueprint({
    style,
    target,
    dimension: options.dim === undefined ? used : allowed,
    smoothness,
    eps,
  });
};

const BUMP_OPTIONS = ["grid", "steepness", "cell", "smoothness"];
const COMMON_OPTIONS = ["eps", "variant", "x0", "dim", "plot", "onProgress"];
const kinds = {
  identity: { read: gate("identity"), takes: ["range"] },
  square: { read: gate("square"), takes: ["range"] },
  product: { read: product, takes: ["range"] },
  bump: { read: bumpMonomial, takes: BUMP_OPTIONS },
  "bump-monomial": { read: bumpMonomial, takes: [...BUMP_OPTIONS, "alpha"] },
  partition: { read: partitionSum, takes: ["grid", "steepness"] },
  approximant: { read: approximant, takes: ["target", "smoothness"] },
};

export type ConstructionKind = keyof typeof kinds;

export const constructionKinds = Object.keys(kinds) as ConstructionKind[];

/** Checks the options, and makes the first attempt at the construction. */
export function readConstruction(name: string, options: ConstructOptions) {
  const kind = choose("the construction", name, constructionKinds);
  const { read, takes } = kinds[kind];
  const known = [...new Set([...COMMON_OPTIONS, ...Object.values(kinds).flatMap((each) => each.takes)])];
  for (const [key, value] of Object.entries(options ?? {})) {
    if (!known.includes(key)) throw unknownChoice("the option", key, known);
    if (value === undefined || COMMON_OPTIONS.includes(key) || takes.includes(key)) continue;
    throw new InputError(
      `--${key} does not apply to ${kind}, which takes ${takes.map((own) => `--${own}`).join(", ")}.`,
    );
  }
  const eps = readBetween("--eps", required("--eps", options?.eps, "the W^{1,inf} error to reach"), "1e-100", "1e100");
  const variant = choose("--variant", options.variant ?? "sharp", variants);
  if (variant === "sharp" && options.x0 !== undefined) {
    throw new InputError("--x0 needs --variant paper: the sharp gates choose their own centre.");
  }
  const centre = readBetween("--x0", options.x0 ?? 1, "0.01", "10", (value) => value.abs());
  return { kind, variant, eps, blueprint: read(options, { variant, centre }, eps) };
}
