// What `bound` shows with a changed step, a sensitivity or a solved input.
import type { ExploredBound, SolvedBound } from "../../bounds/theorems/explore-bound.js";
import { analysisBlocks, withAnalyses } from "./analysis.js";
import { type BoundViewOptions, boundView } from "./bound.js";
import { quantityCell } from "./cells.js";
import { columnsOf, type Document, type Table } from "./document.js";

function solutionTable({ solution, solved, standing }: SolvedBound): Table {
  const { input, output, target, extreme, isProvedExtreme } = solved;
  const side = extreme === "least" ? "smaller" : "larger";
  return {
    kind: "table",
    caption: `The ${extreme} ${input}${isProvedExtreme ? "" : " found"} with ${output} <= ${target}`,
    columns: columnsOf(["name"], ["solution"]),
    rows: [[input, quantityCell(solution)]],
    notes: [
      "Exactly this value meets the target, as an enclosure verifies. " +
        (isProvedExtreme
          ? `Enclosures rule out every ${side} one with as many digits.`
          : `The next ${side} one with as many digits does not pass, but one farther on may.`),
    ],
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
