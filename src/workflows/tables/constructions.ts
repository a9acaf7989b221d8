// Tables that build and certify a network for each eps and each variant.
import { type Quantity, quantity } from "../../arithmetic/reals/quantity.js";
import { settle } from "../../arithmetic/reals/settle.js";
import { variants } from "../../constructions/blueprint.js";
import { construct } from "../../constructions/construct.js";
import { exact, rounded, SHOWN_DIGITS } from "../../constructions/promises.js";
import { choose } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { optionName, phrase } from "../../core/phrase.js";
import { standingLabels } from "../../core/standing.js";
import { sizesOf } from "../../network/sizes.js";
import type { ComputeTable, TableCell, TableColumn } from "./definition.js";
import { readGrid } from "./grid.js";

const MOST_NETWORKS = 400;
const inputMeanings: Readonly<Record<string, string>> = {
  eps: "W^{1,inf} error asked for",
  d: "number of factors",
  range: "each input lies in [-range, range]",
};
const outputMeanings = {
  error: "certified bound on the W^{1,inf} error",
  weight: "largest weight",
  float64: "whether float64 is enough",
};

const DEFAULT_RANGES = { eps: "1e-2,1e-4,1e-6,1e-8,1e-12,1e-16,1e-20" };

function roundedUp(text: string, digits: number): Quantity {
  const value = rounded(exact(text), "up", digits);
  const { log10 } = settle(digits, (real) => quantity(real, real.read("a cell", value)));
  return { value, log10 };
}

function inputColumn(name: string): TableColumn {
  return { key: name, name, symbol: name, meaning: inputMeanings[name], role: "input" };
}

function outputColumns(variant: string): TableColumn[] {
  return Object.entries(outputMeanings).map(([name, meaning]) => ({
    key: `${variant}_${name}`,
    name,
    symbol: name,
    meaning,
    role: "output",
    mode: variant,
  }));
}

function errorAgainstWeight(kind: string, inputNames: readonly string[]): ComputeTable {
  return (settings, ranges) => {
    if (settings.norm !== undefined || settings.columns !== undefined) {
      throw new InputError(phrase`${optionName("norm")} and ${optionName("columns")} do not enter this table.`);
    }
    const digits = Math.min(settings.digits, SHOWN_DIGITS);
    const asked = settings.mode?.map((name) => choose(optionName("mode"), name, variants));
    const modes = [...new Set(asked ?? variants)];
    const { names, points } = readGrid(ranges, { inputNames, defaultRanges: DEFAULT_RANGES });
    const count = points.length * modes.length;
    if (count > MOST_NETWORKS) {
      throw new InputError(`this table builds at most ${MOST_NETWORKS} networks, got ${count}.`);
    }

    const rows = points.map((point) => {
      const { eps, d: dim, range } = point;
      const row: Record<string, TableCell> = { ...point };
      for (const variant of modes) {
        const { error, network, float64 } = construct(kind, { eps, dim, range, variant });
        row[`${variant}_error`] = roundedUp(error.upper, digits);
        row[`${variant}_weight`] = roundedUp(String(sizesOf(network).largestWeight), digits);
        row[`${variant}_float64`] = float64.enough ? "yes" : "no";
      }
      return row;
    });
    const columns = [...names.map(inputColumn), ...modes.flatMap(outputColumns)];
    const notes = [
      `Each error is that of a network as construct ${kind} writes it, ${standingLabels.enclosed}. Errors and weights are rounded up.`,
      "paper has the printed matrices, centred at x0 = 1; sharp has gates of second order.",
    ];
    return { standing: "enclosed", columns, rows, notes };
  };
}

export const identity = errorAgainstWeight("identity", ["eps", "range"]);
export const square = errorAgainstWeight("square", ["eps", "range"]);
export const product = errorAgainstWeight("product", ["eps", "d", "range"]);
