// Runs a claim whose inequalities go to the prover.
import { type Decision, decide } from "../../certify/prover/decide.js";
import type { Statement } from "../../certify/prover/statement.js";
import type { Witness } from "../../certify/prover/witness.js";
import { evaluate } from "../../formula/evaluate.js";
import { binary, type Expression, literal } from "../../formula/expression.js";
import type { ProofCheck, Sides } from "./check.js";
import type { Claim, Verdict } from "./claim.js";
import type { Instance } from "./evidence.js";
import type { RangeInequality } from "./inequality.js";
import { type Judged, judge } from "./judge.js";
import type { ClaimResult, InequalityResult } from "./result.js";

export interface ProofOptions {
  readonly budget?: number;
  readonly shrink?: number;
}

/** Multiplies the side that should be the larger, or the right side of an identity. */
function shrunk(statement: Statement, factor: number): Statement {
  const scaled = (side: Expression) => binary("*", literal(factor), side);
  const claim = statement.claim.map(({ left, relation, right }) =>
    relation.startsWith(">") ? { left: scaled(left), relation, right } : { left, relation, right: scaled(right) },
  );
  return { ...statement, claim };
}

function decisionOn({ statement, opaque = [] }: RangeInequality, { budget, shrink }: ProofOptions): Decision {
  if (statement)
    return decide(shrink ? shrunk(statement, shrink) : statement, { budget, seeksWitness: opaque.length === 0 });
  const reason = `The prover takes only formulas, and the value of ${opaque.join(" and of ")} is not given by one.`;
  return { verdict: "undecided", obstacle: { reason, region: [] } };
}

/** Both sides at the witness, with as many digits as it takes to see them apart. */
function instanceAt(label: string, { point, comparison }: Witness): Instance {
  const { relation } = comparison;
  const sides: Sides<unknown> = (_, at) => {
    const values = Object.fromEntries(Object.entries(point).map(([name, value]) => [name, at.of(value)]));
    const [left, right] = [comparison.left, comparison.right].map((side) => evaluate(side, at.arithmetic, values));
    return { left, relation: "=", right };
  };
  const [{ left, right }] = judge(sides, point, 1) as Judged[];
  return { input: point, label, relation, left, right, ratio: null };
}

const weakestFirst: readonly Verdict[] = ["refuted", "undecided", "proved-on-range"];

export function runProof(claim: Claim & { readonly check: ProofCheck }, options: ProofOptions = {}): ClaimResult {
  const { id, expected, statement, source, check, findings, notes } = claim;
  const witnesses: Instance[] = [];
  const inequalities = check.inequalities().map((inequality): InequalityResult => {
    const { words } = inequality;
    const decision = decisionOn(inequality, options);
    const { verdict } = decision;
    if (verdict === "proved-on-range") return { ...words, verdict, proof: decision.proof };
    if (verdict === "undecided") return { ...words, verdict, resisted: decision.obstacle };
    witnesses.push(instanceAt(words.label, decision.witness));
    return { ...words, verdict };
  });
  const countOf = (verdict: Verdict) => inequalities.filter((inequality) => inequality.verdict === verdict).length;
  const verdict = weakestFirst.find((candidate) => countOf(candidate) > 0) ?? "undecided";
  const undecided = countOf("undecided");
  return {
    id,
    verdict,
    expected,
    statement,
    source,
    method: check.method,
    scope: check.scope,
    standing: verdict === "undecided" ? undefined : "enclosed",
    ratio: null,
    comparisons: [],
    counts: { cases: inequalities.length, enclosed: inequalities.length - undecided, undecided, skipped: 0 },
    witnesses,
    inequalities,
    findings,
    notes,
  };
}
