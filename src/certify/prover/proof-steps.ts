// Writes a proof out as numbered steps, each resting only on earlier ones.
import type { Part } from "./argument.js";
import { inequalityText, regionOf } from "./goal.js";
import type { Proof } from "./search.js";

export interface ProofStep {
  /** From 1 on. */
  readonly number: number;
  /** An inequality, which holds in the region wherever it is defined. */
  readonly shows: string;
  /** The ranges of its variables, and further conditions. */
  readonly region: readonly string[];
  readonly reason: string;
  /** The numbers of the steps on which it rests. */
  readonly uses: readonly number[];
  /** What it gives the claim, if no later step is needed for that. */
  readonly purpose?: string;
}

export function proofSteps(parts: readonly Part[]): ProofStep[] {
  const purposes = new Map(parts.map(({ proof, purpose }) => [proof, purpose]));
  const steps = new Map<Proof, ProofStep>();

  function write(proof: Proof): number {
    const known = steps.get(proof);
    if (known) return known.number;
    const uses = [...new Set(proof.parts.map(write))];
    const number = steps.size + 1;
    const { goal, reason } = proof;
    steps.set(proof, {
      number,
      shows: inequalityText(goal),
      region: regionOf(goal),
      reason: reason(),
      uses,
      purpose: purposes.get(proof),
    });
    return number;
  }

  for (const { proof } of parts) write(proof);
  return [...steps.values()];
}
