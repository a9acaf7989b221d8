import type { Obstacle } from "../../certify/prover/argument.js";
import type { ProofStep } from "../../certify/prover/proof-steps.js";
import type { Citation } from "../../core/citation.js";
import type { Standing } from "../../core/standing.js";
import type { Check } from "./check.js";
import type { Finding, Verdict } from "./claim.js";
import type { Counts, Instance } from "./evidence.js";
import type { InequalityWords } from "./inequality.js";

/** What the prover made of one inequality. */
export interface InequalityResult extends InequalityWords {
  readonly verdict: Verdict;
  readonly proof?: readonly ProofStep[];
  /** Why it is undecided. */
  readonly resisted?: Obstacle;
}

export interface ClaimResult {
  readonly id: string;
  readonly verdict: Verdict;
  readonly expected: Verdict;
  readonly statement: string;
  readonly source?: Citation;
  readonly method: Check["method"];
  /** The cases that the verdict speaks of or, where there are none, the reason. */
  readonly scope: string;
  readonly confidence?: string;
  /** How firm the verdict is; absent where nothing was checked. */
  readonly standing?: Standing;
  /** The largest left/right reached, rounded down. */
  readonly ratio: string | null;
  readonly counts: Counts;
  /** Each comparison, at the case where its ratio was largest. */
  readonly comparisons: readonly Instance[];
  readonly witnesses: readonly Instance[];
  /** Present if the claim went to the prover. */
  readonly inequalities?: readonly InequalityResult[];
  readonly findings: readonly Finding[];
  readonly notes: readonly string[];
}
