// The results of solve and estimate as documents.
import type { SolveSummary } from "../../workflows/solve/solve.js";
import type { ErrorEstimate } from "../../workflows/solve/summary.js";
import { numberCell, rounded, roundedCell } from "./cells.js";
import { type Document, type QuantityRow, quantityTable } from "./document.js";

const optionalCell = (value: number | null | undefined) => (typeof value === "number" ? roundedCell(value) : undefined);

const methods: Record<SolveSummary["method"], string> = {
  "least-squares": "least squares on random neurons",
  "levenberg-marquardt": "Levenberg-Marquardt on every weight",
};

const boundRows = ({ errorBound, errorAtLeast, reliable, errors }: ErrorEstimate): QuantityRow[] => [
  [reliable ? "H^1 error at most (estimate)" : "H^1 error bound (UNRELIABLE)", optionalCell(errorBound)],
  ["H^1 error at least (estimate)", errorAtLeast > 0 ? optionalCell(errorAtLeast) : undefined],
  ["H^1 error against exact", optionalCell(errors?.h1)],
  ["relative H^1 error against exact", optionalCell(errors?.relativeH1)],
];

function boundNotes({ whyUnreliable, boundFrom, rounding, errors, constants }: ErrorEstimate): string[] {
  if (!constants) return [`The figure is no bound, and the error may be larger: ${whyUnreliable}.`];
  const source =
    boundFrom === "residual"
      ? "the majorant of the network's residuals"
      : "the distance from a better network, plus the majorant of that network's residuals";
  return [
    ...(whyUnreliable ? [`The bound is unreliable, and the error may be larger: ${whyUnreliable}.`] : []),
    `Errors are norms, not squared. The bound is ${source}: an inequality derived here (not machine-checked) and evaluated by quadrature on fresh points, so an estimate and not a proof. It includes ${rounded(rounding, 3)} for rounding in float64.`,
    ...(errors ? ["The exact solution played no part in the bound."] : []),
  ];
}

export function estimateDocument(estimate: ErrorEstimate): Document {
  return [
    quantityTable(
      "The network's error, from the equation alone",
      boundRows(estimate),
      boundNotes(estimate),
      estimate.standing,
    ),
  ];
}

export function solutionDocument(summary: SolveSummary): Document {
  const rows: QuantityRow[] = [
    ["reached", summary.reached ? "yes" : `no (${summary.stopReason})`],
    ["target, the root of eps", optionalCell(summary.target)],
    ...boundRows(summary),
    ["sub-networks (width 1, depth 2)", numberCell(summary.subnetworks)],
    ["sum of the coefficients' sizes", optionalCell(summary.coefficientSum)],
    ["seed", numberCell(summary.seed)],
  ];
  return [
    quantityTable(
      "A parallel tanh network with a bound on its own error",
      rows,
      [
        ...(summary.reason && summary.reliable ? [`Not reached: ${summary.reason}.`] : []),
        `The network was fitted to the equation's residual, by ${methods[summary.method]}. This is not the algorithm of DRM Revisited, and that paper's theorem says nothing of it.`,
        ...boundNotes(summary),
      ],
      summary.standing,
    ),
  ];
}
