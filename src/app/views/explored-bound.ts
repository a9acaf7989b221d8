// What `bound` shows with a changed step, a sensitivity or a solved input.

import type { ExploredBound, SolvedBound } from "../../bounds/theorems/explore-bound.js";
import { analysisBlocks, withAnalyses } from "./analysis.js";
import { type BoundViewOptions, boundView } from "./bound.js";
import { formulaCommand, valuesScreen } from "./bound-screen.js";
import { quantityCell } from "./cells.js";
import { columnsOf, type Document, type Table } from "./document.js";
import { type Figures, paragraph } from "./screen.js";

function questionOf({ solved }: SolvedBound): string {
  const { input, output, target, extreme, isProvedExtreme } = solved;
  return `The ${extreme} ${input}${isProvedExtreme ? "" : " found"} with ${output} <= ${target}`;
}

function verificationOf({ solved }: SolvedBound): string {
  const side = solved.extreme === "least" ? "smaller" : "larger";
  const others = solved.isProvedExtreme
    ? `Enclosures rule out every ${side} one with as many digits.`
    : `The next ${side} one with as many digits does not pass, but one farther on may.`;
  return `Exactly this value meets the target, as an enclosure verifies. ${others}`;
}

function solutionTable(result: SolvedBound): Table {
  const { solution, solved, standing } = result;
  return {
    kind: "table",
    caption: questionOf(result),
    columns: columnsOf(["name"], ["solution"]),
    rows: [[solved.input, quantityCell(solution)]],
    notes: [verificationOf(result)],
    standing,
  };
}

export function exploredBoundView(
  result: ExploredBound | SolvedBound,
  options: BoundViewOptions,
  forSpreadsheet = false,
): Document {
  const document = withAnalyses(boundView(result, options), analysisBlocks(result, result.outputs), forSpreadsheet);
  return "solution" in result ? [solutionTable(result), ...document] : document;
}

export function exploredBoundScreen(
  result: ExploredBound | SolvedBound,
  figures: Figures,
  typed: readonly string[],
): Document {
  const solution =
    "solution" in result
      ? [paragraph(`${questionOf(result)} is ${result.solution.value}. ${verificationOf(result)}`)]
      : [];
  const target = "solution" in result ? result.solved.target : undefined;
  return [
    ...solution,
    valuesScreen(result, figures, target),
    ...analysisBlocks(result, result.outputs),
    formulaCommand(typed),
  ];
}
