// Files that only ritzbound writes: a format, a version and a digest round a JSON state.
import { InputError } from "./input-error.js";
import { type Place, phrase } from "./phrase.js";
import { described, isMapping, isTooDeep, parseJson } from "./structure.js";

interface FileKind {
  format: string;
  version: number;
}

/** Two 32-bit multiplicative hashes. They detect accidents, not forgery. */
export function digest(text: string): string {
  let first = 0x811c9dc5;
  let second = text.length;
  for (let at = 0; at < text.length; at++) {
    first = Math.imul(first ^ text.charCodeAt(at), 0x01000193);
    second = Math.imul(second ^ (second >>> 15) ^ text.charCodeAt(at), 0x85ebca6b);
  }
  return [first, second].map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

/** `state` is a mapping as JSON.stringify writes it. */
export function seal({ format, version }: FileKind, state: string): string {
  return `{"format": "${format}", "version": ${version}, "digest": "${digest(state)}", "state": ${state}}\n`;
}

/** The state, if the text is a whole and unchanged file of this kind. */
export function unseal({ format, version }: FileKind, text: string, place: Place): unknown {
  const file = parseJson(text, place);
  if (!isMapping(file) || file.format !== format) throw new InputError(phrase`${place} is not a ${format} file.`);
  if (file.version !== version) {
    throw new InputError(
      phrase`${place} has version ${described(file.version)}, and this ritzbound reads version ${version}.`,
    );
  }
  if (!isMapping(file.state) || isTooDeep(file.state) || digest(JSON.stringify(file.state)) !== file.digest) {
    throw new InputError(phrase`${place} is damaged or was edited: its contents do not match its digest.`);
  }
  return file.state;
}
