// The prover: a proof for every point of the ranges, a witness, or what resisted.
import { InputError } from "../../core/input-error.js";
import { inWorkspace, OutOfSteps, stepsTaken } from "./algebra/workspace.js";
import { Argument, type Obstacle } from "./argument.js";
import { type ProofStep, proofSteps } from "./proof-steps.js";
import { Search } from "./search.js";
import { rangesOf, type Statement } from "./statement.js";
import { type Witness, WitnessSearch } from "./witness.js";

export const USUAL_BUDGET = 1_000_000;
/** The search stops itself at its budget. Only an operation that would overrun it by this much is broken off. */
const OVERRUN = 200_000;
const POINTS_BEFORE = 200;
/** After a failed proof, one further point is tried for this many steps of the budget. */
const STEPS_OF_A_POINT = 500;

export type Decision =
  | { readonly verdict: "proved-on-range"; readonly proof: readonly ProofStep[]; readonly steps: number }
  | { readonly verdict: "refuted"; readonly witness: Witness }
  | { readonly verdict: "undecided"; readonly obstacle: Obstacle };

/** Tests turn both searches off, to show that a false claim gets no proof even then. */
export interface DecisionOptions {
  readonly budget?: number;
  readonly seeksWitness?: boolean;
  readonly trustsSamples?: boolean;
}

function attemptProof(statement: Statement, budget: number, search: Search, mayBeVacuous: boolean): Decision {
  try {
    const argument = new Argument(statement, search, budget);
    const ranges = rangesOf(statement);
    if (mayBeVacuous && argument.isVacuous(ranges)) throw new InputError("no values meet all of the conditions.");
    const outcome = argument.attempt(ranges);
    if (!Array.isArray(outcome)) return { verdict: "undecided", obstacle: outcome };
    const steps = stepsTaken();
    return { verdict: "proved-on-range", proof: proofSteps(outcome), steps };
  } catch (fault) {
    if (!(fault instanceof OutOfSteps)) throw fault;
    return { verdict: "undecided", obstacle: { reason: `No proof was found within ${budget} steps.`, region: [] } };
  }
}

/** It throws an InputError if it finds that no point meets the conditions. */
export function decide(statement: Statement, options: DecisionOptions = {}): Decision {
  const { budget = USUAL_BUDGET, seeksWitness = true, trustsSamples } = options;
  const witnesses = seeksWitness ? new WitnessSearch(statement) : undefined;
  const early = witnesses?.find(POINTS_BEFORE);
  if (early) return { verdict: "refuted", witness: early };
  if (witnesses?.undefinedAt) {
    const { point, cause } = witnesses.undefinedAt;
    const region = Object.entries(point).map(([name, value]) => `${name} = ${value}`);
    return {
      verdict: "undecided",
      obstacle: { reason: `A side has no value at a point of the range. ${cause}`, region },
    };
  }
  const mayBeVacuous = !witnesses?.hasMetConditions;
  const decision = inWorkspace(budget + OVERRUN, () =>
    attemptProof(statement, budget, new Search(trustsSamples), mayBeVacuous),
  );
  const late = decision.verdict === "undecided" && witnesses?.find(budget / STEPS_OF_A_POINT);
  return late ? { verdict: "refuted", witness: late } : decision;
}
