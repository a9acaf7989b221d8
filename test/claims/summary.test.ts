import { describe, expect, test } from "vitest";
import { expectedOutcomes } from "../../scripts/pages/errata.mjs";
import { auditView } from "../../src/app/views/audit.js";
import { renderLatex } from "../../src/app/views/render/latex.js";
import { renderText } from "../../src/app/views/render/text.js";
import { audit } from "../../src/claims/audit.js";
import { catalogue } from "../../src/claims/catalogue.js";
import { summarise } from "../../src/claims/summary/summarise.js";
import { versionTestedBy } from "../../src/claims/summary/versions.js";

const outcomes = await expectedOutcomes();
const [drm, dow] = summarise(catalogue, outcomes);

const statusesOf = ({ judgements }) => Object.fromEntries(judgements.map(({ result, status }) => [result, status]));
const resultOf = (...summaries) => ({ seed: 1, runs: 1000, summaries, tally: {}, claims: [], unexpected: [] });
const viewOf = (...summaries) => auditView(resultOf(...summaries));
const proseOf = (summary) => renderText(viewOf(summary)).replace(/\s+/g, " ");
const withVerdict = (id, verdict) => outcomes.map((outcome) => (outcome.id === id ? { ...outcome, verdict } : outcome));

describe("the judgement", () => {
  test("Theorem 1 stands under conditions, and the summary says that this is not machine-checked", () => {
    expect(statusesOf(drm)).toEqual({ "Theorem 1": "stands" });
    expect(proseOf(drm)).toMatch(/^DRM Revisited: [^.]*not machine-checked[^.]*Theorem 1 stands.*c0.*H\^n norm.*1\/T/);
  });

  test("of the other paper's main results, only Theorem 4.2 does not stand", () => {
    const fallen = dow.judgements.filter(({ status }) => status !== "stands");
    expect(fallen).toMatchObject([{ result: "Theorem 4.2", status: "overturned" }]);
    expect(proseOf(dow)).toMatch(/Theorems 3.2, 4.4 and 5.1.*Theorem 4.2 does not stand as printed/);
  });

  test.each([
    ["drm/lemma-20/repaired", "refuted"],
    ["drm/theorem-1", "undecided"],
    ["drm/lemma-19", "refuted"],
    ["drm/lemma-7", "no-counterexample"],
  ])("it is withheld if %s is %s, for that paper alone", (id, verdict) => {
    const [doubted, other] = summarise(catalogue, withVerdict(id, verdict));
    expect(doubted).toMatchObject({ doubts: [id], judgements: [{ status: "unconfirmed" }] });
    expect(proseOf(doubted)).toContain(`cannot confirm our reading of Theorem 1, because ${id} `);
    expect(proseOf(doubted)).not.toMatch(/stands/);
    expect(other).toEqual(dow);
  });

  test.each([
    ["a repair", "drm/lemma-20/repaired", "undecided"],
    ["a refutation without a cause", "drm/lemma-19", "refuted"],
  ])("to expect the failure of %s does not excuse it", (_, id, verdict) => {
    const claims = catalogue.map((claim) => (claim.id === id ? { ...claim, expected: verdict } : claim));
    expect(summarise(claims, withVerdict(id, verdict))[0].doubts).toEqual([id]);
  });

  test("no finding announces it, since findings are shown in a partial audit too", () => {
    const effects = catalogue.flatMap(({ findings }) => findings.map(({ effect }) => effect));
    expect(effects.filter((effect) => /\bstands?\b/.test(effect))).toEqual([]);
  });

  test("a paper with one claim left out gets none", () => {
    const allButOne = outcomes.filter(({ id }) => id !== "drm/lemma-19");
    expect(summarise(catalogue, allButOne).map(({ paper }) => paper)).toEqual(["dow"]);
  });
});

