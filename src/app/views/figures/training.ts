import type { CrossSection } from "../../../training/diagnostics/section.js";
import type { TrainResult } from "../../../training/run/train.js";
import type { Figure, Panel, ReferenceLine } from "../plot/figure.js";
import { methodTitle } from "../training.js";

const MOST_DRAWN = 1000;

function lossFigure(result: TrainResult): Figure {
  const { history, settings, projections } = result;
  const stride = Math.ceil(history.step.length / MOST_DRAWN);
  const thin = (column: number[]) => column.filter((_, row) => row % stride === 0 || row === column.length - 1);
  const against = (
    label: string,
    column: number[],
    scale: "linear" | "log",
    references: ReferenceLine[] = [],
  ): Panel => ({
    x: { label: "step" },
    y: { label, scale },
    series: [{ x: thin(history.step), y: thin(column), style: column.length > 1 ? "line" : "points" }],
    references,
  });
  // A radius that was never reached would only flatten the curve.
  const radius = (label: string, value: number | undefined, active: number): ReferenceLine[] =>
    value !== undefined && active > 0 ? [{ axis: "y", value, label }] : [];
  const panels = [
    against(
      settings.batch ? "loss of the batch" : "empirical loss",
      history.loss,
      settings.loss === "ritz" ? "linear" : "log",
    ),
  ];
  if (settings.loss === "ritz" && history.loss.length > 2) {
    // An energy has no natural zero, and on a linear axis its first steps hide the rest.
    const least = history.loss.reduce((a, b) => Math.min(a, b));
    panels.push(
      against(
        "loss above its least value",
        history.loss.map((loss) => loss - least),
        "log",
      ),
    );
  }
  if (settings.eta)
    panels.push(
      against(
        "distance of the inner weights",
        history.innerDistance,
        "linear",
        radius("eta", settings.eta, projections.inner.count),
      ),
    );
  if (settings.zeta)
    panels.push(
      against(
        "l_{1} norm of the coefficients",
        history.outerNorm,
        "linear",
        radius("zeta", settings.zeta, projections.outer.count),
      ),
    );
  return { title: methodTitle(result), panels, columns: panels.length === 4 ? 2 : undefined };
}

function sectionFigure(
  title: string,
  { dimension, bounds }: CrossSection,
  functions: Record<string, number[][]>,
): Figure {
  const x = { label: "x_{1}", domain: bounds[0] };
  const entries = Object.entries(functions);
  if (dimension === 1) {
    const [low, high] = bounds[0];
    const series = entries.map(([label, [y]], index) => ({
      label: entries.length > 1 ? label : undefined,
      x: y.map((_, cell) => low + ((high - low) * (cell + 0.5)) / y.length),
      y,
      style: index === 0 ? ("line" as const) : ("dashed" as const),
    }));
    return { title, panels: [{ x, y: { label: entries.length > 1 ? "u" : entries[0][0] }, series }] };
  }
  const finite = Object.values(functions).flat(2).filter(Number.isFinite);
  const [least, most] = [Math.min(...finite), Math.max(...finite)];
  // Functions side by side share their colours.
  const domain = entries.length > 1 && least < most ? ([least, most] as const) : undefined;
  const panels = entries.map(([label, values]) => ({
    x,
    y: { label: "x_{2}", domain: bounds[1] },
    heat: { values, colours: { label, domain } },
  }));
  return { title, panels, notes: dimension > 2 ? ["The other coordinates are those of the domain's centre."] : [] };
}

/** The plots of a run; the error's only where the solution is known. */
export function trainingFigures(result: TrainResult): { loss: Figure; solution: Figure; error?: Figure } {
  const { section } = result;
  const { values, exact } = section;
  const loss = lossFigure(result);
  const solution = sectionFigure(`The network after ${result.steps} steps`, section, {
    network: values,
    ...(exact && { exact }),
  });
  if (!exact) return { loss, solution };
  const difference = values.map((row, y) => row.map((value, x) => value - exact[y][x]));
  return { loss, solution, error: sectionFigure("Pointwise error", section, { "network - exact": difference }) };
}
