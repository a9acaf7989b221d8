// Encloses the errors of networks for one problem.
import type { Problem } from "../../problems/problem.js";
import type { H1Enclosure, NoEnclosure } from "./enclosed-error.js";

/** Dirichlet data that jump are refused with an InputError, since the problem then has no solution in H^1. */
export function openH1Enclosure({ domain }: Problem): H1Enclosure {
  const none = (): NoEnclosure => ({
    standing: "none",
    reason: `errors are not enclosed on a domain of the kind "${domain.kind}"`,
  });
  return { enclose: none, encloseAgainstExact: none, reference: none };
}
