import { InputError } from "../core/input-error.js";
import type { Bound } from "./engine/definition.js";
import type { GivenInputs } from "./engine/read-inputs.js";

export const isInfinite = (given: unknown): boolean => /^(inf|infinity|∞)$/i.test(String(given).trim());

/** No arithmetic holds infinity, so a bound in a W^{n,p} norm is written in invp = 1/p, and p = inf sets that to 0. */
export function readInfiniteExponent(bound: Bound, given: GivenInputs): GivenInputs {
  if (!("invp" in bound.inputs) || given.p === undefined) return given;
  if (given.invp !== undefined) throw new InputError(`${bound.id} takes p or invp = 1/p, got both.`);
  const { p, ...others } = given;
  return isInfinite(p) ? { ...others, invp: 0 } : given;
}

/** The default of p plays no part once invp is given. */
export function isSuperseded(name: string, given: GivenInputs): boolean {
  return name === "p" && given.invp !== undefined;
}
