// An audit: its answer first, then how firm that is, and then the command that shows more.
import type { AuditedClaim, AuditResult } from "../../claims/audit.js";
import type { Verdict } from "../../claims/engine/claim.js";
import type { ClaimResult } from "../../claims/engine/result.js";
import type { PaperSummary } from "../../claims/summary/summarise.js";
import { tallyOf } from "../../claims/summary/tally.js";
import { versionMeanings } from "../../claims/summary/versions.js";
import { mainResults } from "../../claims/summary/weights.js";
import { counted } from "../../core/wording.js";
import { numberCell } from "./cells.js";
import { claimInBrief, claimInFull, evidenceLines } from "./claim.js";
import { type Block, columnsOf, type Document, type Table } from "./document.js";
import {
  causeBlocks,
  judgementBlocks,
  paperSummaryView,
  READING_NOTE,
  someIds,
  tallyText,
  titleBlocks,
  totalOf,
} from "./paper-summary.js";
import { nextCommand, paragraph } from "./screen.js";

const verdictMeanings: Record<Verdict, string> = {
  "proved-on-range": "it is proved for every real or integer input in the stated ranges, with both sides defined",
  proved: "it holds in every case of a stated finite family, which says nothing of other cases",
  "no-counterexample": "a search or a confidence test found none, which is no proof",
  refuted: "a witness, which is a computed case, violates it",
  undecided: "neither a proof nor a witness was found, so it may be true or false",
  "not-checkable": "no computation can test it",
};

/** Explains each of the words that occur. */
function glossary<Word extends string>(meanings: Readonly<Record<Word, string>>, words: readonly Word[]): string {
  return [...new Set(words)].map((word) => `"${word}": ${meanings[word]}.`).join(" ");
}

const verdictGlossary = (claims: readonly ClaimResult[]) =>
  glossary(
    verdictMeanings,
    claims.map(({ verdict }) => verdict),
  );

const nextAudit = (purpose: string, id: string) => nextCommand(purpose, ["audit", id]);

const shrinkingText = (shrink?: number) => (shrink ? `, every right side times ${shrink}` : "");

const suppliedCaption = ({ tally, shrink }: Pick<AuditResult, "tally" | "shrink">) =>
  `Claims supplied by the user${shrinkingText(shrink)}: ${tallyText(tally)}`;

function suppliedTable(claims: readonly ClaimResult[], caption: string): Table {
  return {
    kind: "table",
    caption,
    columns: columnsOf(["id", "verdict", "statement", "scope"]),
    rows: claims.map(({ id, verdict, statement, scope }) => [id, verdict, statement, scope]),
    notes: [verdictGlossary(claims)],
  };
}

/** A user's claims, each with its proof, its witness or the region that resisted. */
export function suppliedClaimsView(claims: readonly ClaimResult[]): Document {
  return [suppliedTable(claims, suppliedCaption({ tally: tallyOf(claims) })), ...claims.flatMap(claimInFull)];
}

type Count = "cases" | "undecided" | "skipped";
const allCounts: readonly Count[] = ["cases", "undecided", "skipped"];

function claimsTable(claims: readonly AuditedClaim[], shownCounts: readonly Count[] = []): Table {
  const versions = claims.map(({ tests }) => tests);
  return {
    kind: "table",
    caption: "The claims and their verdicts",
    columns: [...columnsOf(["id", "verdict"], ["ratio", ...shownCounts]), ...columnsOf(["tests"])],
    rows: claims.map(({ id, verdict, ratio, counts, tests }) => [
      id,
      verdict,
      numberCell(ratio ?? ""),
      ...shownCounts.map((count) => numberCell(counts[count])),
      tests,
    ]),
    notes: [
      `${verdictGlossary(claims)} The ratio is the largest left side / right side of all the cases tried.`,
      glossary(versionMeanings, versions),
    ],
  };
}

/** Every listed claim with all its columns, for a spreadsheet. */
export function auditTable(result: AuditResult, isSupplied: boolean): Table {
  return isSupplied ? suppliedTable(result.claims, suppliedCaption(result)) : claimsTable(result.claims, allCounts);
}

/** Says what a filter has left. */
function filterBlocks({ verdict, claims, tally }: AuditResult): Block[] {
  if (!verdict) return [];
  const share = `${claims.length} of ${counted(totalOf(tally), "claim")}`;
  return [paragraph(`Only the verdict ${verdict.join(" or ")} is listed: ${share}.`)];
}

/** The brief form already tells all about a lone inequality that was not proved. */
const hasMoreToShow = ({ inequalities, verdict }: ClaimResult) =>
  inequalities?.length !== 1 || verdict === "proved-on-range";

function suppliedView(result: AuditResult, explain: boolean): Document {
  const { claims } = result;
  const opening = [paragraph(`${suppliedCaption(result)}.`), ...filterBlocks(result)];
  if (claims.length === 0) return opening;
  const standing = paragraph(`${verdictGlossary(claims)} Proofs and witnesses are rigorous, rounding included.`);
  if (explain) return [...opening, standing, ...claims.flatMap(claimInFull)];
  const items = claims.map((claim) => {
    const { id, verdict, statement, scope } = claim;
    return [`${id} is ${verdict}: ${statement}, for ${scope}.`, ...evidenceLines(claim)].join(" ");
  });
  const hint = claims.some(hasMoreToShow) ? [paragraph("Add --explain to see each proof and witness.")] : [];
  return [...opening, { kind: "list", items }, standing, ...hint];
}

const paperOf = ({ id }: ClaimResult) => id.split("/")[0];

const settingsText = ({ seed, runs, shrink }: AuditResult) => `seed ${seed} and ${runs} runs${shrinkingText(shrink)}`;

