import { refusal } from "../../arithmetic/number-readers.js";
import { InputError } from "../../core/input-error.js";
import { type Place, phrase } from "../../core/phrase.js";

const LONGEST_LIST = 1000;

/** The entries of an array, or of a text such as "10,10", "10 10" or "[10, 10]". */
export function listEntries(place: Place, given: unknown): string[] {
  const text = String(given).trim();
  const bare = /^(\[.*\]|\(.*\))$/s.test(text) ? text.slice(1, -1) : text;
  const parts = bare.split(/[,;]/).map((part) => part.trim());
  if (parts.includes("")) throw refusal(place, "be a list of numbers with none missing, as in 10,10", text);
  const entries = parts.flatMap((part) => part.split(/\s+/));
  if (entries.length <= LONGEST_LIST) return entries;
  throw new InputError(phrase`${place} must have at most ${LONGEST_LIST} entries, got ${entries.length}.`);
}

/** A bound's lists are read side by side. */
export function requireEqualLengths([first, ...others]: readonly { place: Place; entries: readonly string[] }[]) {
  const odd = others.find(({ entries }) => entries.length !== first.entries.length);
  if (odd === undefined) return;
  const expected = phrase`as many entries as ${first.place}, which has ${first.entries.length}`;
  throw new InputError(phrase`${odd.place} must have ${expected}, got ${odd.entries.length}.`);
}
