// A page has no room for the library's digits in every column, so some commands show fewer there. JSON and CSV keep all.

import { digitsOption } from "../../arithmetic/common-options.js";
import type { OptionEntry } from "../../core/options.js";
import { allFigures, type Figures, SCREEN_DIGITS, shortFigures } from "../views/screen.js";
import type { Format } from "./output.js";

export function pageDigitsOption(onPage = SCREEN_DIGITS): OptionEntry {
  return { ...digitsOption, derivedDefault: `${onPage}; ${digitsOption.default} in JSON and CSV` };
}

export function defaultDigits(format: Format, onPage = SCREEN_DIGITS): number {
  return format === "json" || format === "csv" ? digitsOption.default : onPage;
}

/** A first screen shortens its figures, unless the user has chosen the digits. */
export const screenFigures = ({ digits }: { readonly digits?: unknown }): Figures =>
  digits === undefined ? shortFigures : allFigures;
