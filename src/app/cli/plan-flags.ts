import type { Command } from "commander";
import { assumptionOptions } from "../../bounds/plans/options.js";
import { addFlags } from "./flags.js";

export const addAssumptionFlags = (command: Command): Command => addFlags(command, assumptionOptions);
