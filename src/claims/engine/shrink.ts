// Simplifies a counterexample that a search has found. fast-check proposes simpler values for each draw, and the
// claim's own generator turns them into an input, so the result always lies among the cases that the claim covers.
import type { RandomStream } from "../../core/random.js";
import { Draw } from "./draw.js";

export interface ShrinkTask {
  readonly generate: (draw: Draw) => unknown;
  /** Whether an input is still a counterexample. The last input for which it says so is the simplest. */
  readonly refutes: (input: unknown) => Promise<boolean>;
  /** Supplies any choices that a simpler case needs beyond those of the first. */
  readonly random: RandomStream;
  readonly mostAttempts: number;
}

class Shrinker {
  private attempts = 0;

  constructor(
    private readonly task: ShrinkTask,
    private simplest: Draw,
  ) {}

  /** A simpler value of one draw can make room for another, so the passes go on until one changes nothing. */
  async run(): Promise<void> {
    let before: Draw;
    do {
      before = this.simplest;
      for (let position = 0; position < this.simplest.shrinkPaths.length; position++) {
        let isSimpler = true;
        while (isSimpler) isSimpler = await this.simplify(position);
      }
    } while (this.simplest !== before);
  }

  /** Takes the first of fast-check's proposals for one draw that still refutes the claim, if there is one. */
  private async simplify(position: number): Promise<boolean> {
    const { generate, refutes, random, mostAttempts } = this.task;
    const { choices, shrinkPaths } = this.simplest;
    for (let proposal = 0; this.attempts < mostAttempts; proposal++) {
      const path = [...shrinkPaths[position], proposal];
      const draw = new Draw(random, choices, shrinkPaths.with(position, path));
      let input: unknown;
      try {
        input = generate(draw);
      } catch {
        // The generator cannot use this value, such as an empty list to pick from.
        this.attempts++;
        continue;
      }
      const hasProposal = draw.shrinkPaths[position]?.length === path.length;
      if (!hasProposal) return false;
      this.attempts++;
      if (await refutes(input)) {
        this.simplest = draw;
        return true;
      }
    }
    return false;
  }
}

/** Offers `task.refutes` ever simpler inputs, starting from the one that was generated from `found`. */
export function shrinkCounterexample(found: Draw, task: ShrinkTask): Promise<void> {
  return new Shrinker(task, found).run();
}
