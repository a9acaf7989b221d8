// Tables that build and certify a network for each eps and each variant, beside the bound of its lemma.
import { readInteger } from "../../arithmetic/number-readers.js";
import { type Quantity, quantity } from "../../arithmetic/reals/quantity.js";
import { settle } from "../../arithmetic/reals/settle.js";
import { variants } from "../../constructions/blueprint.js";
import { type Construction, construct } from "../../constructions/construct.js";
import { MOST_FACTORS, MOST_SMOOTHNESS } from "../../constructions/kinds.js";
import { type ConstructOptions, constructOptions, MOST_BUMP_DIMENSIONS } from "../../constructions/options.js";
import { exact, rounded, SHOWN_DIGITS } from "../../constructions/promises.js";
import { choose } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { optionName, phrase } from "../../core/phrase.js";
import { type Standing, standingLabels, weakestStanding } from "../../core/standing.js";
import { listed } from "../../core/wording.js";
import { sizesOf } from "../../network/sizes.js";
import type { ComputeTable, TableCell, TableColumn } from "./definition.js";
import { type Grid, type Point, readGrid } from "./grid.js";

const MOST_NETWORKS = 400;
const ACCURACY = "W^{1,inf} error asked for";
const RANGE = "each input lies in [-range, range]";
const FACTORS = "number of factors";
const GATE_RANGES = { eps: "1e-2,1e-4,1e-6,1e-8,1e-12,1e-16,1e-20" };

const outputMeanings = {
  error: "certified bound on the W^{1,inf} error",
  bound: "the lemma's bound on that error, for unrounded weights",
  gate: "error of one gate, which is the lemma's epsilon",
  weight: "largest weight",
  float64: "whether float64 is enough",
};
type Output = keyof typeof outputMeanings;

const symbols: Readonly<Record<string, TableColumn["symbol"]>> = {
  eps: { text: "eps", latex: "\\varepsilon" },
  gate: { text: "e", latex: "e" },
  ...Object.fromEntries([..."dnNs"].map((name) => [name, { text: name, latex: name }])),
};

const ONE_GATE =
  "states an error of at most eps for a step eps/C, and gives no value of C. We derive the step from Taylor's theorem.";

/** What each lemma states, and what is ours. The keys are the places that the constructions cite. */
const lemmaNotes: Readonly<Record<string, string>> = {
  "Lemma 2": `Lemma 2 ${ONE_GATE}`,
  "Lemma 4": `Lemma 4 ${ONE_GATE}`,
  "Lemma 5":
    "Lemma 5 states the bound 4^d e for gates of error e. Mode paper shows it, with our constant in the step. " +
    "Mode sharp shows our bound 1.3 K e, where K is d rounded up to a power of two.",
  "Lemma 6":
    "Lemma 6 states the bound C(n, d) s N e for gates of error e, and gives no value of C(n, d). " +
    "Both modes show our bound 2.6 K e (1.5 s N + n - 1), where K is d + n - 1 rounded up to a power of two.",
};
const LEMMAS_OF_ONE_GATE = ["Lemma 2", "Lemma 4"];

const NEARLY_ATTAINED =
  "A certified error is the upper end of an enclosure, so it can lie just above a bound that is nearly attained.";

const variantNotes = {
  paper: "Mode paper has the printed matrices, centred at x0 = 1.",
  sharp: "Mode sharp is ours, and has gates of second order.",
};

interface ConstructionTable {
  readonly kind: string;
  /** What the network approximates, for the title. */
  readonly target: string;
  /** The meaning of each input. */
  readonly inputs: Readonly<Record<string, string>>;
  readonly defaultRanges: Readonly<Record<string, string>>;
  readonly optionsAt: (point: Point, placeOf: Grid["placeOf"]) => Omit<ConstructOptions, "eps">;
  readonly notes?: readonly string[];
}

function roundedUp(text: string, digits: number): Quantity {
  const value = rounded(exact(text), "up", digits);
  const { log10 } = settle(digits, (real) => quantity(real, real.read("a cell", value)));
  return { value, log10 };
}

function cellsOf({ error, bound, network, float64 }: Construction, digits: number): Record<Output, TableCell> {
  return {
    error: roundedUp(error.upper, digits),
    bound: roundedUp(bound.value, digits),
    gate: roundedUp(bound.entries[0].inputs.eps, digits),
    weight: roundedUp(String(sizesOf(network).largestWeight), digits),
    float64: float64.enough ? "yes" : "no",
  };
}

function enclosesItsBound({ error, bound }: Construction): boolean {
  const value = exact(bound.value);
  return exact(error.lower).compare(value) <= 0 && value.compare(exact(error.upper)) < 0;
}

function columnFor(name: string, meaning: string, role: TableColumn["role"]): TableColumn {
  return { key: name, name, symbol: symbols[name] ?? name, meaning, role };
}

