import { InputError } from "../core/input-error.js";
import { checkedLater, type OptionsOf, type OptionTable, readOptions } from "../core/options.js";
import { compileBatch } from "./batch.js";
import { gradient, laplacian } from "./derivative.js";
import { toLatex } from "./latex.js";
import { parseSpatialFormula } from "./parse.js";
import { toText } from "./text.js";
import { coordinateNames } from "./vocabulary.js";

/** A function of position, computed in float64. */
export interface Formula {
  /** The formula as it was understood. */
  readonly text: string;
  readonly latex: string;
  at(point: ArrayLike<number>): { value: number; gradient: number[]; laplacian: number };
  /** The values at many points, whose coordinates are listed point after point. */
  values(points: ArrayLike<number>): Float64Array;
}

const formulaOptions = {
  dimension: { read: checkedLater<number>(), required: true, help: "the number of coordinates" },
} satisfies OptionTable;

/** Reads a formula in x1, ..., xd as every command does. */
export function formula(text: string, options: OptionsOf<typeof formulaOptions>): Formula {
  const { dimension } = readOptions(formulaOptions, options);
  const expression = parseSpatialFormula(text, { dimension });
  const variables = coordinateNames(dimension);
  const values = compileBatch([expression], variables);
  let derivatives: typeof values | undefined;
  return {
    text: toText(expression),
    latex: toLatex(expression),
    values: (points) => values(points)[0],
    at(point) {
      if (point.length !== dimension) {
        throw new InputError(`a point needs ${dimension} coordinates, got ${point.length}.`);
      }
      derivatives ??= compileBatch(
        [expression, laplacian(expression, variables), ...gradient(expression, variables)],
        variables,
      );
      const [value, second, ...first] = derivatives(point).map((column) => column[0]);
      return { value, gradient: first, laplacian: second };
    },
  };
}
