// What the prover made of an inequality: its proof in steps, or the region that resisted.
import type { Obstacle } from "../../certify/prover/argument.js";
import type { ProofStep } from "../../certify/prover/proof-steps.js";
import type { InequalityResult } from "../../claims/engine/result.js";
import type { Block } from "./document.js";

const regionText = (region: readonly string[]) => (region.length > 0 ? ` for ${region.join(", ")}` : "");

function stepText({ number, shows, region, reason, uses, purpose }: ProofStep): string {
  const support = uses.length > 0 ? `By step${uses.length > 1 ? "s" : ""} ${uses.join(", ")}.` : undefined;
  return [`Step ${number}: ${shows}${regionText(region)}.`, reason, support, purpose].filter(Boolean).join(" ");
}

export function obstacleText({ reason, region }: Obstacle): string {
  return region.length > 0 ? `${reason} The region that resisted: ${region.join(", ")}.` : reason;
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
