import { cite } from "../../core/citation.js";

/** A place in docs/derivations/random-start.md. */
export const citeRandomStart = (place: string) => cite("random-start", place);

export const inFloat64 = "measured in float64, and trusted to a relative 1e-6";
