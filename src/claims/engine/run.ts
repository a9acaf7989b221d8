// Runs one claim: tries its listed cases, searches for a counterexample, and gives the verdict.
import { randomStream } from "../../core/random.js";
import { MemoryRefusal } from "../../kernels/wasm/address-space.js";
import type { Check, ProofCheck, RunnableCheck } from "./check.js";
import { bestVerdicts, type Claim, type Verdict } from "./claim.js";
import { Draw, mutated } from "./draw.js";
import { Evidence, failuresAt, type Instance } from "./evidence.js";
import { type Judged, judge, type Scored, SUSPICIOUS, screen } from "./judge.js";
import { runProof } from "./proof.js";
import type { ClaimResult } from "./result.js";
import { shrinkCounterexample } from "./shrink.js";

/** Suspicious cases past this many are counted as undecided, so that an ill-conditioned claim cannot stall. */
const MOST_SUSPECTS = 200;
/** The simpler inputs that are tried for a counterexample, for a check whose `effort` is 1. */
const SHRINK_ATTEMPTS = 2000;

interface RunOptions {
  readonly seed: number;
  readonly runs: number;
  /** Multiplies every right side, to show that the check can fail. */
  readonly shrink?: number;
  /** The steps that the prover may take for each inequality. */
  readonly budget?: number;
  /** Tries these inputs and no others. */
  readonly only?: readonly unknown[];
}

type Generate = (draw: Draw) => unknown;

/** A generated case. */
interface Candidate {
  readonly draw: Draw;
  readonly input: unknown;
  /** What the check's `prepare` made of the input. */
  readonly data: unknown;
  isJudged: boolean;
}

class ClaimRun {
  readonly evidence = new Evidence();
  private readonly rightFactor: number;
  /** For the message of a crash. */
  private currentInput: unknown;
  private suspects = 0;

  constructor(
    private readonly id: string,
    private readonly check: RunnableCheck,
    private readonly options: RunOptions,
  ) {
    this.rightFactor = options.shrink ?? 1;
  }

  async verdict(): Promise<Verdict> {
    try {
      return await this.decide();
    } catch (cause) {
      if (cause instanceof MemoryRefusal) throw cause;
      const place = this.currentInput === undefined ? "" : ` at the input ${JSON.stringify(this.currentInput)}`;
      throw new Error(`The claim ${this.id} crashed${place}: ${(cause as Error)?.message ?? cause}`, { cause });
    }
  }

  private async decide(): Promise<Verdict> {
    const { check, evidence, options } = this;
    const listed = options.only ?? check.witnesses ?? check.cases?.() ?? check.extremal ?? [];
    if (check.method === "counterexample") return this.replayWitnesses(listed);

    for (const input of listed) {
      if (await this.tryListed(input)) return "refuted";
    }
    if (check.generate && !options.only) await this.search(check.generate);
    return evidence.isRefuted ? "refuted" : this.verdictWithoutWitness();
  }

  /** Every stored witness must refute the claim. */
  private async replayWitnesses(witnesses: Iterable<unknown>): Promise<Verdict> {
    const { evidence } = this;
    for (const input of witnesses) {
      if (await this.tryListed(input)) continue;
      const allHeld = !evidence.isRefuted && evidence.counts.undecided === 0 && evidence.counts.skipped === 0;
      return allHeld ? "no-counterexample" : "undecided";
    }
    return evidence.isRefuted ? "refuted" : "undecided";
  }

  private verdictWithoutWitness(): Verdict {
    const { method } = this.check;
    const { counts, worst, isConclusive } = this.evidence;
    if (method === "exhaustive" && !isConclusive) return "undecided";
    // Overlapping confidence intervals are what a tight probabilistic bound should give.
    const overlapIsEvidence = method === "statistical" && worst.size > 0;
    const uninformative = counts.skipped + (overlapIsEvidence ? 0 : counts.undecided);
    return counts.cases === uninformative ? "undecided" : bestVerdicts[method];
  }

  /** Whether the input refutes the claim. */
  private async tryListed(input: unknown): Promise<boolean> {
    const witnessesBefore = this.evidence.witnesses.length;
    this.evidence.counts.cases++;
    this.judgeAndRecord(input, await this.prepare(input));
    return this.evidence.witnesses.length > witnessesBefore;
  }

  private prepare(input: unknown): unknown {
    const { seed, runs } = this.options;
    this.currentInput = input;
    if (!this.check.prepare) return input;
    return this.check.prepare(input, { random: randomStream(seed, `${this.id}/${JSON.stringify(input)}`), runs });
  }

  private judgeAndRecord(input: unknown, data: unknown): Judged[] | undefined {
    this.currentInput = input;
    const judged = judge(this.check.sides, data, this.rightFactor);
    this.evidence.record(input, judged);
    return judged;
  }

  private async search(generate: Generate): Promise<void> {
    const counterexample = await this.climb(generate);
    // Confidence intervals are left alone: every further evaluation of them is another chance of a false refutation.
    if (counterexample && this.check.method === "search") await this.shrinkWitnesses(counterexample, generate);
  }

