// A bundle of its own, which `plan` loads only when it is given a file.
import type { PlanOptions } from "../../bounds/plans/options.js";
import { readProblem } from "../../problems/read.js";
import { plansFor } from "../../workflows/plan/plans.js";
import { problemPlanDocument } from "../views/hypotheses.js";
import { readText } from "./files.js";

export function planFile(file: string, options: PlanOptions) {
  const result = plansFor(readProblem(readText(file), file), options);
  const failed = result.hypotheses.filter(({ status }) => status === "fails" && !result.applies);
  // What only the printed theorem asks matters least.
  const decisive = failed.filter(({ modes }) => modes.some((mode) => mode !== "printed"));
  return {
    result,
    view: () => problemPlanDocument(result),
    failed: (decisive.length > 0 ? decisive : failed).map(
      ({ statement, detail }) => `"${statement}" fails (${detail})`,
    ),
  };
}
