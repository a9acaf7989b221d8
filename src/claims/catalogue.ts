import { dowClaims } from "./deeper-or-wider/index.js";
import { drmClaims } from "./drm/index.js";
import { trainingClaims } from "./drm/training/index.js";
import type { Claim } from "./engine/claim.js";
import { runnableClaims } from "./runnable/index.js";

const kinds = ["equation", "definition", "proposition", "lemma", "theorem", "corollary", "remark"];

/** By paper, then by kind of statement and number; a statement's parts keep the order in which they are listed. */
function inOrder(claims: readonly Claim[]): Claim[] {
  const key = ({ id }: Claim) => {
    const name = id.split("/")[1];
    return `${(kinds.indexOf(name.split("-")[0]) + 10) % 10} ${name}`;
  };
  return claims.toSorted((a, b) => key(a).localeCompare(key(b), "en", { numeric: true }));
}

/** Every claim that `audit` runs and docs/errata.md describes: one list for each paper. */
export const catalogue: readonly Claim[] = [[...drmClaims, ...trainingClaims], dowClaims, runnableClaims].flatMap(
  inOrder,
);
