import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { planOptions } from "../../bounds/plans/options.js";
import { checkedLater, type OptionsOf, type OptionTable } from "../../core/options.js";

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
