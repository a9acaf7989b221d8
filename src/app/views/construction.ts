import type { Sizes } from "../../constructions/blueprint.js";
import type { Construction } from "../../constructions/construct.js";
import { citationText } from "../../core/citation.js";
import { standingLabels } from "../../core/standing.js";
import { counted } from "../../core/wording.js";
import { numberCell, quantityCell } from "./cells.js";
import { type Block, type Document, type Inline, joined } from "./document.js";
import {
  commandLine,
  explainCommand,
  listOf,
  nextCommand,
  paragraph,
  rangeWords,
  shortEnds,
  shortFigures,
} from "./screen.js";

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

const domainOf = ({ box }: Summary) => `[${box[0].join(", ")}]${box.length > 1 ? `^${box.length}` : ""}`;

export function constructionDocument(result: Summary): Document {
  const { kind, variant, target, eps, sizes, promised, error, bound } = result;
  const sizeRows = (Object.keys(sizeLabels) as (keyof Sizes)[]).map((name) => [
    sizeLabels[name],
    sizeCell(sizes[name]),
    sizeCell(promised[name]),
  ]);
  const promiseIsInside = Number(error.lower) <= Number(bound.value) && Number(bound.value) < Number(error.upper);
  return [
    {
      kind: "table",
      caption: [`${kind} (${variant}) on ${domainOf(result)}, for eps = `, numberCell(eps)],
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

/** Where the network was saved, or else a name under which it could be. */
export interface ConstructionFile {
  readonly path: string;
  readonly isSaved: boolean;
}

/** A longer command would not fit a screen, as with the formula of a bump. */
const LONGEST_COMMAND = 98;

function commandAfter(
  { met, target, box }: Summary,
  { path, isSaved }: ConstructionFile,
  typed: readonly string[],
): Block {
  if (met && !isSaved) return nextCommand("--explain shows more. To save the network:", [...typed, "--out", path]);
  // The box is a cube, and one pair of ends serves every input.
  const certify = ["certify", path, "--target", target, "--box", `[[${box[0].join(",")}]]`];
  return met && commandLine(certify).length <= LONGEST_COMMAND
    ? nextCommand(`The network is in ${path}, and --explain shows more. To check that file by itself:`, certify)
    : explainCommand("the target's formula, and the sizes that the paper's lemma promises", typed);
}

export function constructionScreen(result: Summary, file: ConstructionFile, typed: readonly string[]): Document {
  const { kind, eps, met, sizes, error, bound } = result;
  const { subnetworks, width, depth, largestWeight } = sizes;
  const outcome = met ? "meets" : "is NOT shown to meet";
  return [
    paragraph(
      `The ${kind} network ${outcome} eps = ${eps} on ${domainOf(result)}: its error is ${rangeWords(shortEnds(error, eps))}.`,
    ),
    paragraph(
      `Standing: ${standingLabels[error.standing]}. The error is the largest in the value or in any first derivative (the W^{1,inf} norm).`,
    ),
    ...listOf([
      `It has ${counted(subnetworks, "sub-network")} of width ${width} and depth ${depth}, with weights up to ${shortFigures(largestWeight, "up")}.`,
      `It is the ${result.variant} variant of ${citationText(bound.source)}.`,
      precisionNote(result),
    ]),
    commandAfter(result, file, typed),
  ];
}
