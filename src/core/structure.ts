// Parses JSON, and checks what the JSON and YAML parsers return. `place` names the value in messages.
import { choose } from "./choice.js";
import { findDuplicateKey } from "./duplicate-key.js";
import { InputError, quote } from "./input-error.js";
import { type Place, phrase } from "./phrase.js";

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

/** Explains a failure of JSON.parse: a fault is placed by line and column, and a cut-off file is called one. */
function jsonSyntaxError(text: string, place: Place, { message }: SyntaxError): InputError {
  if (text.trim() === "") return new InputError(phrase`${place} is empty; expected JSON.`);
  if (!/^\s*[[{]/.test(text)) {
    const [firstLine] = text.trim().split(/[\r\n]/, 1);
    return new InputError(phrase`${place} is not valid JSON: expected it to start with {, got ${quote(firstLine)}.`);
  }
  // The engine gives the position only in its message, and not for every fault.
  const position = Number(/at position (\d+)/.exec(message)?.[1]);
  if (position >= text.trimEnd().length || message.includes("end of JSON")) {
    return new InputError(phrase`${place} is cut off: its JSON ends before it is complete.`);
  }
  // Python's json module writes these words.
  const nonFinite = /[[,:]\s*(-?(?:NaN|Infinity))\b/.exec(text);
  if (nonFinite) {
    const [match, word] = nonFinite;
    const where = lineAndColumn(text, nonFinite.index + match.length - word.length);
    return new InputError(phrase`${place}, ${where}: expected a finite number, got ${word}.`);
  }
  const reason = message.replace(/ in JSON at position.*| is not valid JSON$/s, "").replace(/\s+/g, " ");
  const where = Number.isNaN(position) ? "" : `, ${lineAndColumn(text, position)}`;
  return new InputError(phrase`${place}${where}: not valid JSON: ${reason}.`);
}

function parseJsonSyntax(text: string, place: Place): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw error instanceof SyntaxError ? jsonSyntaxError(text, place, error) : error;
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
