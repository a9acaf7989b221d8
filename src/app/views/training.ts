// A training run as a table with notes, and its history as CSV.
import { outwardText } from "../../certify/outward-text.js";
import { type EnclosedErrors, isTelling, type SolutionErrors } from "../../problems/errors.js";
import type { Occurrences } from "../../training/optimisers/descent.js";
import type { History } from "../../training/run/history.js";
import type { TrainSummary } from "../../training/run/train.js";
import { balanceNote } from "./balance.js";
import { numberCell, rounded } from "./cells.js";
import { type Document, type Inline, joined, quantityTable } from "./document.js";

function whenActive({ count, first, last }: Occurrences): string {
  if (count === 0) return "never active";
  if (count === 1) return `active at step ${first}`;
  return `active at ${count} steps, from ${first} to ${last}`;
}

const lossTitles = { ritz: "Ritz energy", pinn: "PINN residual", l2: "L2 loss", h1: "H^1 loss", h2: "H^2 loss" };

export const methodTitle = ({ settings }: TrainSummary): string =>
  `${lossTitles[settings.loss]} by ${settings.optimizer === "pgd" ? "projected gradient descent" : "Adam"}`;

function estimateNote({ points, quadrature, uncertainty, h1, whyUnreliable }: SolutionErrors): string {
  const rule = quadrature === "gauss" ? "Gauss" : "Sobol";
  const method = `Errors are norms, not squared, estimated on ${points} ${rule} points that training never saw`;
  if (whyUnreliable) return `${method}. They are not reliable, and may be far larger: ${whyUnreliable}.`;
  // No quadrature is more certain than float64's rounding.
  const h1Uncertainty = rounded(Math.max(uncertainty.h1, Number.EPSILON * h1), 1);
  return `${method} (quadrature uncertainty in H^1: about ${h1Uncertainty}).`;
}

/** Rounded outward, so that the printed range still holds the value. */
const printedRange = (lower: number, upper: number) => ({
  lower: outwardText(lower, 4, "down"),
  upper: outwardText(upper, 4, "up"),
});

export function enclosureWarnings({ shortfall, contradictsExact, balanceDefect }: EnclosedErrors): string[] {
  return [
    ...(shortfall
      ? [`The ranges are wide because ${shortfall}; \`ritzbound certify --problem\` may narrow them.`]
      : []),
    ...(contradictsExact ? ["The given exact is proved not to solve the problem, so no error here rests on it."] : []),
    ...(balanceDefect ? [balanceNote(printedRange(balanceDefect.lower, balanceDefect.upper))] : []),
  ];
}

function enclosureNotes(errors: EnclosedErrors): string[] {
  const figures = errors.quadrature ? "estimated by quadrature against exact" : "their middles";
  return [
    `Errors are norms, not squared. The ranges are enclosed rigorously, and any single figures are ${figures}.`,
    ...enclosureWarnings(errors),
  ];
}

/** As when the Dirichlet data jump. A summary says so only in its reason. */
export const hasNoSolution = ({ whyNotEnclosed = "" }: TrainSummary) => whyNotEnclosed.includes("no solution");

function errorNotes(summary: TrainSummary): string[] {
  const { errors, whyNotEnclosed, settings } = summary;
  if (errors?.standing === "enclosed") return enclosureNotes(errors);
  const notes = whyNotEnclosed ? [`The error is not enclosed: ${whyNotEnclosed}.`] : [];
  if (errors) return [estimateNote(errors), ...notes];
  if (settings.loss !== "ritz" || hasNoSolution(summary)) return notes;
  return [...notes, "The problem has no exact solution to compare with; `ritzbound estimate` works without one."];
}

