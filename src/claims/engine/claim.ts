import type { Citation } from "../../core/citation.js";
import { InputError, quote } from "../../core/input-error.js";
import { checkedLater, readOptions } from "../../core/options.js";
import type { Cause } from "../summary/causes.js";
import type { Weighing } from "../summary/weights.js";
import type { Check } from "./check.js";

export const verdicts = [
  "proved-on-range",
  "proved",
  "no-counterexample",
  "refuted",
  "undecided",
  "not-checkable",
] as const;

export type Verdict = (typeof verdicts)[number];

/** Something in a paper that needs mending. */
export type Finding = Fault & Weighing;

interface Fault {
  /** The heading under which the paper's summary counts it. */
  readonly cause: Cause;
  readonly kind: "false-statement" | "missing-hypothesis" | "proof-gap" | "typo";
  /** Where it stands, if that is not the claim's own source. */
  readonly place?: string;
  /** What is printed, and why it fails. */
  readonly fault: string;
  /** What to write instead. */
  readonly repair: string;
  /** The ids of the claims that check the repair. A refuted claim needs one. */
  readonly repairedBy?: readonly string[];
  /** What it means for the paper's main theorem. */
  readonly effect: string;
  /** Whether the fault may lie in the text conversion that was read, and not in the paper. */
  readonly conversion: "no" | "unlikely" | "possible" | "likely";
}

export interface ClaimDefinition {
  /** Lower-case parts joined by "/", such as drm/lemma-20/repaired. */
  readonly id: string;
  readonly source?: Citation;
  /** What is claimed, in a sentence of plain text. */
  readonly statement: string;
  readonly check: Check;
  /** By default the best verdict that the check can give. */
  readonly expected?: Verdict;
  readonly findings?: readonly Finding[];
  /** Why it fails, if it is refuted but has no finding, because it goes beyond what the paper asserts. */
  readonly cause?: Cause;
  /** Remarks that are not errata. */
  readonly notes?: readonly string[];
}

export type Claim = ClaimDefinition & Required<Pick<ClaimDefinition, "expected" | "findings" | "notes">>;

export const bestVerdicts = {
  proof: "proved-on-range",
  exhaustive: "proved",
  search: "no-counterexample",
  statistical: "no-counterexample",
  counterexample: "refuted",
  none: "not-checkable",
} as const satisfies Record<Check["method"], Verdict>;

const anyValue = { read: checkedLater<unknown>() };
const claimFields = {
  id: anyValue,
  source: anyValue,
  statement: anyValue,
  check: anyValue,
  expected: anyValue,
  findings: anyValue,
  cause: anyValue,
  notes: anyValue,
};

/** A statement together with the computation that tests it. `audit` runs it. */
export function defineClaim(definition: ClaimDefinition): Claim {
  readOptions(claimFields, definition);
  const { id, statement, check, findings = [], notes = [] } = definition ?? {};
  if (typeof id !== "string" || !/^[a-z0-9][a-z0-9.-]*(\/[a-z0-9.-]+)*$/.test(id)) {
    throw new InputError(
      `a claim's id must be lower-case parts joined by "/", such as my/lemma-1, got ${quote(`${id}`)}.`,
    );
  }
  if (typeof statement !== "string") throw new InputError(`${id}: statement must be a sentence, got ${statement}.`);
  if (!Object.hasOwn(bestVerdicts, check?.method)) {
    throw new InputError(`${id}: check must be made by one of checks.*, such as checks.search({ ... }).`);
  }
  const { expected = bestVerdicts[check.method] } = definition;
  if (!verdicts.includes(expected)) {
    throw new InputError(`${id}: expected must be one of ${verdicts.join(", ")}, got ${quote(`${expected}`)}.`);
  }
  return { ...definition, expected, findings, notes };
}
