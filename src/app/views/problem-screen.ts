// The first screen of `plan PROBLEM`: the plan that can be run, beside the others and whether their hypotheses hold.
import type { ModeName } from "../../bounds/plans/modes.js";
import { outlookOf } from "../../bounds/plans/verdict.js";
import { runnableTheorem } from "../../bounds/runnable/theorem.js";
import { standingLabels } from "../../core/standing.js";
import type { AllPlans } from "../../workflows/plan/all-plans.js";
import { neededBy } from "../../workflows/plan/examine.js";
import { hasFailed } from "../../workflows/plan/hypothesis.js";
import type { AllPlanOptions } from "../../workflows/plan/options.js";
import type { ProblemPlan } from "../../workflows/plan/plans.js";
import type { RandomStartPlan } from "../../workflows/random-start/describe.js";
import { RANDOM_START, randomStartOptions } from "../../workflows/random-start/options.js";
import { asFlag } from "../flag-spelling.js";
import { otherPlansOf } from "./all-plans.js";
import { rounded } from "./cells.js";
import type { Block, Document } from "./document.js";
import { decisiveFailures, failureWords } from "./hypotheses.js";
import {
  lowerOrderNotes,
  modeNotes,
  omissionNotes,
  type ScreenColumn,
  screenCaption,
  screenColumn,
  screenTable,
  sizeCells,
  withShortfalls,
} from "./plan-screen.js";
import { plansByEps } from "./random-start.js";
import { shellWord } from "./shell.js";

function randomStartColumn(plan: RandomStartPlan): ScreenColumn {
  const promise = { error: plan.eps.value, fail: plan.fail.value };
  return { mode: RANDOM_START, cells: { ...sizeCells(plan), ...promise, outlook: "yes", hypotheses: "hold" } };
}

function randomStartNote({ seed, eta, standing, predicted }: RandomStartPlan): string {
  const inner = eta.value === "0" ? "fixed" : "trained";
  return (
    `${RANDOM_START} is our theorem for the paper's start, as drawn with seed ${seed}, with the inner weights ` +
    `${inner}. Standing: ${standingLabels[standing]}. Expect a squared error near ${rounded(predicted, 2)}.`
  );
}

/** A mode guarantees nothing where one of its hypotheses fails. */
function otherColumns(others: ProblemPlan): ScreenColumn[] {
  return Object.entries(others.plans).map(([mode, plan]) => {
    const { cells } = screenColumn(mode, plan, others);
    const hypotheses = neededBy(mode as ModeName, others.hypotheses);
    if (hypotheses.some(hasFailed))
      return { mode, cells: { ...cells, error: "no bound", fail: "", hypotheses: "fail" } };
    const allHold = hypotheses.every(({ status }) => status === "holds");
    return { mode, cells: { ...cells, hypotheses: allHold ? "hold" : "not all shown" } };
  });
}

const trainCommand = (file: string) => `ritzbound train ${shellWord(file)}`;

/** The same flags give the same plan. */
function plannedCommand(file: string, given: AllPlanOptions): string {
  const flags = Object.entries(given)
    .filter(([name, value]) => Object.hasOwn(randomStartOptions, name) && value !== undefined)
    .map(([name, value]) => asFlag(name, shellWord(String(value))));
  return [trainCommand(file), asFlag("plan", RANDOM_START), ...flags].join(" ");
}

/** `train` does not derive the problem's constants, so this gives those that differ from its defaults. */
function runnableCommand(others: ProblemPlan, file: string, { failure }: AllPlanOptions): string | undefined {
  const plan = others.plans.runnable;
  if (!plan || plan.vacuous || outlookOf(plan.operations, plan.years) !== "one computer") return undefined;
  if (neededBy("runnable", others.hypotheses).some(hasFailed)) return undefined;
  const constants = neededBy("runnable", others.constants)
    .filter(({ symbol, value }) => value !== runnableTheorem.inputs[symbol].default)
    .map(({ option, value }) => [option, value]);
  const options = {
    plan: "runnable",
    smoothness: plan.smoothness,
    eps: plan.roundedUp.eps,
    ...Object.fromEntries(constants),
    ...(failure !== undefined && { failure }),
  };
  const flags = Object.entries(options).map(([name, value]) => asFlag(name, shellWord(String(value))));
  return [trainCommand(file), ...flags].join(" ");
}

