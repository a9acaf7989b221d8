import type { AuditResult } from "../../claims/audit.js";
import type { Finding } from "../../claims/engine/claim.js";
import type { Instance } from "../../claims/engine/evidence.js";
import type { Enclosure } from "../../claims/engine/judge.js";
import type { ClaimResult } from "../../claims/engine/result.js";
import { citationText } from "../../core/citation.js";
import { standingLabels } from "../../core/standing.js";
import { numberCell } from "./cells.js";
import { type Block, columnsOf, type Document, type Table } from "./document.js";
import { inequalityBlocks } from "./proof.js";

const conversionRemarks: Record<Finding["conversion"], string[]> = {
  no: [],
  unlikely: ["Source: a text conversion was read, but it is unlikely to be the cause."],
  possible: ["Source: the fault may lie in the text conversion that was read, and not in the paper."],
  likely: ["Source: the fault probably lies in the text conversion that was read, and not in the paper."],
};

export const findingKinds: Record<Finding["kind"], string> = {
  "false-statement": "False statement",
  "missing-hypothesis": "Missing hypothesis",
  "proof-gap": "Proof gap",
  typo: "Typo",
};

function enclosureText({ lower, upper, exact }: Enclosure): string {
  if (lower === upper) return lower;
  return exact ?? `[${lower}, ${upper}]`;
}

function inputText(input: unknown): string {
  if (typeof input !== "object" || input === null || Array.isArray(input)) return JSON.stringify(input);
  return Object.entries(input)
    .map(([name, value]) => `${name} = ${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join(", ");
}

function sidesText({ label, left, right }: Instance): string {
  return `${label ? `For "${label}", left` : "Left"} side ${enclosureText(left)}, right side ${enclosureText(right)}`;
}

export function witnessLines({ witnesses }: ClaimResult): string[] {
  return witnesses.map((witness) => `Witness ${inputText(witness.input) || "(no variables)"}. ${sidesText(witness)}.`);
}

export function findingLines({ kind, place, fault, repair, repairedBy, effect, conversion }: Finding): string[] {
  return [
    `${findingKinds[kind]}${place ? ` (${place})` : ""}: ${fault}`,
    `Repair: ${repair}${repairedBy ? ` Checked by ${repairedBy.join(", ")}.` : ""}`,
    `Effect on the main theorem. ${effect}`,
    ...conversionRemarks[conversion],
  ];
}

export function scopeLine({ method, scope, confidence }: Pick<ClaimResult, "method" | "scope" | "confidence">): string {
  if (method === "none") return `Not checkable: ${scope}`;
  if (method === "proof") return `Stated for ${scope}.`;
  return `Checked on ${scope}.${confidence ? ` Confidence: ${confidence}.` : ""}`;
}

const isSupplied = ({ source }: ClaimResult) => source?.paper === "user";

function details(claim: ClaimResult, showsProofs: boolean): Block[] {
  const { id, verdict, expected, source, statement, standing, comparisons, findings, notes } = claim;
  const ratios = comparisons.map(
    (worst) => `${worst.ratio === null ? "No ratio" : `Largest ratio ${worst.ratio}`}. ${sidesText(worst)}.`,
  );
  const remark = verdict !== expected && !isSupplied(claim) ? `, but ${expected} was expected` : "";
  return [
    { kind: "heading", text: `${id}: ${verdict}${remark}` },
    { kind: "paragraph", text: `${source ? `${citationText(source)}. ` : ""}${statement}` },
    {
      kind: "list",
      items: [
        `${scopeLine(claim)}${standing ? ` Standing: ${standingLabels[standing]}.` : ""}`,
        ...(verdict === "refuted" ? witnessLines(claim) : ratios),
        ...findings.flatMap(findingLines),
        ...notes,
      ],
    },
    ...(claim.inequalities ?? []).flatMap((inequality) => inequalityBlocks(inequality, showsProofs)),
  ];
}

const PROOF_NOTE =
  "proved-on-range: proved for every real or integer input in the stated ranges, with both sides defined.";

function talliesOf(claims: readonly ClaimResult[]): string {
  return [...new Set(claims.map(({ verdict }) => verdict))]
    .toSorted()
    .map((verdict) => `${claims.filter((claim) => claim.verdict === verdict).length} ${verdict}`)
    .join(", ");
}

const shrinkingText = (shrink?: number) => (shrink ? `, every right side times ${shrink}` : "");

function suppliedSummary({ claims, shrink }: Pick<AuditResult, "claims" | "shrink">): Table {
  return {
    kind: "table",
    caption: `Claims supplied by the user${shrinkingText(shrink)}: ${talliesOf(claims)}`,
    columns: columnsOf(["id", "verdict", "statement", "scope"]),
    rows: claims.map(({ id, verdict, statement, scope }) => [id, verdict, statement, scope]),
    notes: [`${PROOF_NOTE} undecided: neither a proof nor a witness was found, so it may be true or false.`],
  };
}

function summary({ claims, seed, runs, shrink }: AuditResult): Table {
  return {
    kind: "table",
    caption: `Audit with seed ${seed} and ${runs} runs${shrinkingText(shrink)}: ${talliesOf(claims)}`,
    columns: columnsOf(["id", "verdict"], ["ratio", "cases", "undecided", "skipped"]),
    rows: claims.map(({ id, verdict, ratio, counts }) => [
      id,
      verdict,
      numberCell(ratio ?? ""),
      numberCell(counts.cases),
      numberCell(counts.undecided),
      numberCell(counts.skipped),
    ]),
    notes: [
      "ratio: the largest left side / right side that was reached, rounded down.",
      "proved: every case of a stated finite family was decided, exactly or by enclosures; it says nothing of others. " +
        "no-counterexample: a search or a confidence test found none, which is no proof.",
      ...(claims.some(({ method }) => method === "proof") ? [PROOF_NOTE] : []),
    ],
  };
}

/** A user's claims, each with its proof, its witness or the region that resisted. */
export function suppliedClaimsView(claims: readonly ClaimResult[]): Document {
  return [suppliedSummary({ claims }), ...claims.flatMap((claim) => details(claim, true))];
}

interface Detail {
  readonly inFull: boolean;
  readonly showsProofs?: boolean;
}

/** The table, and then each claim in full: all of them, or only those with an unexpected verdict. */
export function auditView(result: AuditResult, { inFull, showsProofs = false }: Detail): Document {
  const areSupplied = result.claims.some(isSupplied);
  const shown = result.claims.filter(({ id }) => inFull || result.unexpected.includes(id));
  const blocks = [
    areSupplied ? suppliedSummary(result) : summary(result),
    ...shown.flatMap((claim) => details(claim, showsProofs)),
  ];
  const hint = (text: string): Document => [...blocks, { kind: "paragraph", text }];
  if (!inFull && !areSupplied) {
    return hint("Name a statement, or add --explain, to see its cases, its witnesses, its repair and what it affects.");
  }
  const hidesProof = !showsProofs && result.claims.some(({ verdict }) => verdict === "proved-on-range");
  return hidesProof ? hint("Add --explain to see each proof.") : blocks;
}
