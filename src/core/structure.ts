import { choose } from "./choice.js";
import { findDuplicateKey } from "./duplicate-key.js";
import { InputError, quote } from "./input-error.js";
import { type Place, phrase } from "./phrase.js";

// Checks on what JSON and YAML parsers return. `place` names the value in messages.

/** A parsed value as a message shows it. */
export function described(value: unknown): string {
  if (value === undefined || value === null) return "nothing";
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "object") return "a mapping";
  return typeof value === "string" ? quote(value) : String(value);
}

/** `expectation` follows "must be". */
export function mismatch(place: Place, expectation: string, value: unknown): InputError {
  return new InputError(phrase`${place} must be ${expectation}, got ${described(value)}.`);
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Far below the depth at which JSON.stringify overflows the stack. */
export const MOST_NESTING = 100;

export function isTooDeep(value: unknown, room = MOST_NESTING): boolean {
  if (typeof value !== "object" || value === null) return false;
  return room === 0 || Object.values(value).some((entry) => isTooDeep(entry, room - 1));
}

/** A mapping with no key but these. Letter case is forgiven. */
export function readMapping<Key extends string>(
  place: Place,
  value: unknown,
  keys: readonly Key[],
): Partial<Record<Key, unknown>> {
  if (!isMapping(value)) throw mismatch(place, `a mapping with keys among ${keys.join(", ")}`, value);
  const mapping: Partial<Record<Key, unknown>> = {};
  for (const [given, entry] of Object.entries(value)) {
    const key = choose(phrase`${place}: the key`, given, keys);
    if (key in mapping) throw new InputError(phrase`${place} has the key ${key} twice.`);
    mapping[key] = entry;
  }
  return mapping;
}

/** A list with at least one entry. */
export function readList(place: Place, value: unknown, entries: string): unknown[] {
  if (!Array.isArray(value) || value.length === 0) throw mismatch(place, `a list of ${entries}`, value);
  return value;
}

function lineAndColumn(text: string, position: number): string {
  const lines = text.slice(0, position).split("\n");
  return `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`;
}

/** A syntax error is placed by line and column, and a cut-off file is called one. */
function parseJsonSyntax(text: string, place: Place): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    if (text.trim() === "") throw new InputError(phrase`${place} is empty; expected JSON.`);
    if (!/^\s*[[{]/.test(text)) {
      throw new InputError(
        phrase`${place} is not valid JSON: expected it to start with {, got ${quote(text.trim().split(/[\r\n]/, 1)[0])}.`,
      );
    }
    const position = Number(/at position (\d+)/.exec(error.message)?.[1]);
    if (position >= text.trimEnd().length || error.message.includes("end of JSON")) {
      throw new InputError(phrase`${place} is cut off: its JSON ends before it is complete.`);
    }
    const nonFinite = /[[,:]\s*(-?(?:NaN|Infinity))\b/.exec(text);
    const fault = nonFinite ? nonFinite.index + nonFinite[0].length - nonFinite[1].length : position;
    const reason = nonFinite
      ? `expected a finite number, got ${nonFinite[1]}`
      : `not valid JSON: ${error.message.replace(/ in JSON at position.*| is not valid JSON$/s, "").replace(/\s+/g, " ")}`;
    if (Number.isNaN(fault)) throw new InputError(phrase`${place}: ${reason}.`);
    throw new InputError(phrase`${place}, ${lineAndColumn(text, fault)}: ${reason}.`);
  }
}

/** JSON text as data. A key that an object has twice is refused, as either value may be the one that was meant. */
export function parseJson(text: string, place: Place): unknown {
  const data = parseJsonSyntax(text, place);
  // JSON.parse takes a Buffer too, as readFileSync returns it.
  const json = String(text);
  const duplicate = findDuplicateKey(json);
  if (!duplicate) return data;
  throw new InputError(
    phrase`${place}, ${lineAndColumn(json, duplicate.position)}: the key ${quote(duplicate.key)} is given twice. Keep one.`,
  );
}