function notesOn(summary: TrainSummary): string[] {
  const { settings, penaltyBias, halvings } = summary;
  const { rescaling, curvature } = settings;
  const notes = errorNotes(summary);
  if (curvature) {
    notes.push(`The step size follows from the curvature at the start, estimated as ${rounded(curvature, 3)}.`);
  }
  if (halvings.count > 0) {
    const times = halvings.count === 1 ? "" : `, ${halvings.count} times`;
    notes.push(
      `It proved too large, so the run began again with half of it${times}. Every step of the result has the size shown.`,
    );
  }
  if (rescaling) {
    const amplitude = rescaling.amplitude === 1 ? "" : `, with u divided by ${rounded(rescaling.amplitude, 6)}`;
    notes.push(
      `The optimiser worked on a centred, rescaled domain${amplitude}; the network is in the problem's own coordinates.`,
    );
  }
  if (penaltyBias) {
    const shift = rounded(penaltyBias.boundaryShift, 3);
    const gap = rounded(-penaltyBias.energyGap, 3);
    notes.push(
      `The penalty is biased: for w >= 0, the best function for this loss is up to ${shift} from the solution in L2 on the boundary, and its energy up to ${gap} lower (derived here, with an estimated integral).`,
    );
  }
  return notes;
}

/** With all its digits, unless `digits` is given. A missing value has no cell, and so no row. */
function cellOf(value: number | null | undefined, digits?: number): Inline | undefined {
  if (typeof value !== "number") return undefined;
  return numberCell(digits === undefined ? value : rounded(value, digits));
}

function projectionText(radius: number | undefined, projection: Occurrences & { norm: number }): string | undefined {
  if (radius === undefined) return undefined;
  if (radius === 0) return "weights fixed";
  return `${whenActive(projection)}; last norm ${rounded(projection.norm, 4)}`;
}

export function enclosureCell(lower: number, upper: number): Inline {
  const range = printedRange(lower, upper);
  return joined([numberCell(range.lower), numberCell(range.upper)], " to ");
}

type Row = [string, Inline | undefined];

function errorRows(errors: TrainSummary["errors"]): Row[] {
  if (!errors) return [];
  const figure = (norm: "l2" | "h1", value: number | null) => (isTelling(errors, norm) ? cellOf(value, 3) : undefined);
  const figures: Row[] = [
    ["L2 error", figure("l2", errors.l2)],
    ["H^1 error", figure("h1", errors.h1)],
    ["relative L2 error", figure("l2", errors.relativeL2)],
    ["relative H^1 error", figure("h1", errors.relativeH1)],
  ];
  if (errors.standing !== "enclosed") return figures;
  return [
    ...figures,
    ["L2 error, enclosed", enclosureCell(errors.l2AtLeast, errors.l2AtMost)],
    ["H^1 error, enclosed", enclosureCell(errors.h1AtLeast, errors.h1AtMost)],
  ];
}

export function trainingDocument(summary: TrainSummary): Document {
  const { settings, errors, projections } = summary;
  const rows: Row[] = [
    ["empirical loss", cellOf(summary.loss, 10)],
    ...errorRows(errors),
    ["steps", cellOf(summary.steps)],
    ["stop reason", summary.stopReason],
    ["sub-networks", cellOf(settings.subnetworks)],
    ["hidden layers", settings.layers ?? "of several shapes"],
    ["samples", settings.fresh ? "fresh at each step" : cellOf(settings.samples)],
    ["batch", cellOf(settings.batch)],
    ["penalty", cellOf(settings.penalty)],
    ["step size", cellOf(settings.stepSize)],
    ["schedule", settings.decaySteps ? `${settings.schedule}, over ${settings.decaySteps} steps` : undefined],
    ["initial range", cellOf(settings.initRange)],
    ["eta", cellOf(settings.eta)],
    ["inner projection", projectionText(settings.eta, projections.inner)],
    ["zeta", cellOf(settings.zeta)],
    ["outer projection", projectionText(settings.zeta, projections.outer)],
    ["seed", cellOf(settings.seed)],
    ["backend", settings.backend],
  ];
  return [quantityTable(methodTitle(summary), rows, notesOn(summary), "estimated")];
}

/** Every number with all its digits. */
export function historyCsv(history: History): string {
  const columns = Object.values(history);
  const lines = history.step.map((_, row) => columns.map((column) => column[row]).join(","));
  return `${[Object.keys(history).join(","), ...lines].join("\n")}\n`;
}
