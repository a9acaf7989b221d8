import type { Command } from "commander";
import type { PlanResult } from "../../bounds/plans/plan.js";
import { missTarget } from "./command.js";

export function endWithoutGuarantee(
  command: Command,
  { noGuarantee = {} }: Pick<PlanResult, "noGuarantee">,
  failures: readonly string[],
): void {
  const shortSizes = new Set(Object.values(noGuarantee).flatMap(({ short }) => short.map(({ size }) => size)));
  const reasons = [...failures];
  if (shortSizes.size > 0) reasons.push(`the budget is short for ${[...shortSizes].join(", ")}`);
  missTarget(command, reasons.length > 0 ? `no guarantee: ${reasons.join("; ")}.` : "no guarantee.");
}
