import { standingLabels } from "../../core/standing.js";
import type { Evaluation } from "../../network/evaluation/evaluate.js";
import { numberCell } from "./cells.js";
import type { Column, Document } from "./document.js";

function column(key: string, text: string, latex: string, stub = false): Column {
  return { key, label: { text, latex }, align: "right", stub };
}

/** Typesetting every number of a long table takes time, so it is done only when asked for. */
export function evaluationDocument(
  { dimension, digits, standing, float64Error, points }: Evaluation,
  typeset: boolean,
): Document {
  const axes = Array.from({ length: dimension }, (_, axis) => axis + 1);
  const columns = [
    ...axes.map((axis) => column(`x${axis}`, `x${axis}`, `x_{${axis}}`, true)),
    column("u", "u", "u"),
    ...axes.map((axis) => column(`du_dx${axis}`, `du/dx${axis}`, `\\partial_{${axis}} u`)),
  ];
  const rows = points.map(({ x, value, gradient }) => [...x.map(String), value, ...gradient]);
  const accuracy =
    float64Error === undefined
      ? `and rounded correctly to ${digits} significant digits`
      : `in float64, whose error here is up to ${float64Error.toExponential(1)}; no digit below that is shown`;
  const hasNearZeros = rows.some((row) => row.some((text) => text.startsWith("0e-")));
  const notes = [
    `Each number is ${standingLabels[standing]} ${accuracy}.`,
    ...(hasNearZeros ? ["0e-N is zero to N decimal places."] : []),
  ];
  const cells = typeset ? rows.map((row) => row.map(numberCell)) : rows;
  return [{ kind: "table", caption: "The network's value and gradient", columns, rows: cells, notes, standing }];
}
