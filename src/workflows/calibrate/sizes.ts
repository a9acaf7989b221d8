import type { Rung } from "./ladder.js";
import type { Runs } from "./runs.js";
import type { SizeSearch } from "./search.js";

/** The share of the budget by which each stage must end. What one leaves goes to the next. */
export const ENDS = { reference: 0.15, tuning: 0.3, climb: 0.8, descent: 0.7, confirmation: 0.95, curves: 1 };

export type Clock = (stage: keyof typeof ENDS) => number;

interface Outcome {
  /** The last rung that passed on the search's seeds. */
  rung?: Rung;
  reached: boolean;
  minimal: boolean;
  reason?: string;
}

/** Sizes that fail on fresh seeds are raised, and tried on others. */
export async function findSizes(search: SizeSearch, runs: Runs, endOf: Clock, ending: () => string): Promise<Outcome> {
  for (let refuted: Rung | undefined; ; search.batches++) {
    const top = await runs.within(endOf("climb"), () => search.climb(refuted));
    if (typeof top?.value !== "object") {
      const cause = top?.value ?? ending();
      return { reached: false, minimal: false, reason: `eps was not reached: ${cause}` };
    }
    let rung = top.value;
    const minimal = !!(await runs.within(endOf("descent"), () =>
      search.descend(rung, (lower) => {
        rung = lower;
      }),
    ));
    const failure = await runs.within(endOf("confirmation"), () => search.failureIn(search.batches, rung));
    if (!failure) return { rung, reached: false, minimal, reason: `the sizes were not confirmed: ${ending()}` };
    const reason = minimal ? undefined : `smaller sizes may do: ${ending()}`;
    if (!failure.value) return { rung, reached: true, minimal, reason };
    refuted = rung;
  }
}
