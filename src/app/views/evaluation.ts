import { standingLabels } from "../../core/standing.js";
import type { Evaluation, ReferenceComparison } from "../../network/evaluation/evaluation.js";
import { numberCell } from "./cells.js";
import { type Column, type Document, quantityTable } from "./document.js";

function column(key: string, text: string, latex: string, stub = false): Column {
  return { key, label: { text, latex }, align: "right", stub };
}

function comparisonNotes({
  largestDifference,
  worstPoint,
  rootMeanSquare,
  relativeRootMeanSquare,
}: ReferenceComparison): string[] {
  const relative = relativeRootMeanSquare ? `, or ${relativeRootMeanSquare} times that of the reference` : "";
  return [
    "A difference is u minus the reference, and its last digit may be off by one.",
    `The largest is ${largestDifference} in size, at (${worstPoint.join(", ")}). Their root mean square is ${rootMeanSquare}${relative}.`,
    "Both are taken over these points alone, so they estimate the error and do not bound it.",
  ];
}

/** Typesetting every number of a long table takes time, so it is done only when asked for. */
export function evaluationDocument(
  { dimension, digits, standing, float64Error, points, comparison }: Evaluation,
  typeset: boolean,
): Document {
  const axes = Array.from({ length: dimension }, (_, axis) => axis + 1);
  const columns = [
    ...axes.map((axis) => column(`x${axis}`, `x${axis}`, `x_{${axis}}`, true)),
    column("u", "u", "u"),
    ...axes.map((axis) => column(`du_dx${axis}`, `du/dx${axis}`, `\\partial_{${axis}} u`)),
    ...(comparison ? [column("reference", "reference", "u_*"), column("difference", "difference", "u - u_*")] : []),
  ];
  const rows = points.map(({ x, value, gradient, reference, difference }) =>
    x.map(String).concat(value, gradient, difference === undefined ? [] : [String(reference), difference]),
  );
  const accuracy =
    float64Error === undefined
      ? `and rounded correctly to ${digits} significant digits`
      : `in float64, whose error here is up to ${float64Error.toExponential(1)}; no digit below that is shown`;
  const hasNearZeros = rows.some((row) => row.some((text) => text.startsWith("0e-")));
  const notes = [
    `Each number is ${standingLabels[standing]} ${accuracy}.`,
    ...(hasNearZeros ? ["0e-N is zero to N decimal places."] : []),
    ...(comparison ? comparisonNotes(comparison) : []),
  ];
  const cells = typeset ? rows.map((row) => row.map(numberCell)) : rows;
  return [{ kind: "table", caption: "The network's value and gradient", columns, rows: cells, notes, standing }];
}

/** What `eval` reports when the numbers themselves go to a file. */
export interface SavedEvaluation extends Pick<Evaluation, "dimension" | "standing" | "float64Error"> {
  readonly out: string;
  readonly count: number;
  readonly digits?: number;
}

export function savedEvaluationDocument(saved: SavedEvaluation): Document {
  const { out, count, dimension, standing, float64Error, digits } = saved;
  const accuracy =
    float64Error === undefined
      ? `and rounded correctly to ${digits} significant digits, and then to the nearest float64`
      : `in float64, whose error here is up to ${float64Error.toExponential(1)}`;
  const rows = [
    ["File", out],
    ["Shape", `(${count}, ${1 + dimension})`],
    ["Columns", `u, then ${dimension === 1 ? "du/dx1" : `du/dx1 to du/dx${dimension}`}`],
  ] as const;
  const notes = [`Each number is ${standingLabels[standing]} ${accuracy}.`];
  return [quantityTable("The network's values and gradients", rows, notes, standing)];
}
