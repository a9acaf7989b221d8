// A plan for the paper's random start: its sizes, its guarantee, and what that rests on.
import { standingLabels } from "../../core/standing.js";
import type { RandomStartPlan } from "../../workflows/random-start/describe.js";
import { RANDOM_START } from "../../workflows/random-start/options.js";
import type { RandomStartResult } from "../../workflows/random-start/plan.js";
import { numberCell, quantityCell, rounded, roundedCell } from "./cells.js";
import { type Block, columnsOf, type Inline, type Table } from "./document.js";
import { quantityRows, sizeLegend } from "./plan.js";

const SIZES = ["m", "W", "L", "B", "T", "Ns", "lambda", "zeta"] as const;

function whatHolds(standing: RandomStartPlan["standing"], eta: RandomStartPlan["eta"]): string {
  const weights =
    Number(eta.value) > 0
      ? `and for every inner radius, such as eta = ${eta.value}`
      : "with the inner weights fixed (eta = 0)";
  const integrals = standing === "derived" ? "every integral in it is enclosed" : "some of its integrals are estimated";
  return `It holds for this start alone, ${weights}. The theorem is ours, not the paper's, and ${integrals}.`;
}

/** "At most" is kept for what rests on no estimate. */
const promiseWords = (standing: RandomStartPlan["standing"]) =>
  standing === "derived" ? "is at most" : "is estimated to stay below";

export function guaranteeText({ eps, fail, standing, eta }: RandomStartPlan): Inline {
  const opening = standing === "derived" ? `Guarantee, ${standingLabels.derived}` : "An estimate, not a guarantee";
  return [
    `${opening}: the squared H^1 error ${promiseWords(standing)} `,
    quantityCell(eps),
    ", except with probability ",
    quantityCell(fail),
    ` over the sample. ${whatHolds(standing, eta)}`,
  ];
}

export function predictionText({ predicted, predictedDeviation }: RandomStartPlan): string {
  return `Prediction: a squared error of about ${rounded(predicted, 3)}, with a standard deviation of ${rounded(predictedDeviation, 2)}.`;
}

export function ingredientsTable({ restsOn }: RandomStartPlan): Table {
  return {
    kind: "table",
    caption: `What the guarantee of ${RANDOM_START} rests on`,
    columns: columnsOf(["part", "standing", "detail"]),
    rows: restsOn.map(({ name, standing, detail }) => [name, standingLabels[standing], detail]),
  };
}

export function randomStartBlocks(plan: RandomStartPlan): Block[] {
  const sizes: Table = {
    kind: "table",
    caption: `Sizes for descent from the paper's random start, drawn with seed ${plan.seed}`,
    columns: [
      { key: "quantity", label: "", stub: true },
      { key: "meaning", label: "" },
      { key: RANDOM_START, label: RANDOM_START, align: "right", standing: plan.standing },
    ],
    rows: quantityRows([plan]),
    notes: [guaranteeText(plan), predictionText(plan)],
  };
  return [sizes, ingredientsTable(plan)];
}

export function plansByEps(results: readonly RandomStartResult[]): Table {
  const cellsOf = ({ plan }: RandomStartResult) =>
    plan
      ? [...SIZES.map((size) => quantityCell(plan[size])), roundedCell(plan.predicted)]
      : [...SIZES.map(() => ""), ""];
  const first = results.find(({ plan }) => plan)?.plan;
  const estimated = results.filter(({ plan }) => plan?.standing === "estimated");
  const standing = first && estimated.length === 0 ? "derived" : "estimated";
  const guarantee = first && [
    `With seed ${first.seed}, each row's squared H^1 error ${promiseWords(standing)} eps, except with probability ${first.fail.value} over the sample. ${whatHolds(standing, first.eta)} The last column is the expected squared error, which is an estimate.`,
  ];
  const estimates = estimated.map(({ eps, plan }) => {
    const parts = plan?.restsOn.filter((part) => part.standing === "estimated").map(({ name }) => name);
    return `Estimated for eps = ${eps}: ${parts?.join("; ")}.`;
  });
  const gaps = results.flatMap((result) => (result.plan ? [] : [`No plan for eps = ${result.eps}: ${result.reason}.`]));
  return {
    kind: "table",
    caption: "Sizes for descent from the paper's random start",
    columns: columnsOf([], ["eps", ...SIZES, "predicted"]),
    rows: results.map((result) => [numberCell(result.eps), ...cellsOf(result)]),
    notes: [sizeLegend(SIZES), ...(guarantee ?? []), ...estimates, ...gaps],
    standing,
  };
}
