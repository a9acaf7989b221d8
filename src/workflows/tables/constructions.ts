import { readDigits } from "../../arithmetic/number-readers.js";
import { type Quantity, quantity } from "../../arithmetic/reals/quantity.js";
import { settle } from "../../arithmetic/reals/settle.js";
import { variants } from "../../constructions/blueprint.js";
import { construct } from "../../constructions/construct.js";
import { exact, rounded, SHOWN_DIGITS } from "../../constructions/promises.js";
import { choose } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { standingLabels } from "../../core/standing.js";
import { sizesOf } from "../../network/sizes.js";
import type { TableCell, TableColumn, TableDefinition } from "./definition.js";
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

/** Builds and certifies a network for each eps and each variant. */
function errorAgainstWeight(kind: string, known: readonly string[]): TableDefinition {
  return {
    compute({ digits: given = SHOWN_DIGITS, mode = variants, norm, columns: asked, ...inputs }) {
      if (norm !== undefined || asked !== undefined)
        throw new InputError("--norm and --columns do not enter this table.");
      const digits = Math.min(readDigits(given), SHOWN_DIGITS);
      const modes = [
        ...new Set(
          [mode]
            .flat()
            .flatMap((list) => list.split(","))
            .map((name) => choose("--mode", name, variants)),
        ),
      ];
      const { names, points } = readGrid(inputs, known, { eps: "1e-2,1e-4,1e-6,1e-8,1e-12,1e-16,1e-20" });
      const count = points.length * modes.length;
      if (count > MOST_NETWORKS)
        throw new InputError(`this table builds at most ${MOST_NETWORKS} networks, got ${count}.`);
      const shown = (text: string): Quantity => {
        const value = rounded(exact(text), "up", digits);
        return { value, log10: settle(digits, (real) => quantity(real, real.read("a cell", value))).log10 };
      };
      const rows = points.map((point) => {
        const { eps, d: dim, range } = point;
        const row: Record<string, TableCell> = { ...point };
        for (const variant of modes) {
          const { error, network, float64 } = construct(kind, { eps, dim, range, variant });
          row[`${variant}_error`] = shown(error.upper);
          row[`${variant}_weight`] = shown(String(sizesOf(network).largestWeight));
          row[`${variant}_float64`] = float64.enough ? "yes" : "no";
        }
        return row;
      });
      const columns: TableColumn[] = [
        ...names.map((name) => ({
          key: name,
          name,
          symbol: name,
          meaning: inputMeanings[name],
          role: "input" as const,
        })),
        ...modes.flatMap((variant) =>
          Object.entries(outputMeanings).map(([name, meaning]) => ({
            key: `${variant}_${name}`,
            name,
            symbol: name,
            meaning,
            role: "output" as const,
            mode: variant,
          })),
        ),
      ];
      const notes = [
        `Each error is that of a network as construct ${kind} writes it, ${standingLabels.enclosed}. Errors and weights are rounded up.`,
        "paper has the printed matrices, centred at x0 = 1; sharp has gates of second order.",
      ];
      return { standing: "enclosed", columns, rows, notes };
    },
  };
}

export const identity = errorAgainstWeight("identity", ["eps", "range"]);
export const square = errorAgainstWeight("square", ["eps", "range"]);
export const product = errorAgainstWeight("product", ["eps", "d", "range"]);
