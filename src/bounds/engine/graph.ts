import type { Expression } from "../../formula/expression.js";
import { parseFormula } from "../../formula/parse.js";
import { type Recording, recordingOf } from "../../formula/tape.js";

export interface StepFormula extends Recording {
  readonly source: string;
}

type Operation =
  | { readonly kind: "input"; readonly name: string }
  /** Needs the formula's variables, in order. */
  | { readonly kind: "formula"; readonly formula: StepFormula }
  /** Every term of a recurrence. Needs the count, the start, and the formula's variables other than `name`. */
  | { readonly kind: "sequence"; readonly formula: StepFormula; readonly name: string }
  | { readonly kind: "last" }
  | { readonly kind: "length" }
  /** `falling` as a function of its one input that is not named. A sweep of targets shares it. */
  | { readonly kind: "curve"; readonly falling: Node; readonly inputNames: string[]; readonly decreasingFrom: number }
  /** Needs a curve and a target. */
  | { readonly kind: "search" }
  /** Needs the largest parts of `body` that do not depend on `trial`. A lattice's value is a function, for a sum. */
  | { readonly kind: "minimum" | "lattice"; readonly body: Node; readonly trial: Node }
  /** Needs a lattice, its dimension and its last coordinate. */
  | { readonly kind: "sum" };

/** A computation with its names resolved. Equal computations are one node, whichever bounds they occur in. */
export type Node = Operation & { readonly id: number; readonly needs: readonly Node[] };

/** Nodes of every kind have all these fields, because code that meets objects of one shape runs far quicker. */
const BLANK = Object.fromEntries(
  "kind id needs name formula falling inputNames decreasingFrom body trial".split(" ").map((field) => [field, null]),
);

const formulas = new Map<string, StepFormula>();
const nodes = new Map<string, Node>();

export function formulaFrom(source: string, parsed?: Expression): StepFormula {
  let formula = formulas.get(source);
  if (formula === undefined) {
    const { variables, tape } = recordingOf(parsed ?? parseFormula(source));
    formula = { source, variables, tape };
    formulas.set(source, formula);
  }
  return formula;
}

function intern(label: string, operation: Operation, needs: readonly Node[]): Node {
  const key = `${operation.kind} ${label} @${needs.map(({ id }) => id)}`;
  let node = nodes.get(key);
  if (node === undefined) {
    node = Object.assign({ ...BLANK }, operation, { id: nodes.size, needs });
    nodes.set(key, node);
  }
  return node;
}

export const inputNode = (name: string) => intern(name, { kind: "input", name }, []);
export const lastNode = (sequence: Node) => intern("", { kind: "last" }, [sequence]);
export const lengthNode = (list: Node) => intern("", { kind: "length" }, [list]);

/** The node and all that it is computed from. */
export function nodesUnder(top: Node): Set<Node> {
  const under = new Set([top]);
  for (const node of under) for (const need of node.needs) under.add(need);
  return under;
}

export function formulaNode(formula: StepFormula, needs: readonly Node[]): Node {
  return formula.tape.steps[formula.tape.outputs[0]].kind === "input"
    ? needs[0]
    : intern(formula.source, { kind: "formula", formula }, needs);
}

export function sequenceNode(name: string, formula: StepFormula, needs: readonly Node[]): Node {
  return intern(`${name}=${formula.source}`, { kind: "sequence", formula, name }, needs);
}

export function searchNode(falling: Node, target: Node, trial: Node, decreasingFrom: number): Node {
  const under = nodesUnder(falling);
  const inputNames = [...under].flatMap((node) => (node.kind === "input" && node !== trial ? node.name : []));
  const operation = { kind: "curve", falling, inputNames, decreasingFrom } as const;
  const curve = intern(`${falling.id} ${decreasingFrom}`, operation, inputNames.map(inputNode));
  return intern("", { kind: "search" }, [curve, target]);
}

export const sumNode = (needs: readonly Node[]) => intern("", { kind: "sum" }, needs);

/** An operation on `body` as a function of `trial`. */
export function bindingNode(kind: "minimum" | "lattice", body: Node, trial: Node): Node {
  const varying = new Set([trial]);
  const fixed = new Set<Node>();
  // A node is made after those that it needs, so its id is larger.
  for (const node of [...nodesUnder(body)].sort((a, b) => a.id - b.id)) {
    // Only numbers can be handed from one arithmetic to another.
    if (node.kind !== "lattice" && !node.needs.some((need) => varying.has(need))) continue;
    varying.add(node);
    for (const need of node.needs) if (!varying.has(need)) fixed.add(need);
  }
  return intern(`${body.id} ${trial.id}`, { kind, body, trial }, [...fixed]);
}
