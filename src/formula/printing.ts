// What the printers of plain text and of LaTeX share: the rules for brackets, and a limit on length.
import { InputError } from "../core/input-error.js";
import { type Expression, fold } from "./expression.js";

const MOST_CHARACTERS = 2_000_000;

/** How tightly printed text holds together, loosest first. */
export const SUM = 0;
export const SIGNED = 1;
export const PRODUCT = 2;
export const POWER = 3;
export const ATOM = 4;

export interface Printed {
  readonly text: string;
  readonly binding: number;
}

/** Text repeats the parts that a derivative shares, so it can be far longer than the formula is large. */
export function printWith<Part extends Printed>(
  root: Expression,
  print: (node: Expression, parts: Part[]) => Part,
): string {
  return fold<Part>(root, (node, parts) => {
    if (parts.reduce((length, { text }) => length + text.length, 0) <= MOST_CHARACTERS) return print(node, parts);
    throw new InputError(`the formula is too long to print; the limit is ${MOST_CHARACTERS} characters.`);
  }).text;
}

/** A product binds no tighter than a sign in front of it: -a*b cannot follow a plus without brackets. */
export const productBinding = (first: Printed): number => (first.binding === SIGNED ? SIGNED : PRODUCT);
