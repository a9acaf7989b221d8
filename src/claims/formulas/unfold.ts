// Writes a theorem's claims out in its inputs, by the same resolution of names that evaluates its steps.
import type { Bound } from "../../bounds/engine/definition.js";
import { Graph, type Node } from "../../bounds/engine/graph.js";
import { Scope } from "../../bounds/engine/scope.js";
import { parsedTheorem, type Theorem } from "../../bounds/theorems/theorem.js";
import { linkedConditions, namesIn } from "../../certify/prover/statement.js";
import { type Expression, type FormulaComparison, foldTree, substitute, variable } from "../../formula/expression.js";
import { parseFormula } from "../../formula/parse.js";
import { conditionToText } from "../../formula/text.js";
import type { RangeInequality } from "../engine/inequality.js";

/** Each name as a formula in the inputs, or nothing if it needs a list, a search, a sum or a recurrence. */
function formulasOf(bound: Bound): (name: string) => Expression | undefined {
  const graph = new Graph();
  const scope = new Scope(graph, bound, (name) => ({ node: graph.input(name), needs: [] }));
  const done = new Map<Node, Expression | undefined>();

  function combine(node: Node, needs: (Expression | undefined)[]): Expression | undefined {
    if (node.kind === "input") return bound.inputs[node.name].list ? undefined : variable(node.name);
    if (node.kind !== "formula" || !needs.every((need) => need !== undefined)) return undefined;
    const { source, variables } = node.formula;
    return substitute(parseFormula(source), Object.fromEntries(variables.map((name, index) => [name, needs[index]])));
  }

  return (name) =>
    foldTree(scope.entry(name).node, (node) => (node.kind === "formula" ? node.needs : []), combine, done);
}

/** Each claim is about every value of the inputs that the ranges and the assumptions allow; defaults play no part. */
export function inequalitiesOf(theorem: Theorem): RangeInequality[] {
  const { inputs, assumptions, claims } = parsedTheorem(theorem);
  const formulaOf = formulasOf(theorem.bound);
  const opaqueIn = (comparisons: readonly FormulaComparison[]) =>
    namesIn(comparisons).filter((name) => !formulaOf(name));

  function unfolded(comparison: FormulaComparison): FormulaComparison {
    const values = Object.fromEntries(namesIn([comparison]).map((name) => [name, formulaOf(name) as Expression]));
    return { ...comparison, left: substitute(comparison.left, values), right: substitute(comparison.right, values) };
  }

  const written = [...inputs.flatMap(({ range, list }) => (list ? [] : range)), ...assumptions];
  const usable = written.filter((condition) => opaqueIn([condition]).length === 0);
  const texts = new Map(usable.map((condition) => [unfolded(condition), conditionToText([condition])]));
  const conditions = [...texts.keys()];
  const integers = inputs.filter(({ integer }) => integer).map(({ name }) => name);

  return claims.map(({ id, text, comparisons }) => {
    const opaque = opaqueIn(comparisons);
    if (opaque.length > 0) return { words: { label: id, claim: text, conditions: [], integers: [] }, opaque };
    const statement = { claim: comparisons.map(unfolded), conditions, integers };
    const linked = linkedConditions(statement);
    const names = namesIn([...statement.claim, ...linked]);
    const words = {
      label: id,
      claim: text,
      conditions: linked.map((condition) => texts.get(condition) as string),
      integers: integers.filter((name) => names.includes(name)),
    };
    return { words, statement, opaque: opaqueIn(written) };
  });
}
