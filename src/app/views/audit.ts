import type { AuditResult } from "../../claims/audit.js";
import type { Finding } from "../../claims/engine/claim.js";
import type { Instance } from "../../claims/engine/evidence.js";
import type { Enclosure } from "../../claims/engine/judge.js";
import type { ClaimResult } from "../../claims/engine/run.js";
import { citationText } from "../../core/citation.js";
import { standingLabels } from "../../core/standing.js";
import { numberCell } from "./cells.js";
import { type Block, columnsOf, type Document, type Table } from "./document.js";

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
  return witnesses.map((witness) => `Witness ${inputText(witness.input)}. ${sidesText(witness)}.`);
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
  return `Checked on ${scope}.${confidence ? ` Confidence: ${confidence}.` : ""}`;
}

function details(claim: ClaimResult): Block[] {
  const { id, verdict, expected, source, statement, standing, comparisons, findings, notes } = claim;
  const ratios = comparisons.map(
    (worst) => `${worst.ratio === null ? "No ratio" : `Largest ratio ${worst.ratio}`}. ${sidesText(worst)}.`,
  );
  const remark = verdict !== expected ? `, but ${expected} was expected` : "";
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
  ];
}

function summary({ claims, seed, runs, shrink }: AuditResult): Table {
  const tallies = [...new Set(claims.map(({ verdict }) => verdict))]
    .toSorted()
    .map((verdict) => `${claims.filter((claim) => claim.verdict === verdict).length} ${verdict}`);
  const shrinking = shrink ? `, every right side times ${shrink}` : "";
  return {
    kind: "table",
    caption: `Audit with seed ${seed} and ${runs} runs${shrinking}: ${tallies.join(", ")}`,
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
    ],
  };
}

/** The table, and then each claim in full: all of them, or only those with an unexpected verdict. */
export function auditView(result: AuditResult, { inFull }: { inFull: boolean }): Document {
  const shown = result.claims.filter(({ id }) => inFull || result.unexpected.includes(id));
  const blocks: Block[] = [summary(result), ...shown.flatMap(details)];
  const hint = "Name a statement, or add --explain, to see its cases, its witnesses, its repair and what it affects.";
  if (!inFull) blocks.push({ kind: "paragraph", text: hint });
  return blocks;
}
