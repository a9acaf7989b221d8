// Claims about the catalogue's own formulas, for all their inputs. Nothing is copied, so a changed step is proved anew.
import { type Bound, type Input, type Step, type UseStep, use } from "../../bounds/engine/definition.js";
import type { ProofCheck } from "../engine/check.js";
import { inequalitiesOf } from "./unfold.js";

type InputRange = Omit<Input, "meaning">;

export const POSITIVE: InputRange = { above: "0" };
export const FROM_ZERO: InputRange = { atLeast: "0" };
export const FROM_ONE: InputRange = { atLeast: "1" };
export const PROBABILITY: InputRange = { above: "0", below: "1" };
export const ANY_REAL: InputRange = {};

/** Comparisons in the names of one bound. */
export interface Comparisons {
  readonly bound?: Bound;
  /** Names that may take any value in a range: new ones, and steps whose formulas do not matter here. */
  readonly free?: Readonly<Record<string, InputRange>>;
  /** Further steps. One takes the place of a step of the bound that has its name. */
  readonly steps?: readonly Step[];
  readonly assumes?: readonly string[];
  /** By their labels. */
  readonly claims: Readonly<Record<string, string>>;
}

const NO_BOUND: Bound = {
  id: "claim",
  title: "",
  source: { paper: "user", place: "" },
  standing: "derived",
  inputs: {},
  assumes: [],
  steps: [],
  outputs: [],
  notes: [],
};

/** An input hides a step of its name. */
function withInputs(bound: Bound, ranges: Readonly<Record<string, InputRange>>): Bound {
  const added = Object.entries(ranges).map(([name, range]) => [name, { meaning: name, ...range }]);
  return { ...bound, inputs: { ...bound.inputs, ...Object.fromEntries(added) } };
}

/** As `use`, but `at` may also give a formula for one of the lemma's steps. */
export function fromLemma(lemma: Bound, take: UseStep["take"], at: UseStep["at"] = {}): UseStep {
  return use(withInputs(lemma, Object.fromEntries(Object.keys(at).map((name) => [name, ANY_REAL]))), take, at);
}

export function forAllInputs(scope: string, ...groups: Comparisons[]): ProofCheck {
  const inequalitiesIn = ({ bound = NO_BOUND, free = {}, steps = [], assumes = [], claims }: Comparisons) => {
    const extended = {
      ...withInputs(bound, free),
      steps: [...bound.steps, ...steps],
      assumes: [...bound.assumes, ...assumes.map((condition) => ({ condition }))],
    };
    return inequalitiesOf({ bound: extended, sizes: [], claims });
  };
  return { method: "proof", scope, inequalities: () => groups.flatMap(inequalitiesIn) };
}
