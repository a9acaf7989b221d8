// Reads an input or a size of a theorem file.
import { settle } from "../../../arithmetic/reals/settle.js";
import { InputError } from "../../../core/input-error.js";
import { readMapping } from "../../../core/structure.js";
import { evaluate } from "../../../formula/evaluate.js";
import { parseFormula } from "../../../formula/parse.js";
import type { Input } from "../../engine/definition.js";
import { formulaFrom } from "../../engine/graph.js";
import { type FormulaReader, isBlank, readSwitch, readWords } from "./fields.js";

const wordKeys = ["meaning", "reason"] as const;
const switchKeys = ["integer", "list", "unknownConstant"] as const;
const formulaKeys = ["above", "atLeast", "below", "atMost", "default"] as const;

export const inputKeys = [...wordKeys, ...switchKeys, ...formulaKeys];

/** Ends that name other inputs are checked when those have values. */
function isEmptyBetween(input: Input, lowerEnd: "above" | "atLeast", upperEnd: "below" | "atMost"): boolean {
  const lower = input[lowerEnd];
  const upper = input[upperEnd];
  if (lower === undefined || upper === undefined) return false;
  if ([lower, upper].some((end) => formulaFrom(end).variables.length > 0)) return false;
  return settle(1, (real) => {
    const low = evaluate(parseFormula(lower), real);
    const high = evaluate(parseFormula(upper), real);
    if (!input.integer) {
      const isClosed = lowerEnd === "atLeast" && upperEnd === "atMost";
      return (isClosed ? real.lessOrEqual(low, high) === false : real.lessOrEqual(high, low)) === true;
    }
    const one = real.fromNumber(1);
    const least = lowerEnd === "above" ? real.add(real.floor(low), one) : real.ceil(low);
    const greatest = upperEnd === "below" ? real.sub(real.ceil(high), one) : real.floor(high);
    return real.lessOrEqual(least, greatest) === false;
  });
}

function requireSomeValue(place: string, input: Input): void {
  for (const lowerEnd of ["above", "atLeast"] as const) {
    for (const upperEnd of ["below", "atMost"] as const) {
      if (!isEmptyBetween(input, lowerEnd, upperEnd)) continue;
      const ends = `${lowerEnd} ${input[lowerEnd]} and ${upperEnd} ${input[upperEnd]}`;
      throw new InputError(`${place} has an empty range: no ${input.integer ? "whole " : ""}number is ${ends}.`);
    }
  }
}

/** `inherited` is what the extended entry says of this name; the file's keys are laid over it. */
export function readInput(place: string, value: unknown, formulas: FormulaReader, inherited: Input): Input {
  const fields = isBlank(value) ? {} : readMapping(place, value, inputKeys);
  const input: { -readonly [Key in keyof Input]: Input[Key] } = { ...inherited };
  for (const key of wordKeys) if (key in fields) input[key] = readWords(`${place}.${key}`, fields[key]);
  for (const key of switchKeys) if (key in fields) input[key] = readSwitch(`${place}.${key}`, fields[key]);
  for (const key of formulaKeys) if (key in fields) input[key] = formulas.formula(`${place}.${key}`, fields[key]);
  requireSomeValue(place, input);
  return input;
}
