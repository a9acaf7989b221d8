// A page has no room for the library's digits in every column, so some commands show fewer there. JSON and CSV keep all.
import { digitsOption } from "../../arithmetic/common-options.js";
import type { OptionEntry } from "../../core/options.js";
import type { Format } from "./output.js";

export function pageDigitsOption(onPage: number): OptionEntry {
  return { ...digitsOption, derivedDefault: `${onPage}; ${digitsOption.default} in JSON and CSV` };
}

export function defaultDigits(format: Format, onPage: number): number {
  return format === "json" || format === "csv" ? digitsOption.default : onPage;
}
