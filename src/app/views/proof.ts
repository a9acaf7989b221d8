// What the prover made of an inequality: its proof in steps, or the region that resisted.
import { Decimal } from "decimal.js";
import type { Obstacle } from "../../certify/prover/argument.js";
import type { ProofStep } from "../../certify/prover/proof-steps.js";
import type { InequalityResult } from "../../claims/engine/result.js";
import type { Block } from "./document.js";

const regionText = (region: readonly string[]) => (region.length > 0 ? ` for ${region.join(", ")}` : "");

function stepText({ number, shows, region, reason, uses, purpose }: ProofStep): string {
  const support = uses.length > 0 ? `By step${uses.length > 1 ? "s" : ""} ${uses.join(", ")}.` : undefined;
  return [`Step ${number}: ${shows}${regionText(region)}.`, reason, support, purpose].filter(Boolean).join(" ");
}

const REGION_DIGITS = 4;
/** An end such as 1/3 is clearer as it stands. */
const LONGEST_EXACT_END = 7;
const FRACTION = String.raw`-?\d+(?:/\d+)?`;
const LOWER_END = new RegExp(`^${FRACTION}(?= <)|(?<=>=? )${FRACTION}$`);
const UPPER_END = new RegExp(`(?<=<=? )${FRACTION}$`);

function shortEnd(fraction: string, rounding: Decimal.Rounding): string {
  if (fraction.length <= LONGEST_EXACT_END) return fraction;
  const [numerator, denominator = "1"] = fraction.split("/");
  return Decimal.clone({ precision: REGION_DIGITS, rounding }).div(numerator, denominator).toString();
}

/** A range such as "0 < x <= 1", with its long ends rounded outward so that it still holds the exact range. */
function roundedOutward(range: string): string {
  return range
    .replace(LOWER_END, (end) => shortEnd(end, Decimal.ROUND_FLOOR))
    .replace(UPPER_END, (end) => shortEnd(end, Decimal.ROUND_CEIL));
}

export function obstacleText({ reason, region }: Obstacle): string {
  if (region.length === 0) return reason;
  return `${reason} The region that resisted lies within ${region.map(roundedOutward).join(", ")}.`;
}

/** An inequality without a label is the whole of its claim, which has been stated already. */
export function inequalityBlocks(inequality: InequalityResult): Block[] {
  const { label, claim, conditions, integers, verdict, proof, resisted } = inequality;
  const ranges = [...conditions, ...integers.map((name) => `integer ${name}`)];
  const blocks: Block[] = [];
  if (label) blocks.push({ kind: "paragraph", text: `"${label}" is ${verdict}: ${claim}${regionText(ranges)}.` });
  if (resisted) blocks.push({ kind: "paragraph", text: obstacleText(resisted) });
  if (proof) blocks.push({ kind: "list", items: proof.map(stepText) });
  return blocks;
}
