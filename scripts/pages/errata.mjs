import { findingKinds, findingLines, scopeLine, witnessLines } from "../../src/app/views/claim.ts";
import { causeBlocks, judgementBlocks, READING_NOTE } from "../../src/app/views/paper-summary.ts";
import { renderMarkdown } from "../../src/app/views/render/markdown.ts";
import { paragraph } from "../../src/app/views/screen.ts";
import { catalogue } from "../../src/claims/catalogue.ts";
import { runClaim } from "../../src/claims/engine/run.ts";
import { causes } from "../../src/claims/summary/causes.ts";
import { summarise } from "../../src/claims/summary/summarise.ts";
import { versionTestedBy } from "../../src/claims/summary/versions.ts";
import { papers } from "../../src/core/citation.ts";

const introduction = `# Errata and claims

This page lists the faults that [the audit](audit.md) finds in the two papers, with a repair for each where we have one. It
first says whether the main results stand, and groups the faults by cause. [The entries](#how-to-read-the-entries) after that give the evidence.
`;

const guide = `## How to read the entries

Each entry below is a **claim**, which is a statement together with a computation that tests it. A **witness** is a computed
case in which the statement fails, and a **finding** says what is wrong and how to repair it. To run an entry's test yourself, name its id:

\`\`\`sh slow
npx ritzbound audit drm/lemma-20
\`\`\`

An entry says whether it tests [the printed statement, an amended one or one of our own](audit.md#what-a-row-tests), and gives a
[verdict](standing.md#verdicts). Only \`proved-on-range\` means [proved](proofs.md) for every input in the stated ranges.
**\`proved\` covers the finitely many cases that are listed, and says nothing of others.** \`no-counterexample\` is evidence only.
\`refuted\` is about the claim as it is worded here, which may be one step of a proof, or more than the paper asserts.

Keep these limits in mind:

- A repair is our own, and is tested. Its proof is machine-checked only if the claim that checks it is \`proved-on-range\`.
- Where one side of a witness is a limit, or a bound over a whole class of functions, we derived its formula on paper. The entry says how.
- We read the papers after their conversion to plain text. An entry says so if that conversion may have caused the fault.
- _DRM Revisited_ asks for a domain "strictly contained" in the unit cube. We take this to allow the open interval (0, 1),
  which our witnesses use.
- We test each approximation result that _Deeper or Wider_ cites on at most one target function.

\`npm run docs\` generates this page from the claims. The kind of a finding says what follows for the paper:

| Kind | Meaning |
| --- | --- |
| False statement | It fails, and the formula itself must change |
| Missing hypothesis | It fails as printed, and holds under a further condition |
| Proof gap | A step of the proof fails or is missing; no counterexample to the statement is known |
| Typo | A slip of notation |
`;

const table = (caption, labels, rows) =>
  renderMarkdown([{ kind: "table", caption, columns: labels.map((label) => ({ key: label, label })), rows }]);

/** The statements are general, so a bare "proved" would be read as more than a finite check gives. */
const verdictText = (verdict) => (verdict === "proved" ? "proved for the cases checked" : verdict);

/** Only refutations are run, so that the page holds no ratio that depends on a search. The tests run the others. */
export async function expectedOutcomes() {
  const outcomes = [];
  for (const claim of catalogue) {
    const { id, expected } = claim;
    const isRun = expected === "refuted";
    outcomes.push(isRun ? await runClaim(claim, { seed: 1, runs: 1000 }) : { id, verdict: expected, witnesses: [] });
  }
  return outcomes;
}

function opening(summaries) {
  return renderMarkdown([
    ...summaries.flatMap(judgementBlocks),
    paragraph(READING_NOTE),
    ...summaries.flatMap((summary) => [
      { kind: "heading", text: `${papers[summary.paper].shortTitle}: the findings by cause` },
      ...causeBlocks(summary),
    ]),
  ]);
}

function entry(claim, outcomes) {
  const { id, source, statement, check, expected, findings } = claim;
  const witnesses = witnessLines(outcomes.find((outcome) => outcome.id === id));
  const blocks = [
    {
      kind: "paragraph",
      text: `${source.place}. Claim (${versionTestedBy(id)}): ${statement} Verdict: ${verdictText(expected)}.`,
    },
    {
      kind: "list",
      items: [scopeLine({ scope: check.reason, ...check }), ...witnesses, ...findings.flatMap(findingLines)],
    },
  ];
  return `### ${id}\n\n${renderMarkdown(blocks)}`;
}

function sections(paper, outcomes) {
  const { shortTitle } = papers[paper];
  const claims = catalogue.filter(({ source }) => source.paper === paper);
  if (claims.length === 0) return [];
  const faulty = claims.filter(({ findings }) => findings.length > 0);
  const overview = Object.keys(causes).flatMap((cause) =>
    faulty.flatMap(({ id, source, findings }) =>
      findings
        .filter((finding) => finding.cause === cause)
        .map(({ weight, kind, place = source.place }) => [cause, weight, findingKinds[kind], place, id]),
    ),
  );
  const remarks = claims.flatMap(({ id, notes }) => notes.map((note) => `${id}: ${note}`));
  const rows = claims.map(({ id, expected, statement, check }) => {
    return [id, verdictText(expected), versionTestedBy(id), statement, check.scope ?? `Not checkable: ${check.reason}`];
  });
  const errata = [
    `## ${shortTitle}: findings\n`,
    table("Every finding", ["Cause", "Weight", "Kind", "Place", "Entry"], overview),
    ...faulty.map((claim) => entry(claim, outcomes)),
    `## ${shortTitle}: remarks that are not errata\n`,
    renderMarkdown([{ kind: "list", items: remarks }]),
  ];
  return [
    ...(faulty.length + remarks.length > 0 ? errata : []),
    `## ${shortTitle}: every claim\n`,
    table("Claims and their verdicts", ["Id", "Verdict", "Tests", "Statement", "Checked on"], rows),
  ];
}

export async function errataPage() {
  const outcomes = await expectedOutcomes();
  const entries = Object.keys(papers).flatMap((paper) => sections(paper, outcomes));
  return [introduction, opening(summarise(catalogue, outcomes)), guide, ...entries].join("\n");
}
