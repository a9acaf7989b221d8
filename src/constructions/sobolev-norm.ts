import { Rational } from "../arithmetic/exact/rational.js";
import { encloseError } from "../certify/network-error/error-enclosure.js";
import { InputError } from "../core/input-error.js";
import { optionName, phrase, type Wording } from "../core/phrase.js";
import { type Derivative, degreeOf } from "./local-polynomials.js";

/** The norm enters only the analytic bound and the steepness, so a rough bound serves. */
const EFFORT = { ratio: 1.1, maxBoxes: 2000 };

/** Refuses a target whose derivatives of this order have no bounded W^{1,inf} norm. */
function unbounded(order: number, cause: Wording): InputError {
  const need = phrase`${optionName("target")} must have bounded derivatives on the closed unit cube`;
  const failure = `It fails at order ${order + 1}${order === 0 ? " or below" : ""}`;
  return new InputError(phrase`${need}, up to the order of ${optionName("smoothness")}. ${failure}: ${cause}`);
}

/** A rigorous bound on the W^{n,inf} norm over the unit cube, from the derivatives of order below n. */
export function sobolevNorm(derivatives: readonly Derivative[]): number {
  const byOrder = derivatives.toSorted((a, b) => degreeOf(a.alpha) - degreeOf(b.alpha));
  const cube = byOrder[0].alpha.map(() => [Rational.ZERO, Rational.ONE] as const);
  return byOrder.reduce((norm, { alpha, formula }) => {
    const order = degreeOf(alpha);
    let upper: number;
    try {
      upper = encloseError(undefined, formula, cube, { ...EFFORT, goal: norm }).upper;
    } catch (fault) {
      throw fault instanceof InputError ? unbounded(order, fault.wording) : fault;
    }
    if (upper === Infinity) throw unbounded(order, `no bound was found in ${EFFORT.maxBoxes} boxes.`);
    return Math.max(norm, upper);
  }, 0);
}
