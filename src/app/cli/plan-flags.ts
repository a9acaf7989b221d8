import type { Command } from "commander";
import { modeNames } from "../../bounds/plans/modes.js";

/** The flags that say what a plan assumes. The library holds their defaults and checks their values. */
export function addAssumptionFlags(command: Command): Command {
  return command
    .option("--mode <modes>", `${modeNames.join(", ")}, or several with commas (default: all that apply)`)
    .option("--norm <norm>", "H or sup: the solution is in H^n or in W^{n,inf} (default: H)")
    .option("--norm-bound <F>", "bound on that norm over the unit cube (default: 1)")
    .option("--volume <om>", "bound on the volume of the domain (default: 1)")
    .option("--surface <sg>", "bound on the area of its boundary (default: 2d)")
    .option("--data-bound <B0>", "bound on |w|, |h| and |g| (default: 1)")
    .option("--coercivity <c0>", "lower bound on w (default: 1)")
    .option("--failure <p>", "probability that the guarantee fails (default: 0.1)")
    .option("--beta <beta>", "the inner radius is eps^-beta (default: 1)")
    .option("--eta <eta>", "the inner radius itself, in place of --beta; not for printed")
    .option("--mu <mu>", "printed: loss in the approximation rate (default: 0.1)")
    .option("--c <C>", "printed: the unknown constant in front of every size (assumed: 1)")
    .option("--c-prime <C'>", "printed: the constant in the exponent of m (default: 256)")
    .option("--c-double-prime <C''>", "printed: the constant in the exponent of T (default: 257)");
}
