import type { Compared, Judged } from "./judge.js";

/** One comparison at one input. */
export interface Instance extends Compared {
  readonly input: unknown;
}

export interface Counts {
  /** All the cases tried. */
  cases: number;
  /** Those that were evaluated exactly or by enclosures; float64 screened the rest. */
  enclosed: number;
  undecided: number;
  /** Those outside the hypotheses. */
  skipped: number;
}

function instanceAt(input: unknown, { outcome, score, ...compared }: Judged): Instance {
  return { input, ...compared };
}

/** The comparisons that fail at an input: the first of each label. */
export function failuresAt(input: unknown, judged: readonly Judged[]): Instance[] {
  const failures = new Map<string, Instance>();
  for (const comparison of judged) {
    const { outcome, label } = comparison;
    if (outcome === "fails" && !failures.has(label)) failures.set(label, instanceAt(input, comparison));
  }
  return [...failures.values()];
}

/** What the cases of one claim have shown so far. */
export class Evidence {
  readonly counts: Counts = { cases: 0, enclosed: 0, undecided: 0, skipped: 0 };
  witnesses: Instance[] = [];
  /** For each label, the case with the largest ratio. */
  readonly worst = new Map<string, { score: number; instance: Instance }>();
  /** Whether every case was decided outright, with no identity that merely agreed. */
  isConclusive = true;

  get isRefuted(): boolean {
    return this.witnesses.length > 0;
  }

  /** `judged` is empty for a case outside the hypotheses, and undefined if its sides could not be evaluated. */
  record(input: unknown, judged: readonly Judged[] | undefined): void {
    if (judged?.length === 0) {
      this.counts.skipped++;
      return;
    }
    this.counts.enclosed++;
    if (judged === undefined) {
      this.counts.undecided++;
      this.isConclusive = false;
      return;
    }
    if (judged.some(({ outcome }) => outcome === "undecided")) this.counts.undecided++;
    if (judged.some(({ outcome }) => outcome !== "holds")) this.isConclusive = false;
    for (const comparison of judged) {
      const { label, score } = comparison;
      const known = this.worst.get(label);
      if (!known || score > known.score) this.worst.set(label, { score, instance: instanceAt(input, comparison) });
    }
    this.witnesses.push(...failuresAt(input, judged));
  }
}
