import type { Sizes } from "../../constructions/blueprint.js";
import type { Construction } from "../../constructions/construct.js";
import { citationText } from "../../core/citation.js";
import { standingLabels } from "../../core/standing.js";
import { numberCell, quantityCell } from "./cells.js";
import { type Document, type Inline, joined } from "./document.js";

type Summary = Omit<Construction, "network">;

const sizeLabels = { subnetworks: "sub-networks", width: "width", depth: "depth", largestWeight: "largest weight" };

const sizeCell = (size: Sizes[keyof Sizes]) => (typeof size === "number" ? numberCell(size) : quantityCell(size));

function choicesNote({ choices }: Summary): Inline {
  const { grid, steepness, step, identityStep, x0, aPrioriGrid } = choices;
  const labelled = {
    "grid N": grid,
    "steepness s": steepness,
    "step h": step,
    "step for x": identityStep,
    "centre x0": x0,
  };
  const items = Object.entries(labelled).flatMap(([label, value]) =>
    value === undefined ? [] : [[`${label} = `, numberCell(value)]],
  );
  const aPriori = aPrioriGrid
    ? [" To give eps, the analytic bound would need N = ", quantityCell(aPrioriGrid), " or more."]
    : [];
  return ["With ", ...joined(items, ", "), ".", ...aPriori];
}

function precisionNote({ float64 }: Summary): string {
  if (float64.enough) return "float64 is enough, and the weights are plain JSON numbers.";
  return `float64 is not enough. The weights are decimals of ${float64.digits} digits, which eval and certify read in full.`;
}

export function constructionDocument(result: Summary): Document {
  const { kind, variant, target, box, eps, sizes, promised, error, bound } = result;
  const domain = `[${box[0].join(", ")}]${box.length > 1 ? `^${box.length}` : ""}`;
  const sizeRows = (Object.keys(sizeLabels) as (keyof Sizes)[]).map((name) => [
    sizeLabels[name],
    sizeCell(sizes[name]),
    sizeCell(promised[name]),
  ]);
  const promiseIsInside = Number(error.lower) <= Number(bound.value) && Number(bound.value) < Number(error.upper);
  return [
    {
      kind: "table",
      caption: [`${kind} (${variant}) on ${domain}, for eps = `, numberCell(eps)],
      columns: [
        { key: "quantity", label: "" },
        { key: "built", label: "built", align: "right", standing: error.standing },
        { key: "promised", label: "promised", align: "right", standing: bound.standing },
      ],
      rows: [
        ...sizeRows,
        ["error, at least", numberCell(error.lower), ""],
        ["error, at most", numberCell(error.upper), numberCell(bound.value)],
      ],
      notes: [
        `Target: ${target}`,
        `The error is in W^{1,inf}. That of the network as written is ${standingLabels[error.standing]}. The promise is ` +
          `${citationText(bound.source)}, ${standingLabels[bound.standing]}: see ${bound.entries.map(({ id }) => id).join(" and ")}.`,
        ...(promiseIsInside
          ? ["The promise lies within the enclosure, which neither confirms nor contradicts it."]
          : []),
        choicesNote(result),
        precisionNote(result),
      ],
    },
  ];
}
