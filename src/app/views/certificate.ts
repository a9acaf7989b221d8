import {
  type Certificate,
  type DecimalBounds,
  type NoCertificate,
  type NormName,
  normDefinitions,
  type ProblemCertificate,
  type SupremumKeys,
} from "../../certify/network-error/certificate.js";
import { standingLabels } from "../../core/standing.js";
import { counted } from "../../core/wording.js";
import { balanceNote } from "./balance.js";
import { numberCell } from "./cells.js";
import type { Document } from "./document.js";
import { explainCommand, listOf, paragraph, rangeWords, shortEnds } from "./screen.js";

type AnyCertificate = Certificate | ProblemCertificate;

const shortfalls = {
  boxes: "the budget of boxes ran out (--max-boxes)",
  time: "the time ran out (--max-seconds)",
  limit:
    "neither smaller boxes nor more bits are available (at a kink, or for an error below about 1e-280 of the weights)",
};

const subjects = {
  w1inf: [{ text: "W^{1,inf}", latex: "W^{1,\\infty}" }, " error"],
  sup: ["largest error"],
  h1: [{ text: "H^1", latex: "H^1" }, " error"],
  l2: [{ text: "L^2", latex: "L^2" }, " error"],
  residual: ["largest residual"],
} satisfies Record<NormName, unknown>;

const CONTRADICTION =
  "the problem's `exact` is proved not to be its solution. The enclosure is of the error against the true solution.";

const normOf = ({ norm }: AnyCertificate) =>
  (Object.keys(normDefinitions) as NormName[]).find((name) => normDefinitions[name] === norm) as NormName;

const contradictsExact = (certificate: AnyCertificate) =>
  "contradictsExact" in certificate && certificate.contradictsExact;

/** The work stops early once the goal is out of reach, and that is then the answer. */
function missedGoal({ asked, error }: AnyCertificate): string | undefined {
  const goal = "goal" in asked ? asked.goal : undefined;
  const isMissed = goal !== undefined && Number(error.lower) > goal;
  return isMissed ? `the error is proved to exceed the goal ${goal}.` : undefined;
}

/** Why the enclosure is wider than was asked, if it is. */
function whyUnfinished(certificate: AnyCertificate): string | undefined {
  if (certificate.stopReason === "reached") return undefined;
  const reason = "work" in certificate ? shortfalls[certificate.stopReason] : certificate.shortfall;
  return `the ratio ${certificate.asked.ratio} was not reached: ${reason}. The enclosure so far is valid.`;
}

/** Why the command fails, if it does. */
export function shortfallOf(result: AnyCertificate | NoCertificate): string | undefined {
  if (result.standing === "none") return `the error cannot be enclosed: ${result.reason}.`;
  if (contradictsExact(result)) return CONTRADICTION;
  return result.stopReason === "reached" ? undefined : (missedGoal(result) ?? whyUnfinished(result));
}

function boxText({ box }: Certificate): string {
  const sides = box.map((ends) => `[${ends.join(", ")}]`);
  const isCube = sides.length > 1 && sides.every((side) => side === sides[0]);
  return isCube ? `${sides[0]}^${sides.length}` : sides.join(" x ");
}

function worstPointNote({ error, worst }: SupremumKeys, name: string): string {
  const part = worst.part === "value" ? name : worst.part.replace("d/", `d${name}/`);
  return `Worst point found: |${part}| >= ${error.lower} at x = (${worst.point.join(", ")}).`;
}

function workNote({ work }: SupremumKeys): string {
  return `Work: ${counted(work.boxes, "Taylor model")}, up to order ${work.order} and ${work.bits} bits (${work.coefficients}).`;
}

/** What the enclosure is of, and what it falls short of. */
function meaningNotes(certificate: AnyCertificate): string[] {
  const notes: string[] = [];
  const unfinished = whyUnfinished(certificate);
  const missed = missedGoal(certificate);
  if (missed) notes.push(`Goal missed: ${missed}`);
  else if (unfinished) notes.push(`Not finished: ${unfinished}`);
  if (contradictsExact(certificate)) notes.push(`Contradiction: ${CONTRADICTION}`);
  if ("target" in certificate) notes.push(`Target: ${certificate.target} on ${boxText(certificate)}.`);
  notes.push(`Norm: ${certificate.norm}.`);
  if ("balanceDefect" in certificate && certificate.balanceDefect) notes.push(balanceNote(certificate.balanceDefect));
  return notes;
}

function notesOn(certificate: AnyCertificate): string[] {
  const { error, network } = certificate;
  const notes = meaningNotes(certificate);
  if ("worst" in certificate && error.lower !== "0") {
    notes.push(worstPointNote(certificate, "target" in certificate ? "E" : "residual"));
  }
  notes.push(`Network: SHA-256 ${network.sha256}`);
  for (const [file, hash] of Object.entries(network.dataSha256 ?? {}))
    notes.push(`Weights in ${file}: SHA-256 ${hash}`);
  if (network.output) notes.push(`Output: ${network.output}`);
  if (network.note) notes.push(network.note);
  if ("work" in certificate) notes.push(workNote(certificate));
  return notes;
}

const cellsOf = ({ lower, upper }: DecimalBounds) => [numberCell(lower), numberCell(upper)];

export function certificateDocument(certificate: AnyCertificate): Document {
  const columns = [
    { key: "lower", label: "at least", align: "right" as const },
    { key: "upper", label: "at most", align: "right" as const },
  ];
  const row = cellsOf(certificate.error);
  if ("relativeError" in certificate) {
    columns.push(
      { key: "relativeLower", label: "relative, at least", align: "right" },
      { key: "relativeUpper", label: "relative, at most", align: "right" },
    );
    row.push(...cellsOf(certificate.relativeError));
  }
  return [
    {
      kind: "table",
      caption: ["The ", ...subjects[normOf(certificate)], `, ${standingLabels.enclosed}`],
      columns,
      rows: [row],
      standing: "enclosed",
      notes: notesOn(certificate),
    },
  ];
}

/** A user who has asked how close the ends must be gets all their digits. */
export function certificateScreen(
  certificate: AnyCertificate,
  keepsDigits: boolean,
  typed: readonly string[],
): Document {
  const rangeOf = (ends: DecimalBounds) => rangeWords(keepsDigits ? ends : shortEnds(ends));
  const { output, note } = certificate.network;
  const relative =
    "relativeError" in certificate
      ? [`Relative to the solution's norm, it is ${rangeOf(certificate.relativeError)}.`]
      : [];
  return [
    paragraph(["The network's ", ...subjects[normOf(certificate)], ` is ${rangeOf(certificate.error)}.`]),
    paragraph(`Standing: ${standingLabels.enclosed}, rounding included.`),
    ...listOf([
      ...relative,
      ...meaningNotes(certificate),
      ...(output ? [`Output: ${output}`] : []),
      ...(note ? [note] : []),
    ]),
    explainCommand("more digits, and the hash that identifies the network", typed),
  ];
}
