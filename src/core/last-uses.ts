/** Steps whose operands are the positions of earlier steps. */
interface StraightLine {
  readonly steps: readonly { readonly operands: readonly number[] }[];
  readonly outputs: readonly number[];
}

/** For each step, the last step that reads it: Infinity for an output, and -1 if nothing needs it. */
export function lastUses({ steps, outputs }: StraightLine): number[] {
  const last = steps.map(() => -1);
  for (const output of outputs) last[output] = Infinity;
  for (let position = steps.length - 1; position >= 0; position--) {
    if (last[position] < 0) continue;
    for (const operand of steps[position].operands) last[operand] = Math.max(last[operand], position);
  }
  return last;
}
