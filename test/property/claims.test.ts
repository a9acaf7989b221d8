import fc from "fast-check";
import { expect, test } from "vitest";
import { catalogue } from "../../src/claims/catalogue.js";
import { runClaim } from "../../src/claims/engine/run.js";

const options = { seed: Math.abs(fc.readConfigureGlobal().seed ?? 1), runs: 100 };
const byId = new Map(catalogue.map((claim) => [claim.id, claim]));

test("ids are distinct, and every claim cites its paper", () => {
  expect(byId.size).toBe(catalogue.length);
  for (const { id, source } of catalogue) expect(source?.paper, id).toBe(id.split("/")[0]);
});

test("every refutation names a repair, and every repair is a claim that holds", () => {
  for (const { id, expected, findings, notes } of catalogue) {
    const repairs = findings.flatMap(({ repairedBy = [] }) => repairedBy);
    // A witness outside the paper's hypotheses is no erratum: a note says so, and ends by naming the form that holds.
    if (expected === "refuted" && findings.length === 0) repairs.push(notes.at(-1)?.match(/ see (\S+)\.$/)?.[1]);
    if (expected === "refuted") expect(repairs, id).not.toHaveLength(0);
    for (const repair of repairs)
      expect(["proved-on-range", "proved", "no-counterexample"], repair).toContain(byId.get(repair)?.expected);
  }
});

const isForProver = ([, claim]) => claim.check.method === "proof";

test.each([...byId].filter(isForProver))(
  "%s is proved, and refuted once its larger sides are shrunk",
  async (_, claim) => {
    const { inequalities } = await runClaim(claim, options);
    expect(inequalities).not.toHaveLength(0);
    for (const { label, verdict } of inequalities) expect(verdict, label).toBe("proved-on-range");
    expect((await runClaim(claim, { ...options, shrink: 0.1, budget: 1 })).verdict).toBe("refuted");
  },
);

test.each([...byId].filter((entry) => !isForProver(entry)))(
  "%s has its verdict, and fails once a bound is shrunk below its ratio",
  async (_, claim) => {
    const result = await runClaim(claim, options);
    expect(result.verdict, JSON.stringify(result.witnesses)).toBe(claim.expected);
    if (claim.expected === "refuted" || claim.expected === "not-checkable") return;
    expect(result.comparisons).not.toHaveLength(0);
    const replays = new Map();
    for (const { label, ratio, input } of result.comparisons) {
      expect(Number(ratio), `the ratio of "${label}"`).toBeGreaterThan(0);
      const replay = JSON.stringify({ only: [input], shrink: 0.99 * Number(ratio) });
      if (!replays.has(replay)) replays.set(replay, await runClaim(claim, { ...options, ...JSON.parse(replay) }));
      const { verdict, witnesses } = replays.get(replay);
      expect(verdict).toBe("refuted");
      expect(witnesses.map((witness) => witness.label)).toContain(label);
    }
  },
);
