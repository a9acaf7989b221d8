// What the first screens share: short figures that stay true, and the next command.
import { Decimal } from "decimal.js";
import { decimalText } from "../../arithmetic/exact/decimal-text.js";
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import { isNumeral } from "./cells.js";
import type { Block, Inline } from "./document.js";
import { shellWord } from "./shell.js";

export const SCREEN_DIGITS = 3;

export const H1_MEANING = "The H^1 error measures values and gradients together, and is not squared.";

type Rounding = "down" | "up" | "nearest";

/** How a screen writes a quantity. */
export type Figures = (quantity: Quantity, rounding: Rounding) => string;

/** For a user who has chosen the digits. */
export const allFigures: Figures = ({ value }) => value;

/** Halfway between two short figures, a rounded value does not tell which of them is nearer to the true one. */
function isHalfway(decimal: Decimal): boolean {
  return decimal.precision() === SCREEN_DIGITS + 1 && decimal.toExponential().includes("5e");
}

/** The significant digits of a numeral as it is written, with its trailing zeros. */
const writtenDigits = (numeral: string) => numeral.split("e")[0].replace(/\D/g, "").replace(/^0+/, "").length;

/**
 * Whole numbers stay whole, since a size must be used as it is. A quantity has been rounded to nearest already, so one
 * that lies on a short decimal cannot be rounded up or down: the true value may be on either side of it.
 */
export const shortFigures: Figures = ({ value }, rounding) => {
  if (!isNumeral(value) || /^-?\d+$/.test(value)) return value;
  const decimal = new Decimal(value);
  const stays =
    rounding === "nearest"
      ? isHalfway(decimal) || writtenDigits(value) <= SCREEN_DIGITS
      : decimal.precision() <= SCREEN_DIGITS;
  return stays ? value : decimalText(decimal, SCREEN_DIGITS, rounding);
};

/** A value that meets `target` keeps its digits if it would not meet it without them. */
function keptWithin(target: string, value: string, short: string): string {
  const meets = (text: string) => isNumeral(text) && Number(text) <= Number(target);
  return meets(value) && !meets(short) ? value : short;
}

export function figuresWithin(target: string, figures: Figures): Figures {
  return (quantity, rounding) => keptWithin(target, quantity.value, figures(quantity, rounding));
}

/** The ends of an enclosure, as exact decimals. */
interface Ends {
  readonly lower: string;
  readonly upper: string;
}

function shortEnd(end: string, rounding: Rounding): string {
  return isNumeral(end) ? decimalText(new Decimal(end), SCREEN_DIGITS, rounding) : end;
}

/** Rounded outward, but not past a `target` that the upper end meets. */
export function shortEnds({ lower, upper }: Ends, target = "Infinity"): Ends {
  return { lower: shortEnd(lower, "down"), upper: keptWithin(target, upper, shortEnd(upper, "up")) };
}

export function rangeWords({ lower, upper }: Ends): string {
  return lower === "0" ? `at most ${upper}` : `between ${lower} and ${upper}`;
}

export const paragraph = (text: Inline): Block => ({ kind: "paragraph", text });

export const listOf = (items: readonly Inline[]): Block[] => (items.length > 0 ? [{ kind: "list", items }] : []);

export const commandLine = (words: readonly string[]) => ["ritzbound", ...words.map(shellWord)].join(" ");

export function nextCommand(purpose: string, words: readonly string[]): Block {
  return { kind: "command", purpose, command: commandLine(words) };
}

/** `typed` holds the words that the user gave. */
export function explainCommand(details: string, typed: readonly string[]): Block {
  return nextCommand(`For ${details}:`, [...typed, "--explain"]);
}

/** A problem and a network, as the next command should name them. */
export interface ProblemFiles {
  readonly problem: string;
  readonly network: string;
  /** Of an ONNX model that has several. */
  readonly output?: string;
}

/** `bound` is a proved bound on the H^1 error. As the goal, it lets certify succeed where the range cannot be narrowed. */
export function certifyCommand({ problem, network, output }: ProblemFiles, bound: string): Block {
  const words = ["certify", network, "--problem", problem, ...(output === undefined ? [] : ["--output", output])];
  return nextCommand("--explain shows more. For a certificate of this bound on the H^1 error, which --out can save:", [
    ...words,
    "--goal",
    bound,
  ]);
}
