import { type Verdict, verdicts } from "../engine/claim.js";

/** How many claims got each verdict. A verdict that none got is left out. */
export type Tally = Readonly<Partial<Record<Verdict, number>>>;

export function tallyOf(claims: readonly { readonly verdict: Verdict }[]): Tally {
  const counts = verdicts.map((verdict) => [verdict, claims.filter((claim) => claim.verdict === verdict).length]);
  return Object.fromEntries(counts.filter(([, count]) => count !== 0));
}
