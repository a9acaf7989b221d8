// The results of solve and estimate as documents.
import type { SolveSummary } from "../../workflows/solve/solve.js";
import { DIGITS, type ErrorEstimate } from "../../workflows/solve/summary.js";
import { balanceNote } from "./balance.js";
import { numberCell, rounded, roundedCell } from "./cells.js";
import { type Document, type QuantityRow, quantityTable } from "./document.js";

const optionalCell = (value: number | null | undefined) => (typeof value === "number" ? roundedCell(value) : undefined);

const methods: Record<SolveSummary["method"], string> = {
  "least-squares": "least squares on random neurons",
  "levenberg-marquardt": "Levenberg-Marquardt on every weight",
};

function ownRows({ errorBound, errorAtLeast, reliable, standing }: ErrorEstimate): QuantityRow[] {
  // They are rounded outward already, and fewer digits could round them inward.
  const upper = roundedCell(errorBound, DIGITS[standing]);
  const lower = roundedCell(errorAtLeast, DIGITS[standing]);
  if (standing === "enclosed") {
    return [
      ["H^1 error at most", upper],
      ["H^1 error at least", lower],
    ];
  }
  return [
    [reliable ? "H^1 error, high estimate" : "H^1 error, UNRELIABLE estimate", upper],
    ["H^1 error, low estimate", errorAtLeast > 0 ? lower : undefined],
  ];
}

function errorRows(estimate: ErrorEstimate): QuantityRow[] {
  const { errors } = estimate;
  const label = errors?.whyUnreliable ? "UNRELIABLE estimate" : "estimate";
  return [
    ...ownRows(estimate),
    [`H^1 error against exact (${label})`, optionalCell(errors?.h1)],
    [`relative H^1 error against exact (${label})`, optionalCell(errors?.relativeH1)],
  ];
}

function enclosureNotes({ whyUnreliable, whyWide, balanceDefect }: ErrorEstimate): string[] {
  const defect = balanceDefect && {
    lower: rounded(balanceDefect.lower, DIGITS.enclosed),
    upper: rounded(balanceDefect.upper, DIGITS.enclosed),
  };
  return [
    ...(whyUnreliable
      ? [`Contradiction: ${whyUnreliable}. The enclosure is of the error against the true solution.`]
      : []),
    "Errors are norms, not squared. The two ends are enclosed rigorously, rounding included, from the equation alone.",
    ...(whyWide ? [`They are no closer because ${whyWide}.`] : []),
    ...(defect ? [balanceNote(defect)] : []),
  ];
}

function estimateNotes({ whyUnreliable, whyNotEnclosed, boundFrom, rounding, constants }: ErrorEstimate): string[] {
  const notes = [
    ...(whyUnreliable ? [`The estimate is unreliable, and the error may be far larger: ${whyUnreliable}.`] : []),
    `The error is not enclosed: ${whyNotEnclosed}.`,
  ];
  if (!constants) return notes;
  const source =
    boundFrom === "residual"
      ? "the majorant of the network's residuals"
      : "the distance from a better network, plus the majorant of that network's residuals";
  return [
    ...notes,
    `Errors are norms, not squared. The high estimate is ${source}: an inequality derived here (not machine-checked) and evaluated by quadrature on fresh points, so an estimate and not a proof. It includes ${rounded(rounding, 3)} for rounding in float64.`,
  ];
}

const errorNotes = (estimate: ErrorEstimate) =>
  estimate.standing === "enclosed" ? enclosureNotes(estimate) : estimateNotes(estimate);

export function estimateDocument(estimate: ErrorEstimate): Document {
  const caption = "The network's error, from the equation alone";
  return [quantityTable(caption, errorRows(estimate), errorNotes(estimate), estimate.standing)];
}

export function solutionDocument(summary: SolveSummary): Document {
  const isEnclosed = summary.standing === "enclosed";
  const yes = isEnclosed ? "yes" : "yes, by estimate";
  const rows: QuantityRow[] = [
    ["reached", summary.reached ? yes : `no (${summary.stopReason})`],
    ["target, the root of eps", optionalCell(summary.target)],
    ...errorRows(summary),
    ["neurons", numberCell(summary.neurons)],
    ["sum of the coefficients' sizes", optionalCell(summary.coefficientSum)],
    ["seed", numberCell(summary.seed)],
  ];
  const fittedTo = isEnclosed ? "a polynomial reference solution" : "the equation's residual";
  const notes = [
    ...(summary.reason && summary.reliable ? [`Not reached: ${summary.reason}.`] : []),
    `The network was fitted to ${fittedTo}, by ${methods[summary.method]}. This is not the algorithm of DRM Revisited, and that paper's theorem says nothing of it.`,
    ...errorNotes(summary),
    ...(summary.float64Suffices ? [] : ["Its terms cancel too much for eval --float64. Use eval without that flag."]),
  ];
  return [quantityTable("A fitted tanh network and its error", rows, notes, summary.standing)];
}
