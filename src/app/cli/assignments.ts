import { InputError, quote } from "../../core/input-error.js";

/** Reads `M=10`, also when it is typed `M = 10` or followed by a comma. */
export function readAssignments(words: readonly string[]): Record<string, string> {
  const given = new Map<string, string>();
  const tidied = words
    .join(" ")
    .split("=")
    .map((part) => part.trim())
    .join("=");
  for (const word of tidied.split(/,?\s+|,$/).filter(Boolean)) {
    const [, name, value] = /^([^=]+)=([^=]+)$/.exec(word) ?? [];
    if (name === undefined)
      throw new InputError(`an input must be written NAME=VALUE, such as M=10, got ${quote(word)}.`);
    if (given.has(name)) throw new InputError(`the input ${quote(name)} is given twice.`);
    given.set(name, value);
  }
  return Object.fromEntries(given);
}
