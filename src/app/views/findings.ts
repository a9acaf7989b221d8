import { standingLabels } from "../../core/standing.js";
import type { Report } from "../../workflows/report/report.js";
import { numberCell, quantityCell, roundedCell } from "./cells.js";
import { type Inline, joined, type Table } from "./document.js";

function planRows({ plan }: Report): Inline[][] {
  return Object.entries(plan.plans).map(([mode, { m, T, Ns, eps, standing }]) => {
    const statuses = plan.hypotheses.flatMap(({ modes, status }) => (modes.some((one) => one === mode) ? status : []));
    const doubt = statuses.includes("fails") ? "; a hypothesis fails" : "; a hypothesis is not shown";
    const caveat = statuses.every((status) => status === "holds") ? "" : doubt;
    return [mode, ...[m, T, Ns, eps].map(quantityCell), standingLabels[standing] + caveat];
  });
}

function measuredRows({ calibration }: Report): Inline[][] {
  if ("leftOut" in calibration || !calibration.sizes) return [];
  const { sizes, reached, minimal, confirmation, standing } = calibration;
  const { met = 0, runs = 0 } = confirmation ?? {};
  const evidence = reached
    ? `${met} of ${runs} fresh seeds met it${minimal ? "" : "; smaller sizes may too"}`
    : "the best found, and not confirmed";
  const counts = [sizes.m, sizes.T, sizes.Ns].map(numberCell);
  return [
    ["measured", ...counts, reached ? numberCell(calibration.eps) : "", `${standingLabels[standing]}; ${evidence}`],
  ];
}

function runRow({ run, squaredError }: Report): Inline[] {
  const { subnetworks, samples, fresh } = run.settings;
  const range = squaredError
    ? joined([roundedCell(squaredError.lower), roundedCell(squaredError.upper)], " to ")
    : "unknown";
  return [
    ...["run", numberCell(subnetworks), numberCell(run.steps), fresh ? "fresh" : numberCell(samples)],
    ...[run.errors ? roundedCell(run.errors.h1 ** 2) : range, standingLabels.estimated],
  ];
}

function verdicts({ plan, met }: Report): string[] {
  const failed = plan.hypotheses.filter(({ status }) => status === "fails").map(({ statement }) => `"${statement}"`);
  return [
    met === null ? "Whether the run meets the target is not known." : `The run ${met ? "meets" : "misses"} the target.`,
    plan.applies
      ? "The plans' sizes are sufficient, not necessary."
      : `The problem is outside the theory. What fails: ${failed.join("; ")}.`,
  ];
}

/** A report in a few lines, for the top of its page and for the terminal. */
export function findings(report: Report): Table {
  const sizes = Object.entries({ m: "m", T: "T", Ns: "N_s" }).map(([text, latex]) => ({
    key: text,
    label: { text, latex },
  }));
  const numbers = [...sizes, { key: "error", label: "squared error" }].map((column) => ({
    ...column,
    align: "right" as const,
  }));
  return {
    kind: "table",
    caption: ["Sub-networks, steps and samples for a squared H^1 error of at most ", numberCell(report.flags["--eps"])],
    columns: [{ key: "source", label: "sizes" }, ...numbers, { key: "standing", label: "standing" }],
    rows: [...planRows(report), ...measuredRows(report), runRow(report)],
    notes: verdicts(report),
  };
}
