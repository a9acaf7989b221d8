import type { Construction } from "../../../constructions/construct.js";
import { plotError } from "./error-plot.js";

/** The error over the domain, as an SVG document. It needs one or two dimensions. */
export function plotConstruction({ network, target, box, error }: Construction): Promise<string> {
  return plotError(network, { target, box, error });
}
