// The first table of a report: the planned sizes, the measured ones and those of the run, side by side.

import type { ModeName } from "../../bounds/plans/modes.js";
import { standingLabels } from "../../core/standing.js";
import { neededBy } from "../../workflows/plan/examine.js";
import { type Hypothesis, hasFailed } from "../../workflows/plan/hypothesis.js";
import type { Report } from "../../workflows/report/report.js";
import { numberCell, quantityCell, roundedCell } from "./cells.js";
import { type Column, type Inline, joined, type Table } from "./document.js";
import { enclosureCell } from "./training.js";

const COLUMNS: readonly Column[] = [
  { key: "source", label: "sizes" },
  { key: "m", label: { text: "m", latex: "m" }, align: "right" },
  { key: "T", label: { text: "T", latex: "T" }, align: "right" },
  { key: "Ns", label: { text: "Ns", latex: "N_s" }, align: "right" },
  { key: "error", label: "squared error", align: "right" },
  { key: "standing", label: "standing" },
];

function caveatOf(hypotheses: readonly Hypothesis[]): string {
  if (hypotheses.some(hasFailed)) return "; a hypothesis fails";
  return hypotheses.every(({ status }) => status === "holds") ? "" : "; a hypothesis is not shown";
}

function planRows({ plan }: Report): Inline[][] {
  return Object.entries(plan.plans).map(([mode, { m, T, Ns, eps, standing }]) => {
    const caveat = caveatOf(neededBy(mode as ModeName, plan.hypotheses));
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

function runErrorCell({ run, squaredError }: Report): Inline {
  if (!squaredError) return "unknown";
  const { lower, upper, standing } = squaredError;
  if (standing === "enclosed") return enclosureCell(lower, upper);
  return run.errors ? roundedCell(run.errors.h1 ** 2) : joined([roundedCell(lower), roundedCell(upper)], " to ");
}

function runRow(report: Report): Inline[] {
  const { run, squaredError } = report;
  const { subnetworks, samples, fresh } = run.settings;
  return [
    "run",
    numberCell(subnetworks),
    numberCell(run.steps),
    fresh ? "fresh" : numberCell(samples),
    runErrorCell(report),
    standingLabels[squaredError?.standing ?? "estimated"],
  ];
}

/** Only an enclosure settles it. */
export function targetVerdict({ met, squaredError }: Report): string {
  if (met === null) return "Whether the run meets the target is not known.";
  const subject = squaredError?.standing === "enclosed" ? "The run" : "By estimate, the run";
  return `${subject} ${met ? "meets" : "misses"} the target.`;
}

function verdicts(report: Report): string[] {
  const { plan } = report;
  const failed = plan.hypotheses.filter(hasFailed).map(({ statement }) => `"${statement}"`);
  return [
    targetVerdict(report),
    plan.applies
      ? "The plans' sizes are sufficient, not necessary."
      : `The problem is outside the theory. What fails: ${failed.join("; ")}.`,
  ];
}

/** A report in a few lines, for the top of its page and for the terminal. */
export function findings(report: Report): Table {
  return {
    kind: "table",
    caption: ["Sub-networks, steps and samples for a squared H^1 error of at most ", numberCell(report.options.eps)],
    columns: COLUMNS,
    rows: [...planRows(report), ...measuredRows(report), runRow(report)],
    notes: verdicts(report),
  };
}
