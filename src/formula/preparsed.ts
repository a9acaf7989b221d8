import { Rational } from "../arithmetic/exact/rational.js";
import type { FormulaComparison } from "./expression.js";
import type { Recording } from "./tape.js";

/**
 * The papers' conditions as trees, and their formulas as tapes, in JSON by their text. The build fills this in for the
 * command, with the same parser and recorder, which are slow when cold. Anything missing is parsed as usual.
 */
export const preparsed = new Map<string, string>();

const saved = (text: string) => JSON.parse(preparsed.get(text) ?? "null");

export function savedCondition(text: string): FormulaComparison[] | undefined {
  const chain = saved(text);
  return Array.isArray(chain) ? chain : undefined;
}

export function savedRecording(text: string): Recording | undefined {
  const recording = saved(text);
  if (!recording?.tape) return undefined;
  for (const step of recording.tape.steps) {
    if (step.kind === "fraction") step.value = Rational.of(BigInt(step.value.num), BigInt(step.value.den));
  }
  return recording;
}
