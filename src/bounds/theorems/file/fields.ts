// Reads the single values of a theorem file: words, names, formulas and conditions.
import { unknownChoice } from "../../../core/choice.js";
import { InputError, quote } from "../../../core/input-error.js";
import { isMapping, mismatch } from "../../../core/structure.js";
import { type Expression, variablesOf } from "../../../formula/expression.js";
import { builtIns } from "../../../formula/functions.js";
import { parseCondition, parseFormula } from "../../../formula/parse.js";

/** YAML gives an empty text for a key with no value. */
export const isBlank = (value: unknown) => value === undefined || value === null || value === "";

/** One line of text. */
export function readWords(place: string, value: unknown): string {
  if (typeof value !== "string" && typeof value !== "number") throw mismatch(place, "text", value);
  return String(value)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

export function readSwitch(place: string, value: unknown): boolean {
  if (isBlank(value) || /^(false|no)$/i.test(String(value))) return false;
  if (/^(true|yes)$/i.test(String(value))) return true;
  throw mismatch(place, "true or false", value);
}

export function readEntries(place: string, value: unknown, expectation: string): [string, unknown][] {
  if (isBlank(value) || (Array.isArray(value) && value.length === 0)) return [];
  if (!isMapping(value)) throw mismatch(place, `a mapping from ${expectation}`, value);
  return Object.entries(value);
}

/** A list, or its one entry. */
export function readItems(value: unknown): unknown[] {
  if (isBlank(value)) return [];
  return Array.isArray(value) ? value : [value];
}

function treeOf(name: string): Expression | undefined {
  try {
    return parseFormula(name);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The name of an input or a step. */
export function readName(place: string, name: string): string {
  if (!/^\p{L}[\p{L}\d_]{0,59}$/u.test(name)) {
    throw new InputError(`${place}: a name is a letter and then up to 59 letters, digits or _, got ${quote(name)}.`);
  }
  const tree = treeOf(name);
  if (builtIns.has(name) || name in Object.prototype || (tree && (tree.kind !== "variable" || tree.name !== name))) {
    throw new InputError(`${place}: the name ${quote(name)} has a meaning of its own in formulas. Choose another.`);
  }
  if (!tree) throw new InputError(`${place}: a formula cannot hold the name ${quote(name)}. Choose another.`);
  return name;
}

/** Checks formulas against the names that a theorem defines, and returns their text. */
export class FormulaReader {
  constructor(private readonly names: ReadonlySet<string>) {}

  /** A reader that knows one more name. */
  knowing(name: string): FormulaReader {
    return new FormulaReader(new Set([...this.names, name]));
  }

  name(place: string, value: unknown): string {
    const name = readWords(place, value);
    if (!this.names.has(name)) throw unknownChoice(`${place}: the name`, name, [...this.names]);
    return name;
  }

  formula(place: string, value: unknown): string {
    const text = this.text(place, value, "a formula");
    this.checkNames(place, parseFormula(text, { place }));
    return text;
  }

  condition(place: string, value: unknown): string {
    const text = this.text(place, value, "a comparison, such as a <= b");
    try {
      for (const { left, right } of parseCondition(text)) {
        this.checkNames("formula", left);
        this.checkNames("formula", right);
      }
    } catch (error) {
      throw error instanceof InputError ? new InputError(place + error.message.replace(/^formula/, "")) : error;
    }
    return text;
  }

  private text(place: string, value: unknown, expectation: string): string {
    if (isBlank(value) || typeof value === "object") throw mismatch(place, expectation, value);
    return readWords(place, value);
  }

  private checkNames(place: string, tree: Expression): void {
    for (const name of variablesOf(tree)) this.name(place, name);
  }
}
