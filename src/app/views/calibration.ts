// The result of calibrate as a document: the measured sizes beside the planned ones, and the fitted slopes.
import type { ModeName } from "../../bounds/plans/modes.js";
import { standingLabels } from "../../core/standing.js";
import { counted } from "../../core/wording.js";
import type { Calibration } from "../../workflows/calibrate/calibrate.js";
import type { Curve } from "../../workflows/calibrate/curves.js";
import { DIVERGED } from "../../workflows/calibrate/ladder.js";
import type { Tally } from "../../workflows/calibrate/search.js";
import { asFlags } from "../calibration-flags.js";
import { numberCell, quantityCell, rounded, roundedCell } from "./cells.js";
import { type Block, type Document, type Inline, joined, type Table } from "./document.js";
import { statusOfHypotheses } from "./hypotheses.js";
import { fileWord } from "./shell.js";

const SIZE_SYMBOLS = { m: "m", T: "T", Ns: "N_s" } as const;
/** For each row: its key in a plan, its symbol in LaTeX, its meaning, and its option of `train`. */
const ROWS = [
  ["m", "m", "sub-networks", "subnetworks"],
  ["T", "T", "gradient steps", "steps"],
  ["Ns", "N_s", "sample points", "samples"],
  ["W", "W", "width", "width"],
  ["L", "L", "depth", "depth"],
  ["B", "B", "initial range", "initRange"],
  ["eta", "\\eta", "inner radius", "eta"],
  ["zeta", "\\zeta", "outer radius", "zeta"],
  ["lambda", "\\lambda", "step size", "stepSize"],
] as const;
const SCREEN_ROWS = ROWS.filter(([key]) => key in SIZE_SYMBOLS);

const CAVEATS = {
  hold: "",
  "not all shown": ", and a hypothesis is not shown",
  fail: ", and no guarantee, since a hypothesis fails",
};

const rightAligned = (key: string, label = key) => ({ key, label, align: "right" as const });
const slopeCell = (value: number | undefined) => (value === undefined ? "" : roundedCell(value, 2));

function errorRange({ errors }: Tally): string[] {
  const errorText = (error: number) => (error === DIVERGED ? "divergence" : rounded(error, 2));
  return [Math.min(...errors), Math.max(...errors)].map(errorText);
}

/** The squared errors that the seeds reached at the sizes that were found. */
export function seedErrorsCell({ search, confirmation }: Calibration): Inline {
  const tally = confirmation?.runs ? confirmation : search;
  if (!tally?.runs) return "unknown";
  return joined([...new Set(errorRange(tally))].map(numberCell), " to ");
}

function tallyText(seeds: string, tally: Tally | undefined): string[] {
  if (!tally?.runs) return [];
  const [least, most] = errorRange(tally);
  return [`${tally.met} of ${tally.runs} ${seeds} met eps, with squared errors from ${least} to ${most}.`];
}

function planNotes({ plan }: Calibration): string[] {
  const notes = Object.entries(plan.plans).map(([mode, { standing }]) => {
    const caveat = CAVEATS[statusOfHypotheses(mode as ModeName, plan.hypotheses)];
    return `${mode}: ${standingLabels[standing]}${caveat}`;
  });
  if (notes.length > 0) return [`The other columns are plans, from theorems. ${notes.join("; ")}.`];
  const failed = plan.hypotheses.filter(({ status }) => status === "fails");
  return failed.map(({ statement, detail }) => `Theorem 1 gives no plan, since "${statement}" fails: ${detail}.`);
}

function measurementNote({ search, confirmation, predicted, refutations, errorFrom }: Calibration): string {
  const sentences = [
    `The measured sizes are ${standingLabels.estimated}, and no guarantee. They are for plain projected gradient descent with one constant step.`,
    ...tallyText("search seeds", search),
    ...tallyText("fresh seeds", confirmation),
  ];
  if (confirmation?.enclosed) sentences.push("Rigorous enclosures decided which fresh seeds met eps.");
  if (predicted) {
    const { m, T, Ns } = predicted;
    sentences.push(
      `The inner weights are fixed (eta = 0), and the search began at the predicted m = ${m}, T = ${T} and Ns = ${Ns}.`,
    );
  }
  if (refutations > 0)
    sentences.push(
      `The search dropped ${counted(refutations, "earlier choice")} of sizes that missed eps too often on fresh seeds.`,
    );
  if (errorFrom === "majorant")
    sentences.push(
      "The problem gives no exact solution, so each error is a high estimate from how far the network is from satisfying the equation.",
    );
  return sentences.join(" ");
}

