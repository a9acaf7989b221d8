import { type OptionsOf, type OptionTable, yesOrNo } from "../../../core/options.js";

/** The options of every plot. */
export const plotOptions = {
  slide: { read: yesOrNo, help: "draw the plot for a slide: large type, its standing, and no footnotes" },
} satisfies OptionTable;

export type PlotOptions = OptionsOf<typeof plotOptions>;
