// The summary of a run from the paper's random start: that of any run, then its guarantee, prediction and error.
import type { RandomStartSummary } from "../../workflows/planned-run/train-random-start.js";
import type { Block, Document, Inline } from "./document.js";
import { errorAboveEps, finalErrorText } from "./final-error.js";
import { guaranteeText, ingredientsTable, predictionText } from "./random-start.js";
import { trainingDocument } from "./training.js";

const CLOSED_FORM = "The projection could not act, so the steps were taken all at once, in closed form.";

export function whyRunMissed({ squaredError, plan }: RandomStartSummary): string {
  return squaredError ? errorAboveEps(squaredError, plan.eps) : "the descent left the range of float64";
}

export function randomStartRunDocument(summary: RandomStartSummary): Document {
  const { plan, guarantee, squaredError, inClosedForm } = summary;
  const paragraph = (text: Inline): Block => ({ kind: "paragraph", text });
  return [
    ...trainingDocument(summary),
    ...(inClosedForm ? [paragraph(CLOSED_FORM)] : []),
    ingredientsTable(plan),
    paragraph(guarantee ? guaranteeText(plan) : `No guarantee, since ${whyRunMissed(summary)}.`),
    paragraph(predictionText(plan)),
    paragraph(finalErrorText(squaredError)),
  ];
}
