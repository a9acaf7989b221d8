// A page has no room for the library's digits in every column, so some commands show fewer there. JSON and CSV keep all.

import { digitsOption } from "../../arithmetic/common-options.js";
import type { OptionEntry } from "../../core/options.js";
import { allFigures, type Figures, shortFigures } from "../views/screen.js";
import type { Format } from "./output.js";

const PAGE_DIGITS = 3;

export function pageDigitsOption(onPage = PAGE_DIGITS): OptionEntry {
  return { ...digitsOption, derivedDefault: `${onPage}; ${digitsOption.default} in JSON and CSV` };
}

export function defaultDigits(format: Format, onPage = PAGE_DIGITS): number {
  return format === "json" || format === "csv" ? digitsOption.default : onPage;
}

/** A first screen shortens its figures, unless the user has chosen the digits. */
export const screenFigures = ({ digits }: { readonly digits?: unknown }): Figures =>
  digits === undefined ? shortFigures : allFigures;