function errorBesideBound(definition: ConstructionTable): ComputeTable {
  const { kind, target, inputs, defaultRanges, optionsAt } = definition;
  return (settings, ranges) => {
    if (settings.norm !== undefined || settings.columns !== undefined) {
      throw new InputError(phrase`${optionName("norm")} and ${optionName("columns")} do not enter this table.`);
    }
    const digits = Math.min(settings.digits, SHOWN_DIGITS);
    const asked = settings.mode?.map((name) => choose(optionName("mode"), name, variants));
    const modes = [...new Set(asked ?? variants)];
    const { names, points, placeOf } = readGrid(ranges, { inputNames: Object.keys(inputs), defaultRanges });
    const count = points.length * modes.length;
    if (count > MOST_NETWORKS) {
      throw new InputError(`this table builds at most ${MOST_NETWORKS} networks, got ${count}.`);
    }

    const requests = points.map((point) => ({ eps: point.eps, ...optionsAt(point, placeOf) }));
    const built = requests.map((request) => modes.map((variant) => construct(kind, { ...request, variant })));
    const bounds = built.flat().map(({ bound }) => bound);
    const lemmas = [...new Set(bounds.map(({ source }) => source.place))].sort();
    const standing = weakestStanding("enclosed", ...bounds.map((bound) => bound.standing));
    const standings: Partial<Record<Output, Standing>> = { error: "enclosed", bound: standing };
    const hasSeveralGates = lemmas.some((lemma) => !LEMMAS_OF_ONE_GATE.includes(lemma));
    const outputs = (Object.keys(outputMeanings) as Output[]).filter((name) => hasSeveralGates || name !== "gate");

    const rows = points.map((point, index) => {
      const row: Record<string, TableCell> = { ...point };
      for (const construction of built[index]) {
        const cells = cellsOf(construction, digits);
        for (const name of outputs) row[`${construction.variant}_${name}`] = cells[name];
      }
      return row;
    });
    const outputColumns = modes.flatMap((mode) =>
      outputs.map((name) => ({
        ...columnFor(name, outputMeanings[name], "output"),
        key: `${mode}_${name}`,
        mode,
        ...(standings[name] && { standing: standings[name] }),
        ...(mode === "sharp" && { ours: true }),
        ...((name === "error" || name === "bound") && { panel: "W^{1,inf} error" }),
      })),
    );
    const caveats = lemmas.map((lemma) => lemmaNotes[lemma]);
    if (built.flat().some(enclosesItsBound)) caveats.push(NEARLY_ATTAINED);
    return {
      title: `Certified error for ${target}, beside the bound of ${listed(lemmas)}`,
      standing,
      columns: [...names.map((name) => columnFor(name, inputs[name], "input")), ...outputColumns],
      rows,
      caveats,
      notes: [
        `The error is that of the network as construct ${kind} writes it, ${standingLabels.enclosed}. ` +
          `The bound is ${standingLabels[standing]}; the step is chosen so that it is at most eps. ` +
          "The weight is read off the network. All are rounded up. The advice on float64 may rest on an estimate.",
        `DRM Revisited, ${caveats.join(" ")}`,
        [...modes.map((mode) => variantNotes[mode]), ...(definition.notes ?? [])].join(" "),
      ],
    };
  };
}

const gateOfOneInput = (kind: string, target: string) =>
  errorBesideBound({
    kind,
    target,
    inputs: { eps: ACCURACY, range: RANGE },
    defaultRanges: GATE_RANGES,
    optionsAt: ({ range }) => ({ range }),
  });

export const identity = gateOfOneInput("identity", "x");
export const square = gateOfOneInput("square", "x^2");

export const product = errorBesideBound({
  kind: "product",
  target: "a product",
  inputs: { eps: ACCURACY, d: FACTORS, range: RANGE },
  defaultRanges: GATE_RANGES,
  optionsAt: ({ d, range }) => ({ dim: d, range }),
});

export const productTree = errorBesideBound({
  kind: "product",
  target: "a product",
  inputs: { eps: ACCURACY, d: FACTORS },
  defaultRanges: { d: "3,4", eps: "1e-2,1e-4,1e-8" },
  optionsAt: ({ d }, placeOf) => ({ dim: readInteger(placeOf("d"), d, 3, MOST_FACTORS) }),
});

export const bumpMonomial = errorBesideBound({
  kind: "bump-monomial",
  target: "a bump times a monomial",
  inputs: {
    eps: ACCURACY,
    d: "dimension of the cube",
    n: "the monomial has degree n - 1",
    N: "cells along each axis",
    s: "steepness of the bump",
  },
  defaultRanges: { d: "1", n: "2", N: "4,8", s: "2", eps: "1e-2,1e-4,1e-8" },
  optionsAt: ({ d, n, N, s }, placeOf) => {
    const axes = Array.from({ length: readInteger(placeOf("d"), d, 1, MOST_BUMP_DIMENSIONS) }, (_, axis) => axis);
    const degree = readInteger(placeOf("n"), n, 2, MOST_SMOOTHNESS) - 1;
    const grid = constructOptions.grid.read(placeOf("N"), N);
    return {
      grid,
      steepness: `${constructOptions.steepness.read(placeOf("s"), s)}`,
      cell: axes.map(() => Math.floor(grid / 2)),
      alpha: axes.map((axis) => (axis === 0 ? degree : 0)),
    };
  },
  notes: ["The bump is at the middle node, rounded down, and the monomial is x1^(n - 1)."],
});
