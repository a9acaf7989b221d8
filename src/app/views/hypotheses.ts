// The tables of a problem's hypotheses and constants.

import { type ModeName, modeNames } from "../../bounds/plans/modes.js";
import { standingLabels } from "../../core/standing.js";
import { type Examination, neededBy, type ProblemConstant } from "../../workflows/plan/examine.js";
import { hasFailed } from "../../workflows/plan/hypothesis.js";
import type { ProblemPlan } from "../../workflows/plan/plans.js";
import { numberCell } from "./cells.js";
import { type Block, columnsOf, type Document, type Table } from "./document.js";
import { inputName } from "./input-names.js";
import { planDocument } from "./plan.js";

const SYMBOLS = { om: "|\\Omega|", sg: "|\\partial\\Omega|", B0: "B_0", c0: "c_0", F: "F" };

export type HypothesesStatus = "hold" | "not all shown" | "fail";

/** What was found of the hypotheses that one mode needs. */
export function statusOfHypotheses(mode: ModeName, hypotheses: Examination["hypotheses"]): HypothesesStatus {
  const needed = neededBy(mode, hypotheses);
  if (needed.some(hasFailed)) return "fail";
  return needed.every(({ status }) => status === "holds") ? "hold" : "not all shown";
}

const modesText = (modes: readonly string[]) => (modes.length === modeNames.length ? "all" : modes.join(", "));

function sourceOf({ origin, standing }: ProblemConstant): string {
  if (origin === "guessed") return "guessed from the data";
  return standing ? standingLabels[standing] : "given";
}

function constantsTable(constants: readonly ProblemConstant[]): Table {
  return {
    kind: "table",
    caption: "The problem's constants",
    columns: columnsOf(["constant", "meaning", "value", "source", "for"]),
    rows: constants.map((constant) => [
      inputName({ text: constant.symbol, latex: SYMBOLS[constant.symbol] }),
      constant.meaning,
      numberCell(constant.value),
      sourceOf(constant),
      modesText(constant.modes),
    ]),
    notes: ["Derived values are rounded to the safe side. Norms are those of exact over the whole unit cube."],
  };
}

export function hypothesesBlocks({ hypotheses, constants }: Examination): Block[] {
  const table: Table = {
    kind: "table",
    caption: "Hypotheses of Theorem 1",
    columns: columnsOf(["hypothesis", "for", "status", "detail"]),
    rows: hypotheses.map(({ statement, modes, status, detail = "" }) => [statement, modesText(modes), status, detail]),
    notes: ["holds: exactly, or by an enclosure. sampled: at the points that were tried. assumed: not shown."],
  };
  const outside =
    "The problem is outside the theory of Theorem 1, which gives no plan. The command train still takes it.";
  return [table, constants.length > 0 ? constantsTable(constants) : { kind: "paragraph", text: outside }];
}

/** The sizes come first, since CSV holds the first table alone. */
export const problemPlanDocument = (result: ProblemPlan): Document => [
  ...planDocument(result),
  ...hypothesesBlocks(result),
];

export const failureWords = ({ statement, detail }: Examination["hypotheses"][number]) =>
  `"${statement}" fails (${detail})`;

/** The failures that leave a problem without any guarantee, in words. */
export function decisiveFailures({ hypotheses, applies }: ProblemPlan): string[] {
  if (applies) return [];
  const failed = hypotheses.filter(hasFailed);
  // What only the printed theorem asks matters least.
  const beyondPrinted = failed.filter(({ modes }) => modes.some((mode) => mode !== "printed"));
  const decisive = beyondPrinted.length > 0 ? beyondPrinted : failed;
  return decisive.map(failureWords);
}
