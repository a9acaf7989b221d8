// The three stages of the search for sizes: climb until they pass, descend while they do, and confirm on fresh seeds.
import { phrase, type Wording } from "../../core/phrase.js";
import type { Rung } from "./ladder.js";
import type { Runs } from "./runs.js";
import type { SizeSearch } from "./search.js";

/**
 * The share of the time budget by which each stage must end. What one leaves goes to the next. The descent ends before
 * the climb does: after a late climb, confirming the sizes matters more than lowering them.
 */
export const STAGE_ENDS = { reference: 0.15, tuning: 0.3, climb: 0.8, descent: 0.7, confirmation: 0.95, curves: 1 };

/** When a stage must end, by `Date.now()`. */
export type Deadlines = (stage: keyof typeof STAGE_ENDS) => number;

interface Outcome {
  /** The last rung that passed on the search's seeds. */
  readonly rung?: Rung;
  readonly reached: boolean;
  readonly minimal: boolean;
  readonly reason?: Wording;
}

const notReached = (cause: Wording): Outcome => ({
  reached: false,
  minimal: false,
  reason: phrase`eps was not reached: ${cause}`,
});

/** If fresh seeds refute the sizes, those seeds join the search, which climbs on from there. */
export async function findSizes(
  search: SizeSearch,
  runs: Runs,
  deadlineOf: Deadlines,
  whyStopped: () => string,
): Promise<Outcome> {
  let refuted: Rung | undefined;
  for (;;) {
    const climb = await runs.within(deadlineOf("climb"), () => search.climb(refuted));
    if (!climb)
      return notReached(
        whyStopped() + (search.shortSize ? `, and ${search.shortSize} was the last size found too small` : ""),
      );
    if ("obstacle" in climb.value) return notReached(climb.value.obstacle);

    let { rung } = climb.value;
    const descent = await runs.within(deadlineOf("descent"), async () => {
      for (let lower = await search.passingBelow(rung); lower; lower = await search.passingBelow(rung)) rung = lower;
    });
    const minimal = descent !== undefined;

    const freshBatch = search.batches;
    const confirmation = await runs.within(deadlineOf("confirmation"), () => search.failureIn(freshBatch, rung));
    if (!confirmation) {
      return { rung, reached: false, minimal, reason: `the sizes were not confirmed: ${whyStopped()}` };
    }
    const missedSeeds = confirmation.value;
    if (!missedSeeds) {
      return { rung, reached: true, minimal, reason: minimal ? undefined : `smaller sizes may do: ${whyStopped()}` };
    }
    refuted = rung;
    search.batches++;
  }
}
