// A theorem may have inputs for its claims alone, or for steps that are not asked for. Those need no value.
import type { Bound } from "../engine/definition.js";
import { type Node, nodesUnder } from "../engine/graph.js";
import { programFor } from "../engine/program.js";

/** A user's bound without the inputs that have no default, are not `given`, and enter nothing that is computed. */
export function withoutUnusedInputs(bound: Bound, given: readonly string[], outputs = bound.outputs): Bound {
  const names = Object.keys(bound.inputs);
  const unused = new Set(names.filter((name) => bound.inputs[name].default === undefined && !given.includes(name)));
  if (bound.standing !== "supplied" || unused.size === 0) return bound;

  const program = programFor(
    bound,
    names.filter((name) => unused.has(name) || given.includes(name)),
    outputs,
  );
  const sides = ({ left, right }: { left: Node; right: Node }) => [left, right];
  for (let count = 0; count !== unused.size; ) {
    count = unused.size;
    const checked = program.inputs.filter(({ own, entry }) => !(own && unused.has(entry.name)));
    const tops = [
      ...program.outputs.map(([, { node }]) => node),
      ...program.assumptions.flatMap(({ tests }) => tests.flatMap(sides)),
      ...checked.flatMap(({ entry, ends }) => [entry.node, ...ends.flatMap(sides)]),
    ];
    for (const node of nodesUnder(...tops)) if (node.kind === "input") unused.delete(node.name);
  }
  if (unused.size === 0) return bound;
  const inputs = Object.fromEntries(Object.entries(bound.inputs).filter(([name]) => !unused.has(name)));
  return { ...bound, inputs, outputs };
}
