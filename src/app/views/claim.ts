// One claim of an audit, in brief or in full.
import type { Finding } from "../../claims/engine/claim.js";
import type { Instance } from "../../claims/engine/evidence.js";
import type { Enclosure } from "../../claims/engine/judge.js";
import type { ClaimResult } from "../../claims/engine/result.js";
import { quotedWitnessIndex } from "../../claims/summary/causes.js";
import { citationText } from "../../core/citation.js";
import { standingLabels } from "../../core/standing.js";
import type { Block } from "./document.js";
import { inequalityBlocks, obstacleText } from "./proof.js";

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

function witnessLine(witness: Instance): string {
  return `Witness ${inputText(witness.input) || "(no variables)"}. ${sidesText(witness)}.`;
}

export function witnessLines({ witnesses }: ClaimResult): string[] {
  return witnesses.map(witnessLine);
}

const faultLine = ({ kind, place, fault }: Finding) => `${findingKinds[kind]}${place ? ` (${place})` : ""}: ${fault}`;

export function findingLines(finding: Finding): string[] {
  const { repair, repairedBy, effect, conversion } = finding;
  return [
    faultLine(finding),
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

/** Everything that is known of a claim, with the steps of its proofs. */
export function claimInFull(claim: ClaimResult): Block[] {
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
    ...(claim.inequalities ?? []).flatMap(inequalityBlocks),
  ];
}

/** A claim's ratio is the largest of all its cases, so dividing the witness's sides need not give it. */
function ratioRemarks(witness: Instance, { ratio }: ClaimResult): string[] {
  if (ratio === null || ratio === witness.ratio) return [];
  const ownRatio = witness.ratio === null ? [] : [`This witness has the ratio ${witness.ratio}.`];
  return [...ownRatio, `The table's ratio, ${ratio}, comes from another case.`];
}

/** One witness, which is the summary's if that quotes one, or else what kept the prover from a verdict. */
export function evidenceLines(claim: ClaimResult): string[] {
  const { id, witnesses, inequalities = [] } = claim;
  const witness = witnesses[quotedWitnessIndex(id)] ?? witnesses[0];
  if (witness) return [witnessLine(witness), ...ratioRemarks(witness, claim)];
  return inequalities.flatMap(({ resisted }) => (resisted ? obstacleText(resisted) : [])).slice(0, 1);
}

function findingInBrief(finding: Finding): string[] {
  const { repair, effect, conversion } = finding;
  const doubt = conversion === "unlikely" ? [] : conversionRemarks[conversion];
  return [[faultLine(finding), ...doubt].join(" "), `Repair: ${repair} Effect on the main theorem. ${effect}`];
}

/** The items of a list: the statement, one witness, and each finding or, if there is none, the remarks. */
export function claimInBrief(claim: ClaimResult): string[] {
  const { id, statement, findings, notes } = claim;
  return [
    `${id}: ${statement}`,
    [scopeLine(claim), ...evidenceLines(claim)].join(" "),
    ...(findings.length > 0 ? findings.flatMap(findingInBrief) : notes),
  ];
}
