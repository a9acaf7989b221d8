import type { Quantity } from "../../arithmetic/reals/quantity.js";
import type { Standing } from "../../core/standing.js";

const ONE_MACHINE_OPERATIONS = 1e16;
const AGE_OF_UNIVERSE_YEARS = 1.4e10;

/** What it would take to carry a plan out. The years are at 10^18 operations a second. */
export type Outlook = "one computer" | "supercomputer" | "not today" | "never";

export function outlookOf(operations: Quantity, years: Quantity): Outlook {
  if (Number(operations.value) <= ONE_MACHINE_OPERATIONS) return "one computer";
  if (Number(years.value) <= 1) return "supercomputer";
  return Number(years.value) <= AGE_OF_UNIVERSE_YEARS ? "not today" : "never";
}

/** One plain sentence on whether a plan could be carried out. */
export function verdictOn(operations: Quantity, years: Quantity, standing: Standing): string {
  const [figures, exponent = "0"] = years.value.split("e");
  // A value shown as 1e+k may have been rounded up to it.
  const decade = Number(exponent) + Math.ceil(Math.log10(Number(figures))) - 1;
  const duration = `at 10^18 operations a second it takes at least 10^${decade} years`;
  const sentences: Record<Outlook, string> = {
    "one computer": "It could be run on one computer",
    supercomputer: "It could be run within a year at 10^18 operations a second",
    "not today": `It could not be run today: ${duration}`,
    never: `It could never be run: ${duration}`,
  };
  const condition = standing === "unknown-constant" ? ", if the unknown constant is as assumed" : "";
  return `${sentences[outlookOf(operations, years)]}${condition}.`;
}
