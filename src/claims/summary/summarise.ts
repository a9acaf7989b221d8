// A referee's summary of a paper: whether its main results stand, and its findings grouped by cause.
import type { Claim, Verdict } from "../engine/claim.js";
import type { Enclosure } from "../engine/judge.js";
import type { ClaimResult } from "../engine/result.js";
import { type Cause, causes, type WitnessNumbers } from "./causes.js";
import { type Tally, tallyOf } from "./tally.js";
import { type AuditedPaper, type Bearing, type MainResult, mainResults, type Weight, weights } from "./weights.js";

/** What a summary needs to know of the run of a claim. */
export type Outcome = Pick<ClaimResult, "id" | "verdict" | "witnesses">;

type CheckedClaim = Claim & Outcome;

export interface Judgement {
  readonly result: MainResult;
  /** "unconfirmed" if the paper's summary has doubts. */
  readonly status: "stands" | "overturned" | "unconfirmed";
  /** The added hypotheses that it needs. */
  readonly conditions: readonly string[];
  /** Why it does not stand as printed. */
  readonly objections: readonly string[];
}

export interface CauseSummary {
  readonly cause: Cause;
  /** That of its weightiest finding. */
  readonly weight: Weight;
  readonly title: string;
  /** The claims that show it, and the places where the paper is at fault. */
  readonly claims: readonly string[];
  readonly places: readonly string[];
  /** Those of `claims` that it refutes. Each refuted claim counts under one cause only. */
  readonly refuted: readonly string[];
  /** Absent if the run did not confirm it. */
  readonly witness?: { readonly claim: string; readonly text: string };
  readonly repair: string;
}

export interface PaperSummary {
  readonly paper: AuditedPaper;
  /** The judgements are our reading of the proofs. The run can withhold them, but it cannot prove them. */
  readonly standing: "derived";
  readonly judgements: readonly Judgement[];
  /** The claims whose verdicts do not bear our reading out. */
  readonly doubts: readonly string[];
  readonly tally: Tally;
  /** The weightiest first. */
  readonly causes: readonly CauseSummary[];
}

const passing: readonly Verdict[] = ["proved-on-range", "proved", "no-counterexample"];

/** A claim's witness belongs to its first finding. */
const causeOfRefutation = ({ findings, cause }: Claim): Cause | undefined => findings[0]?.cause ?? cause;

/** Unexpected verdicts, refutations that nothing explains, and repairs that did not pass. */
function doubtsAbout(claims: readonly CheckedClaim[]): string[] {
  const unexpected = claims.filter(({ verdict, expected }) => verdict !== expected);
  const unexplained = claims.filter((claim) => claim.verdict === "refuted" && !causeOfRefutation(claim));
  const passed = new Set(claims.filter(({ verdict }) => passing.includes(verdict)).map(({ id }) => id));
  const repairs = claims.flatMap(({ findings }) => findings.flatMap(({ repairedBy = [] }) => repairedBy));
  const failedRepairs = repairs.filter((id) => !passed.has(id));
  return [...new Set([...unexpected, ...unexplained].map(({ id }) => id).concat(failedRepairs))];
}

function judge(result: MainResult, claims: readonly CheckedClaim[], isInDoubt: boolean): Judgement {
  const findings = claims
    .flatMap((claim) => claim.findings)
    .filter(({ bearing }) => bearing?.results.includes(result))
    .toSorted((a, b) => weights.indexOf(a.weight) - weights.indexOf(b.weight));
  const textsOf = (chosen: readonly { bearing?: Bearing }[]) => chosen.flatMap(({ bearing }) => bearing?.text ?? []);
  const objections = textsOf(findings.filter(({ weight }) => weight === "overturns"));
  const conditions = textsOf(findings.filter(({ weight }) => weight !== "overturns"));
  if (isInDoubt) return { result, status: "unconfirmed", conditions, objections };
  return { result, status: objections.length > 0 ? "overturned" : "stands", conditions, objections };
}

const SHOWN_DIGITS = 3;

function sideInWords({ lower, upper }: Enclosure): string {
  const rounded = Number(Number(lower).toPrecision(SHOWN_DIGITS));
  const isPlain = Math.abs(rounded) >= 1e-3 && Math.abs(rounded) < 1e6;
  const text = isPlain ? String(rounded) : rounded.toExponential();
  return lower === upper && rounded === Number(lower) ? text : `about ${text}`;
}

function witnessOf(cause: Cause, claims: readonly CheckedClaim[]): CauseSummary["witness"] {
  for (const { claim, index = 0, describe } of causes[cause].examples) {
    const witness = claims.find(({ id }) => id === claim)?.witnesses[index];
    if (!witness) continue;
    const input = witness.input as WitnessNumbers["input"];
    return { claim, text: describe({ input, left: sideInWords(witness.left), right: sideInWords(witness.right) }) };
  }
  return undefined;
}

function summariseCause(cause: Cause, claims: readonly CheckedClaim[]): CauseSummary[] {
  const findings = claims.flatMap((claim) => claim.findings).filter((finding) => finding.cause === cause);
  const weight = weights.find((candidate) => findings.some((finding) => finding.weight === candidate));
  if (!weight) return [];
  const showing = claims.filter(
    (claim) => claim.cause === cause || claim.findings.some((finding) => finding.cause === cause),
  );
  const faulty = showing.filter((claim) => claim.findings.length > 0);
  const refuted = showing.filter((claim) => claim.verdict === "refuted" && causeOfRefutation(claim) === cause);
  return [
    {
      cause,
      weight,
      title: causes[cause].title,
      claims: showing.map(({ id }) => id),
      places: [...new Set(faulty.flatMap(({ source }) => source?.place ?? []))],
      refuted: refuted.map(({ id }) => id),
      witness: witnessOf(cause, showing),
      repair: causes[cause].repair,
    },
  ];
}

function summarisePaper(paper: AuditedPaper, claims: readonly CheckedClaim[]): PaperSummary {
  const doubts = doubtsAbout(claims);
  return {
    paper,
    standing: "derived",
    judgements: mainResults[paper].map((result) => judge(result, claims, doubts.length > 0)),
    doubts,
    tally: tallyOf(claims),
    causes: (Object.keys(causes) as Cause[])
      .flatMap((cause) => summariseCause(cause, claims))
      .toSorted((a, b) => weights.indexOf(a.weight) - weights.indexOf(b.weight)),
  };
}

/** A summary of each paper whose claims all have an outcome. Part of a paper gets none. */
export function summarise(catalogue: readonly Claim[], outcomes: readonly Outcome[]): PaperSummary[] {
  const outcomeOf = new Map(outcomes.map((outcome) => [outcome.id, outcome]));
  return (Object.keys(mainResults) as AuditedPaper[]).flatMap((paper) => {
    const claims = catalogue.filter(({ source }) => source?.paper === paper);
    const checked = claims.flatMap((claim) => {
      const outcome = outcomeOf.get(claim.id);
      return outcome ? [{ ...claim, verdict: outcome.verdict, witnesses: outcome.witnesses }] : [];
    });
    return checked.length === claims.length ? [summarisePaper(paper, checked)] : [];
  });
}
