// The result of calibrate as a document: the measured sizes beside the planned ones, and the fitted slopes.
import { standingLabels } from "../../core/standing.js";
import { counted } from "../../core/wording.js";
import type { Calibration } from "../../workflows/calibrate/calibrate.js";
import type { Curve } from "../../workflows/calibrate/curves.js";
import { DIVERGED } from "../../workflows/calibrate/ladder.js";
import type { Tally } from "../../workflows/calibrate/search.js";
import { asFlags } from "../calibration-flags.js";
import { numberCell, quantityCell, rounded, roundedCell } from "./cells.js";
import type { Block, Document, Inline, Table } from "./document.js";
import { shellWord } from "./shell.js";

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

const rightAligned = (key: string, label = key) => ({ key, label, align: "right" as const });
const slopeCell = (value: number | undefined) => (value === undefined ? "" : roundedCell(value, 2));

function tallyText(seeds: string, tally: Tally | undefined): string[] {
  if (!tally?.runs) return [];
  const errorText = (error: number) => (error === DIVERGED ? "divergence" : rounded(error, 2));
  const least = errorText(Math.min(...tally.errors));
  const most = errorText(Math.max(...tally.errors));
  return [`${tally.met} of ${tally.runs} ${seeds} met eps, with squared errors from ${least} to ${most}.`];
}

function planNotes({ plan }: Calibration): string[] {
  const notes = Object.entries(plan.plans).map(([mode, { standing }]) => {
    const failed = plan.hypotheses.some(({ status, modes }) => status === "fails" && modes.some((own) => own === mode));
    return `${mode}: ${standingLabels[standing]}${failed ? ", and one of its hypotheses fails" : ""}`;
  });
  if (notes.length > 0) return [`The plans' sizes are sufficient, not necessary. ${notes.join("; ")}.`];
  const failed = plan.hypotheses.filter(({ status }) => status === "fails");
  return failed.map(({ statement, detail }) => `There is no plan, since "${statement}" fails: ${detail}.`);
}

function measurementNote({ search, confirmation, predicted, refutations, errorFrom }: Calibration): string {
  const sentences = [
    `measured: ${standingLabels.estimated}, for plain projected gradient descent with one constant step.`,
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
  if (refutations > 0) sentences.push(`Fresh seeds refuted ${counted(refutations, "earlier choice")}.`);
  if (errorFrom === "majorant") sentences.push("Without exact, each error is an upper estimate from the majorant.");
  return sentences.join(" ");
}

function captionOpening({ reached, minimal }: Calibration): string {
  if (!reached) return "The best sizes found for";
  return minimal ? "The smallest sizes seen to meet" : "Sizes seen to meet";
}

function sizesTable(result: Calibration, train: NonNullable<Calibration["train"]>): Table {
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
    rows: ROWS.map(([key, latex, meaning, option]) => [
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

export function calibrationDocument(result: Calibration, file = "problem.yaml"): Document {
  const { train, reason, curves } = result;
  const shortfall: Block[] = reason ? [{ kind: "paragraph", text: `Note: ${reason}.` }] : [];
  if (!train) return shortfall;
  return [
    ...shortfall,
    sizesTable(result, train),
    ...slopesTable(curves),
    {
      kind: "command",
      purpose: "To train with these sizes (rounding can move one seed's error severalfold):",
      command: `ritzbound train ${shellWord(file)} ${asFlags(train)}`,
    },
  ];
}
