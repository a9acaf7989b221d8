import type { Occurrences } from "../../training/optimisers/descent.js";
import type { History } from "../../training/run/history.js";
import type { TrainSummary } from "../../training/run/train.js";
import { numberCell, rounded } from "./cells.js";
import { type Document, type Inline, quantityTable } from "./document.js";

const when = ({ count, first, last }: Occurrences) =>
  count === 0
    ? "never active"
    : count === 1
      ? `active at step ${first}`
      : `active at ${count} steps, from ${first} to ${last}`;

const lossTitles = { ritz: "Ritz energy", pinn: "PINN residual", l2: "L2 loss", h1: "H^1 loss", h2: "H^2 loss" };

export const methodTitle = ({ settings }: TrainSummary): string =>
  `${lossTitles[settings.loss]} by ${settings.optimizer === "pgd" ? "projected gradient descent" : "Adam"}`;

function notesOn({ settings, errors, penaltyBias, halvings }: TrainSummary): string[] {
  const { rescaling, curvature } = settings;
  const notes = [
    errors &&
      `Errors are norms, not squared, estimated on ${errors.points} ${errors.quadrature === "gauss" ? "Gauss" : "Sobol"} points that training never saw (quadrature uncertainty in H^1: about ${rounded(Math.max(errors.uncertainty.h1, Number.EPSILON * errors.h1), 1)}).`,
    !errors &&
      settings.loss === "ritz" &&
      "The problem has no exact solution to compare with; `ritzbound estimate` bounds the error without one.",
    curvature && `The step size follows from the curvature at the start, estimated as ${rounded(curvature, 3)}.`,
    halvings.count > 0 &&
      `It proved too large, so the run began again with half of it${halvings.count === 1 ? "" : `, ${halvings.count} times`}. Every step of the result has the size shown.`,
    rescaling &&
      `The optimiser worked on a centred, rescaled domain${rescaling.amplitude === 1 ? "" : `, with u divided by ${rounded(rescaling.amplitude, 6)}`}; the network is in the problem's own coordinates.`,
    penaltyBias &&
      `The penalty is biased: for w >= 0, the best function for this loss is up to ${rounded(penaltyBias.boundaryShift, 3)} from the solution in L2 on the boundary, and its energy up to ${rounded(-penaltyBias.energyGap, 3)} lower (derived here, with an estimated integral).`,
  ];
  return notes.filter((note) => typeof note === "string");
}

export function trainingDocument(summary: TrainSummary): Document {
  const { settings, errors, projections } = summary;
  const number = (value: number | null | undefined, digits = 17) =>
    typeof value === "number" ? numberCell(digits === 17 ? value : rounded(value, digits)) : undefined;
  const ball = (radius: number | undefined, { norm, ...active }: Occurrences & { norm: number }) =>
    radius === undefined
      ? undefined
      : radius === 0
        ? "weights fixed"
        : `${when(active)}; last norm ${rounded(norm, 4)}`;
  const rows: [string, Inline | undefined][] = [
    ["empirical loss", number(summary.loss, 10)],
    ["L2 error", number(errors?.l2, 3)],
    ["H^1 error", number(errors?.h1, 3)],
    ["relative L2 error", number(errors?.relativeL2, 3)],
    ["relative H^1 error", number(errors?.relativeH1, 3)],
    ["steps", number(summary.steps)],
    ["stop reason", summary.stopReason],
    ["sub-networks", number(settings.subnetworks)],
    ["hidden layers", settings.layers ?? "of several shapes"],
    ["samples", settings.fresh ? "fresh at each step" : number(settings.samples)],
    ["batch", number(settings.batch)],
    ["penalty", number(settings.penalty)],
    ["step size", number(settings.stepSize)],
    ["schedule", settings.decaySteps ? `${settings.schedule}, over ${settings.decaySteps} steps` : undefined],
    ["initial range", number(settings.initRange)],
    ["eta", number(settings.eta)],
    ["inner projection", ball(settings.eta, projections.inner)],
    ["zeta", number(settings.zeta)],
    ["outer projection", ball(settings.zeta, projections.outer)],
    ["seed", number(settings.seed)],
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
