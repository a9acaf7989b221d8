import type { Certificate } from "../../certify/network-error/certify.js";
import { standingLabels } from "../../core/standing.js";
import { counted } from "../../core/wording.js";
import { numberCell } from "./cells.js";
import type { Document } from "./document.js";

const shortfalls = {
  boxes: "the budget of boxes ran out (--max-boxes)",
  time: "the time ran out (--max-seconds)",
  limit:
    "neither smaller boxes nor more bits are available (at a kink, or for an error below about 1e-280 of the weights)",
};

/** Why the enclosure is wider than was asked, if it is. */
export function shortfallOf({ stopReason, asked }: Certificate): string | undefined {
  if (stopReason === "reached") return undefined;
  return `the ratio ${asked.ratio} was not reached: ${shortfalls[stopReason]}. The enclosure so far is valid.`;
}

function boxText({ box }: Certificate): string {
  const sides = box.map((ends) => `[${ends.join(", ")}]`);
  const isCube = sides.length > 1 && sides.every((side) => side === sides[0]);
  return isCube ? `${sides[0]}^${sides.length}` : sides.join(" x ");
}

function notesOn(certificate: Certificate): string[] {
  const { error, worst, target, network, work, norm } = certificate;
  const notes: string[] = [];
  const shortfall = shortfallOf(certificate);
  if (shortfall) notes.push(`Not finished: ${shortfall}`);
  notes.push(`Target: ${target} on ${boxText(certificate)}.`, `Norm: ${norm}.`);
  if (error.lower !== "0") {
    const part = worst.part === "value" ? "E" : worst.part.replace("d/", "dE/");
    notes.push(`Worst point found: |${part}| >= ${error.lower} at x = (${worst.point.join(", ")}).`);
  }
  notes.push(
    `Network: SHA-256 ${network.sha256}`,
    `Work: ${counted(work.boxes, "Taylor model")}, up to order ${work.order} and ${work.bits} bits (${work.coefficients}).`,
  );
  return notes;
}

export function certificateDocument(certificate: Certificate): Document {
  const { error } = certificate;
  return [
    {
      kind: "table",
      caption: ["The ", { text: "W^{1,inf}", latex: "W^{1,\\infty}" }, ` error, ${standingLabels.enclosed}`],
      columns: [
        { key: "lower", label: "at least", align: "right" },
        { key: "upper", label: "at most", align: "right" },
      ],
      rows: [[numberCell(error.lower), numberCell(error.upper)]],
      standing: "enclosed",
      notes: notesOn(certificate),
    },
  ];
}
