// What is said of the error at the end of a planned run.
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import { standingLabels } from "../../core/standing.js";
import type { FinalError } from "../../workflows/planned-run/final-error.js";
import { rounded } from "./cells.js";

export function finalErrorText(error: FinalError | undefined): string {
  if (!error) return "This run's error could not be enclosed.";
  const { atLeast, atMost, standing, whyNotEnclosed } = error;
  const range = `This run: the squared H^1 error is from ${rounded(atLeast, 3)} to ${rounded(atMost, 3)}, ${standingLabels[standing]}.`;
  return whyNotEnclosed ? `${range} It is not enclosed: ${whyNotEnclosed}.` : range;
}

export function errorAboveEps({ atLeast, standing }: FinalError, eps: Quantity): string {
  const found = `the squared H^1 error is at least ${rounded(atLeast, 3)} (${standingLabels[standing]}), above eps = ${eps.value}`;
  return `${found}: the sample was unlucky, or something that was not proved is false`;
}