  /** Random cases, and then mutations of each comparison's worst case in turn. Returns the first that refutes. */
  private async climb(generate: Generate): Promise<Candidate | undefined> {
    const { check, evidence, options } = this;
    const random = randomStream(options.seed, this.id);
    const total = Math.ceil(options.runs * (check.effort ?? 1));
    const worstByLabel = new Map<string, { score: number; candidate: Candidate }>();
    for (let turn = 0; turn < total; turn++) {
      const isClimbing = turn >= total / 2;
      const parent = isClimbing ? [...worstByLabel.values()][turn % worstByLabel.size]?.candidate : undefined;
      const draw = new Draw(random, parent && mutated(parent.draw.choices, random));
      this.currentInput = undefined;
      const input = generate(draw);
      evidence.counts.cases++;
      const candidate = { draw, input, data: await this.prepare(input), isJudged: false };
      const scores = this.scoresOf(candidate);
      if (evidence.isRefuted) return candidate;
      for (const { label, score } of scores) {
        if (score >= (worstByLabel.get(label)?.score ?? -Infinity)) worstByLabel.set(label, { score, candidate });
      }
    }

    // The ratios that are reported must come from enclosures.
    for (const { candidate } of worstByLabel.values()) {
      if (!candidate.isJudged) this.judgeCandidate(candidate);
      if (evidence.isRefuted) return candidate;
    }
    return undefined;
  }

  /** Screens a case in float64 where the check allows that, and judges it unless it seems to hold. */
  private scoresOf(candidate: Candidate): readonly Scored[] {
    if (!this.check.floats) return this.judgeCandidate(candidate);
    const { counts } = this.evidence;
    const screened = screen(this.check.sides, candidate.data, this.rightFactor);
    if (screened.length === 0) counts.skipped++;
    if (screened.every(({ score }) => score <= SUSPICIOUS)) return screened;

    this.suspects++;
    if (this.suspects <= MOST_SUSPECTS) return this.judgeCandidate(candidate);
    counts.undecided++;
    return [];
  }

  private judgeCandidate(candidate: Candidate): readonly Scored[] {
    candidate.isJudged = true;
    return this.judgeAndRecord(candidate.input, candidate.data) ?? [];
  }

  /** Replaces the witnesses by those at a simpler input where the same comparisons fail. Nothing else is recorded. */
  private shrinkWitnesses(counterexample: Candidate, generate: Generate): Promise<void> {
    const { check, evidence, options } = this;
    const labels = evidence.witnesses.map(({ label }) => label);
    return shrinkCounterexample(counterexample.draw, {
      generate,
      random: randomStream(options.seed, `${this.id}/shrinking`),
      mostAttempts: Math.ceil(SHRINK_ATTEMPTS * (check.effort ?? 1)),
      refutes: async (input) => {
        const failures = await this.failuresOfSimpler(input);
        const failsAlike = labels.every((label) => failures.some((failure) => failure.label === label));
        if (failsAlike) evidence.witnesses = failures;
        return failsAlike;
      },
    });
  }

  private async failuresOfSimpler(input: unknown): Promise<Instance[]> {
    const { sides, floats } = this.check;
    try {
      const data = await this.prepare(input);
      const holdsClearly = floats && screen(sides, data, this.rightFactor).every(({ score }) => score < 1 / SUSPICIOUS);
      return holdsClearly ? [] : failuresAt(input, judge(sides, data, this.rightFactor) ?? []);
    } catch {
      // Simple inputs are often singular, as 0 is for 1/x. The claim is refuted already, so they are passed over.
      return [];
    }
  }
}

/** What the verdict speaks of, and how firm it is. */
function scopeAndStanding(
  check: Exclude<Check, ProofCheck>,
  verdict: Verdict,
): Pick<ClaimResult, "scope" | "confidence" | "standing"> {
  if (check.method === "none") return { scope: check.reason };
  const isRigorous = check.method !== "statistical" && (verdict === "proved" || verdict === "refuted");
  return { scope: check.scope, confidence: check.confidence, standing: isRigorous ? "enclosed" : "estimated" };
}

export async function runClaim(claim: Claim, options: RunOptions): Promise<ClaimResult> {
  const { id, expected, statement, source, check, findings, notes } = claim;
  if (check.method === "proof") return runProof({ ...claim, check }, options);
  const run = check.method === "none" ? undefined : new ClaimRun(id, check, options);
  const verdict = run ? await run.verdict() : "not-checkable";
  const { counts, worst, witnesses } = run?.evidence ?? new Evidence();
  const largest = [...worst.values()].toSorted((a, b) => b.score - a.score)[0];
  return {
    id,
    verdict,
    expected,
    statement,
    source,
    method: check.method,
    ...scopeAndStanding(check, verdict),
    ratio: largest?.instance.ratio ?? null,
    comparisons: [...worst.values()].map(({ instance }) => instance),
    counts,
    witnesses,
    findings,
    notes,
  };
}
