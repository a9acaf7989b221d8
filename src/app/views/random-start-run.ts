// The summary of a run from the paper's random start: that of any run, then its guarantee, prediction and error.

import type { RandomStartSummary } from "../../workflows/planned-run/train-random-start.js";
import type { Document, Inline } from "./document.js";
import { errorAboveEps, finalErrorText } from "./final-error.js";
import { guaranteeText, ingredientsTable, predictionText } from "./random-start.js";
import { paragraph } from "./screen.js";
import { trainingDocument } from "./training.js";
import type { PlannedAnswer } from "./training-screen.js";

const CLOSED_FORM = "The projection could not act, so the steps were taken all at once, in closed form.";

export function whyRunMissed({ squaredError, plan }: RandomStartSummary): string {
  return squaredError ? errorAboveEps(squaredError, plan.eps) : "the descent left the range of float64";
}

function conclusion(summary: RandomStartSummary): Inline {
  return summary.guarantee ? guaranteeText(summary.plan) : `No guarantee, since ${whyRunMissed(summary)}.`;
}

export function randomStartRunDocument(summary: RandomStartSummary): Document {
  const { plan, squaredError, inClosedForm } = summary;
  return [
    ...trainingDocument(summary),
    ...(inClosedForm ? [paragraph(CLOSED_FORM)] : []),
    ingredientsTable(plan),
    paragraph(conclusion(summary)),
    paragraph(predictionText(plan)),
    paragraph(finalErrorText(squaredError)),
  ];
}

export function randomStartAnswer(summary: RandomStartSummary): PlannedAnswer {
  const { plan, squaredError } = summary;
  const estimated = plan.restsOn.filter(({ standing }) => standing === "estimated").map(({ name }) => name);
  return {
    paragraphs: [conclusion(summary), `${finalErrorText(squaredError)} ${predictionText(plan)}`],
    caveats: estimated.length > 0 ? [`Only estimated: ${estimated.join("; ")}.`] : [],
  };
}
