import type { Quantity } from "../../arithmetic/reals/quantity.js";
import type { Standing } from "../../core/standing.js";

const ONE_MACHINE_OPERATIONS = 1e16;
const AGE_OF_UNIVERSE_YEARS = 1.4e10;

function outlook(operations: number, years: number, yearsText: string): string {
  if (operations <= ONE_MACHINE_OPERATIONS) return "It could be run on one computer";
  if (years <= 1) return "It could be run within a year at 10^18 operations a second";
  const duration = `at 10^18 operations a second it takes at least 10^${yearsText} years`;
  return `It could ${years <= AGE_OF_UNIVERSE_YEARS ? "not be run today" : "never be run"}: ${duration}`;
}

/** One plain sentence on whether a plan could be carried out. */
export function verdictOn(operations: Quantity, years: Quantity, standing: Standing): string {
  const [figures, exponent = "0"] = years.value.split("e");
  // A value shown as 1e+k may have been rounded up to it.
  const decade = Number(exponent) + Math.ceil(Math.log10(Number(figures))) - 1;
  const sentence = outlook(Number(operations.value), Number(years.value), String(decade));
  return `${sentence}${standing === "unknown-constant" ? ", if the unknown constant is as assumed" : ""}.`;
}
