import { numberLatex } from "../../arithmetic/number-latex.js";
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import type { Typeset } from "./document.js";

export function isNumeral(text: string): boolean {
  return /^-?\d+(\.\d+)?(e[+-]?\d+)?$/.test(text);
}

/** A number written as `12.5`, `1.1431e+2570` or `-2/3`. Any other text stays text. */
export function numberCell(number: string | number | bigint): Typeset | string {
  const text = String(number);
  if (isNumeral(text)) return { text, latex: numberLatex(text) };
  // A stacked fraction would touch the rows above and below.
  return /^-?\d+\/\d+$/.test(text) ? { text, latex: text } : text;
}

/** A quantity with the digits that it has: rounding a rounded value again could spoil the last one. */
export function quantityCell({ value, log10 }: Quantity): Typeset {
  return { text: value, latex: numberLatex(value), log10: log10 ?? "" };
}

/** A double to so many significant digits, without trailing zeros. */
export function rounded(value: number, digits: number): string {
  const short = Number(value.toPrecision(digits));
  const needsExponent = short !== 0 && (Math.abs(short) < 1e-3 || Math.abs(short) >= 1e6);
  return needsExponent ? short.toExponential() : String(short);
}

export const roundedCell = (value: number, digits = 3) => numberCell(rounded(value, digits));
