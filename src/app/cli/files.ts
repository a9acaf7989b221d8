import { readFileSync, statSync } from "node:fs";
import { decodeText } from "../../core/decode-text.js";
import { InputError } from "../../core/input-error.js";
import { withPath } from "./paths.js";

const MOST_BYTES = 500_000_000;

export function readBytes(path: string): Uint8Array {
  return withPath("read", path, () => {
    const { size } = statSync(path);
    if (size > MOST_BYTES) throw new InputError(`${path} has ${size} bytes; the limit is ${MOST_BYTES}.`);
    return readFileSync(path);
  });
}

export const readText = (path: string): string => decodeText(readBytes(path));
