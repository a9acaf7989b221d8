// Checks a theorem as a whole: its size, that its names resolve, and that lists stand only where lists can.
import { InputError } from "../../../core/input-error.js";
import type { Bound, Step } from "../../engine/definition.js";
import { type Node, nodesUnder } from "../../engine/graph.js";
import { type Program, programFor } from "../../engine/program.js";
import { MissingValueError } from "../../engine/scope.js";
import { stepNames } from "../../engine/step-names.js";

const MOST_EXPANDED_STEPS = 5000;
/** Each of these resolves the steps below it afresh, so nesting doubles the work. */
const MOST_SEARCHES = 8;

/** Counts the steps of a kind. Each use of a part counts afresh, as the engine resolves it afresh. */
function countSteps({ steps }: Bound, counts: (step: Step) => boolean): number {
  let count = 0;
  for (const step of steps) {
    if (counts(step)) count++;
    if (step.kind === "use" && step.bound.standing === "supplied") count += countSteps(step.bound, counts);
    if (count > MOST_EXPANDED_STEPS) break;
  }
  return count;
}

const isSearch = ({ kind }: Step) => kind === "search" || kind === "minimum" || kind === "lattice";

function resolved(bound: Bound): Program {
  const given = Object.entries(bound.inputs).filter(([, input]) => input.default === undefined || input.list);
  try {
    return programFor(
      bound,
      given.map(([name]) => name),
    );
  } catch (error) {
    if (!(error instanceof MissingValueError)) throw error;
    throw new InputError(`${bound.id}: ${error.message} Give it under "at", or define that name in the file.`);
  }
}

/** Those of a node's needs that must be single numbers. */
function numbersOf(node: Node): readonly Node[] {
  if (node.kind === "sequence") return node.needs.slice(0, 2);
  return node.kind === "length" || node.kind === "curve" ? [] : node.needs;
}

function checkLists({ id, inputs }: Bound, program: Program): void {
  const isList = (node: Node) => node.kind === "input" && inputs[node.name]?.list === true;
  const sides = [
    ...program.assumptions.flatMap(({ tests }) => tests.flatMap(({ left, right }) => [left, right])),
    ...program.inputs.flatMap(({ input, ends }) =>
      ends.flatMap(({ left, right }) => (input.list ? [right] : [left, right])),
    ),
  ];
  const steps = program.outputs.filter(([, { rule }]) => rule.kind !== "input").map(([, { node }]) => node);
  const nodes = nodesUnder(...steps, ...sides);
  for (const node of nodes) {
    if (node.kind === "curve") for (const inner of nodesUnder(node.falling)) nodes.add(inner);
    if (node.kind !== "length" || isList(node.needs[0])) continue;
    throw new InputError(
      `${id}: ${stepNames(program).get(node) ?? "a step"} is the length of something that is no list.`,
    );
  }
  const misplaced = [...steps, ...sides, ...[...nodes].flatMap(numbersOf)].find(isList);
  if (misplaced?.kind !== "input") return;
  throw new InputError(
    `${id}: ${misplaced.name} is a list, so only the next of a recurrence, or a length, can name it.`,
  );
}

/** Resolves every output, as the engine will, to find cycles and missing values now. */
export function checkTheorem(bound: Bound): void {
  if (countSteps(bound, () => true) > MOST_EXPANDED_STEPS) {
    throw new InputError(`${bound.id} has more than ${MOST_EXPANDED_STEPS} steps, with each use of a part counted.`);
  }
  if (countSteps(bound, isSearch) > MOST_SEARCHES) {
    throw new InputError(`${bound.id} has more than ${MOST_SEARCHES} steps with leastWith, minimises or sum.`);
  }
  checkLists(bound, resolved(bound));
}
