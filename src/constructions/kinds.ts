// The kinds of construction: which options each takes, and how it turns them into a first blueprint.
import { toDouble } from "../arithmetic/exact/double.js";
import { Rational } from "../arithmetic/exact/rational.js";
import { type RealInput, readRational } from "../arithmetic/exact/read-real.js";
import { readInteger, refusal } from "../arithmetic/number-readers.js";
import { choose } from "../core/choice.js";
import { InputError } from "../core/input-error.js";
import { joined, optionName, phrase } from "../core/phrase.js";
import { variablesOf } from "../formula/expression.js";
import { parseSpatialFormula } from "../formula/parse.js";
import { approximantBlueprint, MOST_SUBNETWORKS } from "./approximant.js";
import type { Blueprint } from "./blueprint.js";
import { monomialBlueprint } from "./bump-monomial.js";
import { isExactlyWritten, type Partition } from "./bumps.js";
import { partitionBlueprint } from "./glued-network.js";
import { gateBlueprint, type Style, treeBlueprint } from "./lemmas.js";
import { degreeOf } from "./local-polynomials.js";
import { type ConstructValues, KIND_DEFAULTS, MOST_BUMP_DIMENSIONS } from "./options.js";
import { withinLemmas } from "./promises.js";

export const MOST_FACTORS = 32;
const MOST_GRID_DIMENSIONS = MOST_SUBNETWORKS.length;
export const MOST_SMOOTHNESS = 10;

function required<Value>(option: string, given: Value | undefined, meaning: string): Value {
  if (given === undefined) throw new InputError(phrase`${optionName(option)} is required: ${meaning}.`);
  return given;
}

function readIndices(option: string, entries: readonly RealInput[], most: number): number[] {
  return entries.map((entry) => readInteger(phrase`each entry of ${optionName(option)}`, entry, 0, most));
}

function styleOf({ variant, x0 }: ConstructValues): Style {
  if (variant === "sharp" && x0 !== undefined) {
    const need = phrase`${optionName("x0")} needs ${optionName("variant", "paper")}`;
    throw new InputError(phrase`${need}: the sharp gates choose their own centre.`);
  }
  return { variant, centre: x0 ?? Rational.of(KIND_DEFAULTS.x0) };
}

function partitionOf({ grid, steepness, variant }: ConstructValues): Partition {
  return {
    grid: required("grid", grid, "the number N of cells along each axis"),
    steepness: steepness ?? Rational.of(KIND_DEFAULTS.steepness),
    exact: variant === "sharp",
  };
}

function requireQuarters(partition: Partition, where: string): void {
  if (isExactlyWritten(partition)) return;
  const expectation = `be a multiple of 1/4 ${where}, where the certificate needs exact bumps`;
  throw refusal(optionName("steepness"), expectation, toDouble(partition.steepness));
}

function gate(kind: "identity" | "square" | "product", values: ConstructValues): Blueprint {
  return gateBlueprint(
    kind,
    styleOf(values),
    values.range ?? Rational.of(KIND_DEFAULTS.range),
    withinLemmas(values.eps),
  );
}

function gateOfOneInput(kind: "identity" | "square", values: ConstructValues): Blueprint {
  if (!readRational(optionName("dim"), values.dim ?? 1).equals(Rational.ONE)) {
    throw refusal(optionName("dim"), `be 1 for ${kind}`, values.dim);
  }
  return gate(kind, values);
}

function product(values: ConstructValues): Blueprint {
  const dimension = readInteger(optionName("dim"), values.dim ?? 2, 2, MOST_FACTORS);
  if (dimension === 2) return gate("product", values);
  if (values.range !== undefined) {
    const reason = `that of ${dimension} factors is built on [0,1]^${dimension}`;
    throw new InputError(phrase`${optionName("range")} applies to a product of two; ${reason}.`);
  }
  return treeBlueprint(styleOf(values), dimension, withinLemmas(values.eps));
}

