// A referee's summary of a paper: whether its main results stand, and then its findings by cause.
import type { CauseSummary, Judgement, PaperSummary } from "../../claims/summary/summarise.js";
import type { Tally } from "../../claims/summary/tally.js";
import { type AuditedPaper, type Weight, weights } from "../../claims/summary/weights.js";
import { sumOf } from "../../core/arrays.js";
import { papers } from "../../core/citation.js";
import { standingLabels } from "../../core/standing.js";
import { counted, listed } from "../../core/wording.js";
import { type Block, type Inline, joined } from "./document.js";
import { withFormulasTypeset } from "./prose-formulas.js";
import { paragraph } from "./screen.js";

const MOST_NAMED_IDS = 3;

const boldLine = (text: string): Block => ({ kind: "paragraph", text, isBold: true });

const typeset = (prose: string) => withFormulasTypeset(prose, new Map());

/** A few ids by name, and the rest by their number. */
export function someIds(ids: readonly string[]): string {
  const others = ids.length - MOST_NAMED_IDS;
  return listed(others > 0 ? [...ids.slice(0, MOST_NAMED_IDS), counted(others, "other")] : ids);
}

export const totalOf = (tally: Tally) => sumOf(Object.values(tally));

export const tallyText = (tally: Tally) =>
  Object.entries(tally)
    .map(([verdict, count]) => `${count} ${verdict}`)
    .join(", ");

/** "Lemma 7" and "Lemma 8" become "Lemmas 7 and 8". */
function mergedPlaces(places: readonly string[]): string[] {
  const numbersByKind = new Map<string, string[]>();
  for (const place of places) {
    const [, kind = place, number] = /^(Equation|Lemma|Proposition|Theorem) (\S+)$/.exec(place) ?? [];
    numbersByKind.set(kind, number ? [...(numbersByKind.get(kind) ?? []), number] : []);
  }
  return [...numbersByKind].map(([kind, numbers]) =>
    `${kind}${numbers.length > 1 ? "s" : ""} ${listed(numbers)}`.trim(),
  );
}

const namesOf = (judgements: readonly Judgement[]) =>
  mergedPlaces(judgements.map(({ result }) => result)).join(", and ");

/** Names the papers in full, and says whose judgement follows: in a referee's report, "our" would read as the referee's. */
export function titleBlocks(summaries: readonly PaperSummary[]): Block[] {
  const citations = summaries.map(({ paper }) => {
    const { shortTitle, subtitle, authors, published } = papers[paper];
    return `“${shortTitle}: ${subtitle}” by ${authors} (${published})`;
  });
  return [
    boldLine(`An audit of ${listed(citations)}`),
    paragraph("This is the output of ritzbound. “We” are that program's authors."),
  ];
}

/** What our reading takes on trust. */
const provisos: Record<AuditedPaper, string> = {
  drm: "",
  dow: " We take the approximation results that the paper cites on trust.",
};

/** Each condition once, with the results that need it unless all of them do. */
function conditionItems(standing: readonly Judgement[]): Inline[] {
  const conditions = new Set(standing.flatMap((judgement) => judgement.conditions));
  const conditionsByResults = new Map<string, string[]>();
  for (const condition of conditions) {
    const needing = standing.filter((judgement) => judgement.conditions.includes(condition));
    const label = needing.length === standing.length ? "" : `For ${namesOf(needing)}: `;
    conditionsByResults.set(label, [...(conditionsByResults.get(label) ?? []), condition]);
  }
  return [...conditionsByResults].flatMap(([label, texts]) =>
    label ? [[label, ...typeset(texts.join(" "))]] : texts.map(typeset),
  );
}

/** Whether the main results stand, and under which conditions. */
export function judgementBlocks({ paper, judgements, doubts }: PaperSummary): Block[] {
  const title = papers[paper].shortTitle;
  if (doubts.length > 0) {
    return [
      paragraph(
        `${title}: this run cannot confirm our reading of ${namesOf(judgements)}, because ${someIds(doubts)} ` +
          "did not get the verdict on which that reading rests.",
      ),
    ];
  }
  const standing = judgements.filter(({ status }) => status === "stands");
  const objections = judgements
    .filter(({ status }) => status === "overturned")
    .map(({ result, objections }) => `${result} does not stand as printed. ${objections.join(" ")}`);
  const items = conditionItems(standing);
  const verb = standing.length === 1 ? "stands" : "stand";
  const approval = `${namesOf(standing)} ${verb}${items.length > 0 ? " under the conditions below" : ""}.`;
  const sentences = standing.length > 0 ? [approval, ...objections] : objections;
  const opening = `${title}: in our judgement, ${standingLabels.derived}, ${sentences.join(" ")}${provisos[paper]}`;
  return items.length > 0 ? [paragraph(opening), { kind: "list", items }] : [paragraph(opening)];
}

export const READING_NOTE =
  "A judgement is our reading of the proofs. The audit tests their steps and our repairs, mostly on chosen cases. " +
  "We read text conversions of the papers, and the authors have not confirmed our findings.";

const weightHeadings: Record<Weight, string> = {
  overturns: "Faults that overturn a main result",
  statement: "Faults that add a condition to a main result",
  proof: "Faults in the proofs, whose repairs leave the main results as they are",
  "side-remark": "Faults in remarks on which no main result rests",
  "unused-range": "Faults only in cases that the main results never use",
  slip: "Slips",
};

function causeItem({ weight, title, places, witness, repair }: CauseSummary): Inline {
  // Slips are spread over the whole paper, and their places would fill several lines.
  const where = weight === "slip" ? [] : [`See ${mergedPlaces(places).join("; ")}.`];
  const example = witness
    ? [`Witness (${witness.claim}): `, ...typeset(witness.text)]
    : "Witness: This run did not confirm it.";
  return joined([typeset(title), ...where, example, typeset(`Repair: ${repair}`)], " ");
}

/** The causes under a heading for each weight, the weightiest first. */
export function causeBlocks({ causes, tally }: PaperSummary): Block[] {
  const refutations = tally.refuted ?? 0;
  const introduction =
    `The audit has ${counted(totalOf(tally), "claim")} about this paper and refutes ${refutations}. That is no count ` +
    "of errors, since one cause can refute many. A witness is a computed case in which a statement or a step fails.";
  const groups = weights.flatMap((weight): Block[] => {
    const group = causes.filter((cause) => cause.weight === weight);
    if (group.length === 0) return [];
    const share = sumOf(group.map(({ refuted }) => refuted.length));
    return [
      boldLine(`${weightHeadings[weight]} (${share} of the ${refutations} refutations):`),
      { kind: "list", items: group.map(causeItem) },
    ];
  });
  return [paragraph(introduction), ...groups];
}

/** It fits two pages. */
export function paperSummaryView(summary: PaperSummary): Block[] {
  return [...judgementBlocks(summary), paragraph(READING_NOTE), ...causeBlocks(summary)];
}
