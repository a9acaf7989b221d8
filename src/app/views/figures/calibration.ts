import type { Calibration } from "../../../workflows/calibrate/calibrate.js";
import type { Curve } from "../../../workflows/calibrate/curves.js";
import { DIVERGED } from "../../../workflows/calibrate/ladder.js";
import { rounded } from "../cells.js";
import type { Figure, Panel, Series } from "../plot/figure.js";

export const SIZE_LABELS = { m: "sub-networks m", T: "gradient steps T", Ns: "sample points N_{s}" };

/** A run that diverged leaves a gap. */
const shown = (error: number) => (error === DIVERGED ? NaN : error);

/** The fitted power law, and a line of the paper's slope that crosses it in the middle. */
function slopeLines({ points, fit, theory }: Curve): Series[] {
  if (!fit) return [];
  const ends = [points[0].size, points[points.length - 1].size];
  const middle = Math.sqrt(ends[0] * ends[1]);
  const heights = (slope: number) => ends.map((end) => fit.factor * middle ** fit.slope * (end / middle) ** slope);
  return [
    { label: `fit: slope ${rounded(fit.slope, 2)}`, style: "line", colour: 0, x: ends, y: heights(fit.slope) },
    {
      label: `${theory.source}: ${rounded(theory.slope, 2)}`,
      style: "dashed",
      colour: 1,
      x: ends,
      y: heights(theory.slope),
    },
  ];
}

function panelOf(curve: Curve, eps: number): Panel {
  const { size, fixed, points } = curve;
  const x = points.map((point) => point.size);
  const measured: Series = {
    label: "median",
    style: "points",
    x,
    y: points.map(({ median }) => shown(median)),
    errors: { lower: points.map(({ least }) => shown(least)), upper: points.map(({ most }) => shown(most)) },
  };
  const others = Object.entries(fixed);
  return {
    title: others.map(([name, value]) => `${name === "Ns" ? "N_{s}" : name} = ${value}`).join(", "),
    x: { label: SIZE_LABELS[size], scale: "log" },
    y: { label: "squared H^{1} error", scale: "log" },
    series: [measured, ...slopeLines(curve)],
    references: [{ axis: "y", value: eps, label: "eps" }],
  };
}

/** The error against each size. It has no panels if no run was finished. */
export function calibrationFigure(result: Calibration): Figure {
  const curves = result.curves.filter(({ points }) => points.length > 0);
  const implied = curves.flatMap(({ size, theorem1Slope }) =>
    theorem1Slope ? [`${rounded(theorem1Slope, 2)} (${size})`] : [],
  );
  return {
    title: "Error of projected gradient descent against each size",
    panels: curves.map((curve) => panelOf(curve, result.eps)),
    standing: "Estimated. The paper's slopes are drawn at an arbitrary height.",
    notes: [
      "Estimated. Bars span five seeds. Dashed: the power in the paper's bound on that error term, at an arbitrary height.",
      ...(implied.length > 0
        ? [`Theorem 1's sizes imply slopes of ${implied.join(", ")}, which would look level.`]
        : []),
    ],
  };
}
