// A command takes a theorem file wherever it takes the id of a bound.
import { existsSync, statSync } from "node:fs";
import type { Subject } from "../../bounds/catalogue/catalogue.js";

export function namesFile(word: string): boolean {
  return /\.(ya?ml|json)$/i.test(word) || (existsSync(word) && statSync(word).isFile());
}

export async function readSubject(word: string): Promise<Subject> {
  if (!namesFile(word)) return word;
  // Only a file needs the YAML reader, which is slow to load.
  const { readText } = await import("./files.js");
  const { readTheorem } = await import("../../bounds/theorems/file/read.js");
  return readTheorem(readText(word), word);
}
