// The plots of a training run: its history, the network, and its error.
import type { CrossSection } from "../../../training/diagnostics/section.js";
import type { TrainResult } from "../../../training/run/train.js";
import type { Figure, Panel, ReferenceLine } from "../plot/figure.js";
import { methodTitle } from "../training.js";

const MOST_DRAWN_STEPS = 1000;

/** Evenly spaced entries of a column of the history, and its last. */
function thinned(column: readonly number[]): number[] {
  const stride = Math.ceil(column.length / MOST_DRAWN_STEPS);
  return column.filter((_, row) => row % stride === 0 || row === column.length - 1);
}

/** A radius that was never reached would only flatten the curve, so it gets no line. */
function radiusLines(label: string, radius: number, timesReached: number): ReferenceLine[] {
  return timesReached > 0 ? [{ axis: "y", value: radius, label }] : [];
}

function lossFigure(result: TrainResult): Figure {
  const { history, settings, projections } = result;
  const againstStep = (
    label: string,
    column: number[],
    scale: "linear" | "log",
    references: ReferenceLine[] = [],
  ): Panel => ({
    x: { label: "step" },
    y: { label, scale },
    series: [{ x: thinned(history.step), y: thinned(column), style: column.length > 1 ? "line" : "points" }],
    references,
  });
  const isEnergy = settings.loss === "ritz";
  const lossLabel = settings.batch ? "loss of the batch" : "empirical loss";
  const panels = [againstStep(lossLabel, history.loss, isEnergy ? "linear" : "log")];
  const notes: string[] = [];
  if (isEnergy && history.loss.length > 2) {
    // An energy has no natural zero, and on a linear axis its first steps hide the rest.
    const least = history.loss.reduce((a, b) => Math.min(a, b));
    const excess = history.loss.map((loss) => loss - least);
    panels.push(againstStep("loss above its least value", excess, "log"));
    notes.push(
      "The loss above its least value plunges where that value is reached, even if training has not converged.",
    );
  }
  if (settings.eta) {
    const lines = radiusLines("eta", settings.eta, projections.inner.count);
    panels.push(againstStep("distance of the inner weights", history.innerDistance, "linear", lines));
  }
  if (settings.zeta) {
    const lines = radiusLines("zeta", settings.zeta, projections.outer.count);
    panels.push(againstStep("l_{1} norm of the coefficients", history.outerNorm, "linear", lines));
  }
  return { title: methodTitle(result), panels, notes };
}

/** Functions by their labels, each with its values in the rows of a cross-section. */
type Functions = Record<string, number[][]>;

/** Functions on an interval share one panel. */
function curvesPanel({ bounds }: CrossSection, functions: Functions): Panel {
  const [low, high] = bounds[0];
  const labels = Object.keys(functions);
  const areSeveral = labels.length > 1;
  const series = labels.map((label, index) => {
    const [values] = functions[label];
    return {
      label: areSeveral ? label : undefined,
      x: values.map((_, cell) => low + ((high - low) * (cell + 0.5)) / values.length),
      y: values,
      style: index === 0 ? ("line" as const) : ("dashed" as const),
    };
  });
  return { x: { label: "x_{1}", domain: bounds[0] }, y: { label: areSeveral ? "u" : labels[0] }, series };
}

/** Functions in the plane stand side by side, and share their colours. */
function heatPanels({ bounds }: CrossSection, functions: Functions): Panel[] {
  const entries = Object.entries(functions);
  const finite = Object.values(functions).flat(2).filter(Number.isFinite);
  const least = Math.min(...finite);
  const most = Math.max(...finite);
  const sharedRange = entries.length > 1 && least < most ? ([least, most] as const) : undefined;
  return entries.map(([label, values]) => ({
    x: { label: "x_{1}", domain: bounds[0] },
    y: { label: "x_{2}", domain: bounds[1] },
    heat: { values, colours: { label, domain: sharedRange } },
  }));
}

function sectionFigure(title: string, section: CrossSection, functions: Functions): Figure {
  if (section.dimension === 1) return { title, panels: [curvesPanel(section, functions)] };
  const notes = section.dimension > 2 ? ["The other coordinates are those of the domain's centre."] : [];
  return { title, panels: heatPanels(section, functions), notes };
}

/** The plots of a network; the error's only where the solution is known. */
export function sectionFigures(title: string, section: CrossSection): { solution: Figure; error?: Figure } {
  const { values, exact } = section;
  const functions: Functions = exact ? { network: values, exact } : { network: values };
  const solution = sectionFigure(title, section, functions);
  if (!exact) return { solution };
  const difference = values.map((row, y) => row.map((value, x) => value - exact[y][x]));
  return {
    solution,
    error: sectionFigure("Pointwise error, sampled on a grid", section, { "network - exact": difference }),
  };
}

export function trainingFigures(result: TrainResult): { loss: Figure; solution: Figure; error?: Figure } {
  return { loss: lossFigure(result), ...sectionFigures(`The network after ${result.steps} steps`, result.section) };
}
