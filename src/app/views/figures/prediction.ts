import type { PredictedCurves } from "../../../workflows/random-start/curves.js";
import type { RandomStartPlan } from "../../../workflows/random-start/describe.js";
import type { Figure, Panel, Series } from "../plot/figure.js";
import { SIZE_LABELS } from "./calibration.js";

export const PREDICTION_TITLE = "Expected error from the random start against each size";

type Drawn = { readonly plan: RandomStartPlan; readonly curves: PredictedCurves };

function panelOf(size: keyof PredictedCurves, plans: readonly Drawn[]): Panel {
  const series = plans.flatMap(({ plan, curves }, colour): Series[] => [
    {
      label: `eps = ${plan.eps.value}`,
      colour,
      dashes: colour,
      x: curves[size].map((point) => point.size),
      y: curves[size].map((point) => point.error),
    },
    { style: "points", colour, x: [Number(plan[size].value)], y: [plan.predicted] },
  ]);
  return {
    x: { label: SIZE_LABELS[size], scale: "log" },
    y: { label: "squared H^{1} error", scale: "log" },
    series,
    references: plans.map(({ plan }) => ({ axis: "y", value: Number(plan.eps.value) })),
  };
}

export function predictionFigure(plans: readonly Drawn[]): Figure {
  return {
    title: PREDICTION_TITLE,
    panels: (["m", "T", "Ns"] as const).map((size) => panelOf(size, plans)),
    standing: "Estimated. A point marks the plan, and a level line its eps.",
    notes: [
      "Estimated, to first order in the sampling error, so too low where the samples are few. A point marks the plan, whose other two sizes stay fixed. The level lines are eps.",
    ],
  };
}
