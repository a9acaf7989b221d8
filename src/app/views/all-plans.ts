// What `plan PROBLEM` shows: the plan that can be run, then the others, and last the command that runs it.
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import type { AllPlans } from "../../workflows/plan/all-plans.js";
import type { ProblemPlan } from "../../workflows/plan/plans.js";
import type { RandomStartPlan } from "../../workflows/random-start/describe.js";
import { RANDOM_START } from "../../workflows/random-start/options.js";
import { asFlag } from "../flag-spelling.js";
import type { Block, Document } from "./document.js";
import { problemPlanDocument } from "./hypotheses.js";
import { plansByEps, randomStartBlocks } from "./random-start.js";
import { shellWord } from "./shell.js";

/** The result without random-start, unless that was the only mode. */
export function otherPlansOf(result: AllPlans): ProblemPlan | undefined {
  if (!result.hypotheses) return undefined;
  const { [RANDOM_START]: _plan, ...plans } = result.plans;
  const { [RANDOM_START]: _reason, ...omitted } = result.omitted;
  return { ...(result as ProblemPlan), plans, omitted };
}

/** It names the start, so that the run need not search for it again. */
function runningCommand(plan: RandomStartPlan, file: string, maxSeconds?: RealInput): Block[] {
  const options = {
    plan: RANDOM_START,
    eps: plan.eps.value,
    failure: plan.fail.value,
    subnetworks: plan.m.value,
    width: plan.W.value,
    depth: plan.L.value,
    initRange: plan.B.value,
    ...(Number(plan.eta.value) > 0 && { eta: plan.eta.value }),
    seed: plan.seed,
    ...(maxSeconds !== undefined && { maxSeconds }),
  };
  const flags = Object.entries(options).map(([name, value]) => asFlag(name, String(value)));
  const command = `ritzbound train ${shellWord(file)} ${flags.join(" ")}`;
  return [{ kind: "command", purpose: `To run the plan of ${RANDOM_START}:`, command }];
}

/** CSV holds the first table alone, and that stays the one with a column for each of the other modes. */
export function allPlansDocument(
  result: AllPlans,
  file: string,
  maxSeconds: RealInput | undefined,
  isCsv: boolean,
): Document {
  if (result.byEps) return [plansByEps(result.byEps)];
  const others = otherPlansOf(result);
  const ofOthers = others ? problemPlanDocument(others) : [];
  const plan = result.plans[RANDOM_START];
  if (isCsv && others) return ofOthers;
  if (plan) return [...randomStartBlocks(plan), ...ofOthers, ...runningCommand(plan, file, maxSeconds)];
  const reason = result.omitted[RANDOM_START];
  return reason ? [{ kind: "paragraph", text: `Mode ${RANDOM_START} has no plan: ${reason}.` }, ...ofOthers] : ofOthers;
}
