// Recognises formulas whose logarithm is convex or concave in the logarithms of the sizes.
import type { RealArithmetic } from "../../../arithmetic/reals/real-arithmetic.js";
import { type Term, termFolder } from "../terms.js";

/** Either implies that the value is positive. A monomial is both. */
export interface Curvature {
  readonly isConvex: boolean;
  readonly isConcave: boolean;
}

const NEITHER: Curvature = { isConvex: false, isConcave: false };
const MONOMIAL: Curvature = { isConvex: true, isConcave: true };

export function curvatureFolder(real: RealArithmetic): (term: Term) => Curvature {
  return termFolder<Curvature>((term, operands) => {
    const isConvex = operands.every((operand) => operand.isConvex);
    const isConcave = operands.every((operand) => operand.isConcave);
    switch (term.kind) {
      case "input":
        return MONOMIAL;
      case "constant":
        return real.sign(term.value) === 1 ? MONOMIAL : NEITHER;
      case "mul":
        return { isConvex, isConcave };
      case "add":
      case "max":
        return { isConvex, isConcave: false };
      case "min":
        return { isConvex: false, isConcave };
      case "pow": {
        const [base] = operands;
        const exponent = term.operands[1];
        const sign = exponent.kind === "constant" ? real.sign(exponent.value) : undefined;
        if (!sign) return NEITHER;
        return sign > 0 ? base : { isConvex: base.isConcave, isConcave: base.isConvex };
      }
      default:
        return NEITHER;
    }
  });
}
