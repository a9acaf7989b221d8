// Tells which step a node belongs to, so that a fault in a user's theorem names its place.
import { DomainError, OverflowError, Undecided } from "../../arithmetic/faults.js";
import { InputError } from "../../core/input-error.js";
import { phrase } from "../../core/phrase.js";
import { failedNodes } from "./computation.js";
import type { Node } from "./graph.js";
import type { Program } from "./program.js";

/** The name of the step behind each node that has one. */
export function stepNames({ outputs, inputs, assumptions }: Program): Map<Node, string> {
  const names = new Map<Node, string>();
  const reached = new Set([
    ...outputs.map(([, entry]) => entry),
    ...inputs.map(({ entry }) => entry),
    ...assumptions.flatMap(({ needs }) => needs),
  ]);
  for (const { name, node, scope, needs } of reached) {
    const isRenaming = needs.some((need) => need.node === node);
    if (!isRenaming && !names.has(node)) names.set(node, scope.caller ? `${name} of ${scope.bound.id}` : name);
    for (const need of needs) reached.add(need);
  }
  return names;
}

function stepOf(program: Program, node: Node): string | undefined {
  const names = stepNames(program);
  // The terms of a recurrence have no name, but the last of them has.
  return names.get(node) ?? [...names].find(([named]) => named.kind === "last" && named.needs[0] === node)?.[1];
}

/** Runs `work`. If a step of a user's theorem has no value, the error says which. */
export function namingFailedStep<Result>(id: string, program: Program, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const node = program.standing === "supplied" ? failedNodes.get(error as Error) : undefined;
    const step = node && stepOf(program, node);
    if (step && error instanceof Undecided) throw new Undecided(`${error.message}, in the step ${step} of ${id},`);
    if (!step || !(error instanceof InputError)) throw error;
    const Kind = [DomainError, OverflowError].find((kind) => error instanceof kind) ?? InputError;
    throw new Kind(phrase`${id}, at ${step}: ${error.wording}`);
  }
}
