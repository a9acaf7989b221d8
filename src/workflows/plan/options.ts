import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { planOptions } from "../../bounds/plans/options.js";
import { checkedLater, type OptionsOf, type OptionTable, yesOrNo } from "../../core/options.js";
import { RANDOM_START, startOptions } from "../random-start/options.js";
import type { Range } from "../tables/range.js";

/** Those of `plan`, of which none is required here. A constant that is given overrides the derived one. */
export const problemPlanOptions = {
  ...planOptions,
  dim: {
    read: checkedLater<RealInput>(),
    placeholder: "d",
    help: "dimension of the domain (required without a problem)",
  },
  smoothness: {
    read: checkedLater<RealInput>(),
    placeholder: "n",
    help: "Sobolev order of the solution, at least 2 (with a problem: 2, or 3 if d = 3)",
  },
} satisfies OptionTable;

export type ProblemPlanOptions = OptionsOf<typeof problemPlanOptions>;

/** Those of every mode that plans for a problem. */
export const allPlanOptions = {
  ...problemPlanOptions,
  eps: {
    ...planOptions.eps,
    read: checkedLater<Range>(),
    help: `bound on the squared H^1 error; for ${RANDOM_START}, also a list or a range`,
  },
  mode: {
    ...planOptions.mode,
    read: checkedLater<string | readonly string[]>(),
    help: `${RANDOM_START}, ${planOptions.mode.help}`,
  },
  ...startOptions,
  /** Also predict the error against each size. */
  curves: { read: yesOrNo },
} satisfies OptionTable;

export type AllPlanOptions = OptionsOf<typeof allPlanOptions>;