function nextCommand(result: AllPlans, file: string, given: AllPlanOptions): Block {
  const offer = (aim: string, command: string): Block => ({
    kind: "command",
    purpose: `--explain shows every size, hypothesis and constant. To ${aim}:`,
    command,
  });
  if (result.plans[RANDOM_START]) return offer(`run the plan of ${RANDOM_START}`, plannedCommand(file, given));
  const others = otherPlansOf(result);
  const runnable = others && runnableCommand(others, file, given);
  return runnable
    ? offer("run the plan of runnable", runnable)
    : offer("train without a guarantee", trainCommand(file));
}

function listScreen(byEps: NonNullable<AllPlans["byEps"]>, file: string, given: AllPlanOptions): Document {
  const eps = byEps.find(({ plan }) => plan)?.plan?.eps.value;
  const next: Block =
    eps === undefined
      ? { kind: "command", purpose: "To train without a guarantee:", command: trainCommand(file) }
      : {
          kind: "command",
          purpose: `To run the plan for eps = ${eps}:`,
          command: plannedCommand(file, { ...given, eps }),
        };
  return [plansByEps(byEps), next];
}

const isOutsideTheorem = (others: ProblemPlan) => others.constants.length === 0;

/** Under a budget, each mode chooses its own order, which the table shows. */
function smoothnessNotes({ plans, budgets }: ProblemPlan): string[] {
  const [first] = Object.values(plans);
  if (!first || budgets) return [];
  const modes = Object.keys(plans).join(", ");
  return [`Assumed for ${modes}: smoothness n = ${first.smoothness}, which --smoothness sets.`];
}

function failureNotes(others: ProblemPlan): string[] {
  if (isOutsideTheorem(others))
    return [`The problem is outside the theory of Theorem 1: ${decisiveFailures(others).join("; ")}.`];
  return others.hypotheses.filter(hasFailed).flatMap((hypothesis) => {
    const shown = hypothesis.modes.filter((mode) => mode in others.plans);
    return shown.length > 0 ? [`For ${shown.join(", ")}, ${failureWords(hypothesis)}.`] : [];
  });
}

export function problemScreen(result: AllPlans, file: string, given: AllPlanOptions): Document {
  if (result.byEps) return listScreen(result.byEps, file, given);
  const start = result.plans[RANDOM_START];
  const others = otherPlansOf(result);
  const otherPlans = Object.entries(others?.plans ?? {});
  const isAnyEstimated = Object.values(result.plans).some(({ standing }) => standing === "estimated");
  const notes = [
    ...(start ? [randomStartNote(start)] : []),
    ...(otherPlans.length > 0 ? modeNotes(otherPlans) : []),
    ...(isAnyEstimated
      ? ["An estimated plan rests on a guessed or sampled value, so its error is not a proved bound."]
      : []),
    ...(others ? [...failureNotes(others), ...smoothnessNotes(others)] : []),
    ...lowerOrderNotes(otherPlans),
    ...omissionNotes(result.omitted),
  ];
  const columns = [...(start ? [randomStartColumn(start)] : []), ...(others ? otherColumns(others) : [])];
  const eps = start?.eps.value ?? otherPlans[0]?.[1].roundedUp.eps;
  const answer: Block = eps
    ? screenTable(screenCaption(`on ${file}`, eps, result), columns, notes)
    : { kind: "list", items: notes };
  return [...withShortfalls(eps || notes.length > 0 ? [answer] : [], result), nextCommand(result, file, given)];
}
