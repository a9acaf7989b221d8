import type { Construction } from "../../../constructions/construct.js";
import type { PlotOptions } from "../plot/options.js";
import { plotError } from "./error-plot.js";

/** The error over the domain, as an SVG document. It needs one or two dimensions. */
export function plotConstruction(
  { network, target, box, error }: Construction,
  options?: PlotOptions,
): Promise<string> {
  return plotError(network, { target, box, error }, options);
}