function bumpMonomial(values: ConstructValues): Blueprint {
  const partition = partitionOf(values);
  const cell = readIndices("cell", required("cell", values.cell, "the bump's node, such as 3,2"), partition.grid);
  const alpha = readIndices("alpha", values.alpha ?? cell.map(() => 0), MOST_SMOOTHNESS - 1);
  const dimension = readInteger(optionName("dim"), values.dim ?? cell.length, 1, MOST_BUMP_DIMENSIONS);
  for (const [option, list] of Object.entries({ cell, alpha })) {
    if (list.length === dimension) continue;
    throw refusal(optionName(option), `have one entry for each of the ${dimension} axes`, `${list}`);
  }
  if (dimension > 2) requireQuarters(partition, "in more than two dimensions");

  const least = degreeOf(alpha) + 1;
  if (least > MOST_SMOOTHNESS) throw refusal(optionName("alpha"), `add up to less than ${MOST_SMOOTHNESS}`, `${alpha}`);
  const degree = readInteger(optionName("smoothness"), values.smoothness ?? least, least, MOST_SMOOTHNESS) - 1;
  return monomialBlueprint(styleOf(values), { partition, dimension, degree, cell, alpha }, withinLemmas(values.eps));
}

function partitionSum(values: ConstructValues): Blueprint {
  const partition = partitionOf(values);
  requireQuarters(partition, "for partition");
  const dimension = readInteger(optionName("dim"), values.dim ?? 1, 1, MOST_GRID_DIMENSIONS);
  const count = (partition.grid + 1) ** dimension;
  const most = MOST_SUBNETWORKS[dimension - 1];
  if (count > most) {
    const limit = `the limit in dimension ${dimension} is ${most}`;
    throw new InputError(phrase`${optionName("grid", partition.grid)} gives ${count} bumps; ${limit}.`);
  }
  return partitionBlueprint(styleOf(values), partition, dimension, values.eps);
}

function approximant(values: ConstructValues): Blueprint {
  const text = required("target", values.target, 'the formula to approximate, such as "sin(x+1)"');
  const allowed = readInteger(optionName("dim"), values.dim ?? MOST_GRID_DIMENSIONS, 1, MOST_GRID_DIMENSIONS);
  const target = parseSpatialFormula(text, { dimension: allowed, place: optionName("target") });
  const highestCoordinate = Math.max(1, ...variablesOf(target).map((name) => Number(name.slice(1))));
  return approximantBlueprint({
    style: styleOf(values),
    target,
    dimension: values.dim === undefined ? highestCoordinate : allowed,
    smoothness: readInteger(
      optionName("smoothness"),
      values.smoothness ?? KIND_DEFAULTS.smoothness,
      2,
      MOST_SMOOTHNESS,
    ),
    eps: values.eps,
  });
}

interface Kind {
  readonly blueprint: (values: ConstructValues) => Blueprint;
  /** The options that it takes besides those that every kind does. */
  readonly takes: readonly (keyof ConstructValues)[];
}

const kinds = {
  identity: { blueprint: (values) => gateOfOneInput("identity", values), takes: ["range"] },
  square: { blueprint: (values) => gateOfOneInput("square", values), takes: ["range"] },
  product: { blueprint: product, takes: ["range"] },
  bump: { blueprint: bumpMonomial, takes: ["grid", "steepness", "cell", "smoothness"] },
  "bump-monomial": { blueprint: bumpMonomial, takes: ["grid", "steepness", "cell", "smoothness", "alpha"] },
  partition: { blueprint: partitionSum, takes: ["grid", "steepness"] },
  approximant: { blueprint: approximant, takes: ["target", "smoothness"] },
} satisfies Record<string, Kind>;

export type ConstructionKind = keyof typeof kinds;

export const constructionKinds = Object.keys(kinds) as ConstructionKind[];

export const readKind = (name: string): ConstructionKind => choose("the construction", name, constructionKinds);

/** Checks the options against the kind, and makes the first attempt at the construction. */
export function firstBlueprint(kind: ConstructionKind, values: ConstructValues): Blueprint {
  const { blueprint, takes }: Kind = kinds[kind];
  const particular = Object.values<Kind>(kinds).flatMap((each) => each.takes);
  const misplaced = particular.find((option) => values[option] !== undefined && !takes.includes(option));
  if (misplaced === undefined) return blueprint(values);
  const taken = takes.map((option) => optionName(option));
  throw new InputError(phrase`${optionName(misplaced)} does not apply to ${kind}, which takes ${joined(taken, ", ")}.`);
}
