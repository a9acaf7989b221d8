// The summary of a planned run: that of any run, then the hypotheses and the guarantee.

import { standingLabels } from "../../core/standing.js";
import { hasFailed } from "../../workflows/plan/hypothesis.js";
import { exceeds } from "../../workflows/planned-run/final-error.js";
import type { RunnableSummary } from "../../workflows/planned-run/train-runnable.js";
import { numberCell, quantityCell } from "./cells.js";
import { type Document, type Inline, joined } from "./document.js";
import { errorAboveEps, finalErrorText } from "./final-error.js";
import { allFigures, type Figures, shortFigures } from "./screen.js";
import { trainingDocument } from "./training.js";
import type { PlannedAnswer } from "./training-screen.js";

const STATUS = { holds: "holds", sampled: "holds where sampled", assumed: "assumed", fails: "FAILS" };

/** Why a run has no guarantee. */
export function whyUnguaranteed({ hypotheses, stopReason, errors, squaredError, plan }: RunnableSummary): string {
  const failed = hypotheses.filter(hasFailed).map(({ statement }) => statement);
  if (failed.length > 1) return `these hypotheses fail: ${failed.join("; ")}`;
  if (failed.length === 1) return `this hypothesis fails: ${failed[0]}`;
  if (stopReason !== "completed") return "the descent left the range of float64";
  if (squaredError && exceeds(squaredError, Number(plan.eps.value))) return errorAboveEps(squaredError, plan.eps);
  const measured = `the squared H^1 error is about ${(Number(errors?.h1) ** 2).toPrecision(3)}, above eps = ${plan.eps.value}`;
  return `${measured}: the sample was unlucky, or a hypothesis that was not proved is false`;
}

function conclusion(summary: RunnableSummary, figures: Figures, place: "above" | "below"): Inline {
  const { guarantee } = summary;
  if (!guarantee) return `No guarantee, since ${whyUnguaranteed(summary)}.`;
  return [
    "Guarantee: the squared H^1 error is at most ",
    quantityCell(guarantee.eps),
    " (the error itself ",
    numberCell(figures(guarantee.h1Error, "up")),
    "), except with probability ",
    quantityCell(guarantee.fail),
    `, if what is only sampled or assumed ${place} is true. This is our theorem, not the paper's, ${standingLabels[guarantee.standing]}.`,
  ];
}

export function runnableDocument(summary: RunnableSummary): Document {
  const inputs = summary.plan.inputs.map(({ symbol, value }) => [symbol, " = ", quantityCell(value)]);
  const columns = [
    { key: "hypothesis", label: "Hypothesis" },
    { key: "status", label: "Status" },
    { key: "detail", label: "Detail" },
  ];
  const rows = summary.hypotheses.map(({ statement, status, detail = "" }) => [statement, STATUS[status], detail]);
  return [
    ...trainingDocument(summary),
    { kind: "table", caption: ["Hypotheses, with ", ...joined(inputs, ", ")], columns, rows, notes: [] },
    { kind: "paragraph", text: finalErrorText(summary.squaredError) },
    { kind: "paragraph", text: conclusion(summary, allFigures, "above") },
  ];
}

export function runnableAnswer(summary: RunnableSummary): PlannedAnswer {
  const unproved = summary.hypotheses.filter(({ status }) => status !== "holds");
  return {
    paragraphs: [conclusion(summary, shortFigures, "below"), finalErrorText(summary.squaredError)],
    caveats: unproved.map(({ statement, status }) => `Hypothesis (${STATUS[status]}): ${statement}.`),
  };
}