/** To say only "refuted" of a step, or of a variant of ours, would be unfair to the statement. */
function senseOfRefutation({ tests, findings }: AuditedClaim): string {
  if (tests !== "printed") return "in a form that is not the paper's";
  return findings[0]?.kind === "proof-gap" ? "as part of the printed proof" : "as printed";
}

function refutationSentences({ claims, tally }: AuditResult): string[] {
  if (!tally.refuted) return ["No claim is refuted."];
  const refuted = claims.filter(({ verdict }) => verdict === "refuted");
  return [...new Set(refuted.map(senseOfRefutation))].map((sense) => {
    const ids = refuted.filter((claim) => senseOfRefutation(claim) === sense).map(({ id }) => id);
    return `${someIds(ids)} ${ids.length === 1 ? "is" : "are"} refuted ${sense}.`;
  });
}

/** The opening of an audit that judges no main result. */
function partialOpening(result: AuditResult): Block {
  const { tally, shrink, unexpected } = result;
  const sentences = [
    ...(shrink
      ? ["The bounds were shrunk, so these verdicts say nothing of the papers."]
      : refutationSentences(result)),
    `With ${settingsText(result)}: ${tallyText(tally)}.`,
    ...(unexpected.length > 0 ? [`We expected another verdict for ${someIds(unexpected)}.`] : []),
  ];
  return paragraph(sentences.join(" "));
}

function briefs(claims: readonly ClaimResult[]): Block[] {
  return claims.map((claim) => ({ kind: "list", items: claimInBrief(claim) }));
}

function tableBlocks(claims: readonly AuditedClaim[]): Block[] {
  return claims.length > 0 ? [claimsTable(claims)] : [];
}

const EXPLAIN_HINT = "Add --explain to see every claim in full.";

/** Some statements of a paper, or derivations of our own. */
function partialView(result: AuditResult): Document {
  const { claims, unexpected } = result;
  const notable = claims.filter(
    ({ id, verdict, findings }) =>
      claims.length === 1 || verdict === "refuted" || findings.length > 0 || unexpected.includes(id),
  );
  const paper = claims.map(paperOf).find((name) => Object.hasOwn(mainResults, name));
  const next = paper ? nextAudit(`${EXPLAIN_HINT} To judge the paper's main results:`, paper) : paragraph(EXPLAIN_HINT);
  return [partialOpening(result), ...filterBlocks(result), ...tableBlocks(claims), ...briefs(notable), next];
}

/** The claims that no summary covers: our own by their tally, and those of a paper in a table. */
function remainderBlocks({ claims, summaries }: AuditResult): Block[] {
  const remainder = claims.filter((claim) => !summaries.some(({ paper }) => paper === paperOf(claim)));
  if (remainder.some((claim) => Object.hasOwn(mainResults, paperOf(claim)))) return tableBlocks(remainder);
  return remainder.length > 0 ? [paragraph(`Our own derivations: ${tallyText(tallyOf(remainder))}.`)] : [];
}

const judgementsOf = ({ summaries }: AuditResult) => [...summaries.flatMap(judgementBlocks), paragraph(READING_NOTE)];

/** Leads to the claim of the weightiest witness, since a whole paper in full takes thousands of lines. */
function afterSummary({ causes }: PaperSummary): Block {
  const [claim] = causes.flatMap(({ witness }) => witness?.claim ?? []);
  if (!claim) return paragraph(EXPLAIN_HINT);
  return nextAudit("Add --explain for all findings, or name a claim to see its witness:", claim);
}

/** One paper gets its summary. Several get only their judgements, which fit one screen. */
function wholePapersView(result: AuditResult): Document {
  const { claims, summaries, unexpected } = result;
  if (result.verdict) {
    return [...judgementsOf(result), ...filterBlocks(result), ...tableBlocks(claims), paragraph(EXPLAIN_HINT)];
  }
  const rest = [...remainderBlocks(result), ...briefs(claims.filter(({ id }) => unexpected.includes(id)))];
  if (summaries.length > 1) {
    const names = summaries.map(({ paper }) => paper);
    const purpose = `For a paper's findings by cause, name it (${names.join(" or ")}):`;
    return [...judgementsOf(result), ...rest, nextAudit(purpose, names[0])];
  }
  return [...paperSummaryView(summaries[0]), ...rest, afterSummary(summaries[0])];
}

function explainedView(result: AuditResult): Document {
  const { claims, summaries, tally } = result;
  const opening =
    summaries.length === 0
      ? [partialOpening(result)]
      : [
          ...summaries.flatMap((summary) => [...judgementBlocks(summary), ...causeBlocks(summary)]),
          paragraph(READING_NOTE),
          paragraph(`With ${settingsText(result)}: ${tallyText(tally)}.`),
        ];
  const table = claims.length > 0 ? [claimsTable(claims, allCounts)] : [];
  return [...opening, ...filterBlocks(result), ...table, ...claims.flatMap(claimInFull)];
}

interface AuditDisplay {
  readonly explain?: boolean;
  /** Whether the claims were typed or come from a theorem file. */
  readonly isSupplied?: boolean;
  /** Whether to open a summary with the paper's citation and its own authorship, for a reader who did not run it. */
  readonly isTitled?: boolean;
}

export function auditView(result: AuditResult, display: AuditDisplay = {}): Document {
  const { explain = false, isSupplied = false, isTitled = false } = display;
  if (isSupplied) return suppliedView(result, explain);
  if (result.summaries.length === 0) return explain ? explainedView(result) : partialView(result);
  const title = isTitled ? titleBlocks(result.summaries) : [];
  return [...title, ...(explain ? explainedView(result) : wholePapersView(result))];
}
