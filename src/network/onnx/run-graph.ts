// Runs a model's operators on terms, which gives each output as a function of the point.
import { quote } from "../../core/input-error.js";
import { damaged, ModelFault } from "./faults.js";
import { readInputs } from "./inputs.js";
import type { Budget } from "./limits.js";
import type { Message } from "./message.js";
import { Call, type Operator, type Tools } from "./operators/call.js";
import { choiceOperators } from "./operators/choices.js";
import { elementwiseOperators } from "./operators/elementwise.js";
import { reductionOperators } from "./operators/reductions.js";
import { selectionOperators } from "./operators/selections.js";
import { shapeOperators } from "./operators/shapes.js";
import { GRAPH, isStandardDomain, NODE, TENSOR, VALUE } from "./schema.js";
import type { StoredTensors } from "./stored-tensors.js";
import { Tensors, type Value } from "./tensor.js";
import { isConstant, isOfKind, type Term, TermBuilder } from "./terms.js";

export const operators: ReadonlyMap<string, Operator> = new Map(
  [elementwiseOperators, reductionOperators, selectionOperators, shapeOperators, choiceOperators].flatMap((table) =>
    Object.entries(table),
  ),
);

export interface Output {
  readonly name: string;
  readonly entries: readonly Term[];
}

function operatorName(node: Message): string {
  const domain = node.text(NODE.domain);
  return isStandardDomain(domain) ? node.text(NODE.operator) : `${domain}.${node.text(NODE.operator)}`;
}

/** So that one export tells the user of all the operators to avoid, up to this many are named. */
const MOST_NAMED = 10;

function checkOperators(nodes: readonly Message[]): void {
  const unknown = [...new Set(nodes.map(operatorName))].filter((name) => !operators.has(name));
  if (unknown.length === 0) return;
  const names = unknown.slice(0, MOST_NAMED).map(quote).join(", ");
  throw new ModelFault(`ritzbound does not read the ONNX operator${unknown.length > 1 ? "s" : ""} ${names}`);
}

/** Real arithmetic is right for integers only while it gives integers that a double holds. */
const suitsIntegers = (term: Term) =>
  isConstant(term) ? Number.isInteger(term) : isOfKind(term, "row count") || isOfKind(term, "comparison");

/** The values of a graph by name. A stored tensor is read when it is first needed. */
class Scope {
  private readonly values = new Map<string, Value>();

  constructor(
    private readonly initializers: ReadonlyMap<string, Message>,
    private readonly tools: Tools,
  ) {}

  get(name: string): Value {
    const initializer = this.initializers.get(name);
    const value = this.values.get(name) ?? (initializer && this.tools.stored.read(initializer));
    if (!value)
      throw new ModelFault(`${quote(name)} is read before anything gives it, so the graph is damaged or has a cycle`);
    this.values.set(name, value);
    return value;
  }

  set(name: string, value: Value): void {
    if (this.values.has(name) || this.initializers.has(name)) throw damaged(`${quote(name)} is given twice`);
    this.values.set(name, value);
  }
}

function runNode(node: Message, scope: Scope, tools: Tools): void {
  const name = operatorName(node);
  const operator = operators.get(name) as Operator;
  // An empty name stands for an input or output that is left out.
  const inputs = node.texts(NODE.inputs).map((input) => (input === "" ? undefined : scope.get(input)));
  try {
    const results = [operator.run(new Call(node, operator, inputs), tools)].flat();
    for (const [position, output] of node.texts(NODE.outputs).entries()) {
      const result = results.at(position);
      if (output === "") continue;
      if (!result) throw new ModelFault(`its output ${position + 1} is not one that ritzbound computes`);
      const isInteger = result.isInteger ?? inputs[0]?.isInteger ?? false;
      if (isInteger) tools.budget.spend("entries in all its tensors", result.entries.length);
      if (isInteger && !result.entries.every(suitsIntegers)) {
        throw new ModelFault("it computes with integers that would be rounded, or that depend on the point");
      }
      scope.set(output, { ...result, isInteger });
    }
  } catch (fault) {
    if (!(fault instanceof ModelFault)) throw fault;
    const label = node.text(NODE.name) || node.text(NODE.outputs);
    throw new ModelFault(`at the ${name} node ${quote(label)}, ${fault.message}`);
  }
}

export function runGraph(
  graph: Message,
  stored: StoredTensors,
  budget: Budget,
): { dimension: number; outputs: Output[] } {
  if (graph.count(GRAPH.sparseInitializers) > 0)
    throw new ModelFault("it has sparse tensors, which ritzbound does not read");
  budget.spend("operators", graph.count(GRAPH.nodes));
  const nodes = graph.messages(GRAPH.nodes);
  checkOperators(nodes);
  const initializers = new Map(graph.messages(GRAPH.initializers).map((tensor) => [tensor.text(TENSOR.name), tensor]));
  if (initializers.size < graph.count(GRAPH.initializers)) throw damaged("two of its tensors have one name");
  // Some exporters list the weights among the inputs too.
  const declared = graph.messages(GRAPH.inputs).filter((input) => !initializers.has(input.text(VALUE.name)));
  const { inputs, rows, dimension } = readInputs(declared);
  const tools = { budget, stored, tensors: new Tensors(budget, rows), terms: new TermBuilder(budget) };
  const scope = new Scope(initializers, tools);
  for (const input of inputs) {
    scope.set(input.name, { ...tools.tensors.build(input, () => tools.terms.coordinate()), isInteger: false });
  }
  for (const node of nodes) runNode(node, scope, tools);
  const names = new Set(graph.messages(GRAPH.outputs).map((output) => output.text(VALUE.name)));
  return { dimension, outputs: [...names].map((name) => ({ name, entries: scope.get(name).entries })) };
}
