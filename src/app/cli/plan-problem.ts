// `plan PROBLEM`.
import type { Command } from "commander";
import { InputError } from "../../core/input-error.js";
import { readProblem } from "../../problems/read.js";
import { type AllPlans, planAllModes } from "../../workflows/plan/all-plans.js";
import type { AllPlanOptions } from "../../workflows/plan/options.js";
import { RANDOM_START } from "../../workflows/random-start/options.js";
import { allPlansDocument, otherPlansOf } from "../views/all-plans.js";
import { PREDICTION_TITLE, predictionFigure } from "../views/figures/prediction.js";
import { decisiveFailures } from "../views/hypotheses.js";
import { renderSvg } from "../views/plot/svg.js";
import { problemScreen } from "../views/problem-screen.js";
import { missTarget } from "./command.js";
import { plotFile } from "./file-kinds.js";
import { endWithoutGuarantee } from "./no-guarantee.js";
import { type Format, printAnswer } from "./output.js";
import { OutputFiles } from "./output-files.js";
import type { PlotFlags } from "./plot-flags.js";

const PLOT = plotFile("plan", () => [PREDICTION_TITLE]);

/** CSV shows the other modes alone, so they alone decide its exit status. */
function shownIn(format: Format, result: AllPlans): AllPlans {
  const showsNoGuarantee = format === "csv" && result.applies === false;
  return showsNoGuarantee ? { ...result, met: false } : result;
}

function failuresOf(result: AllPlans): string[] {
  if (result.byEps) return result.byEps.flatMap((row) => (row.plan ? [] : [`no plan for eps = ${row.eps}`]));
  const others = otherPlansOf(result);
  return others && !others.met ? decisiveFailures(others) : [`${result.omitted[RANDOM_START]}`];
}

export async function planForProblem(
  file: string,
  text: string,
  { plot, slide, overwrite, ...options }: AllPlanOptions & PlotFlags,
  format: Format,
  command: Command,
): Promise<void> {
  const modes = String(options.mode ?? "all").split(",");
  if (plot !== undefined && !modes.includes("all") && !modes.includes(RANDOM_START)) {
    throw new InputError(`--plot is only for mode ${RANDOM_START}.`);
  }
  const files = new OutputFiles({ plot, overwrite }, { plot: PLOT }, { "the problem": file });
  const result = await planAllModes(readProblem(text, file), {
    ...options,
    curves: plot === undefined ? undefined : true,
  });
  printAnswer(
    { format, explain: options.explain },
    result,
    () => problemScreen(result, file, options),
    () => allPlansDocument(result, file, options.maxSeconds, format === "csv"),
  );
  const shown = shownIn(format, result);
  const isReasonShown = format === "text" && !options.explain;
  if (!shown.met) endWithoutGuarantee(command, shown, isReasonShown ? [] : failuresOf(shown));
  if (plot === undefined) return;
  const rows = result.byEps ?? [{ plan: result.plans[RANDOM_START], curves: result.curves }];
  const drawn = rows.flatMap((row) => (row.plan && row.curves ? [{ plan: row.plan, curves: row.curves }] : []));
  if (drawn.length === 0) missTarget(command, `there is no plan of mode ${RANDOM_START} to draw in ${plot}.`);
  else files.save({ plot: renderSvg(predictionFigure(drawn), { slide }) });
}
