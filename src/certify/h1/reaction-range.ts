// The constants of Lemma 2 that depend on the range of w.
import { InputError } from "../../core/input-error.js";
import type { Expression } from "../../formula/expression.js";
import type { Ball, Box } from "../../problems/domain.js";
import { encloseMaximum, encloseMinimum } from "../search/range.js";
import { formulaFunction } from "./functions/formula-function.js";
import type { Enclosure } from "./models/modelled-function.js";
import { NotEnclosable } from "./reference.js";
import { type Coercivity, coercivityOf } from "./residual-bound.js";

/** A kappa within this factor of the best that the range allows is not worth a search. */
const ACCEPTED_LOSS = 8;
const MOST_BOXES = 2000;

function searchedRange(w: Expression, region: Box | Ball, mu: number): Enclosure {
  try {
    const rough = encloseMinimum(w, region, { name: "w", relative: 0.1, absolute: mu / 100 });
    const isOpen = rough.lower <= -mu && rough.upper > -mu;
    const least = isOpen ? encloseMinimum(w, region, { name: "w", absolute: 0, maxBoxes: MOST_BOXES }) : rough;
    return [least.lower, encloseMaximum(w, region, { name: "w", relative: 1, absolute: 1 }).upper];
  } catch (fault) {
    if (fault instanceof InputError) return [-Infinity, Infinity];
    throw fault;
  }
}

/** `mu` is at most the first eigenvalue of the Laplacian under the problem's boundary conditions. */
export function coercivityOn(region: Box | Ball, w: Expression, mu: number): Coercivity {
  if (region.kind === "box") {
    const plain = formulaFunction(w, region.dimension).onCell(region.bounds).range();
    const constants = coercivityOf(mu, plain);
    const best = coercivityOf(mu, [plain[1], plain[1]]).kappa;
    if (constants.continuity < Infinity && ACCEPTED_LOSS * constants.kappa > best) return constants;
  }
  const constants = coercivityOf(mu, searchedRange(w, region, mu));
  if (!(constants.continuity < Infinity)) throw new NotEnclosable("w could not be shown to be bounded");
  if (constants.kappa > 0) return constants;
  const floor =
    mu > 0 ? `${(-mu).toPrecision(6)}, the negative of a lower bound on the Laplacian's first eigenvalue,` : "0";
  throw new NotEnclosable(`w could not be shown to stay above ${floor} in the whole domain`);
}
