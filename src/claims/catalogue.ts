import { dowClaims } from "./deeper-or-wider/index.js";
import { drmClaims } from "./drm/index.js";
import { trainingClaims } from "./drm/training/index.js";
import type { Claim } from "./engine/claim.js";
import { randomStartClaims } from "./random-start/index.js";
import { runnableClaims } from "./runnable/index.js";

const kinds = ["equation", "definition", "proposition", "lemma", "theorem", "corollary", "remark"];

/** Other places, such as appendices and tables, come last. */
function kindRank(name: string): number {
  const rank = kinds.indexOf(name.split("-")[0]);
  return rank === -1 ? kinds.length : rank;
}

/** By kind of statement and number; a statement's parts keep the order in which they are listed. */
function inOrder(claims: readonly Claim[]): Claim[] {
  const statementOf = ({ id }: Claim) => id.split("/")[1];
  return claims.toSorted((a, b) => {
    const first = statementOf(a);
    const second = statementOf(b);
    return kindRank(first) - kindRank(second) || first.localeCompare(second, "en", { numeric: true });
  });
}

/** Every claim that `audit` runs and docs/reference/errata.md describes, paper by paper. */
export const catalogue: readonly Claim[] = [
  ...inOrder([...drmClaims, ...trainingClaims]),
  ...inOrder(dowClaims),
  ...inOrder(runnableClaims),
  ...randomStartClaims,
];