function captionOpening({ reached, minimal }: Calibration): string {
  if (!reached) return "The best sizes found for";
  return minimal ? "The smallest sizes seen to meet" : "Sizes seen to meet";
}

type Training = NonNullable<Calibration["train"]>;

function sizesTable(result: Calibration, train: Training, rows: readonly (typeof ROWS)[number][]): Table {
  const { eps, reached, minimal } = result;
  const plans = Object.entries(result.plan.plans);
  const notes: Inline[] = [measurementNote(result)];
  if (reached && minimal) {
    notes.push(
      "Smallest: halve any one of m, T and Ns, and at least two in a batch of ten search seeds miss eps. Other triples may do as well.",
    );
  }
  notes.push(...planNotes(result));
  return {
    kind: "table",
    caption: [`${captionOpening(result)} a squared `, { text: "H^1", latex: "H^1" }, " error of ", numberCell(eps)],
    columns: [
      { key: "quantity", label: "" },
      { key: "meaning", label: "" },
      { ...rightAligned("measured", reached ? "measured" : "best found"), standing: result.standing },
      ...plans.map(([mode, { standing }]) => ({ ...rightAligned(mode), standing })),
    ],
    rows: rows.map(([key, latex, meaning, option]) => [
      { text: key, latex },
      meaning,
      numberCell(train[option]),
      ...plans.map(([, plan]) => {
        const planned = plan[key];
        return planned ? quantityCell(planned) : "";
      }),
    ]),
    notes,
  };
}

function slopesTable(curves: readonly Curve[]): Table[] {
  const fitted = curves.filter(({ fit }) => fit);
  if (fitted.length === 0) return [];
  const columns = [
    { key: "size", label: "size" },
    { key: "range", label: "range" },
    { key: "at", label: "at" },
    rightAligned("fitted"),
    rightAligned("term", "its error term"),
    { key: "source", label: "from" },
    rightAligned("theorem1", "Theorem 1"),
  ];
  const rows = fitted.map(({ size, fixed, points, fit, theory, theorem1Slope }) => [
    { text: size, latex: SIZE_SYMBOLS[size] },
    `${points[0].size} to ${points.at(-1)?.size}`,
    Object.entries(fixed)
      .map((entry) => entry.join(" = "))
      .join(", "),
    slopeCell(fit?.slope),
    slopeCell(theory.slope),
    theory.source,
    slopeCell(theorem1Slope),
  ]);
  const notes = [
    "One size varies at a time. The other two leave a floor, and descent has plateaus, so a fitted slope describes its range alone. The paper's slopes are those of upper bounds.",
  ];
  return [{ kind: "table", caption: "The squared error as a power of each size", columns, rows, notes }];
}

function framed(result: Calibration, file: string, hint: string, tables: (train: Training) => Table[]): Document {
  const { train, reason } = result;
  const shortfall: Block[] = reason ? [{ kind: "paragraph", text: `Note: ${reason}.` }] : [];
  if (!train) return shortfall;
  const command: Block = {
    kind: "command",
    purpose: `${hint}To train with these sizes (rounding can move one seed's error severalfold):`,
    command: `ritzbound train ${fileWord(file)} ${asFlags(train)}`,
  };
  return [...shortfall, ...tables(train), command];
}

export function calibrationScreen(result: Calibration, file: string): Document {
  const hint = "--explain shows every setting, and how the error falls with each size. ";
  return framed(result, file, hint, (train) => [sizesTable(result, train, SCREEN_ROWS)]);
}

export function calibrationDocument(result: Calibration, file = "problem.yaml"): Document {
  return framed(result, file, "", (train) => [sizesTable(result, train, ROWS), ...slopesTable(result.curves)]);
}
