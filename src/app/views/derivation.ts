import type { Equation } from "../../bounds/engine/describe.js";
import type { DerivationStep } from "../../bounds/engine/evaluate.js";
import { quantityCell } from "./cells.js";
import type { Block, Inline } from "./document.js";

function line(step: Equation | DerivationStep): Inline {
  const label = [step.meaning, step.lemma && `[${step.lemma}]`].filter(Boolean).join(" ");
  if (!("value" in step)) return [step.equation, label && `: ${label}`];
  const value = quantityCell(step.value);
  const isJustItsValue = step.equation.text === `${step.name} = ${step.value.value}`;
  // After a search ("<=") or a recurrence ("<-"), a further "= value" would be misread.
  const giving = step.equation.text.includes("<") ? [", so ", step.symbol, " = ", value] : [" = ", value];
  return [label && `${label}: `, step.equation, ...(isJustItsValue ? [] : giving)];
}

function contextOf({ within }: Equation): string {
  return within ? `${within.title}${within.at && `, at ${within.at}`}:` : "Then:";
}

/** One line for each step. A run of steps from another bound is set apart, since its letters are its own. */
export function derivationBlocks(steps: readonly (Equation | DerivationStep)[]): Block[] {
  const blocks: Block[] = [];
  let items: Inline[] = [];
  for (const [index, step] of steps.entries()) {
    if (index === 0 || contextOf(step) !== contextOf(steps[index - 1])) {
      if (index > 0 || step.within) blocks.push({ kind: "paragraph", text: contextOf(step) });
      items = [];
      blocks.push({ kind: "list", items });
    }
    items.push(line(step));
  }
  return blocks;
}
