import type { Command } from "commander";
import { InputError } from "../../core/input-error.js";
import type { OptionTable } from "../../core/options.js";
import { asFlag } from "../flag-spelling.js";
import { type PlotOptions, plotOptions } from "../views/plot/options.js";
import { addFlags } from "./flags.js";

export type PlotFlags = PlotOptions & { readonly plot?: string; readonly overwrite?: boolean };

/** Adds `--plot` and the flags that shape the plot, which are refused without it. */
export function addPlotFlags(command: Command, help: string, options: OptionTable = plotOptions): Command {
  command.option("--plot <file.svg>", help);
  return addFlags(command, options).hook("preAction", () => {
    const given = command.opts();
    const stray = Object.keys(options).find((name) => name in given);
    if (stray && given.plot === undefined) throw new InputError(`${asFlag(stray)} needs --plot.`);
  });
}