describe.each([drm, dow])("the summary of $paper", (summary) => {
  test("counts every refuted claim under exactly one cause, and each cause has a witness", () => {
    const refuted = catalogue.filter(
      ({ source, expected }) => source.paper === summary.paper && expected === "refuted",
    );
    expect(summary.causes.flatMap((cause) => cause.refuted).toSorted()).toEqual(refuted.map(({ id }) => id).toSorted());
    for (const { witness } of summary.causes) expect(witness.text).not.toMatch(/undefined|NaN|Infinity/);
  });

  test("fits two pages of a plain LaTeX article", () => {
    // Measured with pdflatex: a page has 46 lines, of 72 characters or 65 in a list, and 0.7 lines set an item apart.
    const linesOf = (text, width = 72) => Math.ceil(text.length / width);
    const heightOf = ({ kind, text, items }) => {
      if (kind === "command") return 3;
      return kind === "list" ? items.reduce((lines, item) => lines + linesOf(item, 65) + 0.7, 0.7) : linesOf(text);
    };
    expect(viewOf(summary).reduce((lines, block) => lines + heightOf(block), 0)).toBeLessThanOrEqual(2 * 46);
  });
});

test("a witness is told with the numbers of the run", () => {
  // Lemma 20's left side is 2 (127/128)^32 = 1.556.
  const { witness } = drm.causes.find(({ cause }) => cause === "short-runs");
  expect(witness.text).toMatch(/16 steps .* about 1\.56, but Lemma 20 allows 1\.$/);
});

test("a summary names each witness's claim, and leads to the weightiest", () => {
  for (const { witness } of dow.causes) expect(proseOf(dow)).toContain(`Witness (${witness.claim}): `);
  expect(proseOf(dow)).toMatch(/ritzbound audit dow\/equation-44 $/);
});

test("no fault that changes a main result is called a typo", () => {
  const typos = catalogue.flatMap(({ findings }) => findings).filter(({ kind }) => kind === "typo");
  expect(typos.filter(({ weight }) => weight === "overturns" || weight === "statement")).toEqual([]);
});

test("in LaTeX, a summary cites its paper, says whose it is, and typesets its headings and mathematics", () => {
  const latex = renderLatex(auditView(resultOf(drm), { isTitled: true }));
  expect(latex).toMatch(/bfseries An audit of ``DRM Revisited: A Complete Error Analysis'' by Jiao.*\n\n.*ritzbound/);
  expect(latex).toContain("\\bfseries Slips");
  expect(latex).toContain(String.raw`$h=\cos(100\pi x)$`);
  expect(latex).toContain(String.raw`$8.17\times10^{10}$`);
  expect(latex).toContain("$M=10^{-6}$");
  expect(latex).toContain(String.raw`by H\"{o}lder`);
  expect(renderLatex(viewOf(dow))).toContain("$-0.125$");
});

test("the default text fits 30 lines of 100 columns, the list of causes aside", () => {
  const withoutLists = (summary) => viewOf(summary).filter(({ kind }) => kind !== "list");
  for (const document of [viewOf(drm, dow), withoutLists(drm), withoutLists(dow)]) {
    const lines = renderText(document).trimEnd().split("\n");
    expect(lines.length).toBeLessThanOrEqual(30);
    expect(lines.filter((line) => line.length > 100)).toEqual([]);
  }
});

test("every claim says which version it tests, and no repair passes for the printed statement", () => {
  const versions = new Map(catalogue.map(({ id }) => [id, versionTestedBy(id)]));
  expect(versions.get("drm/lemma-20")).toBe("printed");
  expect(versions.get("drm/proposition-2")).toBe("amended");
  expect(versions.get("drm/theorem-1/budget/repaired/total")).toBe("ours");
  expect(() => versionTestedBy("drm/lemma-99")).toThrow(/must be listed/);
  const repairs = catalogue.flatMap(({ findings }) => findings.flatMap(({ repairedBy = [] }) => repairedBy));
  expect(repairs.filter((id) => versions.get(id) === "printed")).toEqual([]);
});

test("a user's claims are never taken for the paper's, whatever their ids", async () => {
  const { claims, summaries } = await audit({ claims: catalogue.filter(({ id }) => id === "drm/equation-2") });
  expect({ tests: claims[0].tests, summaries }).toEqual({ tests: "supplied", summaries: [] });
});
