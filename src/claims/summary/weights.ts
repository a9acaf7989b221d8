// How much a finding matters for a paper's main results.

export const mainResults = {
  drm: ["Theorem 1"],
  dow: ["Theorem 3.2", "Theorem 4.2", "Theorem 4.4", "Theorem 5.1", "the rate for wide networks"],
} as const;

export type AuditedPaper = keyof typeof mainResults;
export type MainResult = (typeof mainResults)[AuditedPaper][number];

/** The weightiest first. */
export const weights = [
  /** A main result is false as printed, or has no proof that we can complete. */
  "overturns",
  /** A main result needs a further hypothesis. */
  "statement",
  /** A step of a proof needs a repair, which leaves the main results as they are. */
  "proof",
  /** A statement must change, but no main result rests on it. */
  "side-remark",
  /** A statement fails only in cases to which the main results never apply it. */
  "unused-range",
  "slip",
] as const;

export type Weight = (typeof weights)[number];

/** What a finding means for some main results. */
export interface Bearing {
  readonly results: readonly MainResult[];
  /** A sentence: the condition under which they stand or, if the finding overturns them, why they do not. */
  readonly text: string;
}

/** A finding that touches a main result has to say how. A lighter one may still fix how a result is to be read. */
export type Weighing =
  | { readonly weight: "overturns" | "statement"; readonly bearing: Bearing }
  | { readonly weight: Exclude<Weight, "overturns" | "statement">; readonly bearing?: Bearing };
