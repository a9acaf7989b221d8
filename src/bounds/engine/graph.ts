// The computations behind a bound, as a graph in which equal computations are one node.
import { parseFormula } from "../../formula/parse.js";
import { type Recording, recordingOf } from "../../formula/tape.js";
import { remembered } from "./remembered.js";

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

/** A computation with its names resolved. Its id is its place in its graph. */
export type Node = Operation & { readonly id: number; readonly needs: readonly Node[] };

/** Nodes of every kind have all these fields, because code that meets objects of one shape runs far quicker. */
const BLANK = {
  kind: null,
  id: null,
  needs: null,
  name: null,
  formula: null,
  falling: null,
  inputNames: null,
  decreasingFrom: null,
  body: null,
  trial: null,
};

/** Several times the number of formulas in the catalogue, whose bounds share many of them. */
export const MOST_REMEMBERED_FORMULAS = 4000;

export const formulaFrom = remembered(MOST_REMEMBERED_FORMULAS, (source: string): StepFormula => {
  const { variables, tape } = recordingOf(parseFormula(source));
  return { source, variables, tape };
});

/** The nodes and all that they are computed from. */
export function nodesUnder(...tops: Node[]): Set<Node> {
  const under = new Set(tops);
  for (const node of under) for (const need of node.needs) under.add(need);
  return under;
}

/** Makes the nodes of one bound and of the bounds that it uses. */
export class Graph {
  private readonly nodes = new Map<string, Node>();

  input(name: string): Node {
    return this.intern(name, { kind: "input", name }, []);
  }

  formula(formula: StepFormula, needs: readonly Node[]): Node {
    const isLoneName = formula.tape.steps[formula.tape.outputs[0]].kind === "input";
    return isLoneName ? needs[0] : this.intern(formula.source, { kind: "formula", formula }, needs);
  }

  sequence(name: string, formula: StepFormula, needs: readonly Node[]): Node {
    return this.intern(`${name}=${formula.source}`, { kind: "sequence", formula, name }, needs);
  }

  last(sequence: Node): Node {
    return this.intern("", { kind: "last" }, [sequence]);
  }

  length(list: Node): Node {
    return this.intern("", { kind: "length" }, [list]);
  }

  search(falling: Node, target: Node, trial: Node, decreasingFrom: number): Node {
    const under = [...nodesUnder(falling)];
    const inputNames = under.flatMap((node) => (node.kind === "input" && node !== trial ? node.name : []));
    const inputs = inputNames.map((name) => this.input(name));
    const operation = { kind: "curve", falling, inputNames, decreasingFrom } as const;
    const curve = this.intern(`${falling.id} ${decreasingFrom}`, operation, inputs);
    return this.intern("", { kind: "search" }, [curve, target]);
  }

  sum(lattice: Node, dimension: Node, last: Node): Node {
    return this.intern("", { kind: "sum" }, [lattice, dimension, last]);
  }

  /** An operation on `body` as a function of `trial`. */
  binding(kind: "minimum" | "lattice", body: Node, trial: Node): Node {
    const varying = new Set([trial]);
    const fixed = new Set<Node>();
    // A node is made after those that it needs, so its id is larger.
    for (const node of [...nodesUnder(body)].sort((a, b) => a.id - b.id)) {
      // A lattice counts as varying: its value is a function, and only numbers can be handed to another arithmetic.
      const varies = node.kind === "lattice" || node.needs.some((need) => varying.has(need));
      if (!varies) continue;
      varying.add(node);
      for (const need of node.needs) if (!varying.has(need)) fixed.add(need);
    }
    return this.intern(`${body.id} ${trial.id}`, { kind, body, trial }, [...fixed]);
  }

  private intern(label: string, operation: Operation, needs: readonly Node[]): Node {
    const key = `${operation.kind} ${label} @${needs.map(({ id }) => id)}`;
    let node = this.nodes.get(key);
    if (node === undefined) {
      node = Object.assign({ ...BLANK }, operation, { id: this.nodes.size, needs }) as Node;
      this.nodes.set(key, node);
    }
    return node;
  }
}
